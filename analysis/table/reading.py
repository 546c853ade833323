"""The analyst's files as one table."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import SKIP, FileReport, InputFiles
from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers.members import unpack
from scenarist.analysis.readers.numbers import parse_numbers
from scenarist.analysis.readers.roles import column_named
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.tables import read_tables
from scenarist.analysis.settings import ReadingSettings
from scenarist.analysis.table.recognise import NUMERIC_SHARE, ColumnProfile, profile_columns

_NUMBER = r"[-+]?\d[\d.,]* "
_MEASURE = re.compile(_NUMBER + r"([^\d\s]{1,12})")


@dataclass(frozen=True)
class TableData:
    files: tuple[FileReport, ...]
    name: str  # of the file, for messages
    text: pd.DataFrame  # every cell as typed
    numbers: dict[str, np.ndarray]  # the columns that are mostly numbers
    profiles: dict[str, ColumnProfile]
    kept: np.ndarray  # for each row of the files, blank ones too: whether `text` has it
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class _Part:
    name: str
    source: str
    text: pd.DataFrame
    numbers: dict[str, np.ndarray]
    worded: set[str]
    kept: np.ndarray


def read_table(
    files: InputFiles, reading: ReadingSettings, spot_codes: bool, progress: Progress
) -> TableData:
    """Tables with the same columns are stacked, in the order of their names."""
    parts, reports = read_tables(unpack(files), _read_part, reading, progress)
    if not parts:
        return TableData(reports, "", pd.DataFrame(), {}, {}, np.zeros(0, bool))
    main = max(parts, key=lambda part: part.text.size)
    columns = list(main.text.columns)
    aligned = {part.name: _aligned(part, columns) for part in parts}
    stacked = [part for part in aligned.values() if part]
    reports = tuple(
        _misfit(report, main) if aligned.get(report.name, main) is None else report
        for report in reports
    )
    text = pd.concat([part.text for part in stacked], ignore_index=True)
    numbers = {
        name: np.concatenate([p.numbers.get(name, np.full(len(p.text), np.nan)) for p in stacked])
        for name in columns
        if name in main.numbers
    }
    progress(1, note("progress.columns"))
    worded = {name for part in stacked for name in part.worded if name in numbers}
    notes = [said for report in reports if report.used for said in report.notes]
    if len(stacked) > 1:
        notes.append(note("table_files.stacked", names=[part.name for part in stacked]))
    profiles = profile_columns(text, numbers, worded, spot_codes)
    kept = np.concatenate([part.kept for part in stacked])
    return TableData(reports, main.name, text, numbers, profiles, kept, tuple(notes))


def _read_part(table: InputTable) -> _Part:
    text, numbers, worded = table.text, {}, set()
    for name in table.columns:
        values, failed = parse_numbers(pa.array(text[name]), True, lambda cell: ".")
        read, unread = int((~np.isnan(values)).sum()), sum(count for _, count in failed)
        if read and read >= NUMERIC_SHARE * (read + unread):
            numbers[name] = table.numbers(name)
            worded |= {name} if unread else set()
        elif unit := _shared_unit(text[name]):
            bare = pa.table({name: text[name].str.removesuffix(unit)})
            numbers[name] = table.numbers(name, bare)
            table.note(note("table_files.unit_in_cells", column=name, unit=unit))
    return _Part(table.name, table.member.source, text, numbers, worded, table.kept_rows())


def _shared_unit(text: pd.Series) -> str:
    """The unit that follows every number of a column, as in "55 mph", or an empty string."""
    cells = text.dropna()
    found = _MEASURE.fullmatch(cells.iloc[0]) if len(cells) else None
    if found and cells.str.fullmatch(_NUMBER + re.escape(found[1])).all():
        return found[1]
    return ""


def _aligned(part: _Part, columns: list[str]) -> _Part | None:
    """The part under the main table's headings, if it has just those."""
    names = {own: column_named(own, columns) or "" for own in part.text.columns}
    if sorted(names.values()) != sorted(columns):
        return None
    return replace(
        part,
        text=part.text.rename(columns=names)[columns],
        numbers={names[own]: values for own, values in part.numbers.items()},
        worded={names[own] for own in part.worded},
    )


def _misfit(report: FileReport, main: _Part) -> FileReport:
    if report.source == main.source:
        why = note("table_files.other_sheet", main=main.name)
        return replace(report, content=SKIP, rows=0, notes=(why,))
    problem = InputError("table_files.other_columns", report.name, main=main.name)
    return replace(report, problem=problem.note)
