"""The units of traffic readings: from the column's name, the format, the values or the analyst."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from scenarist.analysis import units
from scenarist.analysis.notes import note
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.country import signs_in
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.intervals import Readings
from scenarist.analysis.readers.roles import says
from scenarist.analysis.readers.table import InputTable

FASTEST_MPH = 120
_MOST = {"speed": FASTEST_MPH, "occupancy": 100.01, "truck_pct": 100.01}


def is_hourly_rate(table: InputTable, column: str) -> bool:
    if says(column, units.PER_HOUR.spelling):
        table.stated["volume_unit"] = "per-hour"
    unsure = "volume_unit_unsure" in table.stated
    proposed = "per-hour" if not table.known_format and _looks_hourly(table, column) else None
    why = note("units.volumes_either_way") if unsure else note("units.multiples", column=column)
    default, kinds = None if unsure or proposed else "count", ("count", "per-hour")
    answer = table.ask(
        "volume_unit", note("units.volumes"), kinds, default, why=why, proposed=proposed
    )
    return answer != "count"


def _looks_hourly(table: InputTable, column: str) -> bool:
    """Five minutes' counts given as hourly rates are all multiples of 12."""
    cells = set(table.sample(column)) if column in table.columns else set()
    counts = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 6]
    if len(counts) < 10 or math.gcd(*counts) < 4:
        return False
    places = [table.roles[role] for role in ("station", "lane") if role in table.roles]
    return table.values.beat(places) == 3600 / math.gcd(*counts)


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
            factor = table.ask_unit("travel_time_unit", column, units.DURATIONS, None).size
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
    order = table.asked.get("date_order")
    foreign = table.grid.separator == ";" or not "".join(table.columns).isascii()
    foreign |= bool(order and order.answer == "day-first") or "abroad" in signs
    # The other files, or the time zone, may yet settle it: see read_corridor.
    proposed = "kmh" if fast > 80 or (foreign and not signs & {"miles", "US", "GB"}) else "mph"
    return table.ask_unit("speed_unit", column, units.SPEEDS, likely, proposed)
