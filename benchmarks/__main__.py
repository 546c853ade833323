"""Time everything: start-up, each study's command, each page in Chromium, and the peers.

    python -m benchmarks [PART ...] [--full] [--size small|large] [--study KIND] [--seed N]

The whole run takes about 26 minutes, because it cuts the longest parts short. A part that is named
runs in full. Each is a module here that also runs alone, where it has flags for other sizes.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO

import psutil

from benchmarks.measure import ROOT, print_header, print_row
from benchmarks.studies import add_sample_flags

# Each part, and the flags that cut it to its share of the whole run.
BY_THE_CLOCK = {
    "start-up": "",
    "commands": "",
    "dashboard": "--no-exports",
    "time_of_day": "",
    "climate": "",
    "clustering": "",
    "reading": "",
    "deliverables": "",
    "activities": "",
    "trajectories": "",
    "batch": "--corridors 1",
    "server": "--seconds 20",
    "clustering_scale": "--shrink 5",
}
# These measure memory, accuracy or processor time, so two can run at once. The first mostly waits.
IN_PAIRS = {
    "idle_server": "",
    "congestion": "--years 1",
    "alternatives": "--years 1",
    "fidelity": "--years 1 --no-real",
    "simulation": "--corridors taiwan_freeway_1 --days 1 --years 0",
}
PARTS = BY_THE_CLOCK | IN_PAIRS
ON_SAMPLES = ("commands", "dashboard")
PATIENCE_MINUTES = 10  # for one part, unless it runs in full


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--full", action="store_true", help="Cut no part short.")
    add_sample_flags(parser)
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"There is no part called {unknown.pop()}. Use {', '.join(PARTS)}.")
    brief = not (asked.parts or asked.full)
    given = {name: vars(asked)[name] for name in ("size", "study", "seed")}
    chosen = [f"--{name}={value}" for name, value in given.items() if value is not None]
    memory = f"{psutil.virtual_memory().total / 2**30:.0f} GiB"
    print(f"{os.cpu_count()} cores, {memory}, {platform.machine()}, Python", sys.version.split()[0])

    def run(part: str, out: IO[str] = sys.stdout) -> tuple[str, str, str]:
        flags = [*(PARTS[part].split() if brief else ()), *(chosen if part in ON_SAMPLES else ())]
        print("\n##", part, *flags, end="\n\n", file=out, flush=True)
        began = time.perf_counter()
        outcome = _outcome(part, flags, 60 * PATIENCE_MINUTES if brief else None, out)
        took = f"{time.perf_counter() - began:.0f} s"
        print(f"\n{part}: {outcome} in {took}.", file=out, flush=True)
        return part, outcome, took

    def run_aside(part: str) -> tuple[str, str, str]:
        """Printed when it ends, so that two tables never mix."""
        with tempfile.TemporaryFile("a+", encoding="utf-8", errors="replace") as out:
            row = run(part, out)
            out.seek(0)
            print(out.read(), end="", flush=True)
        return row

    ended = list(map(run, asked.parts or BY_THE_CLOCK))
    with ThreadPoolExecutor(2) as pool:
        ended += pool.map(run_aside, () if asked.parts else IN_PAIRS)
    print("\n## The run\n")
    print_header(["Part", "Outcome", "Took"])
    for row in ended:
        print_row(row)
    sys.exit(any(outcome != "done" for _, outcome, _ in ended))


def _outcome(part: str, flags: Sequence[str], seconds: float | None, out: IO[str]) -> str:
    """In a process of its own, so that one that fails or hangs leaves the rest to run."""
    command = [sys.executable, "-u", "-m", f"benchmarks.{part.replace('-', '_')}", *flags]
    process = subprocess.Popen(command, cwd=ROOT, stdout=out, stderr=out)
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
