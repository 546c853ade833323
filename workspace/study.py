"""A saved study: its files, its settings and their history. Results are derived from these."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Self

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from scenarist.analysis.errors import InputError
from scenarist.analysis.settings import Settings, StudySettings
from scenarist.analysis.stages import FILES
from scenarist.workspace.code_version import code_version
from scenarist.workspace.kinds import kind_named
from scenarist.workspace.kinds.kind import Kind
from scenarist.workspace.migrations import (
    for_these_files,
    from_format_1,
    from_format_2,
    from_format_3,
)

FORMAT = 4
UNDO_STEPS = 50
MAX_TITLE = 120


class StoredFile(Settings):
    name: str
    size: int = Field(ge=0)
    sha256: str = Field(pattern=r"^[0-9a-f]{64}$")  # also its name in the study's folder
    file_set: str
    drop: int = 0  # files that were added together share a number, which counts up


class Pins(Settings):
    """The settings that would hold a study to the result that this code gave it."""

    code: str
    changes: dict[str, Any]


class State(Settings):
    """What one undo step restores."""

    files: tuple[StoredFile, ...] = ()
    settings: dict[str, Any]
    pins: Pins | None = None


class Record(Settings):
    """The contents of study.json."""

    format: int = FORMAT
    kind: str
    name: str
    simulated: bool = Field(False, exclude=True)  # in older records; the files' names now say
    created: AwareDatetime
    modified: AwareDatetime
    changed_by: str = ""
    revision: int = 1
    state: State
    undo: tuple[State, ...] = ()
    redo: tuple[State, ...] = ()

    @property
    def unused(self) -> bool:
        """Started from the home page and never touched."""
        return self.revision == 1 and not self.state.files

    def renamed(self, name: str) -> Self:
        shown = "".join(c for c in name if c.isprintable() or c.isspace())
        tidy = " ".join(shown.split())[:MAX_TITLE].strip()
        if not tidy:
            raise InputError("studies.unnamed")
        return self.model_copy(update={"name": tidy})

    def without_history(self) -> Self:
        return self.model_copy(update={"undo": (), "redo": ()})

    def moved_to(self, state: State) -> Self:
        if (state.files, state.settings) == (self.state.files, self.state.settings):
            return self
        undo = (*self.undo, self.state)[-UNDO_STEPS:]
        return self.model_copy(update={"state": state, "undo": undo, "redo": ()})

    def with_settings(self, settings: StudySettings) -> Self:
        return self.with_files(self.state.files, settings)

    def with_files(self, files: Iterable[StoredFile], settings: StudySettings) -> Self:
        return self.moved_to(State(files=tuple(files), settings=saved_form(settings)))

    def migrated(self) -> Self:
        def anew(state: State) -> State:
            names = (file.name for file in state.files)
            if self.format > 1:
                settings = state.settings
                if self.format == 2:
                    settings = from_format_2(settings, names if state.pins else ())
                read = [file.name for file in state.files if file.file_set == FILES]
                settings = from_format_3(settings, read, bool(state.pins))
                return state.model_copy(update={"settings": settings})
            settings = from_format_1(self.kind, state.settings)
            return State(files=state.files, settings=for_these_files(settings, names))

        history = {"undo": tuple(map(anew, self.undo)), "redo": tuple(map(anew, self.redo))}
        return self.model_copy(update={"format": FORMAT, "state": anew(self.state), **history})

    def undone(self) -> Self:
        if not self.undo:
            return self
        history = {"undo": self.undo[:-1], "redo": (*self.redo, self.state)}
        return self.model_copy(update={"state": self.undo[-1], **history})

    def redone(self) -> Self:
        if not self.redo:
            return self
        history = {"undo": (*self.undo, self.state), "redo": self.redo[:-1]}
        return self.model_copy(update={"state": self.redo[-1], **history})


class _Versioned(BaseModel):
    format: int


# A page and its jobs read the same record many times a second.
@lru_cache(maxsize=32)
def parse_record(content: bytes) -> Record:
    try:
        if (found := _Versioned.model_validate_json(content).format) > FORMAT:
            raise InputError("studies.newer_format", found=found, known=FORMAT)
        record = Record.model_validate_json(content)
        return record if record.format == FORMAT else record.migrated()
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        cause = f"{place:.80}: {first['msg']}" if place else first["msg"]
        raise InputError("studies.record_damaged", cause=cause) from None


def saved_form(settings: StudySettings) -> dict[str, Any]:
    """Defaults are written out too, so that a later change of default leaves the study as it is."""
    return settings.model_dump(mode="json", exclude_none=True)


@dataclass(frozen=True)
class SavedStudy:
    """One revision of a study."""

    folder: Path
    record: Record

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def kind(self) -> Kind:
        return kind_named(self.record.kind)

    @cached_property
    def settings(self) -> StudySettings:
        state = self.record.state
        try:
            settings = self.kind.settings.parse(state.settings)
            upgraded = state.pins and state.pins.code != code_version()
            return settings.changed(state.pins.changes) if state.pins and upgraded else settings
        except InputError as error:
            raise InputError("studies.saved_settings", cause=error.note) from None

    def files(self, file_set: str) -> list[StoredFile]:
        chosen = (file for file in self.record.state.files if file.file_set == file_set)
        return sorted(chosen, key=lambda file: file.name)

    def path_of(self, sha256: str) -> Path:
        return self.folder / "files" / sha256

    def whole_file(self, file: StoredFile) -> Path:
        """The path of one of the study's files, after checking that it is all there."""
        path = self.path_of(file.sha256)
        if not path.exists() or path.stat().st_size != file.size:
            raise InputError("studies.file_lost", file=file.name)
        return path
