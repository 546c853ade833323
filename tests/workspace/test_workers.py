import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psutil
import pytest

from harness.client import eventually
from scenarist.analysis.errors import Cancelled, InputError
from scenarist.workspace.worker_process import Fault, Limits, WorkerLost
from scenarist.workspace.workers import LocalWorkers
from tests.workspace.work import hoard, wait_for


@pytest.mark.parametrize(
    ("work", "error", "message"),
    [
        (hoard, InputError, "memory limit of 0.2 GB"),
        (partial(bytearray, 2**60), InputError, "ran out of memory"),
        (partial(os._exit, 1), WorkerLost, "stopped from outside"),
        (partial(int, "x"), Fault, "ValueError"),
    ],
    ids=["over the memory limit", "allocation refused", "process lost", "exception"],
)
def test_a_job_fails_with_a_message_and_leaves_the_others_running(tmp_path, work, error, message):
    with ThreadPoolExecutor() as threads, closing(LocalWorkers(2, Limits(5, 0.2))) as workers:
        other = threads.submit(workers.run, partial(wait_for, tmp_path))
        eventually((tmp_path / "waiting").exists)
        with pytest.raises(error, match=message):
            workers.run(work)
        (tmp_path / "go").touch()
        assert workers.run(partial(abs, -3)) == 3
        assert other.result() > 0


def test_a_job_is_stopped_at_the_time_limit():
    workers = LocalWorkers(1, Limits(minutes=0.002))
    with closing(workers), pytest.raises(InputError, match=r"time limit of 0\.002 minutes"):
        workers.run(partial(time.sleep, 1000))


def test_work_can_be_cancelled_while_it_runs_or_queues(tmp_path):
    stop = threading.Event()
    with ThreadPoolExecutor() as threads, closing(LocalWorkers(1, Limits())) as workers:
        running = threads.submit(workers.run, partial(wait_for, tmp_path), stop.is_set)
        eventually((tmp_path / "waiting").exists)
        with pytest.raises(Cancelled):
            workers.run(os.getpid, lambda: True)
        stop.set()
        assert isinstance(running.exception(), Cancelled)
        assert workers.run(os.getpid) != os.getpid()


def test_a_job_goes_to_the_worker_that_warmed_up_for_it(tmp_path):
    with ThreadPoolExecutor() as threads, closing(LocalWorkers(3, Limits())) as workers:
        warm_up = partial(wait_for, tmp_path)
        warmed = threads.submit(workers.run, warm_up, topic="scenarios", warming=True)
        eventually((tmp_path / "waiting").exists)
        follower = threads.submit(workers.run, os.getpid, topic="scenarios")
        other = workers.run(os.getpid, topic="climate")
        (tmp_path / "go").touch()
        assert follower.result() == warmed.result() != other
        assert workers.run(os.getpid, topic="climate") == other
        assert workers.run(os.getpid, topic="scenarios") == warmed.result()


def test_idle_workers_stop_but_for_the_last_one_used(tmp_path, monkeypatch):
    monkeypatch.setattr("scenarist.workspace.workers.IDLE_SECONDS", 0.1)
    with ThreadPoolExecutor() as threads, closing(LocalWorkers(2, Limits())) as workers:
        last = threads.submit(workers.run, partial(wait_for, tmp_path))
        eventually((tmp_path / "waiting").exists)
        first = workers.run(os.getpid)
        (tmp_path / "go").touch()
        eventually(lambda: not psutil.pid_exists(first), 30)
        assert workers.run(os.getpid) == last.result()


def test_work_that_queues_is_told_its_place_and_keeps_it(tmp_path):
    places = [[], []]
    with ThreadPoolExecutor() as threads, closing(LocalWorkers(1, Limits())) as workers:
        threads.submit(workers.run, partial(wait_for, tmp_path))
        eventually((tmp_path / "waiting").exists)
        queued = []
        for told in places:
            queued.append(threads.submit(workers.run, time.monotonic, queued=told.append))
            eventually(told.__len__)
        (tmp_path / "go").touch()
        assert queued[0].result() < queued[1].result()
    assert [told[0] for told in places] == [1, 2]


def test_an_errand_goes_back_to_the_process_that_ran_it(tmp_path):
    with ThreadPoolExecutor() as threads, closing(LocalWorkers(2, Limits())) as workers:
        slow = threads.submit(workers.run, partial(wait_for, tmp_path), topic="climate/tree")
        eventually((tmp_path / "waiting").exists)
        quick = workers.run(os.getpid, topic="climate/matrix")
        (tmp_path / "go").touch()
        assert slow.result() != quick
        assert workers.run(os.getpid, topic="climate/matrix") == quick
        assert workers.run(os.getpid, topic="climate/tree") == slow.result()
        assert workers.run(os.getpid, topic="climate/tree", warming=True) == slow.result()
        assert workers.run(os.getpid, topic="climate/matrix") == quick
        assert workers.run(os.getpid, topic="climate/zoning") == slow.result()
