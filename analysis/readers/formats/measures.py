"""The columns that hold what was measured, whatever their names."""

import re
from collections.abc import Collection

import numpy as np

from scenarist.analysis.notes import note
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.formats.hints import (
    CONTEXT,
    NOT_ITSELF,
    VALUE,
    hints,
    is_plain,
    measure_hinted,
    mentions,
)
from scenarist.analysis.readers.roles import PLACE_ROLES, says, squashed, unit_in
from scenarist.analysis.readers.sources.classes import class_columns, is_truck
from scenarist.analysis.readers.sources.spread import MEASURES, is_direction, is_part, measure_named
from scenarist.analysis.readers.sources.stamps import TIME_ROLES
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm
from scenarist.analysis.units import DEPTHS

_RAIN = "precipitation"
_LONGER = r"(3|6|12|24|three|six) (h|hr|hours?)|\w*(daily|today|month|year|since|season)\w*|day"
_ELEMENT = r"element\w*|param\w*|variab\w*|measure\w*|datatype"
_SLOW = r"bikes?|ped\w*|\w*cycl\w+"
_NO_COUNT = r"hour|hr|minute|time|period|interval|slot|density|delay|vmt|vht|speed|occ\w*|pct"
_A_COUNT = "axles?|observed|number|no|num|nr"
_POLLS = (10, 20, 30, 60, 120, 180, 300, 360, 600, 900, 1200, 1800, 3600)


def is_unexplained(table: InputTable, name: str) -> bool:
    """Numbers of some range, under a name that says nothing."""
    if mentions(name, f"{CONTEXT}|{NOT_ITSELF}") or hints(name, "id") or hints(name, "milepost"):
        return False
    values = table.values.values(name)
    timed = table.holds(name, TimeForm.DATED)
    return table.values.varies(name) and len(set(values)) > 2 and values.max() > 3 and not timed


def could_count(table: InputTable, name: str) -> bool:
    """Whatever its name suggests: an interval's axles, or numbers that move as traffic does."""
    sample = table.values
    if table.saved_by(3) or mentions(name, _NO_COUNT) or hints(name, "weather"):
        return False
    if not sample.varies(name) or not sample.is_whole(name) or table.holds(name, TimeForm.DATED):
        return False
    return is_plain(name, "axles?") or sample.follows_the_day(name)


def _creeps(table: InputTable, name: str) -> bool:
    """Counts differ by about their square root from one to the next. A water level does not."""
    sample = table.values
    values = sample.numbers(name)[sample.groups(table.columns_for(PLACE_ROLES)) == 0]
    steps = np.diff(values := values[values > 0])
    if table.saved_by(3) or np.mean([*(steps < 0), 0]) < 0.05 or sample.follows_the_day(name):
        return False
    slight = np.median(np.abs(steps[steps != 0])) < 0.05 * np.sqrt(np.median(values))
    return bool(slight and np.ptp(values) < np.median(values))


def find_long_form(table: InputTable, across: Collection[str]) -> None:
    """A column that names each row's measure, beside its value or its values."""
    values = table.spare(VALUE)
    for column in table.spare():
        named = [unit_in(cell, MEASURES) for cell in table.sample(column)[:20]]
        some = any(named) and (all(named) or (values and not hints(column, "station")))
        if some and (values or across) and table.offer("measure_name", [column]):
            table.offer("value", values)


def ask_rows(table: InputTable) -> None:
    """With no count, and stamps on no polling beat, a row is one vehicle."""
    sample, default, proposed = table.values, "interval", None
    counts = [c for c in table.spare() if measure_hinted(c) == "volume"]
    counts += table.columns_for(["volume", "value"])
    if not any(set(table.sample(name)) != {"1"} for name in counts) and not table.given("rows"):
        places = table.columns_for(PLACE_ROLES)
        beat = sample.beat(places)
        keys = table.columns_for([*TIME_ROLES, *PLACE_ROLES])
        crowded = sample.distinct(keys) < 0.8 * len(sample.cells)
        of_vehicles = [name for name in table.columns if hints(name, "vehicle")]
        counted = any(is_unexplained(table, n) for n in table.spare() if not measure_hinted(n))
        if of_vehicles and beat not in _POLLS:
            default = "vehicle"
        elif not counted and (beat is None or (of_vehicles and crowded)):
            default, proposed = "", "vehicle"
    kinds, why = ("interval", "vehicle"), note("corridor.no_counts")
    text = note("corridor.rows")
    table.stated["rows"] = table.ask(
        "rows", text, kinds, default or None, why=why, proposed=proposed
    )


