"""The memory of a server after 20 studies of every kind, and once it has been left alone."""

import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measure import print_header, print_row
from harness.client import Tab
from harness.processes import Server
from scenarist.callbacks.study_page import steps_of
from scenarist.workspace.kinds import KEYS, kind_named
from scenarist.workspace.resting import REST_SECONDS

STUDIES = 20


def report(when: str, server: Server) -> None:
    sizes = [process.memory_info().rss / 1e6 for process in server.family()]
    print_row([when, f"{sum(sizes):,.0f} MB", " + ".join(f"{size:.0f}" for size in sizes)])


def main() -> None:
    print_header(("When", "Resident memory", "By process"))
    with (
        tempfile.TemporaryDirectory() as name,
        Server(Path(name) / "home", Path(name) / "log", SCENARIST_WARM_UP="1") as server,
    ):
        tab = Tab(server.url)
        report("At start", server)
        for key in islice(cycle(KEYS), STUDIES):
            tab.home().send({"example": key})
            for step in steps_of(kind_named(key)):
                tab.step(step.slug).settle()
            tab.download("everything")
        report(f"After {STUDIES} studies", server)
        time.sleep(wait := 1.2 * REST_SECONDS)
        report(f"Idle for {wait / 60:.0f} minutes", server)


if __name__ == "__main__":
    main()
