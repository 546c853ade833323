"""Which of a log's columns say when each event began and ended, and what it was."""

import re
from itertools import pairwise

import numpy as np

from scenarist.analysis.notes import note
from scenarist.analysis.readers.dates import DAY, parse_clock
from scenarist.analysis.readers.formats.hints import hints
from scenarist.analysis.readers.formats.keys import find_direction
from scenarist.analysis.readers.roles import says, words
from scenarist.analysis.readers.sources.event_words import category_in, level_of_code
from scenarist.analysis.readers.sources.roads import route_in
from scenarist.analysis.readers.sources.stamps import TIME_ROLES, first_stamps
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import SOME, TimeForm

_START = r"\w*start\w*|beg[ia]n\w*|from|occ|occur\w*|d[ée]but|inicio"
_EVENT = r"(crash|coll|acc|inc|event)\w*"
_END = (
    r"end(ed|ing|s|time|date)?|(clos(?!ure)|clear|reopen|finish|stop|resolv|restor)\w*|until|"
    r"fin|ende|eind\w*|\w*(排除|結束|结束|終了|종료|해제)\w*"
)
OF_THE_RECORD = (
    r"\w*(updat|modif|edit)\w*|(request|proc|load|enter|entry|approv|expir|birth)\w*|status|weather"
)
_OF_THE_RESPONSE = (
    r"(dispatch|arri?v|ems|hosp|notif|verif|respon|detect|report|creat|receiv|publish|scene)\w*"
)
_CLOCK = r"\w*(time|hour|stunde|zeit|tijd|時間|时间|時刻|시간)\w*|tm|hr|hora|ora|heure|時|时|시"
_SEVERITY = r"\w*sever(e|ity)\w*|grav(ité|ite|edad|idade)|\w*schwere|lesividad"
_ON_EARTH = {
    "latitude": "latitud(ine)?|breitengrad|enlem|широта|[緯纬]度|위도",
    "longitude": "longitud(ine)?|längengrad|boylam|долгота|[經经経]度|경도",
}
_LENGTH = "duration|elapsed"
_LANES = r"^(?!.*(duration|time)).*(lanes? (block|clos)|(blocked|closed) lane)\w*"


def find_event_times(table: InputTable) -> None:
    """Every agency has its own names for an event's start and end, but they share a few words."""
    if not table.known_format and not {"time", "date"} & set(table.chosen_columns):
        _find_start(table)
    for name in table.columns_for(["end"]):  # "Closed" may say whether, not when
        if {*map(str.lower, table.sample(name))} & {"true", "false", "yes", "no", "y", "n"}:
            del table.roles["end"]

    def ends(holding: TimeForm) -> list[str]:
        return [n for n in table.spare(_END, holding) if not says(n, f"{_LENGTH}|updated?")]

    clocks = [name for name in ends(TimeForm.CLOCK) if says(name, _CLOCK)]
    table.offer("end", ends(TimeForm.STAMP | TimeForm.COUNT) + clocks)
    if "end" not in table.roles or not table.holds(table.roles["end"], TimeForm.WRITTEN, 0):
        table.offer("end_date", ends(TimeForm.WRITTEN))
    _put_in_order(table)
    table.offer(
        "duration", sorted(table.spare("duration"), key=lambda n: says(n, _OF_THE_RESPONSE))
    )
    for name in table.columns_for({"lanes_blocked"} - set(table.chosen_columns)):
        lanes = table.values.values(name)  # most events block one lane or none, and roads have more
        if (
            not says(name, r"(block|clos|affect)\w*")
            and len(lanes) > 9
            and np.mean(lanes > 1) > 0.7
        ):
            del table.roles["lanes_blocked"]
    table.offer("lanes_blocked", table.spare(_LANES))
    # A log may give severity twice, and its words need no scale.
    named = table.columns_for(["severity"]) + table.spare(_SEVERITY)
    worded = [name for name in named if _is_graded(table.sample(name))]
    if worded and "severity" not in table.chosen_columns:
        table.roles["severity"] = worded[0]
    table.offer("severity", table.spare("severity"))


def _put_in_order(table: InputTable) -> None:
    """A record is opened and then closed, but a road is closed and then opened."""
    pair = table.columns_for({"time", "end"} - set(table.chosen_columns))
    if len(pair) == 2 and all(table.holds(name, TimeForm.STAMP, SOME) for name in pair):
        start, end = table.roles["time"], table.roles["end"]
        lengths = table.values.seconds(end) - table.values.seconds(start)
        if np.sum(lengths < 0) > 9 * np.sum(lengths > 0) + 2:
            del table.roles["time"], table.roles["end"]
            table.offer("time", [end], sure=False)
            table.offer("end", [start], sure=False)


