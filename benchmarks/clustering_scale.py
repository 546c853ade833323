"""The comparison of every method on large tables, and what sampling costs in accuracy.

python -m benchmarks.clustering_scale [--shrink N]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.measure import SCENARIST, print_cost, print_header, print_row, time_process
from harness.intervals import CATEGORICAL, simulated_intervals
from scenarist.analysis.clustering.compare import compare, warm_up
from scenarist.analysis.clustering.gower import Gower
from scenarist.analysis.clustering.problem import PAIRED_ROWS
from scenarist.analysis.clustering.settings import ClusteringSettings
from scenarist.analysis.clustering.silhouettes import silhouettes
from scenarist.presentation.titles import METHOD_NAMES

SIZES = ((35_040, 50), (25_000, 5), (250_000, 5))  # rows and stations
EXACT_ROWS = 10_000
K = 7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shrink", type=int, default=1, help="Divide every size by this.")
    shrink = parser.parse_args().shrink
    warm_up()
    print_header()
    for rows, stations in SIZES:
        table = simulated_intervals(rows // shrink, stations).table
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "table.csv"
            table.to_csv(path, index=False)
            flags = ("--categorical", ",".join(CATEGORICAL), "--out", folder)
            cost = time_process(*SCENARIST, "cluster", path, *flags)
        print_cost(f"scenarist cluster: {len(table):,} rows by {table.shape[1]} columns", cost)
    _sampling_error(EXACT_ROWS // shrink, PAIRED_ROWS // shrink)


def _sampling_error(rows: int, paired: int) -> None:
    dataset, settings = simulated_intervals(rows, 5), ClusteringSettings(k_min=K, k_max=K)
    sampled = compare(dataset, settings, 0, paired_rows=paired)
    exact = compare(dataset, settings, 0, paired_rows=rows)
    labelings = [partition.labels for partition in sampled.partitions.values()]
    true = silhouettes(Gower(sampled.space).among(np.arange(rows)), labelings).mean(axis=1)
    print(f"\nA sample of {paired:,} against all {rows:,} rows, k = {K}:\n")
    print_header(["Method", "Silhouette's error", "Adjusted Rand", "R², sampled", "R², exact"])
    for (key, partition), silhouette in zip(sampled.partitions.items(), true, strict=True):
        scores, rival = sampled.scores(partition), exact.partitions[key]
        print_row(
            [
                METHOD_NAMES[partition.method],
                f"{scores['silhouette'] - silhouette:+.3f}",
                f"{adjusted_rand_score(partition.labels, rival.labels):.2f}",
                f"{scores['r_squared']:.2f}",
                f"{exact.scores(rival)['r_squared']:.2f}",
            ]
        )


if __name__ == "__main__":
    main()
