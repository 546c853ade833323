"""Inner loops, compiled by numba on first use and kept on disk. They run without the GIL."""

from collections.abc import Callable
from functools import partial
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys


class _LoadedWithoutCompiler(FunctionCache):
    """Before it looks in its cache numba readies its whole compiler, which takes longer than most
    of our studies. Compiled code that hashes nothing needs only the allocator, and a compilation
    readies the rest itself."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh = partial(rtsys.initialize, target_context)
        try:
            return super().load_overload(sig, target_context)
        finally:
            del target_context.refresh


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """`options` are those of `numba.njit`."""

    def compiled(function: Callable[..., Any]) -> Any:
        dispatcher: Any = njit(cache=True, nogil=True, no_cfunc_wrapper=True, **options)(function)
        dispatcher._cache = _LoadedWithoutCompiler(function)
        return dispatcher

    return compiled
