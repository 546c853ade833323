"""Run many settings files, each into a folder of its own, and say how each went."""

import logging
import os
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

import loky
import pandas as pd
import psutil
from filelock import FileLock, Timeout

from scenarist.analysis.errors import Cancelled, InputError
from scenarist.analysis.stages import FILES
from scenarist.exports.files import write_files
from scenarist.workspace.batch_names import SUMMARY_NAME
from scenarist.workspace.batch_run import BatchRun, Outcome
from scenarist.workspace.out_folder import adopt, latest, noted, staged_folder
from scenarist.workspace.settings_file import read_settings
from scenarist.workspace.work_folder import clear_abandoned, work_folder
from scenarist.workspace.worker_process import Limits, WorkerLost
from scenarist.workspace.workers import Workers, start_workers

_WRITER = "batch"
_ATTEMPTS = 3
_QUEUED_ON_CLUSTER = 256
_BYTES_A_PROCESS = 2 * 10**9
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

logger = logging.getLogger(__name__)


def run_batch(
    named: Mapping[str, Path],
    out: Path,
    limits: Limits,
    report: Callable[[str, Outcome], None],
    *,
    scheduler: str | None = None,
    jobs: int | None = None,
    documents: bool = True,
    again: bool = False,
) -> str:
    """Run each settings file into the folder of its name, reporting each as it ends.

    Returns the name of the summary.
    """
    out, cores = out.resolve(), loky.cpu_count()
    fit = max(1, min(cores, psutil.virtual_memory().total // _BYTES_A_PROCESS))
    count = min(len(named), jobs or (_QUEUED_ON_CLUSTER if scheduler else fit))
    threads = {name: str(max(1, cores // count)) for name in _THREAD_VARIABLES}
    environment = {name: os.environ.get(name, value) for name, value in threads.items()}
    outcomes, written = dict.fromkeys(named, Outcome("not run")), 0.0
    with (
        _claimed(out) as scratch,
        ThreadPoolExecutor(count) as pool,
        closing(start_workers(scheduler, scratch, count, limits, environment)) as workers,
    ):
        workers.connect()
        futures = {}
        for name in sorted(named, key=lambda name: _inputs(named[name])):
            run = BatchRun(named[name], out / name, scratch, documents, again)
            futures[pool.submit(_outcome, workers, run)] = name
        try:
            for future in as_completed(futures):
                outcomes[futures[future]] = future.result()
                report(futures[future], future.result())
                if time.monotonic() - written > 2:
                    with suppress(InputError):
                        _write_summary(named, outcomes, out)
                    written = time.monotonic()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            _write_summary(named, outcomes, out)
    return latest(out / SUMMARY_NAME).name


def _outcome(workers: Workers, run: BatchRun) -> Outcome:
    try:
        for _ in range(_ATTEMPTS - 1):
            with suppress(WorkerLost):
                return workers.run(run, partial(_is_over, run.scratch))
        return workers.run(run, partial(_is_over, run.scratch))
    except InputError as error:
        return Outcome("failed", error=str(error))
    except Cancelled:
        return Outcome("not run")
    except Exception as error:
        logger.exception("%s failed", run.settings_path)
        return Outcome("failed", error=f"Something went wrong ({error!s:.80}).")


def _is_over(scratch: Path) -> bool:
    """How work on another machine learns that its batch has been interrupted."""
    return not (scratch / "running").exists()


def _inputs(settings_path: Path) -> list[Path]:
    with suppress(InputError):
        return sorted(path.resolve() for path in read_settings(settings_path).paths[FILES])
    return []


@contextmanager
def _claimed(out: Path) -> Iterator[Path]:
    """Keep other batches out of the folder. Gives a scratch folder that all the runs share."""
    with ExitStack() as held:
        try:
            out.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(out / ".lock", blocking=False))
            held.callback(_clear_leftovers, out)
            scratch = held.enter_context(work_folder(out))
            (scratch / "running").touch()
            _adopt_summary(out)
        except Timeout:
            raise InputError("running.batch_running", out=out) from None
        except OSError as error:
            raise InputError("running.batch_unwritable", out=out, reason=error.strerror) from None
        yield scratch


def _clear_leftovers(out: Path) -> None:
    """What killed workers left half-written."""
    for folder in (out, *out.glob("*/")):
        clear_abandoned(folder)


def _adopt_summary(out: Path) -> None:
    """Version 0.1 did not note its summary, which is known by its headings."""
    path = out / SUMMARY_NAME
    if path.is_file() and not noted(out, _WRITER):
        headings = path.read_bytes().partition(b"\n")[0].replace(b'"', b"")
        if headings == b"name,settings,status,study,seconds,error,result":
            adopt(path, _WRITER)


def _write_summary(named: Mapping[str, Path], outcomes: Mapping[str, Outcome], out: Path) -> None:
    rows = [{"name": n, "settings": str(named[n]), **asdict(outcomes[n])} for n in named]
    try:
        with staged_folder(out, _WRITER) as staging:
            write_files({SUMMARY_NAME: pd.DataFrame(rows)}, staging.folder)
    except InputError as error:
        if error.note.code != "running.out_locked":
            raise
        reason = error.note.values["reason"]
        raise InputError(
            "running.summary_unwritable", summary=out / SUMMARY_NAME, reason=reason
        ) from None