def find_hinted(table: InputTable, measure: str) -> None:
    """The one column that hints at a measure. Several are lanes or stations: see spread.py."""
    plain = [name for name in table.spare("volume") if is_plain(name, "volume|vph")]
    polls = says(table.roles.get(measure, ""), "count") and measure not in table.chosen_columns
    if plain and polls:  # beside a volume, a count may be of the detector's polls
        table.roles[measure] = plain[0]
    if measure in table.roles:
        # A speed limit, or the day's total, may have the plainer name.
        lively = (n for n in table.spare() if measure_hinted(n) == measure and _changes(table, n))
        if measure not in table.chosen_columns and not _changes(table, table.roles[measure]):
            for name in [n for n in lively if is_truck(n) is None and not is_part(n)][:1]:
                del table.roles[measure]
                table.offer(measure, [name], sure=False)
        return
    hinted = [n for n in table.spare() if measure_hinted(n) == measure and is_truck(n) is None]
    hinted = [name for name in hinted if len(table.values.values(name)) or is_spelled(table, name)]
    if measure == "volume" and len(class_columns(table.spare())) > 1:
        hinted = [name for name in hinted if not says(name, _SLOW)]
    whole = "total|tot|all|sum" if measure == "volume" else "total|tot|all|avg|average|mean"
    totals = [name for name in hinted if mentions(name, whole)]
    if totals and measure == "volume":  # beside their sum, a mean is of its parts or its minutes
        hinted = [name for name in hinted if name in totals or not mentions(name, "avg|mean")]
    english = all(measure_named(name) for name in hinted)
    one_total = len(totals) == 1 and all(is_part(name) or name in totals for name in hinted)
    one_total &= not any(map(is_direction, hinted))
    if (
        hinted
        and english
        and not one_total
        and (len(hinted) > 1 or _has_other_places(table, hinted[0]))
    ):
        return
    best = sorted(totals or hinted, key=lambda name: not table.values.varies(name))
    if measure == "travel_time":  # one in traffic varies more than one without
        best.sort(key=lambda name: (name not in totals, not says(name, "traffic")))
    table.offer(
        measure, best, sure=bool(best) and is_plain(best[0], MEASURES.get(measure, "travel"))
    )


def _changes(table: InputTable, name: str) -> bool:
    """Whether a place's figure often differs from its last."""
    order = np.argsort(table.values.groups(table.columns_for(PLACE_ROLES)), kind="stable")
    steps = np.diff(table.values.codes(name)[order])
    return bool(np.count_nonzero(steps) > 0.1 * len(steps))


def find_element(table: InputTable) -> None:
    """Where weather has a row for each element, the column that names it, and the one for rain."""
    values = table.columns_for({_RAIN} & set(table.chosen_columns)) or table.spare(VALUE)
    for column in table.columns_for(["measure_name"]) or (table.spare() if values else ()):
        texts = table.values.texts(column) if table.values.distinct([column]) < 100 else []
        wet = [text for text in texts if measure_hinted(text) == _RAIN]
        wet.sort(
            key=lambda text: (mentions(text, _LONGER), mentions(text, "rate|intensity|dur\\w*"))
        )
        others = any(hints(text, "weather") for text in texts) or says(column, _ELEMENT)
        if wet and len(texts) > 1 and others and not table.saved_by(3):
            table.offer("measure_name", [column])
            if "measure_name" in table.roles:
                text, why = note("corridor.element"), note("corridor.elements", column=column)
                choices = {text: text for text in texts}
                table.stated["element"] = table.ask(
                    "element", text, choices, why=why, proposed=wet[0]
                )
                table.offer(_RAIN, values, sure=False)
            return


def find_rain(table: InputTable) -> None:
    """Of a station's depths, the one that fell in the row's own interval."""
    for name in table.columns_for({"snow"} - set(table.chosen_columns)):
        if _is_flag(table, name) and not (unit_in(name, DEPTHS) or table.saved_by(3)):
            del table.roles["snow"]
    usual = table.columns_for(["precipitation"])
    named = [n for n in table.spare() if measure_hinted(f"{n} {table.legend(n)}"[:200]) == _RAIN]
    named += [name for name in table.spare() if measure_hinted(name) == _RAIN]
    depths = [n for n in usual + named if any(re.match(r"[\d.]", t) for t in table.values.texts(n))]
    hourly = (table.values.beat() or 0) < DAY

    def unfitness(name: str) -> tuple[bool, ...]:
        values = table.values.values(name)
        summed = keeps_rising(values) or (hourly and mentions(name, _LONGER))
        return (
            not values.any(),
            _is_flag(table, name),
            summed,
            mentions(name, "rate|intensity|duration"),
            name not in usual,
        )

    best = min(depths, key=unfitness, default="")
    if best and best not in usual and _RAIN not in table.chosen_columns:
        table.roles.pop(_RAIN, None)
        table.offer(_RAIN, [best], sure=False)
    elif "snow" not in table.roles and "volume" not in table.roles:
        coded = not table.offer(_RAIN, table.spare(VALUE), sure=False)
        if (
            coded
            and table.offer(_RAIN, showery(table), sure=False)
            and _is_code(table.roles[_RAIN])
        ):
            table.stated["usual_clock"] = "utc"  # as weather services keep, who name by codes


def _is_flag(table: InputTable, name: str) -> bool:
    return set(table.values.values(name)) == {0, 1} and "." not in "".join(table.sample(name))


