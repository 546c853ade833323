"""Account for every column of a table in no known format. A role on slight evidence is a guess."""

import re
from collections.abc import Collection

import numpy as np

from scenarist.analysis.notes import note
from scenarist.analysis.readers.formats.hints import (
    REWORKED,
    VALUE,
    hints,
    measure_hinted,
    mentions,
)
from scenarist.analysis.readers.formats.keys import (
    drop_row_numbers,
    find_direction,
    find_keys,
    find_station,
    gather_lanes,
    part_lanes,
)
from scenarist.analysis.readers.formats.measures import (
    ask_rows,
    could_count,
    find_element,
    find_hinted,
    find_long_form,
    find_rain,
    find_unnamed_measures,
    is_unexplained,
    timings,
)
from scenarist.analysis.readers.roles import PLACE_ROLES, squashed
from scenarist.analysis.readers.sources.classes import is_truck
from scenarist.analysis.readers.sources.slots import spread_columns
from scenarist.analysis.readers.sources.spread import (
    MEASURES,
    NOT_A_STATION,
    is_part,
    place_in,
    restates,
)
from scenarist.analysis.readers.table import InputTable


def find_roles(table: InputTable) -> None:
    """Give roles to the columns whose names are not among the usual ones."""
    wanted = {column.key for column in table.layout.columns} if table.layout else set()
    across = spread_columns(table.columns)
    drop_row_numbers(table)
    _pass_over_versions(table)
    if "direction" in wanted:
        find_direction(table, coded=True)
    if "volume" in wanted:
        find_long_form(table, across)
    if "volume" in wanted and not across:
        ask_rows(table)
    vehicles = table.stated.get("rows") == "vehicle"
    for measure in ("speed", "occupancy", "volume", "travel_time"):
        if measure in wanted and not across and not (vehicles and measure != "speed"):
            find_hinted(table, measure)
    if "travel_time" in wanted and "speed" not in table.roles:
        table.offer("travel_time", timings(table) + table.spare(VALUE), sure=False)
    if "precipitation" in wanted and not across:
        if "volume" not in wanted:
            find_element(table)
        find_rain(table)
    if not vehicles:
        find_keys(table, wanted, across)
        gather_lanes(table)
    find_station(table, across, "lane" in wanted or "travel_time" in wanted)
    part_lanes(table)
    if "volume" in wanted and not across and not vehicles:
        find_unnamed_measures(table)
    sampled = squashed(table.roles.get("volume", "")) == "count" and _may_have(table, "volume")
    if sampled and table.spare("confidence") and table.spare(r"free ?flow|std\w*"):
        del table.roles["volume"]  # a probe feed counts its own samples
    if "milepost" in wanted and "station" in table.roles:
        posts = [c for c in table.spare() if hints(c, "milepost") and not measure_hinted(c)]
        fixed = [c for c in posts if table.values.follows(c, table.columns_for(PLACE_ROLES))]
        table.offer("milepost", [c for c in fixed if table.values.varies(c)], sure=False)


def _pass_over_versions(table: InputTable) -> None:
    """What was counted is read, and not what was made of it or is given to compare with it."""
    for measure in MEASURES.keys() - table.roles.keys() if not table.saved_by(3) else ():
        alike = [n for n in table.spare() if measure_hinted(n) == measure]
        others = [name for name in alike if mentions(name, REWORKED)]
        years = {
            n: int(year[0]) for n in alike if (year := re.search(r"(?<!\d)20[0-3]\d(?!\d)", n))
        }
        dated = np.nan_to_num(table.values.times[:1]).astype("datetime64[s]").astype(str)
        if any(stamp.startswith(str(year)) for year in years.values() for stamp in dated):
            others += [name for name in years if not dated[0].startswith(str(years[name]))]
        if 0 < len(others) < len(alike):
            table.passed_over |= set(others)
            table.guess("versions", "", note("corridor.other_versions", columns=others))


def account_for_rest(table: InputTable, used: Collection[str], measures: Collection[str]) -> None:
    """Name the columns that were not read, and ask about any that could be a measure."""
    rest = [name for name in table.spare() if name not in used and table.sample(name)]
    rest = [name for name in rest if not NOT_A_STATION.fullmatch(squashed(place_in(name)))]
    places = table.columns_for(PLACE_ROLES)
    lacking = {m for m in ("volume", "speed") if m not in measures and _may_have(table, m)}

    def could_be_measure(name: str) -> bool:
        if measure := measure_hinted(name):
            asked = measure == "volume" and "other_counts" in table.asked
            doubted = measure in MEASURES and _may_have(table, measure) and not asked
            doubted = doubted and not is_part(name) and not restates(table, name, measure)
        else:
            doubted = bool(lacking) and "travel_time" not in measures and "pace" not in measures
            doubted = doubted and (
                is_unexplained(table, name) or ("volume" in lacking and could_count(table, name))
            )
        changes = doubted and table.values.varies(name) and not table.values.follows(name, places)
        return changes and is_truck(name) is None

    if doubted := list(filter(could_be_measure, rest)):
        table.guess("unused", "", note("corridor.left_out", columns=doubted))
    if unused := [name for name in rest if name not in doubted]:
        table.note(note("corridor.unused", columns=unused))


def _may_have(table: InputTable, role: str) -> bool:
    """False once the analyst has said which column has this role, or that none has."""
    return role not in table.chosen_columns
