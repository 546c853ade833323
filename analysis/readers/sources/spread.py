"""Tables that spread their readings across columns: by time slot, movement, lane or station."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from scenarist.analysis.notes import note
from scenarist.analysis.readers.numbers import NO_VALUE
from scenarist.analysis.readers.roles import squashed, unit_in
from scenarist.analysis.readers.sources.classes import SHARE, class_columns, is_truck
from scenarist.analysis.readers.table import InputTable

MEASURES = {
    "volume": "volumes?|vol|flows?|counts?",
    "speed": "speeds?|spd|mph|kmh|kph",
    "occupancy": "occupancy|occ",
}
_APPROACH = r"([nsew]b|(?:north|south|east|west)bound)"
_MOVEMENT = re.compile(rf"{_APPROACH}(l|t|r|u|left|thru|through|right|uturn)")
_CLOCK = r"(\d{1,2})(?:[:._]?(\d\d))?(?::00)? ?([ap])?\.?m?\.?"
_RANGE = re.compile(rf"_?{_CLOCK}(?:[ _]?(?:-|–|to|_| )[ _]?{_CLOCK})?")
_NOT_A_STATION = re.compile(r"total|sum|all|mean|average|id|index|column\d+|weekday|dow|holiday")


@dataclass(frozen=True)
class RowPart:
    """The columns that make one reading of each row."""

    columns: Mapping[str, str]  # by measure
    labels: Mapping[str, str] = field(default_factory=dict)  # station, direction or lane
    seconds: int = 0  # after the row's own time
    sums: Mapping[str, Sequence[str]] = field(default_factory=dict)  # volume or trucks, by class


def day_slots(columns: Sequence[str]) -> dict[str, int]:
    """Each column that is a slot of the day, with its start in seconds after midnight."""
    numbered = defaultdict(list)
    for name in columns:
        if match := re.fullmatch(r"([a-z]*)(\d{1,3})", squashed(name)) if ":" not in name else None:
            numbered[match[1]].append((int(match[2]), name))
    for slots in map(sorted, numbered.values()):
        first, count = slots[0][0], len(slots)
        if count in (24, 48, 96, 288) and first <= 1 and slots[-1][0] == first + count - 1:
            return {name: (number - first) * 86_400 // count for number, name in slots}
    starts = {name: _slot_start(name.lower()) for name in columns}
    timed = {name: start for name, start in starts.items() if start is not None}
    ordered = sorted(timed.values())
    steps = {later - earlier for earlier, later in pairwise(ordered)}
    return timed if len(timed) >= 4 and min(steps) in (300, 600, 900, 1800, 3600) else {}


def _slot_start(name: str) -> int | None:
    match = _RANGE.fullmatch(name)
    if not match or (name.isdigit() and len(name) != 4):
        return None
    hour, minute, half, end_hour, end_minute, end_half = match.groups()
    start = int(hour) * 60 + int(minute or 0)
    if half:
        start = start % 720 + 720 * (half == "p")
    elif end_half:  # in "11:00-12:00PM" the mark belongs to the end of the range
        end = (int(end_hour) * 60 + int(end_minute or 0)) % 720 + 720 * (end_half == "p")
        start = (end - (end - start) % 720) % 1440
    return start * 60 if start <= 1440 and int(minute or 0) in range(0, 60, 5) else None


def is_spread(table: InputTable) -> bool:
    return bool(day_slots(table.columns)) or any(unit_in(name, MEASURES) for name in table.columns)


def parts_of(table: InputTable) -> list[RowPart]:
    """How to take each row of detector readings apart."""
    roles = table.roles
    if slots := day_slots(table.columns):
        for role in ("volume", "speed", "occupancy"):  # a day's total or mean
            roles.pop(role, None)
        _name_shape(table, "Day-by-slot table")
        measure = _ask_measure(table, "volume")
        return [RowPart({measure: name}, seconds=start) for name, start in slots.items()]
    named = {measure: roles[measure] for measure in MEASURES if measure in roles}
    free = table.spare()
    movements = {name: match for name in free if (match := _MOVEMENT.fullmatch(squashed(name)))}
    if len(movements) > 1 and "volume" not in named:
        table.stated["named_with_site"] = "yes"
        _name_shape(table, "Turning movement counts")
        return [
            RowPart({"volume": name}, {"station": name, "direction": match[1]})
            for name, match in movements.items()
        ]
    classes = class_columns([name for name in free if _holds_numbers(table.sample(name))])
    table.offer("truck_pct", [name for name in table.spare(SHARE) if is_truck(name)])
    trucks = [roles["trucks"]] if "trucks" in roles else [name for name in classes if classes[name]]
    named |= {"truck_pct": roles["truck_pct"]} if "truck_pct" in roles else {}
    if named:
        counted = trucks and "volume" in named and "truck_pct" not in named
        return [RowPart(named, sums={"trucks": trucks} if counted else {})]
    numeric = [name for name in free if _holds_numbers(table.sample(name))]
    if parts := _measures_in_names(numeric):
        return parts
    stations = [name for name in numeric if not _NOT_A_STATION.fullmatch(squashed(name))]
    for role, pattern in (("direction", _APPROACH), ("lane", r"lane\d+")):
        if stations and all(re.fullmatch(pattern, squashed(name)) for name in stations):
            measure = _ask_measure(table, "volume")
            return [RowPart({measure: name}, {role: name}) for name in stations]
    if len(stations) < 2 or "station" in roles:
        raise table.lacks(note("corridor.measure_column"), "volume")
    _name_shape(table, "Time-by-station table")
    measure = _ask_measure(table, None)
    return [RowPart({measure: name}, {"station": name}) for name in stations]


def _measures_in_names(names: Sequence[str]) -> list[RowPart]:
    """Columns such as "Lane 2 Flow" or "S14_speed"."""
    grouped: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        measure = unit_in(name, MEASURES)
        if measure and not re.search("wind|gust|limit", name, re.IGNORECASE):
            said = rf"\(.*?\)|(?<![a-z])({'|'.join(MEASURES.values())}|pct|veh)(?![a-z])"
            grouped[re.sub(said, "", name, flags=re.IGNORECASE).strip(" _-.:")][measure] = name
    if len(grouped) > 1:
        grouped = {k: v for k, v in grouped.items() if not _NOT_A_STATION.fullmatch(squashed(k))}
    if all(re.fullmatch(r"lane\d+", squashed(place)) for place in grouped):
        return [RowPart(columns, {"lane": squashed(lane)[4:]}) for lane, columns in grouped.items()]
    if len(grouped) == 1:
        return [RowPart(columns) for columns in grouped.values()]
    if all(len(columns) == 1 for columns in grouped.values()) and len(grouped) == len(
        merged := {m: name for columns in grouped.values() for m, name in columns.items()}
    ):
        return [RowPart(merged)]  # a column for each measure, under unusual names
    return [RowPart(columns, {"station": place}) for place, columns in grouped.items()]


def _holds_numbers(cells: Sequence[str]) -> bool:
    known = [cell for cell in cells if cell.lower() not in NO_VALUE]
    return sum(bool(re.fullmatch(r"[-+\d.,\s]+", cell)) for cell in known) >= 0.9 * len(known)


def _name_shape(table: InputTable, shape: str) -> None:
    if table.layout and table.format == table.layout.label:
        table.format = shape


def _ask_measure(table: InputTable, usual: str | None) -> str:
    title = " ".join(cell for row in table.header.title for cell in row)
    named = unit_in(f"{table.member.stem} {table.grid.sheet} {title}", MEASURES)
    text, why = note("corridor.measure"), note("corridor.measure_unsaid")
    return table.ask("measure", text, tuple(MEASURES), named or usual, why=why)
