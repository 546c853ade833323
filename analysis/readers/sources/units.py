"""The units of traffic readings: from the column's name, the format, the values or the analyst."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from scenarist.analysis import units
from scenarist.analysis.notes import note
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.country import signs_in
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.formats.measures import is_spelled
from scenarist.analysis.readers.intervals import Readings
from scenarist.analysis.readers.roles import PLACE_ROLES, says
from scenarist.analysis.readers.sources.event_words import seconds_in
from scenarist.analysis.readers.sources.roads import each
from scenarist.analysis.readers.table import InputTable

FASTEST_MPH = 120
_BUSIEST = 20_000  # vehicles an hour
_SLOW_FOR_KMH = 45  # an 85th percentile of single vehicles, which even local streets reach
_PER_HOUR = (4, 6, 12, 20, 30, 60, 120, 180)
_MOST = {"speed": FASTEST_MPH, "occupancy": 100.01, "truck_pct": 100.01}


def volume_unit(table: InputTable, column: str) -> str:
    """Vehicles in the interval (count), per-hour, or a counter's running total."""
    if says(column, units.PER_HOUR.spelling):
        table.stated["volume_unit"] = "per-hour"
    unsure, proposed = "volume_unit_unsure" in table.stated, None
    why = note("units.volumes_either_way")
    if not table.known_format and column in table.columns:
        if _looks_running(table, column):
            proposed, why = "running", note("units.like_totals", column=column)
        elif _looks_hourly(table, column):
            proposed, why = "per-hour", note("units.like_rates", column=column)
    default, kinds = None if unsure or proposed else "count", ("count", "per-hour", "running")
    unit = table.ask(
        "volume_unit", note("units.volumes"), kinds, default, why=why, proposed=proposed
    )
    if unit == "running":
        table.stated.setdefault("stamps", "end")
    return unit


def _looks_running(table: InputTable, column: str) -> bool:
    """Counts rise and fall. A running total only rises, by uneven steps, until it is reset."""
    values, places = (
        table.values.values(column),
        table.values.groups(table.columns_for(PLACE_ROLES)),
    )
    if len(values) != len(places):
        return False
    steps = np.diff(values[places == places[0]])
    return len(steps) > 40 and len(set(steps[:200])) > 12 and np.mean(steps < 0) < 0.05


def _looks_hourly(table: InputTable, column: str) -> bool:
    """Five minutes' counts as hourly rates are multiples of 12, or more than any road carries."""
    values = table.values.values(column)
    if len(set(values[:1000])) < 10 or table.stated.get("rows") == "vehicle":
        return False
    multiples = not (values % 1).any() and np.gcd.reduce(values.astype("int64")) in _PER_HOUR
    busy = np.quantile(values, 0.9)
    of_rates = says(
        column, "intensidad|intensiteit|(n|fz|kfz|pcu|pce) h"
    )  # as Spanish and Dutch engineers use them
    if not multiples and not of_rates and busy < _BUSIEST / 30:
        return False
    step = table.values.beat(table.columns_for(PLACE_ROLES)) or (0 if of_rates else DAY)
    return (multiples and step != 3600) or (
        step < 3600 and (of_rates or busy * 3600 / step > _BUSIEST)
    )


def spelled_lengths(table: InputTable, texts: pd.Series) -> pd.Series:
    """Travel times in seconds. A bare 4:35 gives 275, whose unit is yet to be settled."""
    bare = texts.str.fullmatch(r"\d+:\d\d")
    if not bare.any():
        table.stated["travel_time_unit"] = "seconds"
    return each(texts.mask(bare, "0:" + texts.str.zfill(5)), seconds_in).astype(float)


def convert(
    table: InputTable, columns: Mapping[str, str], pieces: Sequence[Readings], tally: Tally
) -> None:
    """Bring readings to mph, percent and seconds, in place."""
    for measure, column in columns.items():
        values = np.concatenate([p[measure][:: len(p["time"]) // 500_000 + 1] for p in pieces])
        values = values[~np.isnan(values)]
        if measure == "volume" or not len(values):
            continue
        if measure == "speed":
            factor = _speed_unit(table, column, values).size
        elif measure == "pace":  # to seconds a mile
            factor = 3600 / _speed_unit(table, column, 1 / values).size
        elif measure == "travel_time":
            lengths = [table.values.values(name) for name in table.columns_for(["length"])]
            length = np.median(lengths) if np.size(lengths) else 0  # over 50, it is in metres
            usual = (
                "seconds" if np.median(values) > max(25, 15 * length * (length < 50)) else "minutes"
            )
            column = "Travel time" if is_spelled(table, column) else column  # whatever it says
            factor = table.ask_unit("travel_time_unit", column, units.DURATIONS, None, usual).size
        else:  # one wrong reading must not turn fractions into percentages
            likely = "fraction" if 0 < np.quantile(values, 0.999) <= 1 else "percent"
            factor = table.ask_unit(f"{measure}_unit", column, units.OCCUPANCIES, likely).size
        for piece in pieces:
            piece[measure] = piece[measure] * np.float32(factor)
            wrong = piece[measure] > _MOST.get(measure, np.inf)
            tally.add(findings.IMPOSSIBLE, piece["series"], piece["time"], wrong)
            piece[measure][wrong] = np.nan


def _speed_unit(table: InputTable, column: str, speeds: np.ndarray) -> units.Unit:
    """Free-flowing traffic does not average 88 mph. A slower road's speeds could be in either."""
    fast, signs = np.percentile(speeds, 85), signs_in(table)
    likely = "kmh" if "km" in signs or fast > 88 else None
    answers = {question.answer for question in table.asked.values()}
    foreign = table.grid.separator == ";" or not "".join(table.columns).isascii()
    foreign |= bool(answers & {"day-first", "m", "km"}) or "abroad" in signs
    if table.stated.get("rows") == "vehicle" and fast < _SLOW_FOR_KMH and _has_us_stamps(table):
        table.stated["looks_miles"] = "yes"
    # The other files, or the time zone, may yet settle it: see read_corridor.
    proposed = "kmh" if fast > 80 or (foreign and not signs & {"miles", "US", "GB"}) else "mph"
    return table.ask_unit("speed_unit", column, units.SPEEDS, likely, proposed)


def _has_us_stamps(table: InputTable) -> bool:
    """Month first, with AM and PM. Canada writes them too, so alone they are no sign."""
    order, cells = table.asked.get("date_order"), table.head[0]
    halves = any(says(cell, r"\d\d ?[ap]m") for cell in cells)
    return bool(order and order.answer == "month-first" and halves)
