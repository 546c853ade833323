"""What the home page says of each saved study, including those that cannot be opened."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel, ValidationError

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import any_simulated
from scenarist.analysis.stages import FILES
from scenarist.presentation.messages import worded
from scenarist.workspace.store import DELETED_NAME, RECORD_NAME, Store, is_deleted
from scenarist.workspace.study import MAX_TITLE, Record, SavedStudy, parse_record


@dataclass(frozen=True)
class Entry:
    id: str
    name: str
    modified: datetime  # or when it was deleted
    deleted: bool = False
    problem: str | None = None  # why it cannot be opened
    kind: str = ""
    files: tuple[str, ...] = ()
    size: int = 0
    changed_by: str = ""
    revision: int = 0
    simulated: bool = False
    unused: bool = False

    def matches(self, search: str) -> bool:
        text = " ".join((self.name, self.kind, self.changed_by, *self.files)).casefold()
        return all(word in text for word in search.casefold().split())


def is_simulated(record: Record) -> bool:
    return any_simulated(file.name for file in record.state.files if file.file_set == FILES)


def entries(store: Store) -> list[Entry]:
    """Every study, the last changed first."""
    return sorted(map(entry_of, store.folders()), key=lambda entry: entry.modified, reverse=True)


def entry_of(folder: Path) -> Entry:
    path = folder / (DELETED_NAME if is_deleted(folder) else RECORD_NAME)
    try:
        stat = path.stat()
        return _read(path, stat.st_mtime, (stat.st_ctime_ns, stat.st_ino, stat.st_size))
    except OSError as error:
        problem = f"Its {RECORD_NAME} cannot be read: {error.strerror}."
        return Entry(folder.name, f"Study {folder.name}", datetime.now(UTC), problem=problem)


@lru_cache(maxsize=10_000)
def _read(path: Path, written: float, version: object) -> Entry:
    content, folder = path.read_bytes(), path.parent
    when, deleted = datetime.fromtimestamp(written, UTC), path.name == DELETED_NAME
    entry = Entry(folder.name, _name_in(content) or f"Study {folder.name}", when, deleted)
    try:
        study = SavedStudy(folder, parse_record(content))
        _ = study.settings
    except InputError as error:
        return replace(entry, problem=worded(error.note))
    record = study.record
    return replace(
        entry,
        modified=when if deleted else record.modified,
        kind=study.kind.title,
        files=tuple(file.name for file in record.state.files),
        size=sum(file.size for file in record.state.files),
        changed_by=record.changed_by,
        revision=record.revision,
        simulated=is_simulated(record),
        unused=record.unused,
    )


class _Named(BaseModel):
    name: str


def _name_in(content: bytes) -> str:
    with suppress(ValidationError):
        return _Named.model_validate_json(content).name[:MAX_TITLE]
    return ""
