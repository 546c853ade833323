"""The climate command against a pandas, SciPy and scikit-learn script, start-up included."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import REAL_DATA, SCENARIST, print_cost, print_header, side_by_side
from scenarist.examples.climate import write_example

ZONES = 61
PEER = (sys.executable, "-m", "benchmarks.climate_peer", ZONES)
LTPP = REAL_DATA / "data" / "climate" / "ltpp_virtual_weather_stations" / "station_years.csv.gz"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stations", type=int, nargs="+", default=[2000, 8000])
    with tempfile.TemporaryDirectory() as scratch:
        flags = ("--years", "1980-1996", "-k", ZONES, "--no-documents", "--out", f"{scratch}/out")
        jobs = {"LTPP, 1980-1996": [LTPP]} if LTPP.exists() else {}
        for count in parser.parse_args().stations:
            (folder := Path(scratch, str(count))).mkdir()
            write_example(folder, seed=1, stations=count)
            jobs[f"Simulated: {count:,} stations, 17 years"] = sorted(folder.iterdir())
        print_header()
        for job, paths in jobs.items():
            dated = [path for path in paths if path.stem != "simulated_stations"]
            ours, theirs = side_by_side((*SCENARIST, "climate", *paths, *flags), (*PEER, *dated))
            print_cost(job, ours, "SciPy and scikit-learn", theirs)


if __name__ == "__main__":
    main()
