"""The comparison of methods on 2,500 rows by 18 columns, beside the public libraries.

python -m benchmarks.clustering [--rows N] [--full]

--full adds the plain script with its K-prototypes, which takes about five minutes.
"""

import argparse
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from kmodes.kprototypes import KPrototypes
from sklearn.cluster import KMeans

from benchmarks.measure import SCENARIST, print_cost, print_header, time_call, time_process
from harness.intervals import CATEGORICAL, simulated_intervals
from scenarist.analysis.clustering.compare import compare, warm_up
from scenarist.analysis.clustering.criteria import within_squares
from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.clustering.methods.kprototypes import STARTS
from scenarist.analysis.clustering.prototypes import Prototypes
from scenarist.analysis.clustering.scorecard import Spread
from scenarist.analysis.clustering.settings import ClusteringSettings
from scenarist.analysis.clustering.space import Space, build_space

K = 7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=2500)
    parser.add_argument("--full", action="store_true")
    arguments = parser.parse_args()
    dataset = simulated_intervals(arguments.rows, stations=5)
    warm_up()
    print_header()
    _whole_comparison(dataset, arguments.full)
    space = build_space(dataset)
    costs = [_kprototypes(space, space.gamma), _kprototypes(space, None), _kmeans(space.numbers)]
    print("", *costs, sep="\n")


def _whole_comparison(dataset: Dataset, full: bool) -> None:
    warm, names = (
        time_call(lambda: compare(dataset, ClusteringSettings(), 0)),
        ",".join(CATEGORICAL),
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        dataset.table.to_csv(path, index=False)
        script = (sys.executable, "-m", "benchmarks.clustering_peer", path, names)
        ours = time_process(*SCENARIST, "cluster", path, "--categorical", names, "--out", folder)
        lighter, theirs = "plain script without K-prototypes", time_process(*script)
        print_cost("scenarist cluster: 11 methods, whole process", ours, lighter, theirs)
        print_cost("The same in a warm worker", warm, lighter, theirs)
        if full:
            theirs = time_process(*script, "--kprototypes")
            print_cost("The same in a warm worker", warm, "plain script, 8 methods", theirs)


def _kprototypes(space: Space, gamma: float | None) -> str:
    """Prints the times, and returns how the costs compare. None is kmodes' own gamma."""
    table = np.hstack([space.numbers, space.codes])
    categorical = list(range(len(space.numeric), table.shape[1]))
    peer = KPrototypes(K, n_init=10, gamma=gamma, random_state=0)
    theirs = time_call(lambda: peer.fit(table, categorical=categorical), repeats=1)
    space = replace(space, gamma=peer.gamma)

    def fit() -> np.ndarray:
        return Prototypes(space.numbers, space.codes, space.penalties).search(K, 0, STARTS)

    job = f"K-prototypes, k = {K}, gamma = {space.gamma:.2f}"
    print_cost(job, time_call(fit), "kmodes, 10 starts", theirs)
    return f"{job}: cost {Spread(space).within(fit())[0] / peer.cost_ - 1:+.2%} against kmodes."


def _kmeans(points: np.ndarray) -> str:
    peer, job = KMeans(K, n_init=10, random_state=0), f"K-means, k = {K}"

    def fit() -> np.ndarray:
        return Prototypes(points).search(K, seed=0)

    ours, theirs = time_call(fit), time_call(lambda: peer.fit(points))
    print_cost(job, ours, "scikit-learn, 10 starts", theirs)
    cost = within_squares(points, fit())
    return f"{job}: cost {cost / peer.inertia_ - 1:+.2%} against scikit-learn."


if __name__ == "__main__":
    main()
