"""Silhouettes and connectivity of many partitions from one distance matrix."""

from collections.abc import Callable, Sequence

import numpy as np

from scenarist.analysis.kernels import kernel
from scenarist.analysis.threads import in_threads

NEIGHBOURS = 10
BLOCK = 128  # columns of the matrix that stay in the cache while every partition reads them


def silhouettes(
    distances: np.ndarray,
    labelings: Sequence[np.ndarray] | np.ndarray,
    weights: np.ndarray | None = None,
    *,
    repeats: bool = False,
) -> np.ndarray:
    """Each row's width under each labeling (labels from 0), from a symmetric square matrix.

    A row alone in its cluster scores 0. Weights are those of a sample, unless `repeats` says
    that a row stands for that many identical rows. Take a weighted mean of the result.
    """
    return _in_blocks(lambda block: distances[:, block], labelings, weights, repeats)


def euclidean_silhouettes(
    points: np.ndarray,
    labelings: Sequence[np.ndarray] | np.ndarray,
    weights: np.ndarray | None = None,
) -> np.ndarray:
    """The same for Euclidean distances between points, without ever holding their matrix."""
    centred = points - points.mean(axis=0)
    squares, ones = (centred**2).sum(axis=1), np.ones(len(points))
    left = np.column_stack([centred, squares, ones])
    right = np.column_stack([-2 * centred, ones, squares])

    def columns(block: slice) -> np.ndarray:
        product = left @ right[block].T
        np.fill_diagonal(product[block], 0)
        return np.sqrt(np.abs(product, out=product), out=product)

    return _in_blocks(columns, labelings, weights, repeats=False)


def _in_blocks(
    columns: Callable[[slice], np.ndarray],
    labelings: Sequence[np.ndarray] | np.ndarray,
    weights: np.ndarray | None,
    repeats: bool,
) -> np.ndarray:
    labels = np.array(labelings, dtype=np.int32, ndmin=2, order="C")
    rows, clusters = labels.shape[1], labels.max() + 1
    weights = np.ones(rows) if weights is None else np.array(weights, dtype=float)
    own = np.minimum(weights, 1) if repeats else weights
    mass = np.array([np.bincount(each, weights, clusters) for each in labels])
    widths = np.empty(labels.shape)

    def score(start: int) -> None:
        block = columns(slice(start, start + BLOCK)) * weights[:, None]
        _widths(np.ascontiguousarray(block), start, labels, mass, own, widths)

    in_threads(score, range(0, rows, BLOCK))
    return widths


@kernel()
def _widths(
    block: np.ndarray,
    start: int,
    labelings: np.ndarray,
    mass: np.ndarray,
    own: np.ndarray,
    widths: np.ndarray,
) -> None:
    columns = block.shape[1]
    for p in range(len(labelings)):
        labels = labelings[p]
        sums = np.zeros((mass.shape[1], columns))
        for row in range(len(block)):
            total, gaps = sums[labels[row]], block[row]
            for i in range(columns):
                total[i] += gaps[i]
        for i in range(columns):
            cluster = labels[start + i]
            others, between = mass[p, cluster] - own[start + i], np.inf
            for rival in range(len(sums)):
                if rival != cluster and mass[p, rival] > 0:
                    between = min(between, sums[rival, i] / mass[p, rival])
            widths[p, start + i] = 0
            if others > 1e-9 * mass[p, cluster] and between < np.inf:
                within = sums[cluster, i] / others
                if max(within, between) > 0:
                    widths[p, start + i] = (between - within) / max(within, between)


@kernel()
def nearest_neighbours(distances: np.ndarray, count: int) -> np.ndarray:
    """Each row's nearest other rows, nearest first. A tie goes to the earlier row."""
    rows = len(distances)
    found = np.zeros((rows, min(count, rows - 1)), np.intp)
    gaps = np.empty(found.shape[1])
    for row in range(rows):
        gaps[:] = np.inf
        for other in range(rows):
            gap, place = distances[row, other], len(gaps) - 1
            if gap < gaps[place] and other != row:
                while place and gaps[place - 1] > gap:
                    gaps[place], found[row, place] = gaps[place - 1], found[row, place - 1]
                    place -= 1
                gaps[place], found[row, place] = gap, other
    return found


def connectivity(neighbours: np.ndarray, labels: np.ndarray) -> float:
    """Adds 1/j for each row whose j-th neighbour is in another cluster. Lower is better."""
    parted = (labels[neighbours] != labels[:, None]).sum(axis=0)
    return float((parted / np.arange(1, len(parted) + 1)).sum())
