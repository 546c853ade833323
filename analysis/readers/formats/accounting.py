"""Account for every column of a table in no known format. A role on slight evidence is a guess."""

import re
from collections.abc import Collection

import numpy as np
from scenarist.analysis.notes import note
from scenarist.analysis.readers.formats.hints import (
    CONTEXT,
    NOT_ITSELF,
    hints,
    measure_hinted,
    mentions,
)
from scenarist.analysis.readers.roles import says, squashed, unit_in
from scenarist.analysis.readers.sources.classes import class_columns, is_truck
from scenarist.analysis.readers.sources.roads import direction_of
from scenarist.analysis.readers.sources.spread import (
    MEASURES,
    NOT_A_STATION,
    is_part,
    place_in,
    spread_columns,
)
from scenarist.analysis.readers.sources.stamps import TIME_ROLES
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm

_PLACE_ROLES = ("group", "site", "station", "direction", "lane")
_POLLS = (10, 20, 30, 60, 120, 180, 300, 360, 600, 900, 1200, 1800, 3600)


def find_roles(table: InputTable) -> None:
    """Give roles to the columns whose names are not among the usual ones."""
    wanted = {column.key for column in table.layout.columns} if table.layout else set()
    across = spread_columns(table.columns)
    if "direction" in wanted:
        find_direction(table)
    if "volume" in wanted:
        _find_long_form(table, across)
    if "volume" in wanted and not across:
        _ask_rows(table)
    vehicles = table.stated.get("rows") == "vehicle"
    for measure in ("speed", "occupancy", "volume", "travel_time", "precipitation"):
        if measure in wanted and not across and not (vehicles and measure != "speed"):
            _find_hinted(table, measure)
    if not vehicles:
        _find_keys(table, wanted, across)
    _find_station(table, across)
    if "volume" in wanted and not across and not vehicles:
        _find_unnamed_measures(table)
    if "milepost" in wanted and "station" in table.roles:
        posts = [c for c in table.spare() if hints(c, "milepost") and not measure_hinted(c)]
        fixed = [c for c in posts if table.values.follows(c, _columns(table, _PLACE_ROLES))]
        table.offer("milepost", [c for c in fixed if table.values.varies(c)], sure=False)


def find_direction(table: InputTable) -> None:
    """A column of NB and SB is the direction. One of North and South may be a part of town."""
    for column in table.spare() if "direction" not in table.roles else ():
        cells = set(table.sample(column))
        compass = sum(direction_of(cell) in tuple("NSEW") for cell in cells) > 0.7 * len(cells)
        bound = any(re.search("(?i)b", cell) for cell in cells)
        if (
            compass
            and (bound or hints(column, "direction"))
            and not says(column, "wind|ramp|cross")
        ):
            table.offer("direction", [column])


def account_for_rest(table: InputTable, used: Collection[str], measures: Collection[str]) -> None:
    """Name the columns that were not read, and ask about any that could be a measure."""
    rest = [name for name in table.spare() if name not in used and table.sample(name)]
    rest = [name for name in rest if not NOT_A_STATION.fullmatch(squashed(place_in(name)))]
    places = _columns(table, _PLACE_ROLES)
    lacking = {m for m in ("volume", "speed") if m not in measures and _may_have(table, m)}

    def could_be_measure(name: str) -> bool:
        if measure := measure_hinted(name):
            doubted = measure in MEASURES and _may_have(table, measure) and not is_part(name)
        else:
            doubted = bool(lacking) and "travel_time" not in measures and "pace" not in measures
            doubted = doubted and _is_unexplained(table, name)
        changes = doubted and table.values.varies(name) and not table.values.follows(name, places)
        return changes and is_truck(name) is None

    if doubted := list(filter(could_be_measure, rest)):
        table.guess("unused", "", note("corridor.left_over", columns=doubted))
    if unused := [name for name in rest if name not in doubted]:
        table.note(note("corridor.unused", columns=unused))


