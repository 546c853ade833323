"""Ten analysts at once on several gunicorn workers, while a long job runs.

Each has a simulated corridor of their own, and moves between steps, changes k, switches units and
undoes, with a short pause after each. The times are the server's: no browser draws the pages.
"""

import argparse
import random
import re
import sys
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil

from benchmarks.measure import print_header, print_row
from harness.client import Tab, eventually
from harness.processes import SERVE, Server
from harness.tables import stuck_job
from scenarist.components.frame import STUDY_NAME
from scenarist.examples.scenarios import write_example

PASSWORD = "benchmark"
STEPS = ("data", "scope", "compare", "scenarios", "days", "calibrate")
PAUSE_SECONDS = (1, 3)
_OWNER = re.compile(r"analyst-\d+-")


def open_study(url: str, owner: str, folder: Path, **size: int) -> Tab:
    """A tab on a new study, whose name and file names all carry its owner's."""
    folder.mkdir()
    write_example(folder, **size)
    tab = Tab(url, PASSWORD).new_study("scenarios").change(".".join(STUDY_NAME), f"{owner}study")
    for path in sorted(folder.iterdir()):
        tab.upload(owner + path.name, path.read_bytes())
    return tab


class Analyst:
    def __init__(self, url: str, number: int, folder: Path) -> None:
        self.owner, self.random = f"analyst-{number}-", random.Random(number)
        self.tab = open_study(url, self.owner, folder / self.owner, seed=number)
        for step in STEPS:
            self.tab.step(step).settle()
        self.times: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self.errors = self.strangers = 0

    def work(self, until: float) -> None:
        tab, draw = self.tab, self.random
        acts = {
            "Open a step": lambda: tab.step(draw.choice(STEPS)),
            "Change k": lambda: tab.change("choice.k", draw.randint(3, 8)),
            "Switch units": lambda: tab.change("units", draw.choice(("us", "metric"))),
            "Undo": lambda: tab.send({"undo": True}),
        }
        while time.monotonic() < until:
            time.sleep(draw.uniform(*PAUSE_SECONDS))
            (name,) = draw.choices(list(acts), (10, 6, 1, 1))
            if name == "Undo":
                acts["Change k"]()  # So that Undo never takes the files away.
            start = time.perf_counter()
            acts[name]()
            answered = time.perf_counter() - start
            tab.settle()
            self.times[name].append((answered, time.perf_counter() - start))
            self.errors += tab.shows_error
            self.strangers += set(_OWNER.findall(tab.text)) != {self.owner}


def keep_busy(tab: Tab, done: threading.Event) -> None:
    """Compare every method on a year of all-day intervals, over and over with new seeds."""
    seed = 0
    while not done.wait(0.2):
        if not tab.send().reply["busy"]:
            assert not tab.shows_error, tab.text
            tab.change("seed", seed := seed + 1)
    tab.send({"cancel": True})


def cancel_seconds(server: Server) -> float:
    """From the click until the process of a job that reports no progress is gone."""
    tab = Tab(server.url, PASSWORD)
    with stuck_job(server, tab):
        before, start = len(server.job_workers()), time.perf_counter()
        tab.send({"cancel": True})
        eventually(lambda: len(server.job_workers()) < before)
        return time.perf_counter() - start


def print_times(name: str, times: list[tuple[float, float]]) -> None:
    cells = []
    for seconds in np.array(times).T:
        cells += [f"{np.median(seconds):.2f} s", f"{np.percentile(seconds, 95):.2f} s"]
        cells.append(f"{np.mean(seconds < 1):.1%}")
    print_row([name, len(times), *cells])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--analysts", type=int, default=10)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seconds", type=float, default=40)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(given.analysts + 1) as pool:
        folder, start = Path(name), time.perf_counter()
        command = (*SERVE, f"--workers={given.workers}")
        setup = {"SCENARIST_PASSWORD": PASSWORD, "SCENARIST_WARM_UP": "1"}
        with Server(folder / "home", folder / "log", command, **setup) as server:
            started = time.perf_counter() - start
            analysts = [Analyst(server.url, number, folder) for number in range(given.analysts)]
            heavy = open_study(server.url, "heavy-", folder / "heavy", seed=99, stations=30)
            heavy.change("scope.period", "00:00-24:00").change("attributes.unit", "interval")
            done, until = threading.Event(), time.monotonic() + given.seconds
            long_job = pool.submit(keep_busy, heavy.step("compare"), done)
            try:
                list(pool.map(lambda analyst: analyst.work(until), analysts))
                memory = sum(p.memory_full_info().uss for p in server.family()) / 1e9
            finally:
                done.set()
            long_job.result()
            time.sleep(2)
            cancelled, tracebacks = cancel_seconds(server), server.log.count("Traceback")

    shares = ("median", "95th percentile", "under 1 s")
    headings = [f"{when}: {what}" for when in ("Answered", "All jobs done") for what in shares]
    print_header(("Interaction", "Count", *headings))
    names = sorted({name for analyst in analysts for name in analyst.times})
    times = {name: [t for analyst in analysts for t in analyst.times[name]] for name in names}
    times["All"] = [t for each in times.values() for t in each]
    for name, each in times.items():
        print_times(name, each)
    errors = tracebacks + sum(analyst.errors for analyst in analysts)
    strangers = sum(analyst.strangers for analyst in analysts)
    print(
        f"\n{given.analysts} analysts, {given.workers} web workers, {psutil.cpu_count()} cores: "
        f"{errors} errors, {strangers} pages with another's data, {memory:.1f} GB in all. "
        f"The server answered {started:.1f} s after starting, and Cancel took {cancelled:.1f} s."
    )
    sys.exit(bool(errors or strangers))


if __name__ == "__main__":
    main()
