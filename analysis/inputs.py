"""The files of a study as its first stage receives them, and what was made of each."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from scenarist.analysis.notes import Note

SKIP = "skip"  # the content of a table that is left out


@dataclass(frozen=True)
class InputFile:
    name: str  # as the analyst knows it, with its folder if one was given; never a path to open
    path: Path  # where the bytes are; its name says nothing about them
    size: int
    known_sha256: str = ""
    drop: int = 0  # files that were added to a saved study together share a number

    @cached_property
    def sha256(self) -> str:
        """Taken only when a document or a cache needs it: a gigabyte costs half a second."""
        return self.known_sha256 or checksum(self.path)


def any_simulated(names: Iterable[str]) -> bool:
    """The examples' files say so at the start of their names."""
    return any(name.rpartition("/")[2].startswith("simulated_") for name in names)


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True)
class InputFiles:
    files: tuple[InputFile, ...]
    scratch: Path  # a folder for what is made of them
    reusable: bool = True  # whether a later run will use that folder, and need not parse them again

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(file.name for file in self.files)


@dataclass(frozen=True)
class Question:
    """Something about a file that the analyst can state. The answer goes in FileMapping.answers."""

    key: str
    text: Note
    # Empty for a typed answer. Their labels stand beside the question's words, unless they come
    # from the files: then this maps each answer to its label.
    choices: Collection[str]
    answer: str | None = None  # the one in force; None while the file waits for it


@dataclass(frozen=True)
class Guess:
    """A choice that changes the numbers, made on too little evidence. It awaits confirmation."""

    key: str  # of the question or the role that would settle it
    answer: str
    text: Note


@dataclass(frozen=True)
class Role:
    """A meaning that a column can have, and the column that has it."""

    key: str
    column: str | None = None
    required: bool = False


@dataclass(frozen=True)
class FileReport:
    """How one table was read. An archive gives a report for each member."""

    name: str  # the key of ReadingSettings.files
    source: str  # the InputFile that it came from
    format: str = ""  # such as "NOAA LCD"; empty for a plain table
    content: str | None = None  # one of `contents`
    contents: tuple[str, ...] = ()  # what it could hold
    rows: int = 0
    columns: tuple[str, ...] = ()
    preview: tuple[tuple[str, ...], ...] = ()  # the first rows, as typed
    roles: tuple[Role, ...] = ()
    questions: tuple[Question, ...] = ()
    notes: tuple[Note, ...] = ()  # what was assumed or skipped
    problem: Note | None = None  # why it cannot be used yet
    guesses: tuple[Guess, ...] = ()
    # To check against the source: stations, segments, days, vehicles, speed_mph, rain_in, events.
    totals: Mapping[str, float] = field(default_factory=dict)
    mapping: str = ""  # the key of the mapping that its headers brought in
    signs: frozenset[str] = frozenset()  # of where it comes from: see readers/country.py

    @property
    def used(self) -> bool:
        return self.content != SKIP
