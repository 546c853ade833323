"""Readings spread across columns: by date, time slot, movement, class, lane or station."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scenarist.analysis.notes import note
from scenarist.analysis.readers.formats.format import title_text
from scenarist.analysis.readers.formats.hints import (
    CONTEXT,
    HINTS,
    NOT_ITSELF,
    hints,
    is_plain,
    measure_hinted,
    mentions,
)
from scenarist.analysis.readers.numbers import NO_VALUE
from scenarist.analysis.readers.roles import ASIDE, says, spaced, squashed, unit_in
from scenarist.analysis.readers.sources import tmas
from scenarist.analysis.readers.sources.classes import (
    SHARE,
    TOTAL,
    class_columns,
    is_total,
    is_truck,
    unmotorised,
)
from scenarist.analysis.readers.sources.roads import bound_in
from scenarist.analysis.readers.sources.slots import dates_across, times_across
from scenarist.analysis.readers.sources.stamps import TIME_ROLES
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.units import PER_HOUR

MEASURES = {
    "volume": "volumes?|vol|flows?|counts?",
    "speed": "speeds?|spd|mph|kmh|kph",
    "occupancy": "occupancy|occ",
}
_APPROACH = r"([nsew]b|(?:north|south|east|west)bound)"
_TURN = "left|thru|through|right|uturn"
_MOVEMENT = re.compile(
    rf"(?:.+(?=(?:north|south|east|west)bound))?{_APPROACH}([ltru]t?|th|{_TURN})"
)
_LANE, _CHANNEL = r"(?:lane|ln|l)\d\d?", r"(?:channel|ch)\d\d?"
_BAND = r"([<>]?=? ?[\d.]{1,5} ?(-|–|to) ?[<>]?=? ?[\d.]{1,5}|[<>≤≥]=? ?[\d.]+|[\d.]+ ?\+)"
_BIN = re.compile(rf"(?i)({_BAND}|(?<!\d)\d{{1,3}}_\d{{1,3}})[ _]?(mph|km/?h|kph)|^{_BAND}$")
_LETTERS = (
    {"z": "volume", "b": "occupancy"},  # Zählung and Belegung
    {"q": "volume", "v": "speed"},
    {"v": "volume", "o": "occupancy"},
    {"v": "volume", "o": "occupancy", "s": "speed"},
)
NOT_A_STATION = re.compile(r"total|sum|all|mean|average|id|index|column\d+|weekday|dow|holiday")


@dataclass(frozen=True)
class RowPart:
    """The columns that make one reading of each row."""

    columns: Mapping[str, str]  # by measure
    labels: Mapping[str, str] = field(default_factory=dict)  # station, direction or lane
    seconds: int = 0  # after the row's own time
    sums: Mapping[str, Sequence[str]] = field(default_factory=dict)  # volume or trucks, by class


def measure_named(name: str) -> str | None:
    """The measure that a name has in plain English, as vol2 has."""
    return next((measure for measure, words in MEASURES.items() if mentions(name, words)), None)


def measures_by_row(table: InputTable) -> dict[str, str]:
    """Where a column names each row's measure: those that it has, with their names."""
    texts = table.labels("measure_name")
    return {m: text for m in MEASURES for text in texts if unit_in(text, MEASURES) == m}


def is_direction(name: str) -> bool:
    return bool(re.fullmatch(_APPROACH, squashed(place_in(name))))


def is_part(name: str) -> bool:
    """Whether it is named for a lane, a direction, a movement or a band of speeds."""
    place = squashed(place_in(name))
    return bool(
        _MOVEMENT.fullmatch(place)
        or re.fullmatch(f"{_APPROACH}({_LANE}|total)?|{_LANE}|{_CHANNEL}", place)
        or _BIN.search(name)
    )