def _is_graded(cells: list[str]) -> bool:
    return sum(not np.isnan(level_of_code(cell[:200])) for cell in cells) > len(
        cells
    ) / 2 or _grades_harm(cells)


def _find_start(table: InputTable) -> None:
    """The time that is named for the start, or for the event; of several, the earliest."""
    roles, sample, usual = table.roles, table.values, table.columns_for(["time", "date"])
    names = [n for n in usual + table.spare() if not says(n, f"{_END}|{_LENGTH}") or n in usual]
    counted = {*table.counted_dates(), *filter(table.has_six_digits, names)}
    clocks = [name for name in names if is_clock(table, name)]
    dated = [n for n in names if n in counted or table.holds(n, TimeForm.WRITTEN, SOME)]
    dated = [name for name in dated if name not in clocks]

    def rank(name: str) -> int:
        if says(name, OF_THE_RECORD) or len(table.sample(name)) < len(table.head) / 2:
            return 3
        return 0 if says(name, _START) else 1 if name in usual or says(name, _EVENT) else 2

    def lateness(name: str, size: int) -> float:
        after = sample.seconds(name) // size - sample.seconds(dated[0]) // size
        return round(float(np.nan_to_num(after).mean()), 1)

    def order(name: str) -> tuple[float, ...]:
        return rank(name), lateness(name, DAY), sample.is_date_only(name), lateness(name, 1)

    if not dated or ({"year", "month", "day"} <= set(roles) and min(map(rank, dated)) > 1):
        table.offer("time", sorted(clocks, key=rank))
        return
    first = min(dated, key=order)
    for role in TIME_ROLES[:-2]:
        roles.pop(role, None)
    role = "date" if sample.is_date_only(first) else "time"
    table.offer(role, [first], sure=not says(first, OF_THE_RECORD))
    own = set(words(first))
    if len(own) > 1 and not table.saved_by(3):  # ReportedHour belongs to ReportedDate
        kin = [n for n in names if words(n)[:-1] == words(first)[:-1] and n not in dated + clocks]
        clocks += [n for n in kin if says(n, f"({_CLOCK})$") and sample.varies(n)]
    clocks.sort(key=lambda n: (-len(own & {*words(n)}), rank(n), not says(n, r"\w*time")))
    stamps = [
        n for n in dated if abs(lateness(n, DAY) - lateness(first, DAY)) < 0.5 and rank(n) < 3
    ]
    table.offer(
        "time", clocks + [n for n in sorted(stamps, key=order) if not sample.is_date_only(n)]
    )


def is_clock(table: InputTable, name: str) -> bool:
    """Times of day, which may be written as 730, or on a database's day zero."""
    cells = table.sample(name)
    if _goes_round_the_clock(table, name):
        return True
    if (
        cells
        and says(name, _CLOCK)
        and all(re.fullmatch(r"\d{1,6}(\.0)?|\d\d?[h.][0-5]\d", c) for c in cells)
    ):
        return not says(name, f"{_OF_THE_RESPONSE}|zone|min|minutes") or says(name, _EVENT)
    return table.holds(name, TimeForm.CLOCK, SOME) or table.values.is_clock_only(name)


def _goes_round_the_clock(table: InputTable, name: str) -> bool:
    """Under any name, whole numbers that fill the hours and never have 60 minutes or more."""
    if table.saved_by(3) or not all(c.isdecimal() and len(c) < 5 for c in table.sample(name)):
        return False
    hours, minutes = np.divmod(np.unique(table.values.values(name)), 100)
    fits = (hours < 24) & (minutes < 60)
    return (
        len(set(hours[fits])) > 11
        and len(set(minutes)) > 9
        and fits.mean() > 0.97
        and not says(name, _OF_THE_RESPONSE)
    )


