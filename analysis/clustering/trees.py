"""Hierarchical clustering, and cutting its trees."""

import sys

import numpy as np

_BLOCK_ROWS = 256


def link(points: np.ndarray, method: str) -> np.ndarray:
    """The tree of the points by Euclidean distance, as a SciPy linkage matrix in merge order.

    "average-squared" is SAS's METHOD=AVERAGE: the mean of squared distances, with heights rooted.
    """
    from scipy.spatial.distance import pdist

    if method != "average-squared":
        return link_distances(pdist(points), method)
    tree = link_distances(_squared_distances(points), "average", expendable=True)
    tree[:, 2] = np.sqrt(tree[:, 2])
    return tree


def link_distances(condensed: np.ndarray, method: str, expendable: bool = False) -> np.ndarray:
    """The same from distances in `pdist` order. Centroid and Ward take them to be Euclidean."""
    if sys.version_info >= (3, 14):  # fastcluster has no wheels there; SciPy is only slower
        from scipy.cluster.hierarchy import linkage

        return linkage(condensed, method)
    import fastcluster

    return fastcluster.linkage(condensed, method, preserve_input=not expendable)


def _squared_distances(points: np.ndarray) -> np.ndarray:
    """As `pdist` gives them, but from matrix products, which are several times faster."""
    centred = points - points.mean(axis=0)
    rows, norms = len(points), np.einsum("ij,ij->i", centred, centred)
    squares, end = np.empty(rows * (rows - 1) // 2), 0
    for first in range(0, rows, _BLOCK_ROWS):
        products = (-2 * centred[first : first + _BLOCK_ROWS]) @ centred[first:].T
        for row, own in enumerate(products, first):
            start, end = end, end + rows - row - 1
            out = np.add(own[row - first + 1 :], norms[row + 1 :], out=squares[start:end])
            out += norms[row]
            # The products lose tiny distances to rounding, and equal points must be 0 apart.
            if len(near := np.flatnonzero(out < 1e-6 * norms[row])):
                out[near] = ((centred[row + 1 + near] - centred[row]) ** 2).sum(axis=1)
    return squares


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