def parts_of(table: InputTable) -> list[RowPart]:
    """How to take each row of detector readings apart."""
    roles = table.roles
    if starts := times_across(table):
        return _times_across(table, starts)
    if "measure_name" in roles and "value" in roles:
        return [RowPart(dict.fromkeys(measures_by_row(table), roles["value"]))]
    named = {measure: roles[measure] for measure in MEASURES if measure in roles}
    if table.stated.get("rows") == "vehicle":
        for role in ("volume", "occupancy", "lane", "length", "type"):  # of the vehicle, if any
            roles.pop(role, None)
        _name_shape(table, "Vehicle-by-vehicle records")
        return [RowPart({"speed": roles["speed"]} if "speed" in roles else {})]
    free = table.spare()
    movements = {name: match for name in free if (match := _MOVEMENT.fullmatch(squashed(name)))}
    if len(movements) > 1 and "volume" not in named:
        table.stated["named_with_site"] = "yes"
        if "station" in roles:  # the intersection, as each movement is a station
            roles["group" if "site" in roles else "site"] = roles.pop("station")
        _name_shape(table, "Turning movement counts")
        return [
            RowPart({"volume": name}, {"station": name, "direction": match[1]})
            for name, match in movements.items()
        ]
    walkers = unmotorised(free)
    numeric = [name for name in free if _holds_numbers(table.sample(name)) and name not in walkers]
    if not named and (lettered := _lettered(table, numeric)):
        return lettered
    if len(named) == 1 and (twins := _numbered_like(table, numeric)):
        table.guess("volume", "", note("corridor.stations_across", columns=twins))
        del roles["volume"]
        return [RowPart({"volume": name}, _station(table, name)) for name in twins]
    ways = defaultdict(list)
    for name in class_columns(numeric) if not named else ():
        ways[bound_in(name)].append(name)
    if len(ways) > 1 and all(ways):  # as in NB cars, NB trucks, SB cars
        parts = {way: _with_classes(table, {}, own) for way, own in ways.items()}
        if all(parts.values()):
            return [replace(p, labels={"direction": way}) for way, p in parts.items() if p]
    if named and "volume" not in named and (shared := _sharing(table, named, numeric)):
        return shared
    if part := _with_classes(table, named, numeric):
        return [part]
    return _measures_in_names(table, numeric) or _places_across(table, numeric)


def _lettered(table: InputTable, numeric: Sequence[str]) -> list[RowPart]:
    """Detectors across, each with a column for each measure that a last letter stands for."""
    places: dict[str, dict[str, str]] = defaultdict(dict)
    for name in numeric:
        if match := re.fullmatch(r"(.*\d)[ _.-]?([a-zA-Z])", name):
            places[match[1]][match[2].lower()] = name
    for letters in _LETTERS if places and not table.saved_by(3) else ():
        if all(own.keys() == letters.keys() for own in places.values()):
            first = {letters[letter]: name for letter, name in next(iter(places.values())).items()}
            table.guess("stations", "", note("corridor.lettered", columns=first))
            return [
                RowPart({letters[letter]: n for letter, n in own.items()}, _station(table, place))
                for place, own in places.items()
            ]
    return []


def _sharing(table: InputTable, named: Mapping[str, str], numeric: Sequence[str]) -> list[RowPart]:
    """A count for each direction or lane, beside one speed for them all."""
    counts = [
        n for n in numeric if measure_named(n) in (None, "volume") and table.values.is_whole(n)
    ]
    own = _finest_parts(table, {name: place_in(name) for name in counts})
    if len(own) < 2 or table.saved_by(3) or "volume" in table.chosen_columns:
        return []
    table.guess(
        "volume", "", note("corridor.shared_by_parts", columns=list(own), shared=[*named.values()])
    )
    return [
        RowPart({"volume": n, **named}, labels or _station(table, n)) for n, labels in own.items()
    ]


