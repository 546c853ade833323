"""Every partition scored in the same way, whichever method made it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.clustering import criteria
from scenarist.analysis.clustering.methods.contract import Prepared
from scenarist.analysis.clustering.pca import principal_variances
from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.clustering.recommend import ISOLATION, count_strays, find_flaw, lone_rows
from scenarist.analysis.clustering.sampling import Sample, cover_clusters
from scenarist.analysis.clustering.silhouettes import (
    NEIGHBOURS,
    connectivity,
    euclidean_silhouettes,
    nearest_neighbours,
    silhouettes,
)
from scenarist.analysis.clustering.space import Space
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, portion
from scenarist.analysis.threads import in_threads

Key = tuple[str, int]


@dataclass(frozen=True)
class Scorecard:
    table: pd.DataFrame
    widths: np.ndarray  # Gower silhouettes: a row per partition and a column per sampled row
    sample: Sample


class Spread:
    """Sums of squares of a space, under any partition."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._centred = space.numbers - space.numbers.mean(axis=0)
        self._squares = float(np.einsum("ij,ij->", self._centred, self._centred))
        self.total = self.within(np.zeros(len(space), int))[1]

    def within(self, labels: np.ndarray) -> tuple[float, float]:
        """The K-prototypes cost, and the sum of squares of the embedded points."""
        sizes = np.bincount(labels)
        between = sizes @ (criteria.cluster_means(self._centred, labels) ** 2).sum(axis=1)
        cost = squares = max(0.0, self._squares - float(between))
        for column, penalty in zip(self._space.codes.T, self._space.penalties, strict=True):
            counts = criteria.contingency(labels, column)
            cost += penalty * (sizes - counts.max(axis=1)).sum()
            squares += penalty / 2 * (sizes - (counts**2).sum(axis=1) / np.maximum(sizes, 1)).sum()
        return cost, squares


def score(
    problem: Problem,
    prepared: Mapping[str, Prepared],
    labelings: Mapping[Key, np.ndarray],
    progress: Progress,
    most: int | None = None,
) -> Scorecard:
    """Given the largest useful k, a lone row is no flaw, and a tree of a mere sample is one."""
    space, keys = problem.space, list(labelings)
    progress(0, note("progress.scoring_alike"))
    sample = cover_clusters(problem.paired, list(labelings.values()), problem.seed)
    same_rows = len(sample.rows) == len(problem.paired.rows)
    distances = problem.distances if same_rows else problem.gower.among(sample.rows)
    sampled = np.array([labels[sample.rows] for labels in labelings.values()])
    widths = silhouettes(distances, sampled, sample.weights)
    common = np.average(widths, axis=1, weights=sample.weights)
    neighbours = nearest_neighbours(distances, NEIGHBOURS)

    own = common.copy()
    spaces = {id(each.points): each.points for each in prepared.values() if each.points is not None}
    for done, points in enumerate(spaces.values()):
        progress(0.3 + 0.4 * done / len(spaces), note("progress.scoring_apart"))
        users = [i for i, (method, _) in enumerate(keys) if prepared[method].points is points]
        if users:
            own_widths = euclidean_silhouettes(points[sample.rows], sampled[users], sample.weights)
            own[users] = np.average(own_widths, axis=1, weights=sample.weights)

    spread = Spread(space)
    # The CCC's reference is a uniform box, which categories cannot fill.
    eigenvalues = None if space.categorical else principal_variances(space.numbers)
    pseudo_t2 = _pseudo_t2(problem, prepared, keys)
    lone = lone_rows(list(labelings.values()), most) if most else np.zeros(0, int)
    of_sample = len(problem.paired.rows) < len(space) and most is not None

    def describe(index: int) -> dict[str, object]:
        (method, k), labels = keys[index], labelings[keys[index]].astype(np.intp)
        sizes = np.bincount(labels)
        wss, squares = spread.within(labels)
        r_squared = 1 - squares / spread.total if spread.total else 0.0
        holds_event = np.zeros(k, dtype=bool)
        for mask in problem.events.values():
            holds_event |= 2 * np.bincount(labels[mask], minlength=k) > sizes
        strays = count_strays(sizes, holds_event) - int((sizes[labels[lone]] == 1).sum())
        degraded = of_sample and prepared[method].tree is not None
        return {
            "method": method,
            "k": k,
            "wss": wss,
            "silhouette": common[index],
            "own_silhouette": own[index],
            "connectivity": connectivity(neighbours, sampled[index]),
            "largest_share": sizes.max() / len(space),
            "smallest_size": sizes.min(),
            **{
                ISOLATION + name: criteria.event_isolation(labels, mask)
                for name, mask in problem.events.items()
            },
            "r_squared": r_squared,
            "pseudo_f": criteria.pseudo_f(r_squared, len(space), k),
            "pseudo_t2": pseudo_t2.get((method, k), np.nan),
            "ccc": np.nan
            if eigenvalues is None
            else criteria.cubic_clustering_criterion(r_squared, eigenvalues, len(space), k),
            "flaw": find_flaw(sizes, strays, common[index], degraded),
            "strays": strays,
        }

    rows = in_threads(
        describe, range(len(keys)), portion(progress, 0.7, 1), note("progress.scoring")
    )
    return Scorecard(pd.DataFrame(rows), widths.astype(np.float32), sample)


def _pseudo_t2(
    problem: Problem, prepared: Mapping[str, Prepared], keys: list[Key]
) -> dict[Key, float]:
    found: dict[Key, float] = {}
    for method, each in prepared.items():
        if each.tree is not None:
            ks = [k for name, k in keys if name == method]
            table = criteria.tree_criteria(problem.embedded[problem.paired.rows], each.tree, ks)
            found |= {(method, k): t2 for k, t2 in zip(ks, table["pseudo_t2"], strict=True)}
    return found