def _columns(table: InputTable, roles: Collection[str]) -> list[str]:
    return [table.roles[role] for role in roles if role in table.roles]


def _may_have(table: InputTable, role: str) -> bool:
    """False once the analyst has said which column has this role, or that none has."""
    return role not in table.chosen_columns


def _is_unexplained(table: InputTable, name: str) -> bool:
    """Numbers of some range, under a name that says nothing."""
    if mentions(name, f"{CONTEXT}|{NOT_ITSELF}") or hints(name, "id") or hints(name, "milepost"):
        return False
    values = table.values.values(name)
    timed = table.holds(name, TimeForm.DATED)
    return table.values.varies(name) and len(set(values)) > 2 and values.max() > 3 and not timed


def _find_long_form(table: InputTable, across: Collection[str]) -> None:
    """A column that names each row's measure, beside its value or its values."""
    for column in table.spare():
        cells = table.sample(column)
        if cells and all(unit_in(cell, MEASURES) for cell in cells[:20]):
            values = table.spare("value|values|reading|result|amount|val")
            if (values or across) and table.offer("measure_name", [column]):
                table.offer("value", values)


def _ask_rows(table: InputTable) -> None:
    """With no count, and stamps on no polling beat, a row is one vehicle."""
    sample, default, proposed = table.values, "interval", None
    counts = [c for c in table.spare() if measure_hinted(c) == "volume"]
    counts += _columns(table, ["volume", "value"])
    if not any(set(table.sample(name)) != {"1"} for name in counts) and not table.given("rows"):
        places = _columns(table, _PLACE_ROLES)
        beat = sample.beat(places)
        keys = _columns(table, [*TIME_ROLES, *_PLACE_ROLES])
        crowded = sample.distinct(keys) < 0.8 * len(sample.cells)
        of_vehicles = [name for name in table.columns if hints(name, "vehicle")]
        counted = any(_is_unexplained(table, n) for n in table.spare() if not measure_hinted(n))
        if of_vehicles and beat not in _POLLS:
            default = "vehicle"
        elif not counted and (beat is None or (of_vehicles and crowded)):
            default, proposed = "", "vehicle"
    kinds, why = ("interval", "vehicle"), note("corridor.no_counts")
    text = note("corridor.rows")
    table.stated["rows"] = table.ask(
        "rows", text, kinds, default or None, why=why, proposed=proposed
    )


def _find_hinted(table: InputTable, measure: str) -> None:
    """The one column that hints at a measure. Several are lanes or stations: see spread.py."""
    if measure in table.roles:
        return
    hinted = [n for n in table.spare() if measure_hinted(n) == measure and is_truck(n) is None]
    hinted = [name for name in hinted if len(table.values.values(name))]
    totals = [name for name in hinted if mentions(name, "total|tot|all|avg|average|mean")]
    plain = all(unit_in(name, MEASURES) for name in hinted)
    if (
        len(hinted) > 1
        and plain
        and (len(totals) != 1 or not all(is_part(n) or n in totals for n in hinted))
    ):
        return
    if len(hinted) == 1 and plain and not totals and _has_other_places(table, hinted[0]):
        return
    table.offer(measure, totals or hinted, sure=plain)


def _has_other_places(table: InputTable, name: str) -> bool:
    """Whether it is like S14_speed beside S14_flow and S15_flow."""
    measures = [unit_in(other, MEASURES) for other in table.spare() if measure_hinted(other)]
    return len(set(measures)) < len(measures) and bool(re.search(r"\d", name))


