"""A command's output folder: filled all at once, and cleared of what an earlier run left."""

import json
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import checksum

STAGING_PREFIX = ".scenarist-"
_CHECKSUMS = TypeAdapter(dict[str, str])


@contextmanager
def staged_folder(out: Path, writer: str = "", inputs: Collection[Path] = ()) -> Iterator[Path]:
    """A folder whose contents move into `out` only if the block succeeds.

    A `writer` that names itself has its files noted. Those that its next run does not write again
    are then removed, unless someone has changed them or they are among the resolved `inputs`.
    """
    if out.exists() and not out.is_dir():
        raise InputError("running.out_is_file", out=out)
    nearest = next(
        folder for folder in (out.absolute(), *out.absolute().parents) if folder.is_dir()
    )
    try:
        with tempfile.TemporaryDirectory(prefix=STAGING_PREFIX, dir=nearest) as name:
            staging = Path(name)
            yield staging
            new = [p.relative_to(staging).as_posix() for p in staging.rglob("*") if p.is_file()]
            for file in new:
                _check_target(out / file, inputs)
            earlier = _noted(out, writer) if writer else {}
            out.mkdir(parents=True, exist_ok=True)
            for file in new:
                (out / file).parent.mkdir(parents=True, exist_ok=True)
                (staging / file).replace(out / file)
            for file in earlier.keys() - set(new):
                _remove_unchanged(out, file, earlier[file], inputs)
            if writer:
                checksums = {file: checksum(out / file) for file in sorted(new)}
                _note_path(out, writer).write_text(json.dumps(checksums), encoding="utf-8")
    except OSError as error:
        raise InputError(
            "running.out_unwritable", out=out, reason=error.strerror or str(error)
        ) from None


def all_present(out: Path, writer: str) -> bool:
    """Whether every file of the writer's last run is still there."""
    noted = _noted(out, writer)
    return bool(noted) and all((out / file).is_file() for file in noted)


def _check_target(target: Path, inputs: Collection[Path]) -> None:
    """Found before anything moves, so that old and new results are never mixed."""
    if target.resolve() in inputs:
        raise InputError("running.out_is_input", target=target)
    try:
        target.open("r+b").close()
    except FileNotFoundError:
        pass
    except OSError as error:
        raise InputError("running.out_locked", target=target, reason=error.strerror) from None


def _note_path(out: Path, writer: str) -> Path:
    return out / f".written-by-{writer}"


def _noted(out: Path, writer: str) -> dict[str, str]:
    with suppress(OSError, ValidationError):
        return _CHECKSUMS.validate_json(_note_path(out, writer).read_bytes())
    return {}


def _remove_unchanged(out: Path, file: str, written: str, inputs: Collection[Path]) -> None:
    root, path = out.resolve(), (out / file).resolve()
    with suppress(OSError):
        if root in path.parents and path not in inputs and checksum(path) == written:
            path.unlink()
            # Stops at the first folder that holds anything else.
            for folder in path.parents[: path.parents.index(root)]:
                folder.rmdir()
