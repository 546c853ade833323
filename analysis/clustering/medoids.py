"""Partitioning around medoids (PAM) on a symmetric distance matrix."""

import numpy as np

from scenarist.analysis.clustering.lloyd import TILE, tiled
from scenarist.analysis.kernels import kernel

# Up to here this is the original PAM. Beyond, it starts from this many candidates and, like
# FasterPAM, takes a swap that helps without looking at all the others.
EXACT_ROWS = 512


class Medoids:
    """Finds medoids for any k up to `most`, on any thread."""

    def __init__(self, distances: np.ndarray, most: int, seed: int) -> None:
        self._distances = distances
        self._tiles = tiled(distances, np.float32)
        self._built = _build(distances, most, seed)

    def find(self, k: int) -> np.ndarray:
        """The rows that no single swap improves on, ascending."""
        medoids = self._built[:k].copy()
        at_once = len(self._tiles) if len(self._distances) <= EXACT_ROWS else 1
        _swap(self._distances, self._tiles, medoids, at_once)
        return np.sort(medoids)


def _build(distances: np.ndarray, most: int, seed: int) -> np.ndarray:
    """PAM's greedy start. Its first k medoids are its start for k."""
    candidates = np.sort(np.random.default_rng(seed).permutation(len(distances))[:EXACT_ROWS])
    nearest = distances[candidates]  # to each row, were the candidate a medoid too
    medoids: list[int] = []
    for _ in range(most):
        costs = nearest.sum(axis=1)
        costs[medoids] = np.inf
        medoids.append(int(costs.argmin()))
        np.minimum(nearest, nearest[medoids[-1]].copy(), out=nearest)
    return candidates[medoids]


@kernel()
def _swap(distances: np.ndarray, tiles: np.ndarray, medoids: np.ndarray, at_once: int) -> None:
    """Takes the best swap in each `at_once` tiles of candidates, until none lowers the cost."""
    rows, k = len(distances), len(medoids)
    owner, first, second = np.zeros(rows, np.intp), np.empty(rows), np.empty(rows)
    tile, unchanged = 0, 0
    while unchanged < len(tiles):
        if unchanged == 0:
            _two_nearest(distances, medoids, owner, first, second)
        lowest, leaving, joining = 0.0, 0, medoids[0]
        for _ in range(at_once):
            # A swap's change is what all rows gain from the newcomer, plus what the rows of the
            # leaving medoid then lose. One pass gives it for a tile of newcomers and every medoid.
            gains, losses = np.zeros(TILE, np.float32), np.zeros((k, TILE), np.float32)
            for row in range(rows):
                gaps, loss = tiles[tile, row], losses[owner[row]]
                near, spare = np.float32(first[row]), np.float32(second[row] - first[row])
                for i in range(TILE):
                    further = gaps[i] - near
                    gain = further if further < 0 else np.float32(0)
                    gains[i] += gain
                    loss[i] += (further if further < spare else spare) - gain
            for i in range(min(TILE, rows - tile * TILE)):
                for j in range(k):
                    if gains[i] + losses[j, i] < lowest:
                        lowest, leaving, joining = gains[i] + losses[j, i], j, tile * TILE + i
            tile = (tile + 1) % len(tiles)
        change = total = 0.0  # again in double precision, so that rounding cannot loop
        for row in range(rows):
            without = second[row] if owner[row] == leaving else first[row]
            change += min(distances[joining, row], without) - first[row]
            total += first[row]
        unchanged += at_once
        if change < -1e-12 * total:
            medoids[leaving], unchanged = joining, 0


@kernel()
def _two_nearest(
    distances: np.ndarray,
    medoids: np.ndarray,
    owner: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
) -> None:
    for row in range(len(first)):
        first[row] = second[row] = np.inf
    for j in range(len(medoids)):
        gaps = distances[medoids[j]]
        for row in range(len(first)):
            gap, near = gaps[row], first[row]
            owner[row] = j if gap < near else owner[row]
            second[row] = min(second[row], max(gap, near))
            first[row] = min(gap, near)
