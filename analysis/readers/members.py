"""Open zip and gzip archives, within limits, into the files that they hold."""

import gzip
import hashlib
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, Literal

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.readers import limits

Packing = Literal["zip", "gzip", "workbook", "parquet", "plain"]

_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_DOCUMENT_SUFFIXES = {
    ".md", ".pdf", ".doc", ".docx", ".pptx", ".rtf", ".html", ".htm", ".toml", ".png", ".jpg",
    ".jpeg", ".ini", ".db", ".gif", ".bmp", ".svg", ".tif", ".tiff", ".webp", ".heic",
}  # fmt: skip
_DOCUMENT_STEMS = {"readme", "contents", "source", "license", "licence", "notes", "citation"}
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, EOFError, zlib.error)


@dataclass(frozen=True)
class Member:
    """One file as it was before packing."""

    name: str  # "exports.zip/march.csv"; a gzipped file keeps its own name
    source: str  # the name of the InputFile
    path: Path
    key: str  # the same for the same bytes from the same place
    scratch: Path  # a folder for what is made of it
    problem: Note | None = None

    @property
    def suffix(self) -> str:
        """Such as ".csv", in lower case and without any ".gz"."""
        return PurePosixPath(self.name.lower().removesuffix(".gz")).suffix

    @property
    def stem(self) -> str:
        name = PurePosixPath(self.name)
        return name.with_suffix("").stem if name.suffix.lower() == ".gz" else name.stem

    @property
    def is_document(self) -> bool:
        """Whether it is the kind of file that describes a download and holds no data."""
        described = self.suffix in ("", ".txt") and self.stem.lower() in _DOCUMENT_STEMS
        return described or self.suffix in _DOCUMENT_SUFFIXES or self.stem.startswith("~$")


def unpack(files: InputFiles, progress: Progress = silent) -> list[Member]:
    """Every file, archives opened. An archive that cannot be opened is a member with a problem."""
    members: list[Member] = []
    for number, file in enumerate(files.files):
        # Within a single run, the path tells files apart as well as their bytes would.
        key = file.sha256 if files.reusable else hashlib.sha256(bytes(file.path)).hexdigest()
        whole = Member(file.name, file.name, file.path, key, files.scratch)
        allowed = max(limits.PACKING_GRACE_BYTES, file.size * limits.PACKING_RATIO)
        unpacker = _Unpacker(
            files.scratch / "unpacked",
            min(allowed, limits.UNPACKED_BYTES),
            progress,
            number / len(files.files),
        )
        try:
            members += list(unpacker.opened(whole, 0))
        except InputError as error:
            members.append(replace(whole, problem=error.note))
    return members


def packing(path: Path) -> Packing:
    """What a file is by its first bytes, whatever its name says."""
    with path.open("rb") as file:
        magic = file.read(4)
    if magic == b"PK\x03\x04":
        with zipfile.ZipFile(path) as archive:
            return "workbook" if _WORKBOOK_PARTS & set(archive.namelist()) else "zip"
    if magic == b"\xd0\xcf\x11\xe0":
        return "workbook"
    if magic == b"PAR1":
        return "parquet"
    return "gzip" if magic.startswith(b"\x1f\x8b") else "plain"


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A temporary path that becomes `path` on success, so no reader meets half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, suffix=".part")
    os.close(handle)
    try:
        yield Path(name)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


@dataclass
class _Unpacker:
    """Opens one input file, counting all that comes out of it."""

    folder: Path
    bytes_left: int
    progress: Progress
    done: float
    members_left: int = limits.ARCHIVE_MEMBERS

    def opened(self, member: Member, depth: int) -> Iterator[Member]:
        try:
            kind = "plain" if member.is_document else packing(member.path)
            if kind not in ("zip", "gzip"):
                yield member
                return
            if depth == limits.ARCHIVE_DEPTH:
                raise InputError("files.nested", member.source, most=limits.ARCHIVE_DEPTH)
            for inner in self._zipped(member) if kind == "zip" else self._gzipped(member):
                yield from self.opened(inner, depth + 1)
        except _DAMAGE:
            yield replace(member, problem=note("files.damaged", member.name))
        except (NotImplementedError, RuntimeError):
            yield replace(member, problem=note("files.locked", member.name))
        except OSError as error:
            raise InputError("files.not_unpacked", member.name, cause=str(error)) from None

    def _gzipped(self, member: Member) -> Iterator[Member]:
        with gzip.open(member.path) as stream:
            yield self._extracted(member, member.name, "", stream)

    def _zipped(self, member: Member) -> Iterator[Member]:
        with zipfile.ZipFile(member.path) as archive:
            entries = [e for e in archive.infolist() if not e.is_dir() and not _hidden(e.filename)]
            self.members_left -= len(entries)
            if self.members_left < 0:
                raise InputError("files.many_members", member.source, most=limits.ARCHIVE_MEMBERS)
            if not entries:
                yield replace(member, problem=note("files.no_members", member.name))
            if sum(entry.file_size for entry in entries) > self.bytes_left:
                raise self._too_large(member)
            for entry in sorted(entries, key=lambda entry: entry.filename):
                with archive.open(entry) as stream:
                    name = f"{member.name}/{entry.filename}"
                    yield self._extracted(member, name, str(entry.header_offset), stream)

    def _extracted(
        self, archive: Member, name: str, place: str, stream: IO[bytes] | gzip.GzipFile
    ) -> Member:
        # The path comes from a checksum: a name inside an archive never chooses where bytes go.
        key = hashlib.sha256(f"{archive.key}/{place}".encode()).hexdigest()
        path = self.folder / key
        if path.exists():
            self.bytes_left -= path.stat().st_size
        else:
            with written_whole(path) as partial, partial.open("wb") as file:
                while chunk := stream.read(1 << 22):
                    self.progress(self.done, note("progress.unpacking", archive.source))
                    self.bytes_left -= file.write(chunk)
                    if self.bytes_left < 0:
                        raise self._too_large(archive)
        return Member(name, archive.source, path, key, archive.scratch)

    def _too_large(self, member: Member) -> InputError:
        gigabytes = limits.UNPACKED_BYTES // limits.GB
        return InputError(
            "files.swells", member.source, gigabytes=gigabytes, ratio=limits.PACKING_RATIO
        )


def _hidden(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part == "__MACOSX" or (part.startswith(".") and part != "..") for part in parts)
