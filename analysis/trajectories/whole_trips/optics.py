"""OPTICS (Ankerst and others, 1999) on the mean distance between corresponding landmarks.

No distance matrix is built. The distance between two objects' centroids is never more than the
mean distance between their landmarks, so a spatial index on the centroids misses no neighbour.
Conventions follow R's dbscan package: an object counts as its own neighbour, the walk starts
at the first unvisited object, and the last object wins a tie.
"""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.kernels import kernel
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.threads import in_threads
from scenarist.analysis.trajectories.grid import strip_index

_CHUNK = 2000


@dataclass(frozen=True)
class Ordering:
    order: np.ndarray
    reachability: np.ndarray  # by object; infinite where none is within the ceiling
    core_distance: np.ndarray  # likewise

    def cut(self, eps: float) -> np.ndarray:
        """The density clusters at `eps`, numbered along the ordering; -1 is noise."""
        far = self.reachability[self.order] > eps
        opens = far & (self.core_distance[self.order] <= eps)
        labels = np.empty(len(far), np.int64)
        labels[self.order] = np.where(far & ~opens, -1, np.cumsum(opens) - 1)
        return labels


def optics(
    landmarks: np.ndarray, min_neighbours: int, ceiling: float, progress: Progress = silent
) -> Ordering:
    """`landmarks` is objects x landmarks x 2. Nothing farther than `ceiling` is a neighbour."""
    n = len(landmarks)
    rows, ranges = strip_index(landmarks.mean(axis=1), ceiling)
    shapes, ranges = _shapes(landmarks[rows]), ranges[rows]
    parts = in_threads(
        lambda part: _core_distances(*shapes, ranges[part], part, min_neighbours, ceiling),
        np.split(np.arange(n), range(_CHUNK, n, _CHUNK)),
        portion(progress, 0, 0.5),
        note("progress.density"),
    )
    core, reach = np.concatenate(parts), np.full(n, np.inf)
    places = np.argsort(rows)
    order, waiting, tree = np.empty(n, np.int64), np.ones(n, np.bool_), np.full(2 * n, -1)
    for start in range(0, n, _CHUNK):
        progress(0.5 + 0.5 * start / n, note("progress.ordering"))
        part = order[start : start + _CHUNK]
        _walk(*shapes, ranges, core, ceiling, rows, places, reach, waiting, tree, part)
    return Ordering(rows[order], reach[places], core[places])


def sampled_core_distances(landmarks: np.ndarray, min_neighbours: int, most: int) -> np.ndarray:
    """The core distances of up to `most` evenly spread objects, with no ceiling."""
    n = len(landmarks)
    sample = np.unique(np.linspace(0, n - 1, most).astype(np.int64))
    everything = np.tile(np.array([0, n]), (len(sample), 1, 1))
    return _core_distances(*_shapes(landmarks), everything, sample, min_neighbours, np.inf)


def _shapes(landmarks: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Three views of each object, from the cheapest bound to the exact distance."""
    n, count, _ = landmarks.shape
    even = np.repeat(landmarks, 2, axis=1) if count % 2 else landmarks
    halves = even.reshape(n, 2, -1, 2).mean(axis=2)
    return landmarks.mean(axis=1), halves, np.ascontiguousarray(landmarks, dtype=float)


@kernel(inline="always")
def _distance(
    centres: np.ndarray, halves: np.ndarray, marks: np.ndarray, i: int, j: int, limit: float
) -> float:
    """The distance, or infinity once a bound shows that it is over `limit`."""
    slack = limit * (1 + 1e-9)
    if (centres[i, 0] - centres[j, 0]) ** 2 + (centres[i, 1] - centres[j, 1]) ** 2 > slack * slack:
        return np.inf
    total = 0.0
    for k in range(2):
        dx, dy = halves[i, k, 0] - halves[j, k, 0], halves[i, k, 1] - halves[j, k, 1]
        total += np.sqrt(dx * dx + dy * dy)
    if marks.shape[1] <= 2 or total > 2 * slack:
        return total / 2
    total = 0.0
    for k in range(marks.shape[1]):
        dx, dy = marks[i, k, 0] - marks[j, k, 0], marks[i, k, 1] - marks[j, k, 1]
        total += np.sqrt(dx * dx + dy * dy)
    return total / marks.shape[1]


@kernel()
def _core_distances(
    centres: np.ndarray,
    halves: np.ndarray,
    marks: np.ndarray,
    ranges: np.ndarray,
    objects: np.ndarray,
    count: int,
    ceiling: float,
) -> np.ndarray:
    core = np.empty(len(objects))
    nearest = np.empty(count)  # a heap, the farthest on top
    for row, i in enumerate(objects):
        nearest[:] = np.inf
        for strip in range(ranges.shape[1]):
            for j in range(ranges[row, strip, 0], ranges[row, strip, 1]):
                distance = _distance(centres, halves, marks, i, j, min(nearest[0], ceiling))
                if distance > ceiling or distance >= nearest[0]:
                    continue
                at, child = 0, 1
                while child < count:
                    if child + 1 < count and nearest[child + 1] > nearest[child]:
                        child += 1
                    if nearest[child] <= distance:
                        break
                    nearest[at] = nearest[child]
                    at, child = child, 2 * child + 1
                nearest[at] = distance
        core[row] = nearest[0]
    return core


@kernel(inline="always")
def _sooner(a: int, b: int, reach: np.ndarray, rows: np.ndarray) -> int:
    if a < 0 or b < 0:
        return max(a, b)
    return a if reach[a] < reach[b] or (reach[a] == reach[b] and rows[a] > rows[b]) else b


@kernel()
def _walk(
    centres: np.ndarray,
    halves: np.ndarray,
    marks: np.ndarray,
    ranges: np.ndarray,
    core: np.ndarray,
    ceiling: float,
    rows: np.ndarray,
    places: np.ndarray,
    reach: np.ndarray,
    waiting: np.ndarray,
    tree: np.ndarray,
    order: np.ndarray,
) -> None:
    """Fill `order` with the next objects. `tree` is a tournament of the reachable ones."""
    n, first = len(core), 0
    for step in range(len(order)):
        i = tree[1]
        if i < 0:
            while not waiting[places[first]]:
                first += 1
            i = places[first]
        order[step], waiting[i], tree[n + i] = i, False, -1
        node = (n + i) // 2
        while node:
            tree[node] = _sooner(tree[2 * node], tree[2 * node + 1], reach, rows)
            node //= 2
        if core[i] > ceiling:
            continue
        for strip in range(ranges.shape[1]):
            for j in range(ranges[i, strip, 0], ranges[i, strip, 1]):
                if not waiting[j] or reach[j] <= core[i]:
                    continue
                distance = _distance(centres, halves, marks, i, j, min(reach[j], ceiling))
                if distance <= ceiling and distance < reach[j]:
                    reach[j] = max(distance, core[i])
                    node = n + j
                    while node and _sooner(tree[node], j, reach, rows) == j:
                        tree[node] = j
                        node //= 2
