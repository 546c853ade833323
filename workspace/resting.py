"""Give memory back to the system when nobody has used the server for a while."""

import ctypes
import gc
import platform
import time

import pyarrow

from scenarist.workspace.jobs import Jobs
from scenarist.workspace.results import forget_loaded

REST_SECONDS = 180


class Rest:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs, self._used = jobs, time.monotonic()

    def disturb(self) -> None:
        self._used = time.monotonic()

    def watch(self) -> None:
        while True:
            time.sleep(REST_SECONDS / 10)
            if time.monotonic() - self._used > REST_SECONDS:
                self._jobs.rest()
                _shrink()
                self.disturb()


def _shrink() -> None:
    forget_loaded()
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":  # which otherwise keeps what has been freed
        ctypes.CDLL(None).malloc_trim(0)
