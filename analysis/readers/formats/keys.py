"""The columns that say where a row was measured, whatever their names."""

import re
from collections.abc import Collection

import numpy as np

from scenarist.analysis.notes import note
from scenarist.analysis.readers.formats.hints import CONTEXT, hints, measure_hinted, mentions
from scenarist.analysis.readers.formats.layouts import LAYOUTS
from scenarist.analysis.readers.roles import PLACE_ROLES, says
from scenarist.analysis.readers.sources.classes import is_total, is_truck
from scenarist.analysis.readers.sources.roads import direction_of
from scenarist.analysis.readers.sources.stamps import TIME_ROLES
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm

_DETECTOR = "det|detector|loop|sensor"
_MOST_LANES = 30  # as they are numbered: some agencies count the other way's from 11 or 21


def find_direction(table: InputTable, coded: bool = False) -> None:
    """A column of NB and SB is the direction. One of North and South may be a part of town."""
    for column in table.spare() if "direction" not in table.roles else ():
        cells = set(table.sample(column))
        compass = sum(direction_of(cell) in tuple("NSEW") for cell in cells) > 0.7 * len(cells)
        bound = any(re.search("(?i)b", cell) for cell in cells)
        if (
            compass
            and (bound or hints(column, "direction"))
            and not says(column, "wind|ramp|cross|street|prefix|suffix")
        ):
            table.offer("direction", [column])
    named = [n for n in table.spare() if coded and hints(n, "direction") and not says(n, "wind")]
    named = [name for name in named if not hints(name, "station")]
    few = [n for n in named if 1 < len(table.values.texts(n)) <= min(8, len(table.head) / 4)]
    table.offer("direction", few)


def listed_by(table: InputTable, content: str) -> dict[str, str]:
    """In a list of places, an id under any name that each row has its own of."""
    if "station" in table.roles_in(LAYOUTS[content]) or "station" in table.chosen_columns:
        return {}
    named = [n for n in table.columns if hints(n, "station") or hints(n, "id")]
    for name in (n for n in named if table.values.distinct([n]) == len(table.values.cells)):
        table.guess(
            "station", name, note("columns.role", column=name, content=content, role="station")
        )
        return {"station": name}
    return {}


def drop_row_numbers(table: InputTable) -> None:
    """An id that no two rows share, over many times, numbers the rows and names no place."""
    sample, rows = table.values, len(table.values.cells)
    for name in table.columns_for({"station"} - set(table.chosen_columns)):
        if sample.distinct([name]) == rows and sample.distinct(table.columns_for(TIME_ROLES)) > 20:
            del table.roles["station"]


def find_keys(table: InputTable, wanted: Collection[str], across: Collection[str]) -> None:
    """Where rows share a place and a time, the columns that tell them apart."""
    sample = table.values
    # Tolls are counted by class and again by how they were paid, which names no place.
    kinds = table.spare("payment") if "class" in table.roles and not table.saved_by(3) else []
    kinds = [name for name in kinds if not any(map(is_total, sample.texts(name)))]
    while True:
        keys = kinds + table.columns_for([*TIME_ROLES, *PLACE_ROLES, "class", "measure_name"])
        spare = [name for name in table.spare() if name not in across]
        spare += table.columns_for(["name", "road", "milepost"])  # these may be all that names it
        groups = sample.groups(keys)
        rows, distinct = len(groups), sample.distinct(keys)
        if rows - distinct <= 0.01 * rows:
            return
        copies, ranked = np.bincount(groups).max(), []
        for name in (
            name
            for name in spare
            if not (measure_hinted(name) and len(sample.values(name)))
            and not mentions(name, "volume|flow")
            and (sample.is_whole(name) or name in table.roles.values())
        ):
            named = 2 * hints(name, "station") + any(
                hints(name, k) for k in ("id", "lane", "class")
            )
            coded = hints(name, "station") or hints(name, "id")
            worded = not len(sample.values(name))
            # A measure tells rows apart too, but with many more values than there are places.
            values = sample.distinct([name])
            few = values <= 3 * copies and (worded or named or distinct < 0.7 * rows)
            split = sample.distinct([*keys, name]) - distinct
            splits = split >= 0.3 * min(distinct, rows - distinct)
            if splits and (few or (coded and values <= rows / 2)):
                ranked.append((-named, -split, values, not worded, name))
        alone = len(ranked) == 1 and not table.guesses
        placed = [n for n in table.columns_for(["latitude"]) if sample.distinct([*keys, n]) == rows]
        if not ranked:
            table.offer("station", placed, sure=False)
        if not ranked or not _take_key(table, min(ranked)[-1], wanted, alone):
            return


