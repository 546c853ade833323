"""The time-of-day command against a pandas and scikit-learn script, start-up included.

The city is `--detectors 2000`: 70 million rows and a 2 GB file. The script then needs 13 GB.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import REAL_DATA, SCENARIST, print_cost, print_header, side_by_side
from scenarist.examples.time_of_day import write_example

PEER = (sys.executable, "-m", "benchmarks.time_of_day_peer")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--detectors", type=int, default=300)
    parser.add_argument("--days", type=int, default=365)
    size = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def ours(path: Path) -> tuple[object, ...]:
            return (*SCENARIST, "time-of-day", path, "--no-documents", "--out", folder / "out")

        write_example(folder, seed=1, days=size.days, stations=size.detectors)
        city = next(folder.glob("*.csv"))
        real = sorted((REAL_DATA / "data" / "time_of_day").glob("*/volumes_long.csv.gz"))
        jobs = {path.parent.name: path for path in real}
        jobs[f"Simulated city: {size.detectors:,} detectors, {size.days} days"] = city
        print_header()
        for job, path in jobs.items():
            cost, theirs = side_by_side(ours(path), (*PEER, path))
            print_cost(job, cost, "pandas and scikit-learn", theirs)


if __name__ == "__main__":
    main()
