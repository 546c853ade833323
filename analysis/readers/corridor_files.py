"""Read each of a corridor's files once, keeping what was made of it in the scratch folder."""

import hashlib
import pickle
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path

import numpy as np

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import SKIP, FileReport
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, portion
from scenarist.analysis.readers import findings
from scenarist.analysis.readers.country import signs_in
from scenarist.analysis.readers.findings import Finding
from scenarist.analysis.readers.formats.layouts import EVENTS, LAYOUTS
from scenarist.analysis.readers.formats.recognise import recognise
from scenarist.analysis.readers.members import Member, written_whole
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.readers.sources.event_file import EventFile, read_events
from scenarist.analysis.readers.sources.places import PlaceList, read_places
from scenarist.analysis.readers.sources.series_file import SeriesFile, read_series
from scenarist.analysis.readers.sources.weather_file import WeatherFile, read_weather
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.tables import read_member, require_data
from scenarist.analysis.settings import ReadingSettings

FileContent = SeriesFile | PlaceList | EventFile | WeatherFile | Finding
TableOutcome = tuple[list[FileContent] | None, FileReport]

_LIBRARIES = ("charset-normalizer", "numpy", "pandas", "pyarrow", "python-calamine")
_SOURCES = {"stations": "detectors", "segments": "probe", **dict.fromkeys(EVENTS, "incidents")}


def read_files(
    members: Sequence[Member], reusable: bool, reading: ReadingSettings, progress: Progress
) -> tuple[list[FileContent], tuple[FileReport, ...]]:
    sizes = np.cumsum([0, *(member.path.stat().st_size + 1 for member in members)])
    shares = pairwise((sizes / max(sizes[-1], 1)).tolist())
    read, outcomes = _read_once if reusable else _read, []
    for member, share in zip(members, shares, strict=True):
        outcomes += read(member, reading, portion(progress, *share))
    records = [record for found, _ in outcomes for record in found or ()]
    return records, require_data([report for _, report in outcomes])


def _read_once(member: Member, reading: ReadingSettings, progress: Progress) -> list[TableOutcome]:
    said = FileReading(reading, member.name, member.source)
    others = {
        k: m for k, m in reading.files.items() if m.headers or k.startswith(f"{member.name}/")
    }
    key = _code_version(), member.key, member.name, member.source, said.own, said.general, others
    path = member.scratch / "read" / hashlib.sha256(repr(key).encode()).hexdigest()
    if path.exists():
        with path.open("rb") as file:
            return pickle.load(file)
    outcomes = _read(member, reading, progress)
    if not member.problem:  # a full disk or a limit may not last
        with written_whole(path) as partial, partial.open("wb") as file:
            pickle.dump(outcomes, file, pickle.HIGHEST_PROTOCOL)
    return outcomes


def _read(member: Member, reading: ReadingSettings, progress: Progress) -> list[TableOutcome]:
    outcomes = read_member(member, _read_table, reading, progress)
    return [(found, replace(r, content=SKIP) if found == [] else r) for found, r in outcomes]


@cache
def _code_version() -> str:
    """Changes with the readers, so that an upgrade never serves what older code made of a file."""
    here = Path(__file__).parent
    sources = sorted([*here.rglob("*.py"), *here.parent.glob("*.py")])
    code = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    return " ".join([code, *map(version, _LIBRARIES)])


def _read_table(table: InputTable) -> list[FileContent]:
    try:
        return _records(table)
    except InputError as error:
        unsaid = error.note.values.get("what") == note("corridor.measure_column")
        unsaid &= not table.chosen_content
        unclear = "content" in table.guesses and error.note.code != "corridor.event_totals"
        if not table.head or not (unsaid or unclear):
            raise
        listing = note("columns.named", columns=table.columns)
        raise InputError(
            "corridor.holds_what", table.name, listing=listing, choices=list(LAYOUTS)
        ) from None


def _record(table: InputTable, kind: str) -> FileContent:
    if kind in EVENTS:
        return read_events(table, kind)
    if kind in ("stations", "segments"):
        return read_places(table, _SOURCES[kind])
    return read_weather(table) if kind == "weather" else read_series(table, kind)


def _records(table: InputTable) -> list[FileContent]:
    content = recognise(table)
    if content == SKIP:
        table.note(note("corridor.not_needed" if table.known_format else "corridor.aside"))
        return []
    records = [_record(table, kind) for kind in content.split("+")]
    table.signs = signs_in(table)
    for column in table.columns_for(["time", "date"]):
        count, cell = table.unread.get(column, (0, ""))
        if cell and count > max(table.rows / 4, 10):  # then the rest may be misread too
            table.guess("times", "", note("corridor.times_unread", column=column, example=cell))
    source = _SOURCES.get(content, content.split("+")[0])
    unread = [
        (count, note("quality.in_column", column=column, cell=cell))
        for column, (count, cell) in table.unread.items()
    ] + [(1, note("quality.last_row"))] * table.cut_short
    records += [Finding(table.name, source, "", findings.UNREAD, *each) for each in unread]
    return records
