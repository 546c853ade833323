"""The stations divided by the shared methods, and how well each division does."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from scenarist.analysis.climate.settings import LINKAGES
from scenarist.analysis.climate.tree import Tree
from scenarist.analysis.clustering.criteria import within_squares
from scenarist.analysis.clustering.methods import METHODS
from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.clustering.scorecard import score
from scenarist.analysis.clustering.space import Space
from scenarist.analysis.clustering.sweep import sweep_methods
from scenarist.analysis.clustering.trees import link
from scenarist.analysis.progress import Progress

SCORED_STATIONS = 2500
_SCORES = ["wss", "silhouette", "connectivity", "largest_share", "r_squared", "pseudo_f", "ccc"]


def partition(
    points: np.ndarray, tree: Tree, methods: Collection[str], k: int, seed: int, progress: Progress
) -> dict[tuple[str, int], np.ndarray]:
    """Every station is linked, and average link is SAS's, which the statistics describe."""
    space, trees = Space.of_points(points), {"average": tree.merges}
    trees |= {method: link(points, method) for method in methods if method in LINKAGES}
    problem = Problem(space, {}, {}, seed, paired_rows=len(points), keep_rare=False, trees=trees)
    fits = {method: METHODS[method].prepare(problem).partition for method in methods}
    return sweep_methods(fits, dict.fromkeys(methods, (k,)), progress)


def score_methods(
    points: np.ndarray,
    tree: Tree,
    labelings: dict[tuple[str, int], np.ndarray],
    seed: int,
    progress: Progress,
) -> pd.DataFrame:
    space = Space.of_points(points)
    problem = Problem(space, {}, {}, seed, paired_rows=SCORED_STATIONS, keep_rare=False)
    table = score(problem, {}, labelings, progress).table[["method", "k", *_SCORES]]
    for count in (2, 3):
        scores = tree.components.scores[:, :count]
        whole = within_squares(scores, np.zeros(len(points), int))
        explained = [1 - within_squares(scores, labels) / whole for labels in labelings.values()]
        table[f"r_squared_{count}_components"] = explained
    return table
