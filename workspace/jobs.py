"""Stages and documents computed in the background.

A job's state lies in files beside its result, so any web worker can answer for it. It is running
exactly while its lock is held, and the system frees the lock of a process that dies.
"""

import json
import logging
import pickle
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from scenarist.analysis.errors import Cancelled, InputError
from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Doing
from scenarist.presentation.messages import worded
from scenarist.workspace.atomic import replacing, write_text
from scenarist.workspace.disk import disk_errors, has_room
from scenarist.workspace.kinds import KEYS
from scenarist.workspace.kinds.kind import Kind
from scenarist.workspace.results import Results, Task
from scenarist.workspace.store import read_study
from scenarist.workspace.study import SavedStudy
from scenarist.workspace.warm_up import warm
from scenarist.workspace.workers import Workers

# A job usually stops by itself at its next progress report, which keeps its worker warm.
_GRACE_SECONDS = 1.0
_REPORT_SECONDS = 0.1

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class JobState:
    done: float = 0
    doing: str = "Getting a worker ready"
    failure: Note | None = None


class Jobs:
    def __init__(self, workers: Workers, *, warm_up: bool = True) -> None:
        self.workers = workers
        self._kinds = KEYS if warm_up else ()
        self._cold = set(self._kinds)

    def ensure(self, results: Results, task: Task) -> JobState | None:
        """None once the task is made. Until then its state, after starting it if need be."""
        path = results.path(task)
        if path.exists():
            return None
        with suppress(FileNotFoundError):
            stored = _failure_path(path).read_bytes()
            return JobState(failure=pickle.loads(stored) if stored else Note("running.cancelled"))
        try:
            self._start(results, task)
        except InputError as error:
            return JobState(failure=error.note)
        with suppress(OSError, ValueError):
            return JobState(*json.loads(_progress_path(path).read_bytes()))
        return JobState()

    @disk_errors()
    def cancel(self, results: Results, task: Task) -> None:
        results.folder.mkdir(parents=True, exist_ok=True)
        # An empty file can be made even on a full disk.
        _failure_path(results.path(task)).touch()

    def retry(self, results: Results, task: Task) -> None:
        _failure_path(results.path(task)).unlink(missing_ok=True)

    def warm_up(self, kind: Kind) -> None:
        """Load a kind's libraries and kernels in a worker while the analyst picks files."""
        if kind.key in self._cold:
            self._cold.discard(kind.key)
            threading.Thread(target=self._warm, args=(kind,), daemon=True).start()

    def rest(self) -> None:
        self.workers.rest()
        self._cold = set(self._kinds)

    def _warm(self, kind: Kind) -> None:
        try:
            self.workers.run(partial(warm, kind.study), topic=kind.key, warming=True)
        except Cancelled:
            pass
        except Exception as error:
            logger.warning("The %s study was not warmed up: %s", kind.key, error)

    @disk_errors()
    def _start(self, results: Results, task: Task) -> None:
        path = results.path(task)
        self._cold.discard(results.kind.key)
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(path.with_suffix(".lock"), thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return
        try:
            # Where this cannot be written, nor could a failure: the job would restart for ever.
            _report(path, JobState())
            threading.Thread(
                target=self._supervise, args=(results, task, lock), daemon=True
            ).start()
        except BaseException:
            lock.release()
            raise

    def _supervise(self, results: Results, task: Task, lock: FileLock) -> None:
        job = _Job(results.saved, results.code, task, results.path(task))
        topic = f"{results.kind.key}/{results.saved.id} {task.name}"
        try:
            self.workers.run(job.compute, job.overdue, topic=topic, queued=job.queued)
        except Cancelled:
            pass
        except Exception as error:
            with (
                suppress(InputError, OSError),
                replacing(_failure_path(job.path), durable=False) as file,
            ):
                pickle.dump(_explain(error, job), file)
        finally:
            lock.release()


@dataclass
class _Job:
    """What travels to the worker. It learns all else from the study's folder."""

    study: SavedStudy
    code: str
    task: Task
    path: Path
    reported: float = float("-inf")
    unwanted_since: float | None = None

    def compute(self) -> None:
        if not self.path.exists():
            self.progress(0, "Working")
            Results(self.study, self.code, self.progress).make(self.task)

    def progress(self, done: float, doing: Doing) -> None:
        if time.monotonic() - self.reported < _REPORT_SECONDS:
            return
        if not self.wanted():
            raise Cancelled
        _report(self.path, JobState(float(done), worded(doing)))
        self.reported = time.monotonic()

    def queued(self, ahead: int) -> None:
        with suppress(InputError):
            _report(self.path, JobState(0, worded(note("running.queued", ahead=ahead))))

    def overdue(self) -> bool:
        """Whether the job is unwanted and has had its chance to stop by itself."""
        if self.wanted():
            self.unwanted_since = None
            return False
        self.unwanted_since = self.unwanted_since or time.monotonic()
        return time.monotonic() - self.unwanted_since > _GRACE_SECONDS

    def wanted(self) -> bool:
        """False once it is cancelled, or the study has moved on to other settings or is gone."""
        if _failure_path(self.path).exists():
            return False
        try:
            latest = read_study(self.study.folder)
            same = latest.record.revision == self.study.record.revision
            return same or self.path in Results(latest, self.code).current_paths()
        except InputError:
            return False


def _explain(error: Exception, job: _Job) -> Note:
    if isinstance(error, InputError):
        return error.note
    logger.error("%s failed in study %s", job.task.name, job.study.id, exc_info=error)
    # Libraries report a full disk each in their own way.
    if not has_room(job.study.folder) or "No space left" in str(getattr(error, "__notes__", "")):
        return Note("studies.disk_full", "error")
    return Note("running.fault", "error", {"cause": str(error)})


def _report(path: Path, state: JobState) -> None:
    write_text(_progress_path(path), json.dumps([state.done, state.doing]), durable=False)


def _failure_path(path: Path) -> Path:
    return path.with_suffix(".failed")


def _progress_path(path: Path) -> Path:
    return path.with_suffix(".progress")
