"""Time everything: start-up, each study's command, each page in Chromium, and the peers.

    python -m benchmarks [PART ...] [--full] [--size small|large] [--study KIND] [--seed N]

Each part is a module here that also runs alone, where it has flags for other sizes.
"""

import argparse
import os
import platform
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil

from benchmarks.measure import ROOT, print_header, print_row
from benchmarks.studies import add_sample_flags

# Each part, and the flags that cut it to its share of a run of 20 minutes.
PARTS = {
    "start-up": "",
    "commands": "",
    "dashboard": "",
    "time_of_day": "",
    "climate": "",
    "clustering": "",
    "reading": "",
    "deliverables": "",
    "activities": "",
    "trajectories": "",
    "alternatives": "--years 1",
    "batch": "--corridors 1",
    "server": "--seconds 20",
    "clustering_scale": "",
    "congestion": "--years 1",
    "fidelity": "--years 1 --no-real",
    "simulation": "--corridors taiwan_freeway_1 --days 1 --years 0",
    "idle_server": "",
}
ON_SAMPLES = ("commands", "dashboard")
PATIENCE_MINUTES = 10  # for one part, unless it runs in full


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--full", action="store_true", help="Cut no part short, as if named.")
    add_sample_flags(parser)
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"There is no part called {unknown.pop()}. Use {', '.join(PARTS)}.")
    brief = not (asked.parts or asked.full)
    given = {name: vars(asked)[name] for name in ("size", "study", "seed")}
    chosen = [f"--{name}={value}" for name, value in given.items() if value is not None]
    memory = f"{psutil.virtual_memory().total / 2**30:.0f} GiB"
    print(f"{os.cpu_count()} cores, {memory}, {platform.machine()}, Python", sys.version.split()[0])

    ended = []
    for part in asked.parts or PARTS:
        flags = [*(PARTS[part].split() if brief else ()), *(chosen if part in ON_SAMPLES else ())]
        print("\n##", part, *flags, end="\n\n", flush=True)
        began = time.perf_counter()
        outcome = _run(part, flags, 60 * PATIENCE_MINUTES if brief else None)
        ended.append((part, outcome, f"{time.perf_counter() - began:.0f} s"))
        print("\n{}: {} in {}.".format(*ended[-1]))
    print("\n## The run\n")
    print_header(["Part", "Outcome", "Took"])
    for row in ended:
        print_row(row)
    sys.exit(any(outcome != "done" for _, outcome, _ in ended))


def _run(part: str, flags: Sequence[str], seconds: float | None) -> str:
    """In a process of its own, so that one that fails or hangs leaves the rest to run."""
    command = [sys.executable, "-u", "-m", f"benchmarks.{part.replace('-', '_')}", *flags]
    process = subprocess.Popen(command, cwd=ROOT)
    try:
        return "FAILED" if process.wait(seconds) else "done"
    except subprocess.TimeoutExpired:
        for member in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                member.kill()
        process.kill()
        process.wait()
        return "STOPPED"


if __name__ == "__main__":
    main()