def _finest_parts(table: InputTable, places: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """Of columns and the places that they name, the finest: any others are their totals."""
    for pattern in (
        f"(?P<direction>{_APPROACH})(?P<lane>{_LANE})",
        f"(?P<direction>{_APPROACH})(total)?",
        f"(?P<lane>{_LANE})",
        _CHANNEL,
    ):
        matches = {name: re.fullmatch(pattern, squashed(place)) for name, place in places.items()}
        if own := {
            n: m.groupdict() for n, m in matches.items() if m and len(table.values.values(n))
        }:
            return own
    return {}


def probe_parts(table: InputTable) -> list[RowPart]:
    """One travel time or speed a row; or a column of travel times for each segment."""
    roles = table.roles
    if "speed" in roles and "travel_time" not in roles:
        return [RowPart({"pace": roles["speed"]})]
    timed = table.columns_for(["travel_time"])
    others = [n for n in table.spare() if table.values.varies(n)]
    others = [name for name in others if not mentions(place_in(name), NOT_ITSELF)]
    if timed:
        others = [name for name in others if _unplaced(name) == _unplaced(timed[0])]
        if not others or "travel_time" in table.chosen_columns:
            return [RowPart({"travel_time": timed[0]})]
    elif len(others := [name for name in others if not says(name, CONTEXT)]) < 2:
        raise table.lacks(note("corridor.probe_column"), "travel_time")
    table.guess("travel_time", "", note("corridor.segments_across", columns=timed + others))
    roles.pop("travel_time", None)
    return [RowPart({"travel_time": n}, _station(table, place_in(n))) for n in timed + others]


def _unplaced(name: str) -> str:
    return re.sub(rf"\d+|\b({_APPROACH}|north|south|east|west)\b", "#", spaced(name))


def _numbered_like(table: InputTable, numeric: Sequence[str]) -> list[str]:
    """Where the volume was guessed to be KFZ_R1, a KFZ_R2 has as good a claim."""
    volume = table.roles.get("volume", "") if "volume" in table.guesses else ""
    twins = [name for name in numeric if re.sub(r"\d+", "0", name) == re.sub(r"\d+", "0", volume)]
    if not twins and hints(volume, "direction") and not says(volume, TOTAL):
        twins = [n for n in numeric if hints(n, "direction") and table.values.varies(n)]
    return [volume, *twins] if twins else []


def _times_across(table: InputTable, starts: Mapping[str, int]) -> list[RowPart]:
    for role in MEASURES:  # a day's total or mean
        table.roles.pop(role, None)
    slots = not dates_across(table.columns)
    _name_shape(table, "Day-by-slot table" if slots else "Table with dates across")
    if slots and not tmas.has_increments(table):
        table.stated["interval"] = str(np.diff(np.unique(list(starts.values()))).min())
    if slots and len(set(starts.values())) < len(starts):
        return _days_side_by_side(table, starts)
    measures = list(measures_by_row(table)) or [_ask_measure(table, list(starts), slots)]
    return [RowPart(dict.fromkeys(measures, name), seconds=at) for name, at in starts.items()]


def _days_side_by_side(table: InputTable, starts: Mapping[str, int]) -> list[RowPart]:
    """A run of slots for each measure, or else for each direction."""
    runs = {
        name: re.sub(r"(?i)[\W_]*((?<![a-z])(h|hr|hour))?[\d\W_]*$", "", name) for name in starts
    }
    measures = {run: measure_named(run) for run in runs.values()}
    if len(set(measures.values()) - {None}) == len(measures):
        together = ([name for name in starts if starts[name] == at] for at in set(starts.values()))
        return [
            RowPart({str(measures[runs[n]]): n for n in own}, {}, starts[own[0]])
            for own in together
        ]
    table.guess("stations", "", note("corridor.stations_across", columns=list(measures)))
    measure = _ask_measure(table, list(starts), True)
    return [RowPart({measure: n}, _station(table, runs[n]), at) for n, at in starts.items()]


def _with_classes(
    table: InputTable, named: dict[str, str], numeric: Sequence[str]
) -> RowPart | None:
    """One reading a row: its measures, and the columns that add up to its volume or its trucks."""
    roles, classes, sums = table.roles, class_columns(numeric), {}
    table.offer("truck_pct", [name for name in table.spare(SHARE) if is_truck(name)])
    bins = [name for name in numeric if _BIN.search(name) and name not in classes]
    bins = [name for name in bins if not says(name, SHARE)]
    numbered = [name for name in numeric if re.fullmatch(r"([ck]lasse?|cls)\d+", squashed(name))]
    counts = [n for n in numeric if measure_hinted(n) == "volume" and named and not is_direction(n)]
    # Whole numbers that stand between two classes are a class too, whatever their name.
    among = [at for at, name in enumerate(numeric) if name in classes] or [0, -1]
    between = [n for n in numeric[among[0] : among[-1] + 1] if n in classes or _is_class(table, n)]
    parts = bins if len(bins) > 2 else numbered or between or counts
    if "volume" not in named and len(parts) > 1:
        sums["volume"] = parts
        text = note("corridor.classes_added", columns=parts)
        # Cars and trucks alone may be only some of the classes.
        if parts is bins or numbered or len(classes) >= 13:
            table.note(text)
        else:
            table.guess("volume", "", text)
    elif others := _further_counts(table, [name for name in numeric if name not in classes]):
        sums["volume"] = [named.pop("volume"), *others]
    trucks = [roles["trucks"]] if "trucks" in roles else [name for name in classes if classes[name]]
    if "truck_pct" in roles and (named or sums):
        named = named | {"truck_pct": roles["truck_pct"]}
    elif trucks and (sums or "volume" in named):
        sums["trucks"] = trucks
    return RowPart(named, sums=sums) if named or sums else None


def _is_class(table: InputTable, name: str) -> bool:
    other = is_truck(name) is not None or measure_hinted(name) or says(name, f"{TOTAL}|{SHARE}")
    return table.values.is_whole(name) and not other and not mentions(name, CONTEXT)


def restates(table: InputTable, name: str, measure: str) -> bool:
    """Whether a column is the measure in another unit or statistic, or a known part of it."""
    column, sample = table.roles.get(measure), table.values
    if not column or measure in table.guesses or not is_plain(column, HINTS[measure]):
        return False
    if measure != "volume":
        return is_plain(name, f"{HINTS[measure]}|median|peak") and not re.search(r"\d", name)
    whole = np.nan_to_num(sample.numbers(column))
    own = np.nan_to_num(sample.numbers(name))
    counts = [n for n in table.spare() if measure_hinted(n) == measure]
    parts = sum(np.nan_to_num(sample.numbers(n)) for n in counts)
    scaled = own.sum() > 2 * whole.sum() > 0 and np.allclose(own * whole.sum() / own.sum(), whole)
    sized = mentions(name, "long|short|small|medium|large|avg|average|mean") and all(own <= whole)
    return scaled or sized or says(name, PER_HOUR.spelling) or np.allclose(parts, whole, 0.02, 1)


def _further_counts(table: InputTable, numeric: Sequence[str]) -> list[str]:
    """Other columns of counts, such as cash beside tags, if they are to be added to the volume."""
    others = [n for n in numeric if measure_hinted(n) == "volume" and not is_part(n)]
    others = [name for name in others if table.values.varies(name) and not says(name, SHARE)]
    others = [name for name in others if not restates(table, name, "volume")]
    if table.known_format or not others or "volume" not in table.roles:
        return []
    volume = table.roles["volume"]
    whole = is_plain(volume, HINTS["volume"]) or is_total(volume)
    sums = {name: table.values.values(name).sum() for name in (volume, *others)}
    whole &= volume.isascii() or 2 * sums[volume] > 0.99 * sum(sums.values())  # words run together
    default = "ignore" if "volume" in table.chosen_columns else None
    text, why = note("corridor.counts"), note("corridor.left_over", columns=others)
    answer = table.ask(
        "other_counts",
        text,
        ("add", "ignore"),
        default,
        why=why,
        proposed="ignore" if whole else "add",
    )
    return others if answer == "add" else []


def place_in(name: str) -> str:
    """What a name has beside its measure and its unit."""
    said = rf"{ASIDE}|(?<![a-z])({'|'.join(MEASURES.values())}|pct|veh)(?![a-z])"
    return re.sub(said, "", name, flags=re.IGNORECASE).strip(" _-.:()[]")


def _measures_in_names(table: InputTable, names: Sequence[str]) -> list[RowPart]:
    """Columns such as "Lane 2 Flow" or "S14_speed"."""
    grouped: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        measure = measure_named(name)
        if measure and not re.search("wind|gust|limit", name, re.IGNORECASE):
            grouped[place_in(name)][measure] = name
    if len(grouped) > 1:
        grouped = {k: v for k, v in grouped.items() if not NOT_A_STATION.fullmatch(squashed(k))}
    if all(re.fullmatch(rf"{_LANE}|\d", squashed(place)) for place in grouped) and (
        "station" in table.roles or not any(map(str.isdecimal, grouped))
    ):
        return [RowPart(own, {"lane": re.sub(r"\D", "", lane)}) for lane, own in grouped.items()]
    merged = {measure: name for own in grouped.values() for measure, name in own.items()}
    if len(merged) == sum(map(len, grouped.values())):
        return [RowPart(merged)]  # a column for each measure, under unusual names
    if all(map(is_direction, grouped)):
        return [RowPart(own, {"direction": place}) for place, own in grouped.items()]
    if not all(len(own) > 1 or re.search(r"\d", place) for place, own in grouped.items()):
        table.guess("stations", "", note("corridor.stations_across", columns=list(grouped)))
    return [RowPart(own, _station(table, place)) for place, own in grouped.items()]


def _places_across(table: InputTable, numeric: Sequence[str]) -> list[RowPart]:
    """Columns that are each a direction, a lane or a station."""
    sample = table.values
    places = [name for name in numeric if not NOT_A_STATION.fullmatch(squashed(name))]
    if own := _finest_parts(table, {name: name for name in places}):
        measure = _ask_measure(table, list(own), True)
        return [RowPart({measure: n}, labels or _station(table, n)) for n, labels in own.items()]
    alike = Counter(re.sub(r"\d+", "0", name) for name in places)
    places = [
        name
        for name in places
        if alike[re.sub(r"\d+", "0", name)] > 1
        or (sample.varies(name) and not mentions(name, f"{CONTEXT}|{NOT_ITSELF}"))
    ]
    sums = {name: sample.values(name).sum() for name in places}
    if len(places) > 2:  # one that equals all the others together is their total
        places = [name for name in places if not np.isclose(2 * sums[name], sum(sums.values()))]
    if len(places) < 2:
        raise table.lacks(note("corridor.measure_column"), "volume")
    _name_shape(table, "Time-by-station table")
    measure = _ask_measure(table, places, False)
    # A name for the measure, and times that never repeat, leave no other reading.
    times = table.columns_for(TIME_ROLES)
    if "measure" in table.guesses or sample.distinct(times) < 0.9 * len(sample.cells):
        table.guess("stations", "", note("corridor.stations_across", columns=places))
    return [RowPart({measure: name}, _station(table, name)) for name in places]


def _station(table: InputTable, name: str) -> dict[str, str]:
    """Where the rows name a place too, a column is a part of that place."""
    if "station" in table.roles and "group" not in table.roles:
        table.roles["group"] = table.roles.pop("station")
    return {"station": name}


def _holds_numbers(cells: Sequence[str]) -> bool:
    known = [cell for cell in cells if cell.lower() not in NO_VALUE]
    return sum(bool(re.fullmatch(r"[-+\d.,\s]+", cell)) for cell in known) >= 0.9 * len(known)


def _name_shape(table: InputTable, shape: str) -> None:
    table.format = table.format or shape


def _ask_measure(table: InputTable, columns: Sequence[str], usually_counts: bool) -> str:
    """What its sheet, title or name says. Counts are whole, and rise and fall with the day."""
    texts = (table.grid.sheet, table.member.stem, title_text(table), table.columns[0])
    said = ([m for m, words in MEASURES.items() if says(text, words)] for text in texts)
    named = next((found[0] for found in said if len(found) == 1), None)  # not a "speed count"
    proposed = "volume"
    if not named and not table.known_format:
        values = np.concatenate([table.values.values(name) for name in columns[:100]])
        low, high = np.quantile(values, [0.25, 0.99]) if len(values) else (0, 0)
        fractional = np.mean(values % 1 > 0) > 0.3 if len(values) else False
        if low > 15 and high < min(160, 2 * low) and (fractional or not usually_counts):
            proposed = "speed"
        elif fractional and high <= 100:
            proposed = "occupancy"
    default = named or (proposed if usually_counts and proposed == "volume" else None)
    text, why = note("corridor.measure"), note("corridor.measure_unsaid")
    return table.ask("measure", text, tuple(MEASURES), default, why=why, proposed=proposed)
