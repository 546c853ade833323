"""What happens when the disk fills up."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scenarist.analysis.errors import InputError

# Uploads and imports stop short of this, so that settings can still be saved.
RESERVE_BYTES = 20 * 10**6


@contextmanager
def disk_errors() -> Iterator[None]:
    """Turn a full disk into a message for the analyst. Also a decorator."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise InputError("studies.disk_full") from None
        raise


def has_room(folder: Path, size: int = 0) -> bool:
    return shutil.disk_usage(folder).free >= size + RESERVE_BYTES


def require_room(folder: Path, size: int) -> None:
    if not has_room(folder, size):
        raise InputError("studies.no_room", megabytes=max(1, size / 1e6))
