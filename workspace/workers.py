"""Where jobs and batches run: warm processes on this machine, or the same on a Dask cluster."""

import threading
import time
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

from scenarist.analysis.errors import Cancelled, InputError
from scenarist.workspace.worker_process import Limits, WorkerProcess

# A process keeps the memory of its largest job, so it is not kept for ever.
IDLE_SECONDS = 120


def never() -> bool:
    return False


class Workers(Protocol):
    def run(
        self,
        work: Callable[[], Any],
        stop: Callable[[], bool] = never,
        topic: str = "",
        warming: bool = False,
        queued: Callable[[int], object] = int,
    ) -> Any:
        """Do the work in another process and wait, raising Cancelled once `stop()` is true.

        Both must be picklable. Work on one `topic` needs the same libraries, so it goes to a
        process that has them, and waits for one that is `warming` up on them. After a slash, a
        topic may name the errand: a process that has run it before may still hold its inputs.
        While every process is taken, `queued` is told how many pieces of work are ahead.
        """

    def connect(self) -> object:
        """Raise InputError now if no work could be done."""

    def rest(self) -> None:
        """Stop the processes that have no work."""

    def close(self) -> None: ...


def start_workers(
    scheduler: str | None,
    shared: Path,
    count: int,
    limits: Limits,
    environment: Mapping[str, str] | None = None,
) -> Workers:
    """`shared` is the folder that a cluster's workers must see under the same path."""
    if scheduler:
        require_dask()
        from scenarist.workspace.cluster import ClusterWorkers

        return ClusterWorkers(scheduler, shared, limits)
    return LocalWorkers(count, limits, environment)


def require_dask() -> None:
    if not find_spec("distributed"):
        raise InputError("running.needs_dask")


class LocalWorkers:
    """Up to `count` processes, each started when first needed. One can die without the others."""

    def __init__(
        self, count: int, limits: Limits, environment: Mapping[str, str] | None = None
    ) -> None:
        self._count, self._limits, self._environment = count, limits, environment or {}
        self._changed = threading.Condition()
        self._topics: dict[WorkerProcess, set[str]] = {}  # every process, and what it has loaded
        self._idle: dict[WorkerProcess, float] = {}  # since when; the one that ran last is last
        self._warming: dict[WorkerProcess, str] = {}
        self._queue: dict[object, str] = {}  # the topic of each piece of work that waits
        self._closed = False
        self._retiring: threading.Thread | None = None

    def run(
        self,
        work: Callable[[], Any],
        stop: Callable[[], bool] = never,
        topic: str = "",
        warming: bool = False,
        queued: Callable[[int], object] = int,
    ) -> Any:
        errand, topic = topic, topic.partition("/")[0]
        with self._changed:
            process = self._in_turn(topic, errand, stop, queued)
            self._topics[process] |= {topic, errand}
            if warming:
                self._warming[process] = topic
                self._topics[process].add(f"{topic}/*")  # it has every errand's libraries
        try:
            return process.call(work, stop, self._limits)
        except Exception:
            if self._closed:
                raise Cancelled from None
            raise
        finally:
            with self._changed:
                self._warming.pop(process, None)
                self._idle[process] = time.monotonic()
                self._changed.notify_all()

    def connect(self) -> None:
        pass

    def rest(self) -> None:
        with self._changed:
            for process in self._idle:
                process.kill()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for process in self._topics:
                process.kill()
            self._changed.notify_all()

    def _in_turn(
        self, topic: str, errand: str, stop: Callable[[], bool], queued: Callable[[int], object]
    ) -> WorkerProcess:
        self._queue[ticket := object()] = topic
        told = 0
        try:
            while True:
                # Work that waits for its libraries holds up nobody.
                waiting = [
                    t
                    for t, its in self._queue.items()
                    if t is ticket or its not in self._warming.values()
                ]
                earlier = waiting.index(ticket)
                if not earlier and (process := self._free_process(topic, errand)):
                    return process
                ahead = earlier + len(self._topics) - len(self._idle) - len(self._warming)
                if ahead != told and topic not in self._warming.values():
                    queued(told := ahead)
                self._changed.wait(0.1)
                if stop():
                    raise Cancelled
        finally:
            del self._queue[ticket]
            self._changed.notify_all()

    def _free_process(self, topic: str, errand: str) -> WorkerProcess | None:
        if self._closed:
            raise Cancelled
        for dead in [process for process in self._idle if not process.alive]:
            del self._idle[dead], self._topics[dead]
        warm = [process for process in self._idle if topic and topic in self._topics[process]]
        if not warm and topic in self._warming.values():
            return None
        practised = [process for process in warm if errand in self._topics[process]]
        warmed = [process for process in warm if f"{topic}/*" in self._topics[process]]
        if candidates := practised or warmed or warm or list(self._idle):
            chosen = candidates[-1]
            del self._idle[chosen]
            return chosen
        if len(self._topics) < self._count:
            self._topics[started := WorkerProcess(self._environment)] = set()
            if self._retiring is None:
                self._retiring = threading.Thread(target=self._retire_idle, daemon=True)
                self._retiring.start()
            return started
        return None

    def _retire_idle(self) -> None:
        """All but the last one used, so that the next job still starts at once."""
        with self._changed:
            while not self._closed:
                for process in list(self._idle)[:-1]:
                    if time.monotonic() - self._idle[process] > IDLE_SECONDS:
                        process.kill()
                self._changed.wait(IDLE_SECONDS / 10)
