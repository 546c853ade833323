"""Scores of a partition that need no distance matrix, and the rules that suggest k."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.pca import NEGLIGIBLE, principal_variances
from scenarist.analysis.clustering.trees import branches


def cluster_means(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A row per label from 0 to the highest."""
    sizes, columns = np.bincount(labels), points.shape[1]
    cells = labels.astype(np.intp)[:, None] * columns + np.arange(columns)
    sums = np.bincount(cells.ravel(), points.ravel(), len(sizes) * columns)
    return sums.reshape(len(sizes), columns) / np.maximum(sizes, 1)[:, None]


def within_squares(points: np.ndarray, labels: np.ndarray) -> float:
    """The sum of squared distances from each point to its cluster's mean."""
    residuals = points - cluster_means(points, labels)[labels]
    return float(np.einsum("ij,ij->", residuals, residuals))


def pseudo_f(r_squared: float, rows: int, k: int) -> float:
    """Calinski and Harabasz's ratio of variance between clusters to variance within."""
    if not 1 < k < rows or r_squared >= 1:
        return np.nan
    return r_squared / (k - 1) / ((1 - r_squared) / (rows - k))


def cubic_clustering_criterion(
    r_squared: float, eigenvalues: np.ndarray, rows: int, k: int
) -> float:
    """Sarle's CCC: how far R² exceeds that of a uniform box with the data's principal sides."""
    if not 1 < k < rows or r_squared >= 1:
        return np.nan
    sides = np.sqrt(eigenvalues[eigenvalues > eigenvalues[0] * NEGLIGIBLE])
    trials = np.arange(1, min(len(sides), k - 1) + 1)
    cubes = np.exp((np.cumsum(np.log(sides[trials - 1])) - np.log(k)) / trials)
    spanned = int(trials[sides[trials - 1] >= cubes].max())
    u = sides / cubes[spanned - 1]
    within = (1 / (rows + u[:spanned])).sum() + (u[spanned:] ** 2 / (rows + u[spanned:])).sum()
    expected = 1 - within / (u**2).sum() * (rows - k) ** 2 / rows * (1 + 4 / rows)
    if expected <= -0.001:
        return np.nan
    spread = np.sqrt(rows * spanned / 2) / (0.001 + expected) ** 1.2
    return float(np.log((1 - expected) / (1 - r_squared)) * spread)


def tree_criteria(points: np.ndarray, tree: np.ndarray, ks: Iterable[int]) -> pd.DataFrame:
    """k, wss, r_squared, pseudo_f, pseudo_t2 and ccc for cuts of a tree; NaN if undefined.

    Pseudo-t² at k describes the merge that takes k + 1 clusters to k.
    """
    rows, ks = len(points), list(ks)
    finest = min(rows, max(ks, default=1) + 1)
    nodes, labels = np.unique(branches(tree, finest), return_inverse=True)
    means = np.empty((2 * rows - 1, points.shape[1]))
    means[nodes] = cluster_means(points, labels)
    sizes = np.concatenate([np.ones(rows), tree[:, 3]])
    squares, added = np.zeros(2 * rows - 1), np.zeros(rows - 1)
    squares[nodes] = np.bincount(labels, ((points - means[nodes[labels]]) ** 2).sum(axis=1))
    for step in range(rows - finest, rows - 1):
        node, (a, b) = rows + step, tree[step, :2].astype(int)
        apart = means[b] - means[a]
        means[node] = means[a] + apart * (sizes[b] / sizes[node])
        added[step] = apart @ apart * sizes[a] * sizes[b] / sizes[node]
        squares[node] = squares[a] + squares[b] + added[step]
    wss = squares[nodes].sum() + np.concatenate([[0], np.cumsum(added)])  # by number of merges
    eigenvalues = principal_variances(points)

    def describe(k: int) -> tuple[float, ...]:
        step = rows - k - 1
        r_squared = 1 - wss[rows - k] / wss[-1] if wss[-1] > 0 else np.nan
        before = squares[tree[step, :2].astype(int)].sum() if step >= 0 else 0
        t2 = (
            added[step] / (before / (sizes[rows + step] - 2))
            if before > 1e-20 * wss[-1]
            else np.nan
        )
        ccc = cubic_clustering_criterion(r_squared, eigenvalues, rows, k) if wss[-1] else np.nan
        return k, wss[rows - k], r_squared, pseudo_f(r_squared, rows, k), t2, ccc

    columns = ["k", "wss", "r_squared", "pseudo_f", "pseudo_t2", "ccc"]
    return pd.DataFrame([describe(k) for k in ks], columns=columns)


def elbow(ks: Sequence[int] | np.ndarray, costs: Sequence[float] | np.ndarray) -> int | None:
    """The k at which a falling cost lies farthest below the straight line between its ends."""
    x, y = np.asarray(ks, dtype=float), np.asarray(costs, dtype=float)
    if len(x) < 3 or y[0] <= y[-1]:
        return None
    below = y[0] + (y[-1] - y[0]) * (x - x[0]) / (x[-1] - x[0]) - y
    return int(x[below.argmax()]) if below.max() > 1e-9 * (y[0] - y[-1]) else None


def contingency(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """How many rows have each pair of labels."""
    shape = int(first.max()) + 1, int(second.max()) + 1
    pairs = first.astype(np.intp) * shape[1] + second
    return np.bincount(pairs, minlength=shape[0] * shape[1]).reshape(shape)


def event_isolation(labels: np.ndarray, mask: np.ndarray) -> float:
    """The share of an event's rows that lie in clusters where such rows are the majority."""
    counts = np.bincount(labels[mask], minlength=labels.max() + 1)
    return float(counts[2 * counts > np.bincount(labels)].sum() / counts.sum())


def largest_first(labels: np.ndarray) -> np.ndarray:
    """Renumbered from 0 by falling size; of equal clusters, the one that appears first leads."""
    sizes = np.bincount(labels)
    first = np.full(len(sizes), len(labels))
    np.minimum.at(first, labels, np.arange(len(labels)))
    return np.argsort(np.lexsort((first, -sizes)))[labels]
