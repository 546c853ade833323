"""K-means on a profile's intervals, for each k and from many starts."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scenarist.analysis.clustering.criteria import cluster_means
from scenarist.analysis.clustering.prototypes import Prototypes
from scenarist.analysis.clustering.silhouettes import silhouettes
from scenarist.analysis.clustering.sweep import sweep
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
    table = Prototypes(points)
    found = sweep("kmeans", lambda k: table.search(k, seed), ks)
    labelings = [_lightest_first(profile, labels) for labels in found.values()]
    return tuple(
        States(k, labels, float(width), merge_short(points, labels, shortest))
        for k, labels, width in zip(ks, labelings, _mean_widths(points, labelings), strict=True)
    )


def restart(
    profile: np.ndarray, k: int, shortest: int, seeds: range, *, searching: bool
) -> Restarts:
    """A run for each seed: the whole search, or one descent from k intervals drawn at random."""
    points = _compact(profile)
    table = Prototypes(points)
    labelings = [
        table.search(k, seed)
        if searching
        else table.refine(np.random.default_rng(seed).choice(points, k, replace=False))
        for seed in seeds
    ]
    schedules = Counter(merge_short(points, labels, shortest) for labels in labelings)
    return Restarts(_mean_widths(points, labelings), schedules)


def _compact(profile: np.ndarray) -> np.ndarray:
    """The same distances between intervals, in no more columns than there are intervals."""
    if profile.shape[1] <= len(profile):
        return profile
    return np.transpose(np.linalg.qr((profile - profile.mean(axis=0)).T, mode="r")).copy()


def _mean_widths(points: np.ndarray, labelings: list[np.ndarray]) -> np.ndarray:
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    return silhouettes(distances, labelings).mean(axis=1)


def _lightest_first(profile: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.argsort(np.argsort(cluster_means(profile, labels).sum(axis=1)))[labels]
