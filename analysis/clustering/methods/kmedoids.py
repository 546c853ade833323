"""K-medoids on Gower distances: each cluster is the rows nearest one real row."""

import numpy as np

from scenarist.analysis.clustering.medoids import Medoids
from scenarist.analysis.clustering.methods.contract import Method, Prepared
from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.clustering.settings import MOST_CLUSTERS


def prepare(problem: Problem) -> Prepared:
    rows, distances = problem.paired.rows, problem.distances
    most = min(MOST_CLUSTERS, len(rows))
    search = Medoids(distances, most, problem.seed)

    def partition(k: int) -> np.ndarray:
        medoids = search.find(k)
        if len(rows) < len(problem.space):
            return problem.gower.nearest(rows[medoids])
        labels = distances[medoids].argmin(axis=0)
        labels[medoids] = np.arange(k)
        return labels

    return Prepared(partition, most=most)


METHOD = Method(prepare, pairwise=True)
