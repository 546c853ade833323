"""Progressive clustering: each round keeps some clusters and hands the other trips to the next."""

from collections.abc import Sequence

import numpy as np
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.trajectories.results import RoundResult, WholeTrips, by_size
from scenarist.analysis.trajectories.settings import Round, SavedRound, TripDistance
from scenarist.analysis.trajectories.tracks import Trips, tidy
from scenarist.analysis.trajectories.whole_trips.optics import (
    Ordering,
    optics,
    sampled_core_distances,
)

ROUTE_LANDMARKS = 16


def cluster_whole_trips(
    trips: Trips, saved: Sequence[SavedRound], current: Round, progress: Progress = silent
) -> tuple[np.ndarray, WholeTrips]:
    """Each trip's cluster, numbered from 0 through the rounds, and what each round did."""
    labels = np.full(len(trips), -1)
    results: list[RoundResult] = []
    typical: list[int] = []
    passes = [*saved, SavedRound(**current.model_dump())]
    for index, asked in enumerate(passes):
        report = portion(progress, index / len(passes), (index + 1) / len(passes))
        left = np.flatnonzero(labels < 0)
        marks = landmarks(trips, asked.distance)[left]
        least = asked.min_neighbours or suggest_min_neighbours(len(left), asked.distance)
        ordering, ceiling = _order(marks, least, asked.eps, trips.span, report)
        eps = asked.eps or suggest_eps(ordering, ceiling, marks, trips.span)
        found = by_size(ordering.cut(eps))
        count = int(found.max(initial=-1)) + 1
        if max(asked.keep, default=0) > count:
            raise InputError(
                "trajectories.kept_cluster_gone", round=index + 1, kept=max(asked.keep), found=count
            )
        first = len(typical)
        # A core trip whose neighbours were visited before it is left as a scrap of a cluster.
        smallest = 1 if asked.eps else max(least / 2, 2)
        whole = np.count_nonzero(np.bincount(found[found >= 0]) >= smallest)
        for number in sorted(set(asked.keep)) or range(1, whole + 1):
            members = np.flatnonzero(found == number - 1)
            labels[left[members]] = len(typical)
            typical.append(left[members[_most_central(marks[members])]])
        results.append(
            RoundResult(
                settings=Round(distance=asked.distance, eps=eps, min_neighbours=least),
                ceiling=ceiling,
                found=count,
                clusters=range(first, len(typical)),
                trips=left[ordering.order],
                reachability=ordering.reachability[ordering.order],
                core_distance=ordering.core_distance[ordering.order],
            )
        )
    return labels, WholeTrips(tuple(results), np.array(typical, dtype=int))


def landmarks(trips: Trips, distance: TripDistance) -> np.ndarray:
    """The points that stand for each trip: its ends, or points evenly spaced along it."""
    firsts, lasts = trips.bounds[:-1], trips.bounds[1:] - 1
    if distance != "route":
        ends = {"destination": [lasts], "origin": [firsts], "origin-destination": [firsts, lasts]}
        return trips.xy[np.column_stack(ends[distance])]
    steps = np.hypot(*np.diff(trips.xy, axis=0).T)
    steps[lasts[:-1]] = trips.span  # any positive length keeps one trip apart from the next
    along = np.r_[0, np.cumsum(steps)]
    wanted = np.linspace(along[firsts], along[lasts], ROUTE_LANDMARKS, axis=1)
    return np.stack([np.interp(wanted, along, axis) for axis in trips.xy.T], axis=2)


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


def _most_central(marks: np.ndarray) -> int:
    return int(np.linalg.norm(marks - np.median(marks, axis=0), axis=2).sum(axis=1).argmin())
