"""Timing, peak memory and the table that every benchmark prints."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
REAL_DATA = Path(os.environ.get("SCENARIST_TEST_DATA", ROOT.parent / "shared"))
SCENARIST = (sys.executable, "-m", "scenarist")


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float | None = None


class PeakMemory:
    """The most resident memory that a process and its children held together, inside a `with`."""

    def __init__(self, process: psutil.Process) -> None:
        self.process, self.peak_mb = process, 0.0
        self._over = threading.Event()

    def __enter__(self) -> "PeakMemory":
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

    def _watch(self) -> None:
        while not self._over.wait(0.05):
            with suppress(psutil.Error):
                family = [self.process, *self.process.children(recursive=True)]
                held = sum(member.memory_info().rss for member in family)
                self.peak_mb = max(self.peak_mb, held / 1e6)


def time_call(
    function: Callable[[], object], repeats: int = 3, clock: Callable[[], float] = time.perf_counter
) -> Cost:
    """The best of `repeats` calls in this process."""
    seconds = []
    for _ in range(repeats):
        start = clock()
        function()
        seconds.append(clock() - start)
    return Cost(min(seconds))


def cpu(function: Callable[[], object]) -> Cost:
    """By processor time, which other work on the machine does not disturb."""
    return time_call(function, clock=time.process_time)


def time_process(*command: object) -> Cost:
    """One whole process, start-up included, with the peak memory of it and its children."""
    if hasattr(os, "sync"):
        os.sync()  # or whoever runs first pays for writing the input files to disk
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=ROOT, stdout=log, stderr=log)
        with PeakMemory(psutil.Process(process.pid)) as memory:
            code = process.wait()
            seconds = time.perf_counter() - start
        if code:
            log.seek(0)
            sys.stderr.write(log.read().decode(errors="replace"))
            raise subprocess.CalledProcessError(code, process.args)
    return Cost(seconds, memory.peak_mb)


def side_by_side(ours: Sequence[object], theirs: Sequence[object]) -> tuple[Cost, Cost]:
    """The best of three runs of each process, taken in turn so that both meet the same machine."""
    runs = [(time_process(*ours), time_process(*theirs)) for _ in range(3)]
    our_best, their_best = (min(own, key=lambda c: c.seconds) for own in zip(*runs, strict=True))
    return our_best, their_best


def print_header(columns: Sequence[str] = ("Job", "Ours", "Peer", "Peer's cost", "Ratio")) -> None:
    print_row(columns)
    print_row(["---"] * len(columns))


def print_row(cells: Sequence[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_cost(job: str, ours: Cost, peer: str = "", theirs: Cost | None = None) -> None:
    """A row under the default header. The ratio is how many times faster ours is."""
    ratio = f"{theirs.seconds / ours.seconds:,.1f}×" if theirs else ""
    print_row([job, _shown(ours), peer, _shown(theirs) if theirs else "", ratio])


def _shown(cost: Cost) -> str:
    return f"{cost.seconds:.3g} s" + (f", {cost.peak_mb:,.0f} MB" if cost.peak_mb else "")
