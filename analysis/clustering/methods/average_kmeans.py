"""K-means started from the means of the average-linkage clusters."""

import numpy as np

from scenarist.analysis.clustering.criteria import cluster_means
from scenarist.analysis.clustering.methods.contract import Method, Prepared
from scenarist.analysis.clustering.methods.hierarchical import tree_of
from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.clustering.settings import MOST_CLUSTERS
from scenarist.analysis.clustering.space import count_distinct
from scenarist.analysis.clustering.trees import cut


def prepare(problem: Problem) -> Prepared:
    tree, points = tree_of(problem, "average"), problem.embedded
    table, leaves = problem.prototypes(points), points[problem.paired.rows]

    def partition(k: int) -> np.ndarray:
        return table.refine(cluster_means(leaves, cut(tree, k)))

    return Prepared(partition, points, count_distinct(MOST_CLUSTERS, leaves))


METHOD = Method(prepare, pairwise=True)
