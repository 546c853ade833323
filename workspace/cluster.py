"""Run work on Dask distributed.

A Dask task only hands the work to LocalWorkers on its own machine. So limits, cancelling and
results are the same as without Dask, and a job that is killed never takes a Dask worker with it.
"""

import multiprocessing
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker

from scenarist.analysis.errors import Cancelled, InputError
from scenarist.workspace.code_version import code_version
from scenarist.workspace.worker_process import Limits, WorkerLost
from scenarist.workspace.workers import LocalWorkers, never

CONNECT_SECONDS = 10
NO_WORKERS_SECONDS = 120
SHARED_MARK = ".shared"
_WATCH_SECONDS = 0.25


class ClusterWorkers:
    def __init__(self, address: str, shared: Path, limits: Limits) -> None:
        self._address, self._mark, self._limits = address, shared / SHARED_MARK, limits
        self._lock = threading.Lock()
        self._client: Any = None
        self._refused_at = float("-inf")
        self._staffed_at = self._asked_at = time.monotonic()
        self._closed = False

    def run(
        self,
        work: Callable[[], Any],
        stop: Callable[[], bool] = never,
        topic: str = "",
        warming: bool = False,
        queued: Callable[[int], object] = int,
    ) -> Any:
        client = self.connect()
        arguments = (work, stop, topic, warming)
        call = partial(_run_here, code_version(), self._mark, self._limits, arguments)
        future = None
        queued(0)  # The scheduler alone knows how many are ahead.
        try:
            future = client.submit(call, pure=False)
            while True:
                with suppress(TimeoutError):
                    outcome = future.result(_WATCH_SECONDS)
                    break
                if self._closed or stop():
                    raise Cancelled
                self._require_workers(client)
        except (KilledWorker, CancelledError, OSError):
            if self._closed:
                raise Cancelled from None
            raise WorkerLost("running.cluster_lost") from None
        finally:
            if future is not None:
                future.release()
        result, error = pickle.loads(outcome)
        if error:
            raise error
        return result

    def connect(self) -> Any:
        with self._lock:
            if self._closed:
                raise Cancelled
            if self._client and self._client.status == "running":
                return self._client
            # Those who queued behind a failed attempt do not each wait for their own.
            if time.monotonic() - self._refused_at > 2:
                self._mark.touch()
                with suppress(OSError, ValueError):
                    self._client = Client(
                        self._address, timeout=CONNECT_SECONDS, set_as_default=False
                    )
                    self._staffed_at = time.monotonic()
                    return self._client
                self._refused_at = time.monotonic()
        raise InputError("running.no_scheduler", address=self._address)

    def rest(self) -> None:
        """Other servers may be using the cluster."""

    def close(self) -> None:
        self._closed = True
        if self._client:
            self._client.close(timeout=2)

    def _require_workers(self, client: Any) -> None:
        """Work waits for a cluster that is starting, but not for ever."""
        now = time.monotonic()
        if now - self._asked_at > 5:
            unwatched, self._asked_at = now - self._asked_at > 15, now
            if unwatched or client.nthreads():
                self._staffed_at = now
        if self._asked_at - self._staffed_at > NO_WORKERS_SECONDS:
            raise InputError("running.no_dask_workers", address=self._address)


def _run_here(code: str, mark: Path, limits: Limits, arguments: tuple[Any, ...]) -> bytes:
    """On a Dask worker. Errors go back as data, so that the scheduler never unpickles ours."""
    try:
        if not mark.exists():
            raise InputError("running.unshared_folder", folder=mark.parent)
        if code != code_version():
            raise InputError("running.other_version")
        with _STARTING:
            workers = _workers_here(limits)
        return pickle.dumps((workers.run(*arguments), None))
    except Exception as error:
        return pickle.dumps((None, error))


_STARTING = threading.Lock()


@cache
def _workers_here(limits: Limits) -> LocalWorkers:
    # Dask makes its workers daemons, which may have no children in case they outlive it. Ours
    # watch their parent.
    multiprocessing.current_process().daemon = False
    # The Dask worker's own number of threads is what bounds the processes.
    return LocalWorkers(1024, limits)
