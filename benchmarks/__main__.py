"""Time everything: start-up, each study's command, each page in Chromium, and the peers.

python -m benchmarks [PART ...] [--size small|large] [--study KIND] [--seed N]
"""

import argparse
import os
import platform
import subprocess
import sys

import psutil

from benchmarks.commands import time_commands
from benchmarks.dashboard import time_studies
from benchmarks.measure import ROOT
from benchmarks.start_up import time_start_up
from benchmarks.studies import SAMPLES, SIZES
from scenarist.workspace.kinds import KEYS

# Each is a module here that also runs alone, where it has flags for larger sizes.
MODULES = (
    "clustering",
    "clustering_scale",
    "reading",
    "congestion",
    "fidelity",
    "deliverables",
    "alternatives",
    "simulation",
    "time_of_day",
    "climate",
    "activities",
    "trajectories",
    "server",
    "batch",
    "idle_server",
)
PARTS = ("start-up", "commands", "dashboard", *MODULES)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--size", choices=SIZES)
    parser.add_argument("--study", choices=KEYS)
    parser.add_argument("--seed", type=int, default=2027, help="Of the simulated inputs.")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"There is no part called {unknown.pop()}. Use {', '.join(PARTS)}.")
    samples = [
        sample
        for size in SIZES
        for sample in SAMPLES[size]
        if asked.size in (None, size) and asked.study in (None, sample.kind)
    ]
    memory = f"{psutil.virtual_memory().total / 2**30:.0f} GiB"
    print(
        f"{os.cpu_count()} cores, {memory}, {platform.machine()}, Python {sys.version.split()[0]}"
    )
    for part in asked.parts or PARTS:
        print(f"\n## {part}\n", flush=True)
        if part == "start-up":
            time_start_up()
        elif part == "commands":
            time_commands(samples, asked.seed)
        elif part == "dashboard":
            time_studies(samples, asked.seed)
        else:
            subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
