"""Independent pieces of work on the machine's cores. The kernels release the interpreter's lock."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from scenarist.analysis.progress import Doing, Progress, silent

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_THREADS = 8  # each may hold a copy of the distances
MOST_STREAMED = 4  # each holds a piece of a large file


def thread_count() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return min(MOST_THREADS, (int(asked) if asked.isdigit() else 0) or os.cpu_count() or 1)


def in_threads(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    progress: Progress = silent,
    doing: Callable[[Item], Doing] | Doing = "",
) -> list[Result]:
    """The results in order. Progress is reported, and so cancelled, on the calling thread."""
    work = list(items)
    pool = ThreadPoolExecutor(thread_count())
    try:
        results: list[Result] = []
        for item, future in [(item, pool.submit(function, item)) for item in work]:
            while True:
                progress(len(results) / len(work), doing(item) if callable(doing) else doing)
                if wait([future], timeout=0.5).done:
                    break
            results.append(future.result())
        return results
    finally:
        pool.shutdown(cancel_futures=True)


def streamed(function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result]:
    """The results in order, holding only a few items at a time."""
    threads = min(thread_count(), MOST_STREAMED)
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            waiting.append(pool.submit(function, item))
            if len(waiting) > threads + 1:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
