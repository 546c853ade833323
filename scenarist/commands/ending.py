"""How a command ends when it is told to stop, or the disk is full."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from scenarist.analysis.errors import InputError
from scenarist.workspace.disk import hush_full_disk, is_disk_full


@contextmanager
def tidy_ending() -> Iterator[None]:
    """Either way its hidden folders are removed, and there is no traceback."""
    hush_full_disk()
    before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    except Exception as error:
        if isinstance(error, InputError) or not is_disk_full(error):
            raise
        raise InputError("running.disk_full") from None
    finally:
        signal.signal(signal.SIGTERM, before)
