"""Open each member as tables and hand them to a study. One bad file never stops the others."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import SKIP, FileReport
from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.readers.grids import open_grids
from scenarist.analysis.readers.grids.encoding import ask_encoding
from scenarist.analysis.readers.members import Member
from scenarist.analysis.readers.questions import FileReading, confirmed, pinned
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.settings import ReadingSettings

T = TypeVar("T")

# What comes along in an archive or a folder, and is no table at all.
_NO_TABLE = ("files.empty", "files.markup", "files.not_text", "files.no_members")
_NO_DATA = ("columns.no_rows", "columns.undated")


def read_tables(
    members: Sequence[Member],
    read: Callable[[InputTable], T | None],
    reading: ReadingSettings,
    progress: Progress = silent,
) -> tuple[list[T], tuple[FileReport, ...]]:
    """What `read` made of each table that it could read, and a report on every table."""
    outcomes, reading = [], pinned(reading, names_of(members))
    for number, member in enumerate(members):
        share = portion(progress, number / len(members), (number + 1) / len(members))
        outcomes += read_member(member, read, reading, share)
    outcomes = [(result, confirmed(report, reading)) for result, report in outcomes]
    results = [result for result, report in outcomes if result is not None and not report.problem]
    return results, require_data([report for _, report in outcomes])


def names_of(members: Sequence[Member]) -> set[str]:
    return {name for member in members for name in (member.name, member.source)}


def read_member(
    member: Member,
    read: Callable[[InputTable], T | None],
    reading: ReadingSettings,
    progress: Progress,
) -> list[tuple[T | None, FileReport]]:
    """A result, if there is one, and a report for each table of one file."""
    blank = FileReport(member.name, member.source)
    said = FileReading(reading, member.name, member.source)
    content = said.own.content
    if member.is_document and content in (None, SKIP):
        return [(None, _skipped(blank, note("columns.document", suffix=member.suffix)))]
    outcomes: list[tuple[T | None, FileReport]] = []
    try:
        if member.problem:
            raise InputError(member.problem)
        progress(0, note("progress.reading", member.name))
        grids = open_grids(member, said.given("encoding"))
        for grid in grids:
            name = f"{member.name}/{grid.sheet}" if len(grids) > 1 else member.name
            outcomes.append(_read(InputTable(member, grid, name, reading, progress), read))
    except InputError as error:
        if content == SKIP:
            return [(None, _skipped(blank, note("columns.left_out")))]
        if error.note.code in _NO_TABLE and "/" in member.name and not said.given("encoding"):
            return [(None, _skipped(blank, note("columns.skipped", cause=error.note)))]
        ask_encoding(said, said.given("encoding") or "")  # a wrong choice can be put right
        blank = replace(blank, questions=tuple(said.asked.values()))
        return [(None, replace(blank, contents=(SKIP,), problem=error.note))]
    # Beside a sheet of data, a sheet with none of the needed columns is a cover or a summary.
    beside_data = any(result is not None for result, _ in outcomes)
    for at, (_, report) in enumerate(outcomes):
        if report.problem:
            lacking = any(role.required and not role.column for role in report.roles)
            hollow = report.problem.code == "columns.no_rows" and member.name != member.source
            if hollow or (beside_data and (lacking or report.problem.code in _NO_DATA)):
                outcomes[at] = None, _skipped(report, note("columns.skipped", cause=report.problem))
    return outcomes


def require_data(reports: Sequence[FileReport]) -> tuple[FileReport, ...]:
    """Skipping is a problem once nothing else is left."""
    if reports and all(not report.used for report in reports):
        problem = InputError("columns.no_table", reports[0].name, why=reports[0].notes[:1]).note
        return (replace(reports[0], problem=problem), *reports[1:])
    return tuple(reports)


def _read(table: InputTable, read: Callable[[InputTable], T | None]) -> tuple[T | None, FileReport]:
    if table.own.content == SKIP:
        return None, _skipped(table.report(), note("columns.left_out"))
    try:
        result, report = read(table), table.report()
    except InputError as error:
        if not error.note.file:
            error = InputError("columns.in_file", table.name, cause=error.note)
        result, report = None, table.report(error.note)
    return result, replace(report, contents=(*report.contents, SKIP))


def _skipped(report: FileReport, why: Note) -> FileReport:
    return replace(
        report,
        content=SKIP,
        contents=tuple(dict.fromkeys((*report.contents, SKIP))),
        notes=(why,),
        problem=None,
        rows=0,
        guesses=(),
    )
