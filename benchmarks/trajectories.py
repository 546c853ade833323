"""Trajectory clustering on simulated trips, beside public peers.

    python -m benchmarks.trajectories [--trips 6187] [--ten-times]

traclus-python compares all pairs of segments in Python, so both run on its first few trips only.
"""

import argparse
import io
import tempfile
import warnings
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist
from sklearn import config_context
from sklearn.cluster import OPTICS
from traclus.traclus import traclus

from benchmarks.measure import SCENARIST, print_cost, print_header, time_call, time_process
from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.trajectories.cleaning import build_trips
from scenarist.analysis.trajectories.clustering import warm_up
from scenarist.analysis.trajectories.reading.fixes import read_fixes
from scenarist.analysis.trajectories.settings import Round, Traclus, TrajectorySettings
from scenarist.analysis.trajectories.tracks import Trips
from scenarist.analysis.trajectories.traclus.corridors import find_corridors
from scenarist.analysis.trajectories.whole_trips.landmarks import landmarks
from scenarist.analysis.trajectories.whole_trips.rounds import cluster_whole_trips
from scenarist.examples.trajectories import write_example
from scenarist.presentation.titles import TRIP_METHOD_NAMES
from scenarist.workspace.local_run import gather_files

TALK_TRIPS = 6187
PEER_TRIPS = 40


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trips", type=int, default=TALK_TRIPS)
    parser.add_argument("--ten-times", action="store_true", help="also run ten times the trips")
    asked = parser.parse_args()
    warm_up()
    print_header()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        beside_optics(simulated(folder / "optics", asked.trips))
        beside_traclus(simulated(folder / "traclus", PEER_TRIPS))
        for count in (asked.trips, 10 * asked.trips)[: 1 + asked.ten_times]:
            whole_commands(folder / str(count), count)


def simulated(folder: Path, count: int) -> Trips:
    folder.mkdir()
    write_example(folder, seed=1, stations=count)
    settings = TrajectorySettings()
    return build_trips(
        read_fixes(InputFiles(gather_files([folder]), folder), settings.reading),
        settings.cleaning,
        settings.filters,
    )


def beside_optics(trips: Trips) -> None:
    """Both have the same distance, MinNbs, ceiling and cut; ours also works those out."""
    for distance in ("destination", "origin-destination", "route"):
        asked = Round(distance=distance)
        done = cluster_whole_trips(trips, (), asked)[1].rounds[0]
        marks = landmarks(trips, asked.distance)
        peer = OPTICS(
            min_samples=done.settings.min_neighbours,
            max_eps=done.ceiling,
            metric="precomputed",
            cluster_method="dbscan",
            eps=done.settings.eps,
        )

        def theirs(marks: np.ndarray = marks, peer: OPTICS = peer) -> None:
            matrix = sum(cdist(mark, mark) for mark in marks.swapaxes(0, 1)) / marks.shape[1]
            # Otherwise it checks the whole matrix again for every trip, which is most of its time.
            with config_context(assume_finite=True, skip_parameter_validation=True):
                peer.fit(matrix)

        ours = time_call(lambda asked=asked: cluster_whole_trips(trips, (), asked))
        job = f"OPTICS, {distance}, {len(trips):,} trips"
        print_cost(job, ours, "scikit-learn, distance matrix", time_call(theirs, 1))


def beside_traclus(trips: Trips) -> None:
    job = f"TRACLUS, {len(trips)} trips"
    ours = time_call(lambda: find_corridors(trips, Traclus(), seed=0))
    paths = np.split(trips.xy, trips.bounds[1:-1])
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        theirs = time_call(lambda: traclus(paths, min_samples=3), 1)
    print_cost(job, ours, "traclus-python", theirs)


def whole_commands(folder: Path, count: int) -> None:
    """From the CSV file to the result files, start-up included and documents left out."""
    folder.mkdir()
    write_example(folder, seed=2, stations=count)
    run = (*SCENARIST, "trajectories", *folder.glob("*.csv"), "--out", folder / "out")
    choices = [
        f"--distance {distance}" for distance in ("destination", "origin-destination", "route")
    ]
    choices += [f"--method {method}" for method in TRIP_METHOD_NAMES if method != "optics"]
    for flags in choices:
        cost = time_process(*run, "--no-documents", *flags.split())
        print_cost(f"`trajectories {flags}`, {count:,} trips", cost)


if __name__ == "__main__":
    main()
