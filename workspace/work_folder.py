"""Hidden folders for work under way. Whoever comes next clears away those of killed runs."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = ".scenarist-"
_UNLOCKED_SECONDS = 3600


@contextmanager
def work_folder(parent: Path) -> Iterator[Path]:
    """Not a TemporaryDirectory: on Windows, files made there stay closed to colleagues."""
    clear_abandoned(parent)
    folder = parent / f"{_PREFIX}{secrets.token_hex(8)}"
    try:
        with ExitStack() as held:
            with suppress(OSError):  # Where a share has no locks, nobody can clear it away.
                held.enter_context(FileLock(_lock_of(folder)))
            folder.mkdir()
            yield folder
    finally:
        _remove(folder)


def clear_abandoned(parent: Path) -> None:
    """The system frees the lock of a process that dies."""
    for folder in parent.glob(_PREFIX + "[0-9a-f]" * 16):
        with suppress(OSError):
            with FileLock(_lock_of(folder), blocking=False):
                pass
            _remove(folder)
    # Version 0.1 took no lock, so its folders are known by their form and their age.
    for folder in parent.glob(_PREFIX + "[0-9a-z_]" * 8):
        with suppress(OSError):
            stat = folder.stat()
            if not stat.st_mode & 0o077 and stat.st_mtime < time.time() - _UNLOCKED_SECONDS:
                _remove(folder)


def _lock_of(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.lock")


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        _lock_of(folder).unlink()
