"""The points nearest to each of some others."""

import numpy as np

_FEW_PAIRS = 10_000_000  # measuring them all is quicker than loading SciPy
_BLOCK_ROWS = 64


def nearest(points: np.ndarray, among: np.ndarray, count: int) -> np.ndarray:
    """For each point, the positions of up to `count` in `among`, nearest first."""
    count = min(count, len(among))
    if len(points) * len(among) > _FEW_PAIRS:
        from scipy.spatial import KDTree

        return KDTree(among).query(points, range(1, count + 1))[1]
    found, norms = np.empty((len(points), count), np.intp), (among**2).sum(axis=1)
    for start in range(0, len(points), _BLOCK_ROWS):
        squares = norms - 2 * points[start : start + _BLOCK_ROWS] @ among.T
        for column in found[start : start + _BLOCK_ROWS].T:
            column[:] = squares.argmin(axis=1)
            squares[np.arange(len(squares)), column] = np.inf
    return found
