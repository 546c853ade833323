"""A command's output folder: filled all at once, and never at the cost of the analyst's work.

Each writer notes the checksums of its files in the folder. Only a file that still has a noted
checksum is ever replaced or removed. Beside any other, the new one is written as NAME.new.EXT.
"""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from pydantic import TypeAdapter, ValidationError

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import checksum
from scenarist.analysis.notes import Note, caution
from scenarist.workspace.disk import system_error
from scenarist.workspace.work_folder import clear_abandoned, work_folder

NOTED_BY = ".written-by-"
_UNDER_WAY = ".next"
_CHECKSUMS = TypeAdapter(dict[str, str])


@dataclass
class Staging:
    folder: Path  # to write in
    notes: list[Note] = field(default_factory=list)  # afterwards: which files were left alone


@contextmanager
def staged_folder(out: Path, writer: str, inputs: Collection[Path] = ()) -> Iterator[Staging]:
    """A folder whose contents move into `out` only if the block succeeds.

    What the writer's last run left and this one does not write is removed. The resolved `inputs`
    are never touched.
    """
    if out.exists() and not out.is_dir():
        raise InputError("running.out_is_file", out=out)
    nearest = next(each for each in (out.absolute(), *out.absolute().parents) if each.is_dir())
    try:
        clear_abandoned(nearest.parent)  # where a run worked before `out` was made
        with work_folder(nearest) as folder:
            yield (staging := Staging(folder))
            staging.notes += _move_in(folder, out, writer, inputs)
    except InputError:
        raise
    except Exception as error:
        if (cause := system_error(error)) is None:
            raise
        raise InputError(
            "running.out_unwritable", out=out, reason=cause.strerror or cause
        ) from None


def noted(out: Path, writer: str) -> dict[str, str]:
    with suppress(OSError, ValidationError):
        return _CHECKSUMS.validate_json((out / f"{NOTED_BY}{writer}").read_bytes())
    return {}


def adopt(path: Path, writer: str) -> None:
    """Count a file that an earlier version wrote without noting it as the writer's own."""
    _write_note(path.parent, writer, {path.name: checksum(path)})


def all_present(out: Path, writer: str) -> bool:
    """Whether every file of the writer's last run is still there."""
    files = noted(out, writer)
    return bool(files) and all((out / file).is_file() for file in files)


def latest(path: Path) -> Path:
    """The file, or the version that was written beside it if that is newer."""
    versions = [path, *path.parent.glob(f"{path.stem}.new*{path.suffix}")]
    return max(filter(Path.exists, versions), key=lambda each: each.stat().st_mtime, default=path)


def _move_in(staging: Path, out: Path, writer: str, inputs: Collection[Path]) -> list[Note]:
    writers = (path.name.removeprefix(NOTED_BY) for path in out.glob(f"{NOTED_BY}*"))
    ours = {entry for each in writers for entry in noted(out, each).items()}
    earlier = noted(out, writer + _UNDER_WAY) | noted(out, writer)
    written: dict[str, str] = {}
    placed: dict[str, str] = {}  # where each file is, or is to go
    moves = []
    kept = []
    # All is settled before anything moves, so that old and new results are never mixed.
    for path in sorted(filter(Path.is_file, staging.rglob("*"))):
        file, new = path.relative_to(staging).as_posix(), checksum(path)
        for name in _names_for(file):
            found = _checksum_at(out / name)
            if found == new:
                if name in earlier or (out / name).resolve() not in inputs:
                    written[name], placed[file] = new, name
                break
            if found is None or ((name, found) in ours and (out / name).resolve() not in inputs):
                _require_replaceable(out / name)
                written[name], placed[file] = new, name
                moves.append((path, out / name))
                break
            kept.append(name)
            if name in earlier:
                written[name] = earlier[name]
                if earlier[name] == new:  # The analyst's copy started from just this.
                    break
    out.mkdir(parents=True, exist_ok=True)
    # Noted first, so that the files of a run that is killed now are still known as ours.
    _write_note(out, writer + _UNDER_WAY, written)
    for path, target in moves:
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)
    outdated = []
    for name in sorted(earlier.keys() - written.keys()):
        if not _removed(out, name, earlier[name], inputs):
            outdated.append(name)
    _write_note(out, writer + _UNDER_WAY, written | {name: earlier[name] for name in outdated})
    (out / f"{NOTED_BY}{writer}{_UNDER_WAY}").replace(out / f"{NOTED_BY}{writer}")
    beside = [name for file, name in placed.items() if name != file]
    notes = [
        kept and caution("running.files_kept", kept=kept, beside=beside),
        outdated and caution("running.files_outdated", names=outdated),
    ]
    return [note for note in notes if note]


def _names_for(file: str) -> Iterator[str]:
    path = PurePosixPath(file)
    yield file
    for number in count(1):
        yield str(path.with_stem(f"{path.stem}.new{number if number > 1 else ''}"))


def _checksum_at(path: Path) -> str | None:
    try:
        return checksum(path)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError("running.out_locked", target=path, reason=error.strerror) from None


def _require_replaceable(path: Path) -> None:
    """On Windows, a file that is open in Excel is not."""
    try:
        with suppress(FileNotFoundError):
            path.open("r+b").close()
    except OSError as error:
        raise InputError("running.out_locked", target=path, reason=error.strerror) from None


def _write_note(out: Path, writer: str, checksums: dict[str, str]) -> None:
    (out / f"{NOTED_BY}{writer}").write_text(json.dumps(checksums), encoding="utf-8")


def _removed(out: Path, file: str, written: str, inputs: Collection[Path]) -> bool:
    root, path = out.resolve(), (out / file).resolve()
    if root not in path.parents or not path.exists():
        return True
    with suppress(OSError):
        if path not in inputs and checksum(path) == written:
            path.unlink()
            # Stops at the first folder that holds anything else.
            for folder in path.parents[: path.parents.index(root)]:
                folder.rmdir()
    return not path.exists()