def find_event_details(table: InputTable) -> None:
    """Columns that show by their values what they are."""
    sample, roles = table.values, table.roles
    _find_event_id(table)
    find_direction(table)
    _find_route(table)
    for role, names in _ON_EARTH.items() if not table.saved_by(3) else ():
        table.offer(role, table.spare(names))
    _find_x_and_y(table)
    # After a distance, a bare direction says which way the crash lay from a cross street.
    for before, name in pairwise(table.columns if "direction" not in table.chosen_columns else ()):
        offset = says(before, "distance|offset|feet") and not says(name, "travel|side")
        if name == roles.get("direction") and offset and len(table.values.texts(name)) > 2:
            del roles["direction"]
    telling = [n for n in table.spare() if any(map(category_in, table.sample(n)[:40]))]
    telling = [
        name for name in telling if not says(name, "street|road|address|location|agency|id$")
    ]
    table.offer("type", [name for name in telling if says(name, r"\w*type|category|kind|nature")])
    table.offer(
        "severity", [name for name in table.spare() if _grades_harm(table.sample(name), name)]
    )
    if not {"type", "description"} & set(roles):
        table.offer("description", telling)
    if {"end", "end_date", "duration"} & set(roles) or "time" not in roles:
        return
    later, start = {}, first_stamps(table)
    counted = [name for name in table.counted_dates() if name in table.spare()]
    clocks = table.spare(holding=TimeForm.CLOCK)
    for name in table.spare(holding=TimeForm.STAMP) + counted + clocks:
        if name in clocks:
            lengths = parse_clock(sample.cells[name])[0].seconds - start % DAY
        else:
            lengths = sample.seconds(name) - start
        lengths = lengths[~np.isnan(lengths)]
        # Midnight puts some times of day before their start, and a short wait is for the police.
        share, least = (0.8, 20 * 60) if name in clocks else (0.95, 5 * 60)
        follows = len(lengths) and np.mean(lengths >= 0) > share and np.median(lengths) >= least
        if follows and not says(name, _OF_THE_RESPONSE):
            later[name] = float(np.median(lengths))
    # A last change to the record may come long after the event itself.
    ends = sorted((n for n in later if later[n] <= 4 * 3600), key=lambda n: -later[n])
    sure = len(ends) == 1 and ends[0] not in clocks and not says(ends[0], "updated?|modified")
    if table.offer("end", ends, sure):
        table.note(note("corridor.end_found", column=ends[0]))


def _find_x_and_y(table: InputTable) -> None:
    """A map layer's X and Y are a position where they are in degrees, and not on a local grid."""
    x, y = (table.spare(f"^(point )?{axis}$")[:1] for axis in "xy")
    if not (x and y) or {"latitude", "longitude"} & set(table.roles) or table.saved_by(3):
        return
    east, north = table.values.numbers(x[0]), table.values.numbers(y[0])
    in_degrees = (np.abs(east) <= 180) & (north > -56) & (north < 72) & (east % 1 > 0)
    if in_degrees.mean() > 0.8:
        table.offer("longitude", x)
        table.offer("latitude", y)


def _find_route(table: InputTable) -> None:
    """A column headed Route or Facility may give only the kind of road."""

    def routes(name: str) -> float:
        return sum(bool(route_in(cell[:80])) for cell in table.sample(name)) / len(table.head)

    road = table.roles.get("road")
    if road and "road" not in table.chosen_columns and len(table.labels("road")) < 10:
        others = [n for n in table.spare() if not says(n, r"cross\w*|inter\w*|near\w*|from|to|end")]
        if not routes(road) and (routed := [name for name in others[:100] if routes(name) > 0.6]):
            table.roles["road"] = routed[0]


def _grades_harm(cells: list[str], name: str = "") -> bool:
    grades = {cell.lower() for cell in cells}
    worded = any(
        re.search(r"^fatal|^fallecid|\binjury$|^pdo$|^property damage", grade) for grade in grades
    )
    worded |= {"a1", "a2"} <= grades <= {"a1", "a2", "a3"} and not name.isascii()  # Taiwan's grades
    return worded and len(grades) <= 7 and not any(len(grade) > 40 for grade in grades)


def _find_event_id(table: InputTable) -> None:
    """A log may have a row for each person, vehicle or update, under the event's own number."""
    sample, when = table.values, table.columns_for(TIME_ROLES)

    def is_shared(name: str) -> bool:
        events = sample.distinct([name])
        shared = events < 0.95 * len(sample.cells) and sample.distinct(when) > 1
        return shared and sample.distinct([name, *when]) == events

    if any(map(is_shared, table.columns_for(["id"]))) or "id" in table.chosen_columns:
        return
    coded = [n for n in table.spare() if all(re.search(r"\d{3}", c) for c in table.sample(n))]
    coded = [n for n in coded if sample.is_whole(n) and not table.holds(n, TimeForm.DATED)]
    named = [name for name in table.spare() if hints(name, "id") or says(name, "case")]
    # With no such number, rows at one minute and one place are one event.
    stamps = sample.distinct(when)
    crowded = 10 < stamps < 0.8 * len(sample.cells) and len(table.labels("time")) > 24
    placed = [n for n in table.columns if crowded and n not in when and "id" not in table.roles]
    placed = [n for n in placed if sample.distinct([n]) > stamps / 2 and len(table.sample(n)) > 9]
    placed = [n for n in placed if sample.distinct([n, *when]) < 1.05 * stamps]
    placed = [name for name in placed if not table.holds(name, TimeForm.DATED | TimeForm.CLOCK)]
    if shared := list(filter(is_shared, named + coded)) or placed:
        table.roles.pop("id", None)
        table.offer("id", shared, sure=False)
