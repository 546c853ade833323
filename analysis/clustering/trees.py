"""Hierarchical clustering, and cutting its trees."""

import sys

import numpy as np

_BLOCK_ROWS = 256
_MANY_POINTS = 3000
_EXACT_WORK = 10**9  # rows x rows x columns: about a quarter of a second


def link(points: np.ndarray, method: str) -> np.ndarray:
    """The tree of the points by Euclidean distance, as a SciPy linkage matrix in merge order.

    "average-squared" is SAS's METHOD=AVERAGE: the mean of squared distances, with heights rooted.
    """
    if len(points) >= _MANY_POINTS:
        from scenarist.analysis.clustering.bounded_trees import link_by_floors  # loads numba

        if (tree := link_by_floors(points, method)) is not None:
            return tree
    if method == "average-squared":
        return _link_by_moments(points)
    return link_distances(pair_distances(points), method)


def pair_distances(points: np.ndarray) -> np.ndarray:
    """As `pdist`. Matrix products are far quicker on a large table, but round ties apart."""
    rows = len(points)
    if rows * points.size < _EXACT_WORK:
        from scipy.spatial.distance import pdist  # slow to import

        return pdist(points)
    centred, condensed = points - points.mean(axis=0), np.empty(rows * (rows - 1) // 2)
    norms = np.einsum("ij,ij->i", centred, centred)[:, None]
    left = np.hstack([-2 * centred, norms, np.ones_like(norms)])
    right = np.hstack([centred, np.ones_like(norms), norms])

    for start in range(0, rows, _BLOCK_ROWS):
        for row, squares in enumerate(left[start : start + _BLOCK_ROWS] @ right[start:].T, start):
            at, later = row * rows - row * (row + 1) // 2, squares[row - start + 1 :]
            np.sqrt(np.maximum(later, 0), out=condensed[at : at + len(later)])
    return condensed


def link_distances(condensed: np.ndarray, method: str) -> np.ndarray:
    """The same from distances in `pdist` order. Centroid and Ward take them to be Euclidean."""
    if sys.version_info >= (3, 14):  # fastcluster has no wheels there; SciPy is only slower
        from scipy.cluster.hierarchy import linkage
    else:
        from fastcluster import linkage

    return linkage(condensed, method)


def _link_by_moments(points: np.ndarray) -> np.ndarray:
    """Two clusters' mean squared distance is that of their centres plus both their variances.

    So no matrix is held. A merge brings no cluster nearer to another, so each round joins all
    the pairs that are each other's nearest, and only those who lose their nearest look again.
    """
    rows, (merges, firsts, nodes, sizes) = len(points), _equal_points_joined(points)
    centres, (spreads, heights) = points[firsts] - points.mean(axis=0), np.zeros((2, len(nodes)))
    nearest, unsure = np.zeros(len(nodes), np.intp), np.ones(len(nodes), bool)
    while len(nodes) > 1:
        everyone, levels = np.arange(len(nodes)), np.einsum("ij,ij->i", centres, centres) + spreads
        for start in range(0, unsure.sum(), _BLOCK_ROWS):
            some = everyone[unsure][start : start + _BLOCK_ROWS]
            squares = (-2 * centres[some]) @ centres.T
            squares += levels
            squares[np.arange(len(some)), some] = np.inf
            nearest[some] = squares.argmin(axis=1)
        a = np.flatnonzero((nearest[nearest] == everyone) & (everyone < nearest))
        if not len(a):  # ties can point round in a ring
            apart = ((centres - centres[nearest]) ** 2).sum(axis=1) + spreads + spreads[nearest]
            a = apart.argmin(keepdims=True)
        b = nearest[a]
        step, share = centres[b] - centres[a], sizes[b] / (sizes[a] + sizes[b])
        between = np.einsum("ij,ij->i", step, step)
        # Rounding must not put a merge below its own parts.
        heights[a] = np.max([between + spreads[a] + spreads[b], heights[a], heights[b]], axis=0)
        centres[a] += step * share[:, None]
        spreads[a] += share * (spreads[b] - spreads[a] + (1 - share) * between)
        sizes[a] += sizes[b]
        joined = np.column_stack([nodes[a], nodes[b], np.sqrt(heights[a]), sizes[a]])
        nodes[a], merges = rows + len(merges) + np.arange(len(a)), np.vstack([merges, joined])
        changed, kept = np.isin(everyone, [a, b]), ~np.isin(everyone, b)
        unsure, nearest = (changed | changed[nearest])[kept], (kept.cumsum() - 1)[nearest[kept]]
        centres, spreads, sizes, nodes, heights = (
            each[kept] for each in (centres, spreads, sizes, nodes, heights)
        )
    order = np.argsort(merges[:, 2], kind="stable")
    numbers, tree = np.append(np.arange(rows), rows + np.argsort(order)), merges[order]
    tree[:, :2] = np.sort(numbers[tree[:, :2].astype(np.intp)])
    return tree


def _equal_points_joined(points: np.ndarray) -> tuple[np.ndarray, ...]:
    """Those merges; then the first row, the node and the size of each cluster that they leave."""
    clusters: dict[bytes, tuple[int, int, int]] = {}
    merges: list[tuple[int, ...]] = []
    for row, point in enumerate(points + 0.0):  # adding 0 turns -0.0 into 0.0
        first, node, size = clusters.get(point.tobytes(), (row, row, 0))
        if size:
            merges.append((node, row, 0, size + 1))
            node = len(points) + len(merges) - 1
        clusters[point.tobytes()] = first, node, size + 1
    return np.reshape(merges, (-1, 4)).astype(float), *np.array(list(clusters.values())).T


def cut(tree: np.ndarray, k: int) -> np.ndarray:
    """Undoes the last k - 1 merges. Clusters are numbered as they first appear in the rows."""
    # By merge order, never by height: a centroid tree's heights can go down.
    _, first, labels = np.unique(branches(tree, k), return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[labels]


def branches(tree: np.ndarray, k: int) -> np.ndarray:
    """For each leaf, the node that heads its cluster when there are k."""
    leaves = len(tree) + 1
    merges = leaves - k
    if not 0 <= merges < leaves:
        raise ValueError(f"{leaves} rows cannot make {k} clusters")
    top = np.arange(leaves + merges)
    top[tree[:merges, :2].astype(np.intp)] = top[leaves:, None].copy()
    while ((higher := top[top]) != top).any():
        top = higher
    return top[:leaves]