def _take_key(table: InputTable, name: str, wanted: Collection[str], alone: bool) -> bool:
    cells = table.values.texts(name)
    classed = hints(name, "class") or sum(is_truck(c, False) is not None for c in cells[:20]) > 1
    classed |= bool(is_truck(name))  # a yes or no
    classed |= _numbers_classes(table, name)
    for role, fits in (
        ("class", classed),
        ("lane", hints(name, "lane") or any(map(is_total, cells))),
    ):
        if fits and role in wanted and table.offer(role, [name]):
            return True
    bound = hints(name, "direction") and not hints(name, "station")
    if bound and "direction" in wanted and table.offer("direction", [name]):
        return True
    if table.offer(
        "station", [name], sure=alone and (hints(name, "station") or says(name, "name"))
    ):
        return True
    if hints(name, "version"):
        table.stated["versions"] = name
        return False
    return "group" in wanted and table.offer("group", [name], sure=False)


def _numbers_classes(table: InputTable, name: str) -> bool:
    """In the schemes of FHWA and Austroads, class 2 or 1 has the cars, and several have few."""
    codes, counts = table.values.numbers(name), table.columns_for(["volume"])
    known = np.isin(codes, range(16))
    if not counts or not known.all() or hints(name, "station") or hints(name, "lane"):
        return False
    volumes = np.fmax(table.values.numbers(counts[0]), 0)
    sums = np.bincount(codes.astype(int), volumes, 3)[np.unique(codes).astype(int)]
    cars = volumes[codes <= 2].sum() > sums.sum() / 2
    return bool(cars and np.sum(sums < 0.03 * sums.sum()) > 3 and not table.saved_by(3))


def gather_lanes(table: InputTable) -> None:
    """A detector that watches one lane is no station, where another column names its place."""
    sample, roles = table.values, table.roles
    detector, lanes = roles.get("station", ""), table.columns_for(["direction", "lane"])
    if "lane" not in roles or "station" in table.chosen_columns or not says(detector, _DETECTOR):
        return
    detectors = sample.distinct([detector])
    for name in table.spare("station|site|location|intersection"):
        counts = {sample.distinct(keys) for keys in ([name, *lanes], [detector, name, *lanes])}
        if counts == {detectors} and sample.distinct([name]) < detectors:
            del roles["station"]
            table.offer("station", [name], sure=False)
            return


def part_lanes(table: InputTable) -> None:
    """Lanes with ids of their own, and nothing to say which lie side by side, are not added up."""
    lane = table.roles.get("lane", "")
    if not lane or "site" in table.roles or "lane" in table.chosen_columns or table.saved_by(2):
        return
    ids = set(table.values.values(lane))
    if len(ids) > 1 and max(ids) > _MOST_LANES and table.offer("station", [lane], sure=False):
        del table.roles["lane"]


def find_station(table: InputTable, across: Collection[str], of_road: bool) -> None:
    """Stations that were counted at different times never share a stamp."""
    sample = table.values
    for name in table.spare() if not {"station", "site"} & set(table.roles) else ():
        if name in across or measure_hinted(name) or len(table.sample(name)) < len(table.head) / 2:
            continue
        if _rises_and_falls(table, name):
            continue
        named = hints(name, "station") and not mentions(name, r"type|status|count|length|press\w*")
        distinct, runs = sample.distinct([name]), np.count_nonzero(np.diff(sample.codes(name))) + 1
        in_blocks = 1 < distinct == runs <= len(sample.cells) / 4 and sample.is_whole(name)
        worded = hints(name, "id") or not len(sample.values(name))
        explained = mentions(name, f"{CONTEXT}|flag|quality|status") or table.holds(
            name, TimeForm.DATED
        )
        # A weather service may list the stations behind each hour of one record.
        few = distinct <= len(sample.cells) / 4 and sample.is_whole(name) and (of_road or in_blocks)
        if named and (distinct == 1 or few):
            table.offer("station", [name], sure=distinct == 1)
        elif not explained and ((in_blocks and worded) or _numbers_sites(table, name)):
            table.offer("station", [name], sure=False)


def _rises_and_falls(table: InputTable, name: str) -> bool:
    """With a row for each interval, numbers that keep changing are readings. Stations that are
    polled in turn come equally often."""
    sample, rows = table.values, len(table.values.cells)
    if not sample.varies(name) or sample.distinct(table.columns_for(TIME_ROLES)) < 0.99 * rows:
        return False
    often = np.bincount(sample.codes(name))
    changing = np.count_nonzero(np.diff(sample.codes(name))) > rows / 2
    return bool(changing and often.max() > 2 * often.min() and sample.beat())


def _numbers_sites(table: InputTable, name: str) -> bool:
    """Among single vehicles: a few numbers, too large for lanes or classes."""
    if table.stated.get("rows") != "vehicle" or says(name, "length|weight|limit"):
        return False
    values = table.values.values(name)
    return 1 < len(set(values)) <= len(values) / 100 and values.min() >= 100
