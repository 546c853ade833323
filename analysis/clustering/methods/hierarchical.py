"""What the linkages share: Euclidean distances for a table of numbers, else Gower's."""

from functools import partial

import numpy as np

from scenarist.analysis.clustering.methods.contract import Method, Prepared
from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.clustering.trees import cut, link_distances, pair_distances


def linkage_method(linkage: str) -> Method:
    return Method(partial(prepare, linkage=linkage), pairwise=True)


def prepare(problem: Problem, linkage: str) -> Prepared:
    tree, stand_ins = tree_of(problem, linkage), problem.stand_ins()
    points = None if problem.space.categorical else problem.space.numbers
    return Prepared(lambda k: cut(tree, k)[stand_ins], points, most=len(tree) + 1, tree=tree)


def tree_of(problem: Problem, linkage: str) -> np.ndarray:
    """Its leaves are the paired rows."""

    def measure() -> np.ndarray:
        if problem.space.categorical:
            from scipy.spatial.distance import squareform  # slow to import

            return squareform(problem.distances, checks=False)
        return pair_distances(problem.space.numbers[problem.paired.rows])

    def grow() -> np.ndarray:
        condensed = problem.once("condensed", measure)
        if problem.space.categorical and linkage in ("centroid", "ward"):
            condensed = np.sqrt(condensed)  # these need a Euclidean distance, and this root is one
        return link_distances(condensed, linkage)

    if linkage in problem.trees:
        return problem.trees[linkage]
    return problem.once(("tree", linkage), grow)
