"""The sweep over k that every study makes."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.threads import in_threads

Result = TypeVar("Result")


def sweep_methods(
    fits: Mapping[str, Callable[[int], Result]],
    ks: Mapping[str, Iterable[int]],
    progress: Progress = silent,
) -> dict[tuple[str, int], Result]:
    """Each method's fit at each of its ks. A fit depends on k alone, and runs on any thread."""
    keys = [(method, k) for method in fits for k in ks[method]]
    found = in_threads(
        lambda key: fits[key[0]](key[1]),
        keys,
        progress,
        lambda key: note("progress.partition", method=key[0], k=key[1]),
    )
    return dict(zip(keys, found, strict=True))
