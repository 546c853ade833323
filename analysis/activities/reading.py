"""Files to a Survey: diaries as episodes, trips or time slices, with persons and households."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from scenarist.analysis.activities.layouts import (
    ATTRIBUTES,
    EPISODES,
    HOUSEHOLDS,
    LAYOUTS,
    PERSONS,
    SLICES,
    TRIPS,
)
from scenarist.analysis.activities.persons import SurveyTable, joined_persons, with_unique_persons
from scenarist.analysis.activities.results import Survey
from scenarist.analysis.activities.slice_table import holds_slices, read_slices
from scenarist.analysis.activities.time_columns import (
    day_columns,
    minutes_of,
    slot_minutes,
    wall_clock_minutes,
)
from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers.members import unpack
from scenarist.analysis.readers.roles import Layout, match_roles
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.tables import read_tables
from scenarist.analysis.readers.time_forms import TimeForm
from scenarist.analysis.settings import ReadingSettings
from scenarist.analysis.times import DAY

_ROW_COLUMNS = [
    "person", "day", "date", "order", "start", "end", "stamped", "clocked",
    "activity", "place", "origin", "origin_place",
]  # fmt: skip
_ONLY_OF_PERSONS = ("person", "age", "gender", "employment", "person_type", "student", "driver")


def read_survey(files: InputFiles, reading: ReadingSettings, progress: Progress) -> Survey:
    read = partial(_read, timezone=reading.timezone)
    parts, reports = read_tables(unpack(files), read, reading, progress)
    parts = with_unique_persons(parts)

    def rows_of(layout: Layout) -> pd.DataFrame:
        own = [p.rows for p in parts if p.content == layout.key]
        rows = pd.concat(own, ignore_index=True) if own else pd.DataFrame()
        return rows.reindex(columns=_ROW_COLUMNS)

    lengths = [part.slice_minutes for part in parts if part.slice_minutes]
    episodes, trips, slices = map(rows_of, (EPISODES, TRIPS, SLICES))
    return Survey(
        reports, episodes, trips, slices, min(lengths, default=None), joined_persons(parts)
    )


def read_new_persons(
    files: InputFiles, reading: ReadingSettings, new_reading: ReadingSettings, progress: Progress
) -> Survey:
    """Persons and households alone. Persons without an id are numbered by their row."""

    def read(table: InputTable) -> SurveyTable:
        person, *others = PERSONS.columns
        optional = replace(PERSONS, columns=(replace(person, required=False), *others))
        roles = set(table.roles_in(PERSONS))
        of_households = "household" in roles and roles.isdisjoint(_ONLY_OF_PERSONS)
        table.match([HOUSEHOLDS if of_households else optional])
        return _part(table, pd.DataFrame(), _about(table, _keys(table)))

    reading = reading.model_copy(update={"files": reading.files | new_reading.files})
    parts, reports = read_tables(unpack(files), read, reading, progress)
    persons, nothing = joined_persons(with_unique_persons(parts)), pd.DataFrame()
    return Survey(reports, nothing, nothing, nothing, None, persons)


def _part(
    table: InputTable, rows: pd.DataFrame, about: pd.DataFrame, slice_minutes: int | None = None
) -> SurveyTable:
    content = table.layout.key if table.layout else ""
    numbered = "person" not in table.roles and content != HOUSEHOLDS.key
    return SurveyTable(content, rows, about, table.name if numbered else "", slice_minutes)


def _read(table: InputTable, timezone: str | None) -> SurveyTable:
    table.contents = tuple(LAYOUTS)
    chosen = table.chosen_content
    layout = table.match([LAYOUTS[chosen]] if chosen in LAYOUTS else _likely_layouts(table))
    keys = _keys(table)
    if layout in (PERSONS, HOUSEHOLDS):
        return _part(table, pd.DataFrame(), _about(table, keys))
    if layout is SLICES:
        rows, minutes, used = read_slices(table, keys)
        return _part(table, rows, _about(table, keys, used), minutes)
    slot = slot_minutes(table)
    rows = _timed_rows(table, keys, timezone, slot)[keys["person"].notna()]
    part = _part(table, rows, _about(table, keys, table.columns), slot)
    return replace(part, content=SLICES.key) if slot else part


def _timed_rows(
    table: InputTable, keys: pd.DataFrame, timezone: str | None, slot: int | None
) -> pd.DataFrame:
    """The rows of a table of episodes or trips."""
    stamped = table.holds(table.roles["start"], TimeForm.DATED)
    rows = keys.drop(columns="day_type", errors="ignore").assign(
        order=np.arange(len(keys), dtype=float), stamped=stamped
    )
    times = {role: table.roles[role] for role in ("start", "end") if role in table.roles}
    columns = list(times.values())
    if slot:
        numbers = table.numbers(times["start"])
        minutes, rows["clocked"] = [(numbers - np.nanmin(numbers)) * slot], False
    elif stamped:
        minutes = wall_clock_minutes(table, columns, timezone)
    else:
        minutes = minutes_of(table, columns)
    rows = rows.assign(**dict(zip(times, minutes, strict=True)))
    if "end" not in times and "duration" in table.roles:
        duration = table.numbers(table.roles["duration"])
        rows["end"] = rows["start"].where(duration >= 0) + duration
    if "order" in table.roles and table.is_numeric(table.roles["order"]):
        rows["order"] = table.numbers(table.roles["order"])
    for role in {"activity", "place", "origin", "origin_place"} & set(table.roles):
        rows[role] = table.role_text(role)
    if rows["start"].isna().all():
        example = next(iter(table.sample(times["start"])), "")
        raise InputError("diary_files.no_times", table.name, column=times["start"], cell=example)
    if rows["activity"].isna().all():
        raise InputError("diary_files.no_activities", table.name, column=table.roles["activity"])
    return rows


def _likely_layouts(table: InputTable) -> list[Layout]:
    """The one layout that the table has; or else those to name its missing columns by."""
    fits = {}
    for layout in (EPISODES, TRIPS, PERSONS, HOUSEHOLDS):
        roles = table.roles_in(layout)
        if not layout.lacking(roles):
            fits[layout] = roles
    if EPISODES in fits and TRIPS in fits:
        return [TRIPS if _fills_little_of_the_day(table, fits[TRIPS]) else EPISODES]
    if diary_layouts := [layout for layout in (EPISODES, TRIPS) if layout in fits]:
        return diary_layouts
    described = set(fits.get(PERSONS, ())) - {"person", "household", "day"}
    if holds_slices(table, strictly=bool(described)):
        return [SLICES]
    for layout, key in ((PERSONS, ("person", "household", "day")), (HOUSEHOLDS, ("household",))):
        if layout in fits:
            columns = [fits[layout][role] for role in key if role in fits[layout]]
            repeated = table.text.drop_duplicates().duplicated(columns).mean()
            if repeated < 0.2 and not {"start", "end"} <= set(table.roles_in(TRIPS)):
                return [layout]
    return [EPISODES, TRIPS]


def _fills_little_of_the_day(table: InputTable, roles: dict[str, str]) -> bool:
    """Trips and episodes can have the same column names, but only episodes fill the day."""
    start, end = minutes_of(table, [roles["start"], roles["end"]])
    lengths = pd.Series((end - start) % DAY).replace(0, DAY)
    diary = [table.text[roles[role]] for role in ("person", "household", "day") if role in roles]
    if table.holds(roles["start"], TimeForm.DATED):
        diary.append(pd.Series(start // DAY))
    totals = lengths.groupby(diary).sum(min_count=1).dropna()
    open_ended = (np.isnan(start) & ~np.isnan(end)).sum() > len(totals) / 2
    return bool(totals.median() < DAY / 4) and not open_ended


def _keys(table: InputTable) -> pd.DataFrame:
    keys = day_columns(table)
    keys["person"] = (keys.index + 1).astype("str")
    for role in {"person", "household"} & set(table.roles):
        keys[role] = table.role_text(role)
    if nameless := int(keys["person"].isna().sum()):
        table.note(note("diary_files.no_person", n=nameless))
    return keys


def _about(table: InputTable, keys: pd.DataFrame, used: Sequence[str] = ()) -> pd.DataFrame:
    """The keys and attributes: those that are recognised, and any column not `used` otherwise."""
    free = table.spare()
    roles = table.roles if not used else match_roles(ATTRIBUTES, free, {}) | table.roles
    about = keys.drop(columns="date")
    if "weight" in roles:
        about["weight"] = table.numbers(roles["weight"])
    wanted = {role.key: roles.get(role.key) for role in (*ATTRIBUTES, PERSONS.columns[-1])}
    taken = {*about.columns, *wanted, "weight", "household", "day_type", "sequence"}
    for column in free:
        if column not in used and column not in roles.values():
            wanted[f"{column} (other)" if column in taken else column] = column
    cells = {key: table.text[column] for key, column in wanted.items() if column}
    about = pd.concat([about, pd.DataFrame(cells, index=about.index)], axis=1)
    about = about[about["person"].notna()].drop_duplicates()
    if table.layout is HOUSEHOLDS:
        return about.drop(columns=["person", "day"]).drop_duplicates("household")
    diary = [key for key in ("household", "person", "day") if key in about]
    repeated = about.loc[about.duplicated(diary), "person"]
    if len(repeated) and not used:
        raise InputError("diary_files.person_twice", table.name, person=repeated.iloc[0])
    return about.drop_duplicates(diary)
