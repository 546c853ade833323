"""One pass of OPTICS over some trips, cut where the valleys of its plot are clearest."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.progress import Progress
from scenarist.analysis.trajectories.results import by_size
from scenarist.analysis.trajectories.settings import Round, TripDistance
from scenarist.analysis.trajectories.tracks import Trips, tidy
from scenarist.analysis.trajectories.whole_trips.landmarks import landmarks
from scenarist.analysis.trajectories.whole_trips.optics import (
    Ordering,
    optics,
    sampled_core_distances,
)


@dataclass(frozen=True)
class Valleys:
    settings: Round  # with the values that were used
    ceiling: float
    pool: np.ndarray  # the trips that were ordered
    ordering: Ordering
    clusters: list[np.ndarray]  # the trips of each, the largest first
    whole: int  # how many of those are more than scraps


def find_valleys(trips: Trips, pool: np.ndarray, asked: Round, progress: Progress) -> Valleys:
    marks = landmarks(trips, asked.distance)[pool]
    least = asked.min_neighbours or suggest_min_neighbours(len(pool), asked.distance)
    ordering, ceiling = _order(marks, least, asked.eps, trips.span, progress)
    eps = asked.eps or suggest_eps(ordering, ceiling, marks, trips.span)
    labels = by_size(ordering.cut(eps))
    clusters = [pool[labels == label] for label in range(labels.max(initial=-1) + 1)]
    # A core trip whose neighbours were visited before it is left as a scrap of a cluster.
    whole = sum(len(own) >= (1 if asked.eps else max(least / 2, 2)) for own in clusters)
    used = Round(distance=asked.distance, eps=eps, min_neighbours=least)
    return Valleys(used, ceiling, pool, ordering, clusters, whole)


def suggest_min_neighbours(trips: int, distance: TripDistance) -> int:
    """It grows with the square root of the trips. Fewer trips share two ends than one."""
    share = 1 / 3 if distance in ("destination", "origin") else 1 / 6
    return int(np.clip(round(share * np.sqrt(trips)), 3, 100))


def suggest_eps(ordering: Ordering, ceiling: float, marks: np.ndarray, span: float) -> float:
    """The cut that puts most trips deep in valleys that are compact, and not all in one."""
    known = ordering.core_distance[np.isfinite(ordering.core_distance)]
    if not len(known):
        return ceiling
    depth = np.minimum(ordering.reachability, ordering.core_distance)
    few = marks[:, :: max(marks.shape[1] // 3, 1)]
    coordinates = (few - few.mean(axis=0)).reshape(len(few), -1).T / np.sqrt(few.shape[1])
    squares = (coordinates**2).sum(axis=0)

    def merit(eps: float) -> float:
        labels = ordering.cut(eps)
        inside = labels >= 0
        sizes = np.bincount(labels[inside])

        def mean(values: np.ndarray) -> np.ndarray:
            return np.bincount(labels[inside], values[inside]) / sizes

        spread = mean(squares) - sum(mean(axis) ** 2 for axis in coordinates)
        compact = 1 / (1 + spread / (span / 4) ** 2)
        share = sizes / len(labels)
        # One cluster of nearly all trips is a poor answer, unless it is a single small place.
        dominance = share * spread / (spread + (span / 20) ** 2)
        # The small power prefers the low end of a range of equally good cuts.
        return float((share * (1.1 - dominance) * compact) @ (1 - mean(depth) / eps)) * eps**-0.1

    lowest = max(float(known.min()), ceiling / 200)
    return max((min(tidy(eps), ceiling) for eps in np.geomspace(lowest, ceiling, 60)), key=merit)


def _order(
    marks: np.ndarray, least: int, eps: float | None, span: float, progress: Progress
) -> tuple[Ordering, float]:
    """The ordering up to a ceiling that leaves room above any likely cut."""
    if len(marks) < least:
        nothing = np.full(len(marks), np.inf)
        return Ordering(np.arange(len(marks)), nothing, nothing), eps or tidy(span / 10)
    core = sampled_core_distances(marks, least, 300)
    ceiling = max(tidy(max(4 * np.quantile(core, 0.6), span / 50)), eps or 0)
    return optics(marks, least, ceiling, progress), ceiling
