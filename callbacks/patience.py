"""Wait a moment for jobs, so that short work never shows a progress bar."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from scenarist.workspace.jobs import Jobs, JobState
from scenarist.workspace.results import NotReady, Results, Task

Made = TypeVar("Made")
_SECONDS = 0.35


@dataclass
class Unfinished(Exception):
    """A job is still running, or has failed."""

    task: Task
    state: JobState


class Patience:
    """One request's waiting, which all the jobs that it asks for share."""

    def __init__(self, jobs: Jobs, results: Results, seconds: float = _SECONDS) -> None:
        self.jobs, self.results = jobs, results
        self.deadline = time.monotonic() + seconds

    def result_of(self, work: Callable[[], Made]) -> Made:
        """Do the work, after the jobs of whichever stages it turns out to need."""
        while True:
            try:
                return work()
            except NotReady as lack:
                self.wait_for(lack.stage)

    def wait_for(self, task: Task) -> None:
        while state := self.jobs.ensure(self.results, task):
            if state.failure or time.monotonic() > self.deadline:
                raise Unfinished(task, state)
            time.sleep(0.015)
