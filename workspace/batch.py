"""Run many settings files, each into a folder of its own, and say how each went."""

import logging
import os
import secrets
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

import loky
import pandas as pd
import psutil
from filelock import FileLock, Timeout
from scenarist.analysis.errors import Cancelled, InputError
from scenarist.analysis.stages import FILES
from scenarist.exports.csv_file import write_csv
from scenarist.workspace.atomic import draft_beside, move
from scenarist.workspace.batch_run import BatchRun, Outcome
from scenarist.workspace.local_run import SETTINGS_NAME
from scenarist.workspace.out_folder import STAGING_PREFIX
from scenarist.workspace.settings_file import read_settings
from scenarist.workspace.worker_process import Limits, WorkerLost
from scenarist.workspace.workers import Workers, start_workers

SUMMARY_NAME = "summary.csv"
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
) -> None:
    """Run each settings file into the folder of its name, reporting each as it ends."""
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


def name_runs(paths: Sequence[Path], out: Path) -> dict[str, Path]:
    """Each settings file under its folder's name. Names that clash gain their parents' names."""
    files: list[Path] = []
    for path in map(Path.resolve, paths):
        if not path.is_dir():
            files.append(path)
            continue
        # The settings.toml files that an earlier batch wrote are not new work.
        results = out.resolve() if out.resolve() not in (path, *path.parents) else None
        inside = [p for p in sorted(path.rglob("*.toml")) if results not in p.parents]
        if not inside:
            raise InputError("running.no_settings_files", path=path)
        files += inside
    parts = {
        file: (file.parent if file.name.lower() == SETTINGS_NAME else file.with_suffix("")).parts
        for file in files
    }
    depth = dict.fromkeys(parts, 1)
    while True:
        names = {file: "-".join(parts[file][1:][-depth[file] :]) for file in parts}
        uses = Counter(name.casefold() for name in (*names.values(), SUMMARY_NAME, "", ".", ".."))
        clashing = [file for file, name in names.items() if uses[name.casefold()] > 1]
        if not clashing:
            return {name: file for file, name in names.items()}
        if all(depth[file] >= len(parts[file]) for file in clashing):
            raise InputError("running.shared_results", path=clashing[0])
        for file in clashing:
            depth[file] += 1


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
    scratch = out / f"{STAGING_PREFIX}{secrets.token_hex(4)}"
    lock = FileLock(out / ".lock")
    try:
        out.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
        scratch.mkdir()
        (scratch / "running").touch()
    except Timeout:
        raise InputError("running.batch_running", out=out) from None
    except OSError as error:
        raise InputError("running.batch_unwritable", out=out, reason=error.strerror) from None
    try:
        yield scratch
    finally:
        # With the scratch folder goes whatever killed workers left half-written.
        for leftover in (*out.glob(f"{STAGING_PREFIX}*"), *out.glob(f"*/{STAGING_PREFIX}*")):
            shutil.rmtree(leftover, ignore_errors=True)
        lock.release()


def _write_summary(named: Mapping[str, Path], outcomes: Mapping[str, Outcome], out: Path) -> None:
    rows = [{"name": n, "settings": str(named[n]), **asdict(outcomes[n])} for n in named]
    draft = draft_beside(out / SUMMARY_NAME)
    try:
        write_csv(pd.DataFrame(rows), draft)
        move(draft, out / SUMMARY_NAME, durable=False)
    except OSError as error:
        raise InputError(
            "running.summary_unwritable", summary=out / SUMMARY_NAME, reason=error.strerror
        ) from None
    finally:
        draft.unlink(missing_ok=True)
