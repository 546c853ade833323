"""K-means on a profile's intervals, for each k and from many starts.

A single stream of traffic has an exact answer, and the rest is small arrays. So the usual study
never loads the compiled kernels, which would take longer than all of its work.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scenarist.analysis.time_of_day.merging import States, merge_short
from scenarist.analysis.time_of_day.schedule import Schedule
from scenarist.analysis.time_of_day.settings import CLUSTER_COUNTS


@dataclass(frozen=True)
class Restarts:
    silhouettes: np.ndarray
    schedules: Counter[Schedule]


def sweep_states(profile: np.ndarray, shortest: int, seed: int) -> tuple[States, ...]:
    """A result for each k that the profile has enough different intervals for."""
    points = _compact(profile)
    distinct = len({row.tobytes() for row in profile})
    ks = [k for k in CLUSTER_COUNTS if k <= min(distinct, len(profile) - 1)] or [1]
    labelings = [
        _lightest_first(profile, each) for each in _search(points, [(k, seed) for k in ks])
    ]
    return tuple(
        States(k, labels, float(width), merge_short(points, labels, shortest))
        for k, labels, width in zip(ks, labelings, _silhouettes(points, labelings), strict=True)
    )


def restart(
    profile: np.ndarray, k: int, shortest: int, seeds: range, *, searching: bool
) -> Restarts:
    """A run for each seed: the whole search, or one descent from k intervals drawn at random."""
    points = _compact(profile)
    found = (
        _search(points, [(k, seed) for seed in seeds]) if searching else _descend(points, k, seeds)
    )
    labelings, runs = np.unique(found, axis=0, return_counts=True)
    schedules = Counter[Schedule]()
    for labels, count in zip(labelings, runs.tolist(), strict=True):
        schedules[merge_short(points, labels, shortest)] += count
    return Restarts(np.repeat(_silhouettes(points, labelings), runs), schedules)


def _compact(profile: np.ndarray) -> np.ndarray:
    """The same distances between intervals, in no more columns than there are intervals."""
    if profile.shape[1] <= len(profile):
        return profile
    return np.transpose(np.linalg.qr((profile - profile.mean(axis=0)).T, mode="r")).copy()


def _search(points: np.ndarray, runs: Sequence[tuple[int, int]]) -> list[np.ndarray]:
    """The labels for each k and seed."""
    if points.shape[1] == 1:
        best = _best_levels(points[:, 0], max(runs)[0])
        return [best[k - 1] for k, _ in runs]
    from scenarist.analysis.clustering.prototypes import Prototypes

    table = Prototypes(points)
    return [table.search(k, seed) for k, seed in runs]


def _best_levels(volumes: np.ndarray, most: int) -> list[np.ndarray]:
    """For k = 1 to `most`. In one dimension the clusters are runs of the sorted values."""
    levels, level, counts = np.unique(volumes, return_inverse=True, return_counts=True)
    sizes, sums = (
        np.append(0, each.cumsum()) for each in (counts, counts * (levels - levels.mean()))
    )
    between = sizes - sizes[:, None]
    explained = np.where(between > 0, (sums - sums[:, None]) ** 2 / np.maximum(between, 1), -np.inf)
    reach, starts, found = explained[0], list[np.ndarray](), []
    for _ in range(most):
        cuts = [len(levels)]
        for before in reversed(starts):
            cuts.insert(0, before[cuts[0]])
        found.append(np.searchsorted(cuts, level, "right"))
        steps = reach[:, None] + explained
        reach, starts = steps.max(axis=0), [*starts, steps.argmax(axis=0)]
    return found


def _descend(points: np.ndarray, k: int, seeds: range) -> list[np.ndarray]:
    """Lloyd's algorithm for all the seeds at once."""
    centres = np.array(
        [np.random.default_rng(seed).choice(points, k, replace=False) for seed in seeds]
    )
    labels = np.full((len(seeds), len(points)), -1)
    for _ in range(300):
        nearest = ((centres**2).sum(axis=2)[..., None] - 2 * centres @ points.T).argmin(axis=1)
        if (nearest == labels).all():
            break
        labels, members = nearest, 1.0 * (nearest[:, None] == np.arange(k)[:, None])
        sizes = members.sum(axis=2, keepdims=True)
        centres = np.where(sizes > 0, members @ points / np.maximum(sizes, 1), centres)
    return list(labels)


def _silhouettes(points: np.ndarray, labelings: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
    distances, means = np.linalg.norm(points[:, None] - points, axis=2), []
    for labels in labelings:
        members = labels[:, None] == np.unique(labels)
        sums, sizes = distances @ members, members.sum(axis=0)
        others = members @ sizes - 1
        within = sums[members] / np.maximum(others, 1)
        between = np.where(members, np.inf, sums / sizes).min(axis=1)
        widest = np.maximum(within, between)
        scored = (others > 0) & (widest > 0) & np.isfinite(between)
        means.append(((between - within)[scored] / widest[scored]).sum() / len(points))
    return np.array(means)


def _lightest_first(profile: np.ndarray, labels: np.ndarray) -> np.ndarray:
    means = np.bincount(labels, profile.sum(axis=1)) / np.bincount(labels)
    return np.argsort(np.argsort(means))[labels]
