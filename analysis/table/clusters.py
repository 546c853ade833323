"""The chosen partition of the table: each cluster's centre, typical row and contrasts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.criteria import cluster_means, contingency
from scenarist.analysis.clustering.results import Comparison, Partition
from scenarist.analysis.clustering.settings import Choice


@dataclass(frozen=True)
class TableClusters:
    partition: Partition
    sizes: np.ndarray  # copies of a row count here
    centres: pd.DataFrame
    typical: np.ndarray  # the row of the dataset nearest each centre
    standing: pd.DataFrame  # each numeric column's mean by cluster, in standard deviations
    # By cluster: each category that most of its rows have, as (standard score, column, level).
    majorities: list[list[tuple[float, str, str]]]
    telling: tuple[str, ...]  # the columns, those that most set the clusters apart first


def describe_clusters(
    comparison: Comparison, choice: Choice, original: np.ndarray
) -> TableClusters:
    partition, space = comparison.pick(choice), comparison.space
    labels = partition.labels
    sizes = np.bincount(labels)
    z = (cluster_means(space.numbers, labels) - space.numbers.mean(0)) / space.numbers.std(0)
    explained = dict(zip(space.numeric, sizes @ z**2 / len(labels), strict=True))
    majorities: list[list[tuple[float, str, str]]] = [[] for _ in sizes]
    for name, codes, levels in zip(space.categorical, space.codes.T, space.levels, strict=True):
        counts = contingency(labels, codes)
        shares, overall = counts / sizes[:, None], counts.sum(axis=0) / len(labels)
        explained[name] = (
            sizes @ ((shares - overall) ** 2).sum(1) / len(labels) / (1 - overall @ overall)
        )
        for cluster, level in enumerate(shares.argmax(axis=1)):
            if (share := shares[cluster, level]) > 0.5:
                score = (share - overall[level]) / np.sqrt(overall[level] * (1 - overall[level]))
                majorities[cluster].append((score, name, levels[level]))
    return TableClusters(
        partition=partition,
        sizes=np.bincount(labels[original]),
        centres=comparison.centres(labels),
        typical=np.array(list(space.nearest_to_centres(labels).values())),
        standing=pd.DataFrame(z, columns=list(space.numeric)),
        majorities=majorities,
        telling=tuple(sorted(explained, key=lambda name: -round(explained[name], 9))),
    )