def _find_keys(table: InputTable, wanted: Collection[str], across: Collection[str]) -> None:
    """Where rows share a place and a time, the columns that tell them apart."""
    sample = table.values
    while spare := [name for name in table.spare() if name not in across]:
        keys = _columns(table, [*TIME_ROLES, *_PLACE_ROLES, "class", "measure_name"])
        groups = sample.groups(keys)
        rows, distinct = len(groups), sample.distinct(keys)
        if rows - distinct <= 0.01 * rows:
            return
        copies, ranked = np.bincount(groups).max(), []
        for name in spare:
            rank = 2 * hints(name, "station") + hints(name, "id")
            worded = not len(sample.values(name))
            # A measure tells rows apart too, but with many more values than there are places.
            few = sample.distinct([name]) <= 3 * copies and sample.is_whole(name)
            is_key = rank or (
                (worded or distinct < 0.7 * rows) and few and not measure_hinted(name)
            )
            split = sample.distinct([*keys, name]) - distinct
            if (
                is_key
                and split >= 0.3 * (rows - distinct)
                and sample.distinct([name]) < max(rows, copies + 1)
            ):
                ranked.append((-rank, -split, not worded, name))
        if not ranked or not _take_key(
            table, min(ranked)[-1], wanted, len(ranked) == 1 and not table.guesses
        ):
            return


def _take_key(table: InputTable, name: str, wanted: Collection[str], alone: bool) -> bool:
    cells = table.values.texts(name)
    classed = hints(name, "class") or sum(is_truck(c) is not None for c in cells[:20]) > 1
    for role, fits in (("lane", hints(name, "lane")), ("class", classed)):
        if fits and role in wanted and table.offer(role, [name]):
            return True
    if hints(name, "direction") and "direction" in wanted and table.offer("direction", [name]):
        return True
    if table.offer(
        "station", [name], sure=alone and (hints(name, "station") or says(name, "name"))
    ):
        return True
    if hints(name, "version"):
        table.stated["versions"] = name
        return False
    return "group" in wanted and table.offer("group", [name], sure=False)


def _find_station(table: InputTable, across: Collection[str]) -> None:
    """Stations that were counted at different times never share a stamp."""
    sample = table.values
    for name in table.spare() if not {"station", "site"} & set(table.roles) else ():
        if name in across or measure_hinted(name) or not table.sample(name):
            continue
        named = hints(name, "station") and not mentions(name, "type|status|count|length")
        distinct, runs = sample.distinct([name]), np.count_nonzero(np.diff(sample.codes(name))) + 1
        in_blocks = 1 < distinct == runs <= len(sample.cells) / 4 and sample.is_whole(name)
        worded = hints(name, "id") or not len(sample.values(name))
        explained = mentions(name, f"{CONTEXT}|flag|quality|status") or table.holds(
            name, TimeForm.DATED
        )
        if named and (
            distinct == 1 or (distinct <= len(sample.cells) / 4 and sample.is_whole(name))
        ):
            table.offer("station", [name], sure=distinct == 1)
        elif in_blocks and worded and not explained:
            table.offer("station", [name], sure=False)


def _find_unnamed_measures(table: InputTable) -> None:
    """Counts are whole and range widely. Speeds keep near one figure that traffic can reach."""
    sample, places = table.values, _columns(table, _PLACE_ROLES)
    spare = [name for name in table.spare() if not is_part(name)]
    if "value" in table.roles or any(
        unit_in(name, MEASURES) for name in spare if measure_hinted(name)
    ):
        return
    columns = [n for n in spare if _is_unexplained(table, n) and not sample.follows(n, places)]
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

    speeds = list(filter(is_speed, columns))
    counts = [
        name for name in columns if sample.is_whole(name) and (name not in speeds or name in totals)
    ]
    alike = len({re.sub(r"\d+", "", name) for name in columns}) == 1
    by_place = len(columns) > 1 and (alike or len(columns) > 3 or len(speeds) in (0, len(columns)))
    if by_place and not {"station", *MEASURES} & set(table.roles):
        return
    counts.sort(key=lambda name: (name not in totals, -sample.values(name).mean()))
    table.offer("volume", counts, sure=False)
    table.offer("speed", [name for name in speeds if name in table.spare()], sure=False)
