"""K-modes on the categories and on a few attributes binned as low, medium and high."""

import numpy as np

from scenarist.analysis.clustering.methods.contract import Method, Prepared
from scenarist.analysis.clustering.pca import pca
from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.clustering.sampling import stratified_sample
from scenarist.analysis.notes import Note, note

MOST_BINNED = 8
COMPONENTS_BINNED = 4
FITTED_ROWS = 1000  # distinct rows; the library fits them one at a time


def prepare(problem: Problem) -> Prepared:
    from kmodes.kmodes import KModes  # slow to import, and most comparisons leave it out

    binned, bin_weights, notes = _binned(problem)
    weights = np.concatenate([bin_weights, problem.space.code_weights])
    codes = np.hstack([binned, problem.space.codes])
    distinct, inverse, counts = np.unique(codes, axis=0, return_inverse=True, return_counts=True)
    # The commonest rows are a stratum each, so they are always fitted.
    rank = np.argsort(np.argsort(-counts, kind="stable"))
    sample = stratified_sample(np.minimum(rank, FITTED_ROWS // 2), FITTED_ROWS, problem.seed)
    fitted, repeats = distinct[sample.rows], counts[sample.rows] * sample.weights
    if len(fitted) < len(distinct):
        notes.append(note("clustering.kmodes_sample", fitted=len(fitted), distinct=len(distinct)))

    def mismatches(rows: np.ndarray, row: np.ndarray, **_: object) -> np.ndarray:
        return (rows != row) @ weights

    def partition(k: int) -> np.ndarray:
        commonest = fitted[np.argsort(-repeats, kind="stable")[:k]]
        results = []
        for start in ("Cao", commonest):
            model = KModes(
                k, cat_dissim=mismatches, init=start, n_init=1, random_state=problem.seed
            )
            model.fit(fitted, sample_weight=repeats.tolist())
            gaps = np.array([mismatches(distinct, mode) for mode in model.cluster_centroids_])
            labels = gaps.argmin(axis=0)
            results.append((-len(np.unique(labels)), gaps.min(axis=0) @ counts, labels))
        return min(results, key=lambda result: result[:2])[2][inverse]

    sides = np.sqrt(weights / 2)
    points = [(c[:, None] == np.unique(c)) * side for c, side in zip(codes.T, sides, strict=True)]
    remark = note("clustering.several", notes=notes) if notes else None
    return Prepared(partition, np.hstack(points), len(fitted), note=remark)


def _binned(problem: Problem) -> tuple[np.ndarray, np.ndarray, list[Note]]:
    """Thirds of each family's mean and of each other numeric column, with their weights."""
    space = problem.space
    if not space.numeric:
        return np.empty((len(space), 0), int), np.empty(0), []
    family = {name: key for key, names in problem.families.items() for name in names}
    groups: dict[tuple[bool, str], list[int]] = {}
    for position, name in enumerate(space.numeric):
        groups.setdefault((name in family, family.get(name, name)), []).append(position)
    if len(groups) > MOST_BINNED:
        values = pca(space.numbers).scores[:, :COMPONENTS_BINNED]
        weights, what = np.ones(values.shape[1]), note("clustering.bins_components")
    else:
        values = np.column_stack([space.numbers[:, g].mean(axis=1) for g in groups.values()])
        weights = np.array([space.number_weights[g].mean() for g in groups.values()])
        what = note("clustering.bins_measures")
    low, high = np.quantile(values, [1 / 3, 2 / 3], axis=0)
    # Where most rows share the highest value, that value is the upper bin.
    bins = np.where(values == values.max(axis=0), 2, (values > low).astype(int) + (values > high))
    return bins, weights, [what]


def reservation(problem: Problem) -> Note | None:
    return note("clustering.coarsens") if problem.space.numeric else None


METHOD = Method(prepare, reservation=reservation)
