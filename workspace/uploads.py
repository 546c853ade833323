"""Files arrive in chunks, and join a study only when they are whole."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from scenarist.analysis.errors import InputError
from scenarist.analysis.stages import FILES
from scenarist.workspace.atomic import move
from scenarist.workspace.disk import disk_errors, require_room
from scenarist.workspace.input_folders import describe_file
from scenarist.workspace.mappings import saved_mappings, with_saved
from scenarist.workspace.settings_file import read_settings
from scenarist.workspace.store import Store
from scenarist.workspace.study import Record, SavedStudy, StoredFile

MAX_FILE_BYTES = 50 * 10**9
MAX_CHUNK_BYTES = 16 * 2**20
MAX_FILES = 5000
MAX_NAME = 300
INBOX = "uploads"
_UPLOAD_ID = re.compile(r"[0-9a-f]{16,32}")


@dataclass(frozen=True)
class Arrival:
    """A whole file that is about to be moved into a study."""

    name: str
    path: Path


@disk_errors()
def receive_chunk(folder: Path, upload_id: str, offset: int, total: int, chunk: bytes) -> int:
    """Append a chunk if it is the next one. Returns the bytes held, where the sender carries on."""
    if total > MAX_FILE_BYTES:
        raise InputError("studies.file_too_large", gigabytes=MAX_FILE_BYTES // 10**9)
    if not 0 <= offset <= total - len(chunk):
        raise InputError("studies.too_many_bytes")
    path = part_path(folder, upload_id)
    require_room(folder, total - offset)
    path.parent.mkdir(exist_ok=True)
    # A chunk that is sent again can race with its first attempt.
    with FileLock(folder / "upload.lock"), path.open("ab") as part:
        if part.tell() == offset:
            part.write(chunk)
        return part.tell()


def discard_upload(folder: Path, upload_id: str) -> None:
    part_path(folder, upload_id).unlink(missing_ok=True)


def finished_upload(folder: Path, upload_id: str, name: str, size: int) -> Arrival:
    path, name = part_path(folder, upload_id), file_name(name)
    if not path.is_file() or path.stat().st_size != size:
        raise InputError("studies.cut_short", name=name)
    return Arrival(name, path)


@disk_errors()
def add_files(
    store: Store, study: SavedStudy, arrivals: Sequence[Arrival], file_set: str
) -> SavedStudy:
    """Add the files in one undo step. A .toml file among them becomes the study's settings."""
    if file_set not in study.kind.file_sets:
        raise InputError("studies.unknown_file_set", file_set=file_set)
    if len(study.record.state.files) + len(arrivals) > MAX_FILES:
        raise InputError("studies.too_many_files", most=MAX_FILES)
    settings = None
    for toml in filter(is_settings, arrivals):
        # The paths that it names are never opened: a study has only the files uploaded to it.
        settings = read_settings(toml.path, study.kind, toml.name).settings
        toml.path.unlink()
    stored = [_keep(study, arrival, file_set) for arrival in arrivals if not is_settings(arrival)]
    inputs = [study.path_of(file.sha256) for file in stored if file_set == FILES]

    def joined(current: SavedStudy) -> Record:
        held = current.record.state.files
        # Only model runs and the like are told apart by when they came.
        drop = 0 if file_set == FILES else 1 + max((file.drop for file in held), default=0)
        files = merged_files(held, [file.model_copy(update={"drop": drop}) for file in stored])
        if files == held and settings is None:
            return current.record
        mapped = with_saved(settings or current.settings, saved_mappings(store.home), inputs)
        return current.record.with_files(files, mapped)

    return store.edit(study.id, joined)


def is_settings(arrival: Arrival) -> bool:
    return arrival.name.lower().endswith(".toml")


def file_name(sent: str) -> str:
    """A name to show. It is never opened, but it does go into a downloaded settings.toml."""
    parts = re.split(r"[/\\]", "".join(filter(str.isprintable, sent))[-MAX_NAME:])
    return "/".join(part for part in parts if part.strip(". ")).strip() or "unnamed"


def merged_files(held: Sequence[StoredFile], new: Sequence[StoredFile]) -> tuple[StoredFile, ...]:
    """The same input again is ignored. Agencies give different reports one name, so both stay."""
    files = {(file.file_set, file.name): file for file in held}
    seen = {(f.file_set, name, f.sha256): f for f in held for name in (f.name, dropped_as(f.name))}
    copies: Counter[str] = Counter()
    for file in new:
        name = file.name
        if same := seen.get((file.file_set, name, file.sha256)):
            name = same.name
        while not same and (file.file_set, name) in files:
            copies[file.name] += 1
            name = f"copy {copies[file.name] + 1}/{file.name}"
        files[file.file_set, name] = file.model_copy(update={"name": name})
        seen[file.file_set, file.name, file.sha256] = files[file.file_set, name]
    return tuple(files.values())


def dropped_as(name: str) -> str:
    return re.sub(r"^copy \d+/", "", name)


def _keep(study: SavedStudy, arrival: Arrival, file_set: str) -> StoredFile:
    file = describe_file(arrival.name, arrival.path)
    with arrival.path.open("ab") as content:
        os.fsync(content.fileno())
    move(arrival.path, study.path_of(file.sha256))
    return StoredFile(name=arrival.name, size=file.size, sha256=file.sha256, file_set=file_set)


def part_path(folder: Path, upload_id: str) -> Path:
    if not _UPLOAD_ID.fullmatch(upload_id):
        raise InputError("studies.not_an_upload")
    return folder / INBOX / upload_id
