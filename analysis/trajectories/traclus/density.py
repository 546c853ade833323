"""The distance between segments, their neighbourhoods, and density clusters of them.

Two segments within eps always have an end each within a known reach of one another: the parallel
distance bounds the gap along the longer, and the perpendicular distance the gap across it. So an
index of the ends finds every neighbour, and pairs are never stored.
"""

import math

import numpy as np

from scenarist.analysis.kernels import kernel
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.threads import in_threads
from scenarist.analysis.trajectories.grid import strip_index
from scenarist.analysis.trajectories.settings import Traclus

# (a² + b²) / (a + b) is at least this share of the larger of a and b.
_LEHMER_FLOOR = 2 * math.sqrt(2) - 2
_CHUNK, _COUNTED = 2000, 1000


class Segments:
    """Segments (rows of x1, y1, x2, y2), indexed to find those within `eps` of each."""

    def __init__(self, ends: np.ndarray, eps: float, settings: Traclus) -> None:
        self.count = len(ends)
        weights = settings.perpendicular_weight, settings.parallel_weight, settings.angle_weight
        reach = eps * (1 + 1e-9) / min(weights[0] * _LEHMER_FLOOR, weights[1])
        length = np.hypot(*(ends[:, 2:] - ends[:, :2]).T)
        heading = (ends[:, 2:] - ends[:, :2]) / length[:, None]
        order, ranges = strip_index(ends.reshape(-1, 2), reach)
        owners = order // 2
        self._settings = settings
        self._index = (
            np.ascontiguousarray(np.column_stack([ends, heading, length])),
            # Each end lies beside its segment's heading, so that most are rejected unfetched.
            np.ascontiguousarray(np.column_stack([ends.reshape(-1, 2)[order], heading[owners]])),
            owners,
            ranges.reshape(-1, 6, 2),
            np.array([*weights, eps, reach, settings.directed], dtype=float),
        )

    def neighbour_counts(
        self, which: np.ndarray, steps: int = 1, progress: Progress = silent
    ) -> np.ndarray:
        """For each of `which`, the segments (itself too) within 1, 2... `steps` parts of eps."""
        counts = np.zeros((len(which), steps), np.int64)
        parts = [slice(start, start + _COUNTED) for start in range(0, len(which), _COUNTED)]
        doing = note("progress.neighbours")
        in_threads(lambda p: _count(*self._index, which[p], counts[p]), parts, progress, doing)
        return counts.cumsum(axis=1)

    def clusters(
        self, counts: np.ndarray, min_lines: int, progress: Progress = silent
    ) -> np.ndarray:
        """DBSCAN's labels, each cluster grown from the densest segment still free."""
        core, labels = counts >= min_lines, np.full(self.count, -1)
        turn = self._settings.max_turn if self._settings.directed else 180
        least_cosine = math.cos(math.radians(turn)) - 1e-12
        seeds = np.argsort(-counts, kind="stable")[: core.sum()]
        for start in range(0, len(seeds), _CHUNK):
            progress(start / len(seeds), note("progress.corridors"))
            _grow(*self._index, seeds[start : start + _CHUNK], core, least_cosine, labels)
        return labels


@kernel(inline="always")
def segment_distance(lines: np.ndarray, i: int, j: int, rules: np.ndarray) -> float:
    """The weighted sum of the perpendicular, parallel and angle distances."""
    if lines[i, 6] < lines[j, 6] or (lines[i, 6] == lines[j, 6] and i > j):
        i, j = j, i
    ux, uy, length = lines[i, 4], lines[i, 5], lines[i, 6]
    x1, y1 = lines[j, 0] - lines[i, 0], lines[j, 1] - lines[i, 1]
    x2, y2 = lines[j, 2] - lines[i, 0], lines[j, 3] - lines[i, 1]
    aside1, aside2 = x1 * uy - y1 * ux, x2 * uy - y2 * ux
    along1, along2 = x1 * ux + y1 * uy, x2 * ux + y2 * uy
    both = abs(aside1) + abs(aside2)
    perpendicular = (aside1**2 + aside2**2) / both if both else 0.0
    parallel = min(abs(along1), abs(along2), abs(along1 - length), abs(along2 - length))
    return rules[0] * perpendicular + rules[1] * parallel + rules[2] * abs(aside2 - aside1)


@kernel()
def _neighbours(
    lines: np.ndarray,
    tips: np.ndarray,
    owners: np.ndarray,
    ranges: np.ndarray,
    rules: np.ndarray,
    i: int,
    seen: np.ndarray,
    found: np.ndarray,
    distances: np.ndarray,
) -> int:
    """Put segment i's neighbours in `found` and `distances`, and return how many."""
    eps, reach, directed = rules[3], rules[4], rules[5]
    ux, uy, count = lines[i, 4], lines[i, 5], 0
    for strip in range(6):
        x, y = lines[i, 2 * (strip // 3)], lines[i, 2 * (strip // 3) + 1]
        for tip in range(ranges[i, strip, 0], ranges[i, strip, 1]):
            near = (tips[tip, 0] - x) ** 2 + (tips[tip, 1] - y) ** 2 <= reach * reach
            if near & ((tips[tip, 2] * ux + tips[tip, 3] * uy > 0) | (directed == 0)):
                j = owners[tip]
                if seen[j] != i:
                    seen[j] = i
                    found[count], distances[count] = j, segment_distance(lines, i, j, rules)
                    count += distances[count] <= eps
    return count


@kernel()
def _count(
    lines: np.ndarray,
    tips: np.ndarray,
    owners: np.ndarray,
    ranges: np.ndarray,
    rules: np.ndarray,
    which: np.ndarray,
    counts: np.ndarray,
) -> None:
    n, steps = len(lines), counts.shape[1]
    seen, found, distances = np.full(n, -1), np.empty(n, np.int64), np.empty(n)
    for row, i in enumerate(which):
        for k in range(_neighbours(lines, tips, owners, ranges, rules, i, seen, found, distances)):
            step = math.ceil(distances[k] * steps / rules[3]) - 1
            counts[row, min(max(step, 0), steps - 1)] += 1


@kernel()
def _grow(
    lines: np.ndarray,
    tips: np.ndarray,
    owners: np.ndarray,
    ranges: np.ndarray,
    rules: np.ndarray,
    seeds: np.ndarray,
    core: np.ndarray,
    least_cosine: float,
    labels: np.ndarray,
) -> None:
    """Label each cluster with its seed's index."""
    n = len(lines)
    seen, found, distances = np.full(n, -1), np.empty(n, np.int64), np.empty(n)
    stack = np.empty(n, np.int64)
    for seed in seeds:
        if labels[seed] >= 0:
            continue
        labels[seed], stack[0], height = seed, seed, 1
        while height:
            height -= 1
            i = stack[height]
            count = _neighbours(lines, tips, owners, ranges, rules, i, seen, found, distances)
            for j in found[:count]:
                cosine = lines[j, 4] * lines[seed, 4] + lines[j, 5] * lines[seed, 5]
                if labels[j] < 0 and cosine >= least_cosine:
                    labels[j], stack[height] = seed, j
                    height += core[j]
