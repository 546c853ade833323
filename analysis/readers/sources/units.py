"""The units of traffic readings: from the column's name, the format, the values or the analyst."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from scenarist.analysis import units
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.country import signs_in
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.findings import Tally
from scenarist.analysis.readers.formats.measures import is_spelled
from scenarist.analysis.readers.intervals import Readings, take
from scenarist.analysis.readers.numbers import by_cell
from scenarist.analysis.readers.roles import PLACE_ROLES, says, unit_in
from scenarist.analysis.readers.sources.beats import tidy_step
from scenarist.analysis.readers.sources.classes import is_truck
from scenarist.analysis.readers.sources.event_words import seconds_in
from scenarist.analysis.readers.sources.roads import each
from scenarist.analysis.readers.sources.spans import ask_held, in_turn, rolling_rows, span_in
from scenarist.analysis.readers.sources.speeds import SpeedLevels
from scenarist.analysis.readers.sources.spread import MEASURES, RowPart
from scenarist.analysis.readers.sources.stamps import commonest_step
from scenarist.analysis.readers.table import InputTable

FASTEST_MPH = 120
_FULL_LANE, _WIDE_ROAD, _BUSIEST = 3_000, 12_000, 20_000  # vehicles an hour
_MAIN_ROAD = 800  # vehicles in its busy hours, at the least
_SLOW_FOR_KMH = 45  # an 85th percentile of single vehicles, which even local streets reach
_OF_RATES = "intensidad|intensiteit|(n|fz|kfz|pcu|pce) h"  # as Spanish and Dutch engineers use them
_EITHER = "flows?|q|d[ée]bit|flujo|flusso|fluxo|intensity"  # a count to some, a rate to others
_A_LANE = "vphpl|per lane|(h|hr|hour|min) (ln|lane)"
_MULTIPLES = {
    "1000": "thousands|000s?|1000s|x ?1000",
    "100": "hundreds|1?00s|x ?100",
    "0.5": "axles?(?! (pairs?|adj|corr|fact))",
}
_FORMS = {"plain": 1, "tenths": 0.1, "hundredths": 0.01, "thousandths": 0.001, "sum": 1}
_SCALED = {"tenths": (200, 1400), "hundredths": (2000, 14_000), "thousandths": (14_000, 40_000)}
_MOST = {"speed": FASTEST_MPH, "occupancy": 100.01, "truck_pct": 100.01}


def volume_unit(table: InputTable, column: str, parts: Sequence[RowPart]) -> str:
    """Vehicles in the interval (count), a rate (per-hour, as-named), or a running total."""
    if says(column, f"{units.PER_HOUR.spelling}|vphpl"):
        table.stated["volume_unit"] = "per-hour"
    if column == table.roles.get("volume") and "lane" not in table.roles and says(column, _A_LANE):
        if "lanes" in table.roles:
            table.stated["per_lane"] = "yes"
        else:
            table.guess("lanes", "", note("units.one_lane", column=column))
    unsure, proposed = "volume_unit_unsure" in table.stated, None
    why, kinds = note("units.volumes_either_way"), ["count", "per-hour", "running"]
    if not table.known_format and "volume_unit" not in table.stated:
        if column in table.columns and _looks_running(table, column):
            proposed, why = "running", note("units.like_totals", column=column)
        elif sign := _other_span(table, column, (volumes := _first_volumes(table, parts))[0]):
            if "rate_seconds" in table.stated:
                proposed, why = "as-named", sign
                kinds.append(proposed)
        elif proposed := _doubted_unit(table, column, volumes):
            doubt = "units.like_rates" if proposed == "per-hour" else "units.count_or_rate"
            why = note(doubt, column=column)
    default = None if unsure or proposed else "count"
    unit = table.ask(
        "volume_unit", note("units.volumes"), kinds, default, why=why, proposed=proposed
    )
    if unit == "running":
        table.stated.setdefault("stamps", "end")
    return unit


def ask_absent(table: InputTable) -> None:
    """Counts that are often 1 and never 0, with gaps between, have no row for an empty interval."""
    sample, places = table.values, table.columns_for(PLACE_ROLES)
    volumes = sample.values(table.roles["volume"])
    if volumes.min(initial=1) < 1 or not max(0.03 * len(volumes), 9) < np.sum(volumes == 1):
        return
    order = np.lexsort([sample.times, series := sample.groups(places)])
    gaps = np.diff(sample.times[order])[np.diff(series[order]) == 0]
    step = commonest_step(gaps) or DAY
    if step <= 3600 and np.mean(gaps > 1.5 * step) > 0.002:
        text, why = note("corridor.absent"), note("corridor.never_zero")
        kinds = ("zero", "missing")
        table.stated["absent"] = table.ask("absent", text, kinds, why=why, proposed="zero")


def scales(table: InputTable, columns: Mapping[str, str]) -> dict[str, float]:
    """By measure, what turns figures that are kept in another form into vehicles and speeds."""
    found = {}
    column = table.roles.get("volume", "")
    if (named := unit_in(column, _MULTIPLES)) and not is_truck(column):
        text = note("units.vehicles_in", column=column)
        found["volume"] = table.ask_factor("volume_factor", text, named)
    if (column := columns.get("speed", "")) in table.columns and "measure_name" not in table.roles:
        speeds = table.values.numbers(column)
        usual = np.median(speeds[speeds > 0]) if (speeds > 0).any() else 0
        form = unit_in(column, {"tenths": "tenths|0 1|1 10|x ?10"})
        if "volume" in table.roles and (usual > 200 or says(column, "sum|total")):
            volumes = table.values.numbers(table.roles["volume"])
            form = "sum" if _rises_with(speeds, volumes) else form
        scaled = next((f for f, (low, top) in _SCALED.items() if low < usual < top), "")
        if scaled == "thousandths" and unit_in(column, units.SPEEDS) in ("mph", "kmh"):
            scaled = ""  # only metres a second are kept so
        if form := form or scaled:
            text, why = note("units.speed_form", column=column), note("units.no_speeds")
            form = table.stated["speed_form"] = table.ask(
                "speed_form", text, tuple(_FORMS), why=why, proposed=form
            )
            found["speed"] = _FORMS[form]
    return found


def _rises_with(speeds: np.ndarray, volumes: np.ndarray) -> bool:
    """A sum of speeds, shared among its vehicles, is steadier than it was."""
    known = (speeds > 0) & (volumes > 0)
    sums, each = np.log(speeds[known]), np.log(speeds[known] / volumes[known])
    return len(sums) > 5 and bool(each.std() < sums.std() and np.median(each) > 2)


def _other_span(table: InputTable, column: str, volumes: np.ndarray) -> Note | None:
    """Any sign that a count is not of its row's interval: it is a rate, or overlaps the next."""
    plain = column == table.roles.get("volume") and table.stated.get("rows") != "vehicle"
    if not plain or "interval" in table.stated:
        return None
    step = tidy_step(table.values.beat(table.columns_for(PLACE_ROLES)) or DAY)
    if step == DAY or (span := span_in(column)) == step:
        return None
    sign = note("corridor.named_span", column=column, minutes=span // 60)
    if span and (span % step or span > 3600):
        table.stated["rate_seconds"] = str(span)
        return sign
    if (rows := span // step or rolling_rows(table, volumes, step)) == 1:
        return None
    sign = sign if span else note("corridor.rolling", n=rows)
    table.stated["times_held"] = str(rows if ask_held(table, sign) else 1)
    return sign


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


def _first_volumes(table: InputTable, parts: Sequence[RowPart]) -> np.ndarray:
    """The first rows' volumes; of a table with many columns of them, a few columns'."""
    columns = [part.columns["volume"] for part in parts if "volume" in part.columns]
    volumes = np.array([table.values.numbers(n) for n in columns[:: len(columns) // 8 + 1]])
    if named := table.roles.get("measure_name"):
        measures = by_cell(table.values.cells[named], lambda text: unit_in(text, MEASURES))
        volumes[:, measures != "volume"] = np.nan
    return volumes


def _doubted_unit(table: InputTable, column: str, volumes: np.ndarray) -> str | None:
    """The likelier of count and per-hour; None where nothing speaks against counts."""
    values = volumes[volumes > 0]
    if len(set(values[:1000])) < 10 or table.stated.get("rows") == "vehicle":
        return None
    # A quarter hour's count as a rate is a multiple of 4, and ten minutes' a multiple of 6.
    scaled = says(column, _OF_RATES) or any(np.mean(values % n == 0) > 0.75 for n in (4, 6))
    busy, either = np.quantile(values, 0.9), says(column, _EITHER)
    if not (scaled or either) and busy < _FULL_LANE / 12:
        return None
    step = int(table.stated.get("interval", 0)) or table.values.beat(table.columns_for(PLACE_ROLES))
    if not step or step >= 3600:
        return "per-hour" if scaled and step not in (3600, DAY) else None
    times, a_lane = 3600 / step, _busy_lane(table, volumes[0])
    if scaled or busy * times > _BUSIEST or a_lane * times > _FULL_LANE:
        return "per-hour"
    if not either:
        return None
    scatter = _scatter(table, volumes[0], busy)
    if scatter > max(0.6 * times, 2.5):
        return "per-hour"
    if 0.5 < scatter <= 2.5 or busy < _MAIN_ROAD or a_lane > 0:
        return None
    return "per-hour" if busy * times > _WIDE_ROAD else "count"


def _busy_lane(table: InputTable, volumes: np.ndarray) -> float:
    """A usual lane's high reading; NaN where the table does not tell of lanes."""
    sample, by_lane = table.values, len(table.labels("lane")) > 1
    if not by_lane and "lanes" not in table.roles:
        return np.nan
    lanes = 1 if by_lane else np.fmax(sample.numbers(table.roles["lanes"]), 1)
    places = sample.groups(table.columns_for(PLACE_ROLES))
    return (pd.Series(volumes) / lanes).groupby(places).quantile(0.9).median()


def _scatter(table: InputTable, volumes: np.ndarray, busy: float) -> float:
    """Variance over mean in light traffic; NaN if there is none.

    Vehicles then come at random, which gives 1 for counts, and 12 for five minutes' as rates.
    """
    values, series = in_turn(table, volumes)
    values, series = values[values >= 0], series[values >= 0]
    level = (values[:-2] + values[1:-1] + values[2:]) / 3
    light = (series[:-2] == series[2:]) & (level > 0) & (level < busy / 4)
    ratios = np.diff(values, 2)[light] ** 2 / 6 / level[light]
    return np.median(ratios) / 0.455 if len(ratios) >= 30 else np.nan  # chi-squared's median


def spelled_lengths(table: InputTable, texts: pd.Series) -> pd.Series:
    """Travel times in seconds. A bare 4:35 gives 275, whose unit is yet to be settled."""
    bare = texts.str.fullmatch(r"\d+:\d\d")
    if not bare.any():
        table.stated["travel_time_unit"] = "seconds"
    return each(texts.mask(bare, "0:" + texts.str.zfill(5)), seconds_in).astype(float)


def convert(
    table: InputTable,
    columns: Mapping[str, str],
    pieces: Sequence[Readings],
    tally: Tally,
    places: pd.DataFrame,
) -> None:
    """Bring readings to mph, percent and seconds, in place. `places` has a row a series."""
    for measure, column in columns.items():
        values, mixed = _some(pieces, measure), None
        if measure == "volume" or not len(values):
            continue
        if measure == "speed" and table.known_format:
            factor = _speed_unit(table, column, values).size
        elif measure == "speed":
            levels = SpeedLevels(pieces)
            steady = _some(pieces, measure, without=levels.stepped)
            unit = _speed_unit(
                table, column, steady if len(steady) and not table.saved_by(3) else values
            )
            factor, mixed = unit.size, levels.factors(table, unit, places)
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
        for at, piece in enumerate(pieces):
            piece[measure] = piece[measure] * (mixed[at] if mixed else np.float32(factor))
            wrong = piece[measure] > _MOST.get(measure, np.inf)
            tally.add(findings.IMPOSSIBLE, piece["series"], piece["time"], wrong)
            piece[measure][wrong] = np.nan


def _some(pieces: Sequence[Readings], measure: str, without: Sequence[int] = ()) -> np.ndarray:
    some = (take(piece, slice(None, None, len(piece["time"]) // 500_000 + 1)) for piece in pieces)
    values = np.concatenate([p[measure][~np.isin(p["series"], without)] for p in some])
    return values[~np.isnan(values)]


def _speed_unit(table: InputTable, column: str, speeds: np.ndarray) -> units.Unit:
    """Free-flowing traffic does not average 88 mph. A slower road's speeds could be in either."""
    for name in table.spare("units?|uom"):
        if len({unit_in(cell, units.SPEEDS) for cell in table.values.texts(name)} - {None}) > 1:
            raise InputError("units.mixed", table.name, column=name)
    fast, signs = np.percentile(speeds, 85), signs_in(table)
    likely = "kmh" if "km" in signs or fast > 88 else None
    answers = {question.answer for question in table.asked.values()}
    foreign = table.grid.separator == ";" or not "".join(table.columns).isascii()
    foreign |= bool(answers & {"day-first", "m", "km"}) or "abroad" in signs
    if table.stated.get("rows") == "vehicle" and fast < _SLOW_FOR_KMH and _has_us_stamps(table):
        table.stated["looks_miles"] = "yes"
    # The other files, or the time zone, may yet settle it: see read_corridor.
    proposed = "kmh" if fast > 80 or (foreign and not signs & {"miles", "US", "GB"}) else "mph"
    if table.stated.get("speed_form") == "thousandths":
        likely, proposed = None, "mps"
    return table.ask_unit("speed_unit", column, units.SPEEDS, likely, proposed)


def _has_us_stamps(table: InputTable) -> bool:
    """Month first, with AM and PM. Canada writes them too, so alone they are no sign."""
    order, cells = table.asked.get("date_order"), table.head[0]
    halves = any(says(cell, r"\d\d ?[ap]m") for cell in cells)
    return bool(order and order.answer == "month-first" and halves)
