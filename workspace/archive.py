"""A study as one zip file: study.json and its input files. Results are computed again.

Nothing in an archive chooses a path. A file is looked up by the checksum that study.json gives
for it and stored under that checksum; every other entry is ignored.
"""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.workspace.atomic import replacing
from scenarist.workspace.disk import require_room
from scenarist.workspace.store import RECORD_NAME, Store
from scenarist.workspace.study import (
    Record,
    SavedStudy,
    State,
    StoredFile,
    parse_record,
    saved_form,
)
from scenarist.workspace.uploads import MAX_FILE_BYTES, MAX_FILES, Arrival, file_name, merged_files

SUFFIX = ".scenarist"
MAX_RECORD_BYTES = 20 * 10**6
_BLOCK = 2**20
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError)


def export_study(study: SavedStudy) -> Iterator[bytes]:
    """The archive piece by piece, so that no copy is kept. Undo's removed files are left out."""
    paths = {file.sha256: study.whole_file(file) for file in study.record.state.files}
    return _zipped(study.record.without_history(), paths)


def import_study(store: Store, arrival: Arrival) -> SavedStudy:
    """Add an exported study as a new one, whole or not at all."""
    try:
        if not zipfile.is_zipfile(arrival.path):
            raise _not_a_study()
        with zipfile.ZipFile(arrival.path) as archive:
            record = _record_in(archive)
            files = {file.sha256: file for file in record.state.files}.values()
            require_room(store.root, sum(file.size for file in files))

            def put_files(draft: SavedStudy) -> None:
                for file in files:
                    _extract(archive, file, draft.path_of(file.sha256))

            return store.add(record, put_files)
    except _DAMAGE:
        raise InputError("studies.archive_damaged", file=arrival.name) from None
    except InputError as error:
        raise InputError("studies.in_file", file=arrival.name, cause=error.note) from None
    finally:
        arrival.path.unlink(missing_ok=True)


class _Outflow(io.RawIOBase):
    """Where the zip writer puts bytes until they are sent."""

    def __init__(self) -> None:
        self._held = bytearray()

    def write(self, data: Any) -> int:
        self._held += data
        return len(data)

    def taken(self) -> bytes:
        data, self._held = bytes(self._held), bytearray()
        return data


def _zipped(record: Record, paths: Mapping[str, Path]) -> Iterator[bytes]:
    outflow = _Outflow()
    with zipfile.ZipFile(outflow, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(RECORD_NAME, record.model_dump_json(indent=1))
        for sha256, path in paths.items():
            with (
                path.open("rb") as source,
                archive.open(f"files/{sha256}", "w", force_zip64=True) as entry,
            ):
                while block := source.read(_BLOCK):
                    entry.write(block)
                    yield outflow.taken()
    yield outflow.taken()


def _record_in(archive: zipfile.ZipFile) -> Record:
    entry = _entry(archive, RECORD_NAME)
    if entry is None or entry.file_size > MAX_RECORD_BYTES:
        raise _not_a_study()
    with archive.open(entry) as content:
        record = parse_record(content.read(MAX_RECORD_BYTES))
    study, files = SavedStudy(Path(), record), record.state.files
    if len(files) > MAX_FILES or any(file.size > MAX_FILE_BYTES for file in files):
        raise InputError("studies.archive_too_large")
    if any(file.file_set not in study.kind.file_sets for file in files):
        raise InputError("studies.archive_foreign_files")
    named = [file.model_copy(update={"name": file_name(file.name)}) for file in files]
    state = State(
        files=merged_files((), named), settings=saved_form(study.settings), pins=record.state.pins
    )
    # Revision 2 is a study that has been used, so it is listed even if it is empty.
    update = {"state": state, "revision": 2}
    return record.without_history().renamed(record.name).model_copy(update=update)


def _extract(archive: zipfile.ZipFile, file: StoredFile, target: Path) -> None:
    entry = _entry(archive, f"files/{file.sha256}")
    if entry is None or entry.file_size != file.size:
        raise InputError("studies.archive_lacks", file=file.name)
    digest = hashlib.sha256()
    with archive.open(entry) as source, replacing(target) as stored:
        while block := source.read(_BLOCK):
            digest.update(block)
            stored.write(block)
        if digest.hexdigest() != file.sha256:
            raise InputError("studies.archive_altered", file=file.name)


def _entry(archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo | None:
    entry = archive.NameToInfo.get(name)
    # Python unpacks the other methods without a bound on memory.
    bounded = entry and entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    return entry if bounded else None


def _not_a_study() -> InputError:
    return InputError("studies.not_an_archive")
