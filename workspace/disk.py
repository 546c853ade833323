"""What happens when the disk fills up."""

import errno
import shutil
import sys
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
    except Exception as error:
        if is_disk_full(error):
            raise InputError("studies.disk_full") from None
        raise


def system_error(error: BaseException | None) -> OSError | None:
    """Libraries wrap the system's error in their own, as XlsxWriter does."""
    while error is not None and not isinstance(error, OSError):
        error = error.__context__
    return error


def is_disk_full(error: BaseException | None) -> bool:
    cause = system_error(error)
    return cause is not None and cause.errno in (errno.ENOSPC, errno.EDQUOT)


def has_room(folder: Path, size: int = 0) -> bool:
    return shutil.disk_usage(folder).free >= size + RESERVE_BYTES


def require_room(folder: Path, size: int) -> None:
    if not has_room(folder, size):
        raise InputError("studies.no_room", megabytes=max(1, size / 1e6))


def hush_full_disk() -> None:
    """A half-written zip tries to finish as it is discarded, and Python would print a traceback."""

    def report(unraisable: "sys.UnraisableHookArgs") -> None:
        if not is_disk_full(unraisable.exc_value):
            sys.__unraisablehook__(unraisable)

    sys.unraisablehook = report
