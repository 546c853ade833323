"""One spawned process that runs calls one after another, and can be watched and killed."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import Pipe
from typing import Any

import psutil
from loky.backend import get_context

from scenarist.analysis.errors import Cancelled, InputError
from scenarist.workspace.disk import hush_full_disk

_WATCH_SECONDS = 0.1
_MEMORY_SHARE = 0.75


class WorkerLost(InputError):
    """The process died. The same work may well succeed in another."""


class Fault(Exception):
    """An exception in a worker that is not the analyst's doing. Its note is the traceback."""


@dataclass(frozen=True)
class Limits:
    """What one job may use."""

    minutes: float = 120
    memory_gb: float | None = None  # by default, most of the machine that it runs on

    def check(self, seconds: float, memory: int) -> None:
        if seconds > self.minutes * 60:
            raise InputError("running.time_limit", minutes=self.minutes)
        allowed = self.memory_gb or _MEMORY_SHARE * psutil.virtual_memory().total / 1e9
        if memory > allowed * 1e9:
            raise InputError("running.memory_limit", allowed=allowed)


class WorkerProcess:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._pipe, far_end = Pipe()
        # Unlike multiprocessing's own spawn, loky's does not run the main script again.
        self._process = get_context("loky").Process(
            target=_serve, args=(far_end, os.getpid()), env=dict(environment), daemon=True
        )
        self._process.start()
        far_end.close()
        self._watched = psutil.Process(self._process.pid)

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def call(self, work: Callable[[], Any], stop: Callable[[], bool], limits: Limits) -> Any:
        """The work's result. The process is killed past a limit, or once `stop()` is true."""
        start = time.monotonic()
        try:
            self._pipe.send_bytes(pickle.dumps(work))
            while not self._pipe.poll(_WATCH_SECONDS):
                if stop():
                    raise Cancelled
                limits.check(time.monotonic() - start, self._watched.memory_info().rss)
            result, error = self._pipe.recv()
        except (EOFError, ConnectionError, psutil.Error):
            self.kill()
            raise WorkerLost("running.worker_lost") from None
        except BaseException:
            self.kill()
            raise
        if error:
            raise error
        return result

    def kill(self) -> None:
        with suppress(psutil.Error):
            self._watched.suspend()  # or it could start a child after its children are listed
        _kill_family(self._watched)
        self._process.join(5)


def _serve(pipe: Any, parent: int) -> None:
    # Ctrl-C reaches every process of the terminal. The parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Pages stay quick while jobs take every core.
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)
    hush_full_disk()
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    # Searching the libraries' objects for garbage took a third of a warm-up. A job's can wait.
    gc.set_threshold(200_000)
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_outcome(pipe.recv_bytes()))
            gc.collect(1)


def _outcome(work: bytes) -> tuple[Any, Exception | None]:
    try:
        return pickle.loads(work)(), None
    except Cancelled:
        return None, Cancelled()
    except InputError as error:
        return None, InputError(error.note)
    except MemoryError:
        return None, InputError("running.out_of_memory")
    except Exception as error:
        # Sent as text: unpickling a library's own exception would import that library.
        fault = Fault(type(error).__name__)
        fault.add_note(traceback.format_exc())
        return None, fault


def _die_with(parent: int) -> None:
    with suppress(psutil.Error):
        while (current := psutil.Process().parent()) and current.pid == parent:
            time.sleep(0.5)
    _kill_family(psutil.Process())


def _kill_family(worker: psutil.Process) -> None:
    """A job may be running a simulator."""
    with suppress(psutil.Error):
        for process in (*worker.children(recursive=True), worker):
            with suppress(psutil.Error):
                process.kill()
