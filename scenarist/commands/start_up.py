"""Settings of the interpreter and its libraries, which together save a fifth of a short run."""

import atexit
import ctypes
import gc
import os
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


def tune_process(*, one_job: bool) -> None:
    """To be called before NumPy is loaded. A process with `one_job` may hold spare memory."""
    # The libraries' own objects are never garbage, but would be searched again and again.
    gc.set_threshold(1_000_000 if one_job else 200_000)
    atexit.register(gc.freeze)
    # After each product, OpenBLAS's threads would spin on the cores that ours are waiting for.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    library = ctypes.CDLL(None) if one_job and sys.platform == "linux" else None
    if mallopt := getattr(library, "mallopt", None):
        # A freed array is reused, not handed back to the system to be zeroed again.
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        mallopt(_M_TRIM_THRESHOLD, 128 << 20)
