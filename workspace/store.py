"""The folder of saved studies."""

import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from scenarist.analysis.errors import InputError
from scenarist.workspace.atomic import building, draft_beside, move, write_text
from scenarist.workspace.disk import disk_errors
from scenarist.workspace.kinds.kind import Kind
from scenarist.workspace.study import Record, SavedStudy, State, parse_record, saved_form

RECORD_NAME = "study.json"
# Deleting only renames the record, so it can be undone and works on a full disk.
DELETED_NAME = "deleted.json"
_ID = re.compile(r"[0-9a-f]{12}")

# Whose request this is, where a trusted proxy says so.
acting_user: ContextVar[str] = ContextVar("acting_user", default="")


class EditConflict(InputError):
    """The study has changed since the editor last saw it."""


def default_home() -> Path:
    named = os.environ.get("SCENARIST_HOME")
    return Path(named).expanduser().resolve() if named else user_data_path("scenarist", False)


class Store:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.root = home / "studies"
        # Other accounts on the machine have no business in a folder that we make.
        home.mkdir(0o700, parents=True, exist_ok=True)
        self.root.mkdir(exist_ok=True)

    def folders(self) -> list[Path]:
        return [path for path in self.root.iterdir() if _ID.fullmatch(path.name) and path.is_dir()]

    def folder(self, study_id: str) -> Path:
        if not _ID.fullmatch(study_id) or not (self.root / study_id).is_dir():
            raise InputError("studies.gone")
        return self.root / study_id

    def create(self, kind: Kind, name: str) -> SavedStudy:
        now = datetime.now(UTC)
        state = State(settings=saved_form(kind.settings()))
        record = Record(kind=kind.key, name=name, created=now, modified=now, state=state)
        return self.add(record, lambda draft: None)

    def add(self, record: Record, put_files: Callable[[SavedStudy], None]) -> SavedStudy:
        """A new study, which appears only once `put_files` has given it all its files."""
        folder, record = self.root / secrets.token_hex(6), _stamped(record, record.revision)
        with building(folder) as draft:
            (draft / "files").mkdir()
            put_files(SavedStudy(draft, record))
            _save(draft, record)
        return SavedStudy(folder, record)

    def open(self, study_id: str) -> SavedStudy:
        return read_study(self.folder(study_id))

    def edit(
        self, study_id: str, change: Callable[[SavedStudy], Record], revision: int | None = None
    ) -> SavedStudy:
        """Save `change(study)`. With `revision`, only if the study is still at that revision."""
        with self.locked(study_id) as folder:
            study = read_study(folder)
            if revision is not None and revision != study.record.revision:
                who = study.record.changed_by
                other = who if who and who != acting_user.get() else "someone else"
                raise EditConflict("studies.conflict", other=other)
            record = change(study)
            if record == study.record:
                return study
            return _save(folder, _stamped(record, study.record.revision + 1))

    def annotate(self, study: SavedStudy, state: State) -> None:
        """Save what has been learnt of a revision, unless the study has moved on."""
        with self.locked(study.id) as folder:
            record = read_study(folder).record
            if record.revision == study.record.revision:
                _save(folder, record.model_copy(update={"state": state}))

    def duplicate(self, study_id: str) -> SavedStudy:
        original = self.open(study_id)

        def put_files(copy: SavedStudy) -> None:
            for file in {file.sha256: file for file in copy.record.state.files}.values():
                source, target = original.whole_file(file), copy.path_of(file.sha256)
                try:
                    # A stored file never changes, so both studies can share its bytes.
                    target.hardlink_to(source)
                except OSError:
                    shutil.copyfile(source, target)

        record = original.record.without_history().renamed(f"Copy of {original.record.name}")
        return self.add(record.model_copy(update={"created": datetime.now(UTC)}), put_files)

    def delete(self, study_id: str) -> None:
        with self.locked(study_id) as folder:
            with suppress(FileNotFoundError):
                move(folder / RECORD_NAME, folder / DELETED_NAME)
            (folder / DELETED_NAME).touch()

    def restore(self, study_id: str) -> None:
        with self.locked(study_id) as folder:
            if is_deleted(folder):
                move(folder / DELETED_NAME, folder / RECORD_NAME)

    def erase(self, study_id: str) -> None:
        """Remove a deleted study for good."""
        with self.locked(study_id) as folder:
            if not is_deleted(folder):
                raise InputError("studies.restored")
            (folder / DELETED_NAME).unlink()
        remove_folder(folder)

    @contextmanager
    def locked(self, study_id: str) -> Iterator[Path]:
        folder = self.folder(study_id)
        with disk_errors(), FileLock(folder / "study.lock", poll_interval=0.005):
            yield folder


def is_deleted(folder: Path) -> bool:
    return (folder / DELETED_NAME).exists() and not (folder / RECORD_NAME).exists()


def remove_folder(folder: Path) -> None:
    """Out of sight at once, so that nobody meets half of it."""
    aside = draft_beside(folder)
    move(folder, aside)
    shutil.rmtree(aside, ignore_errors=True)


def read_study(folder: Path) -> SavedStudy:
    try:
        return SavedStudy(folder, parse_record((folder / RECORD_NAME).read_bytes()))
    except OSError as error:
        if is_deleted(folder) or not folder.exists():
            raise InputError("studies.gone") from None
        raise InputError("studies.record_unreadable", reason=error.strerror) from None


def _stamped(record: Record, revision: int) -> Record:
    stamp = {"revision": revision, "modified": datetime.now(UTC), "changed_by": acting_user.get()}
    return record.model_copy(update=stamp)


def _save(folder: Path, record: Record) -> SavedStudy:
    write_text(folder / RECORD_NAME, record.model_dump_json(indent=1))
    return SavedStudy(folder, record)