def says_only_whether(table: InputTable, name: str) -> bool:
    """Ones and zeros under a name that gives no unit, unless they are said to be depths."""
    said = "precipitation" in table.chosen_columns or table.given("precipitation_unit")
    if not name or said or table.known_format or table.saved_by(3) or unit_in(name, DEPTHS):
        return False
    return _is_flag(table, name) and table.values.values(name).sum() > 9 and not says(name, "tips?")


def _is_code(name: str) -> bool:
    return bool(re.fullmatch(r"(?a)\w{1,4}|\w*\d\w*", name))


def is_spelled(table: InputTable, name: str) -> bool:
    """Whether it holds lengths of time as 4:35 or "1 hour 5 mins"."""
    cells = table.sample(name)
    return any(
        re.fullmatch(r"(?i)\d+(:\d\d){1,2}|\d+s|\d+ ?[hm][a-z]* ?\d+ ?[ms][a-z]*", c) for c in cells
    )


def timings(table: InputTable) -> list[str]:
    """Columns of changing amounts that are named for time, the liveliest first."""
    named = [n for n in table.spare("time|seconds|secs|minutes|mins") if table.values.varies(n)]
    named = [n for n in named if not (mentions(n, NOT_ITSELF) or table.holds(n, TimeForm.DATED))]
    return sorted(named, key=lambda name: -table.values.distinct([name]))


def showery(table: InputTable) -> list[str]:
    """Columns that are mostly zero or blank, and else small fractions: rain, by any name."""
    depths = {n: table.values.values(n) for n in table.spare() if not table.values.is_whole(n)}
    wet = 0.4 * len(table.values.cells)
    return [n for n, d in depths.items() if d.min() >= 0 and np.sum(d > 0) < wet and d.mean() < 5]


def keeps_rising(depths: np.ndarray) -> bool:
    """Rain comes and goes. A total since the gauge was emptied holds or rises."""
    change = np.diff(depths)[(depths[1:] > 0) & (depths[:-1] > 0)]
    rises, falls = np.sum(change > 0), np.sum(change < 0)
    return bool(rises >= 3 and falls <= 0.25 * rises and np.sum(change == 0) >= max(rises / 2, 6))


def _has_other_places(table: InputTable, name: str) -> bool:
    """Whether it is like S14_speed beside S14_flow and S15_flow."""
    measures = [measure_named(other) for other in table.spare() if measure_hinted(other)]
    return len(set(measures)) < len(measures) and bool(re.search(r"\d", name))


def find_unnamed_measures(table: InputTable) -> None:
    """Counts are whole and range widely. Speeds keep near one figure that traffic can reach."""
    sample, places = table.values, table.columns_for(PLACE_ROLES)
    for name in table.columns_for({"observed"} - set(table.chosen_columns)):
        if (
            "volume" not in table.roles
            and could_count(table, name)
            and max(sample.values(name)) > 100
        ):
            del table.roles["observed"]  # it is no percentage
    spare = [name for name in table.spare() if not is_part(name) and is_truck(name) is None]
    if len(class_columns(table.spare())) > 1:
        spare = [name for name in spare if not says(name, _SLOW)]
    if "value" in table.roles or any(measure_named(name) for name in spare if measure_hinted(name)):
        return
    columns = [n for n in spare if is_unexplained(table, n) and not sample.follows(n, places)]
    if "volume" not in table.roles and not any(map(sample.follows_the_day, columns[:9])):
        columns += [n for n in spare if is_plain(n, _A_COUNT) and could_count(table, n)][:1]
    totals = [name for name in columns if squashed(name) in ("total", "totals", "sum")]
    if totals == columns and not any(map(is_part, table.spare())):
        table.offer("volume", totals)
        return
    columns = [name for name in columns if is_truck(name) is None]
    if len(class_columns(table.spare())) > 1 or any(map(is_part, table.spare())):
        table.offer("volume", totals if len(class_columns(table.spare())) > 1 else [])
        return

    def is_speed(name: str) -> bool:
        low, middle, high = np.quantile(sample.values(name), [0.25, 0.5, 0.98])
        return middle >= 15 and high <= min(160, 1.6 * middle) and low > 0.5 * middle

    speeds = [name for name in columns if is_speed(name) and not measure_hinted(name)]
    counts = [n for n in columns if sample.is_whole(n) and measure_hinted(n) in (None, "volume")]
    counts = [n for n in counts if n in totals or not (n in speeds or _creeps(table, n))]
    alike = len({re.sub(r"\d+", "", name) for name in columns}) == 1
    by_place = len(columns) > 1 and (alike or len(columns) > 3 or len(speeds) in (0, len(columns)))
    if by_place and not {"station", *MEASURES} & set(table.roles):
        return
    counts.sort(key=lambda name: (name not in totals, -sample.values(name).mean()))
    table.offer("volume", counts, sure=False)
    table.offer("speed", [name for name in speeds if name in table.spare()], sure=False)
