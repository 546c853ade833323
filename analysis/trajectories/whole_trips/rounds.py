"""Progressive clustering: rounds hand on the trips that they do not keep, and splits look inside.

A saved round is repeated on the trips that it was found among, so a later filter only thins its
clusters. Kept and split clusters are named by where they lie, since a rank changes with the data.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.trajectories.results import RoundResult, WholeTripCluster, WholeTrips
from scenarist.analysis.trajectories.settings import (
    Filters,
    Round,
    SavedRound,
    TripSplit,
    course_of,
    course_points,
)
from scenarist.analysis.trajectories.tracks import Trips
from scenarist.analysis.trajectories.whole_trips.landmarks import apart, landmarks
from scenarist.analysis.trajectories.whole_trips.valleys import Valleys, find_valleys


@dataclass(frozen=True)
class _Pass:
    trips: Trips  # those that passed the round's own filters
    valleys: Valleys
    kept: list[np.ndarray]
    lost: int  # kept clusters that are no longer there


def cluster_whole_trips(
    trips: Trips,
    saved: Sequence[SavedRound],
    current: Round,
    splits: Mapping[str, TripSplit] | None = None,
    trips_under: Callable[[Filters], Trips] | None = None,
    progress: Progress = silent,
) -> tuple[np.ndarray, WholeTrips]:
    """Each trip's cluster, numbered from 0 through the rounds, and what each round did."""
    passes: list[_Pass] = []
    asked_for = [*saved, SavedRound(**current.model_dump())]
    for index, asked in enumerate(asked_for):
        own = trips_under(asked.filters) if trips_under and asked.filters else trips
        free = np.ones(len(own), bool)
        for earlier in passes:
            _claim(earlier, own, free)
        report = portion(progress, index / len(asked_for), (index + 1) / len(asked_for))
        valleys = find_valleys(own, np.flatnonzero(free), asked, report)
        passes.append(_keep(own, valleys, asked, index + 1))

    found, free, rounds = _Clusters(trips), np.ones(len(trips), bool), []
    for number, done in enumerate(passes, 1):
        members = [own for own in _claim(done, trips, free) if len(own)]
        result = found.add(done.valleys, members, number)
        rows = _rows_in(trips, done.trips)[result.trips]
        rounds.append(
            replace(
                result,
                trips=rows[rows >= 0],
                reachability=result.reachability[rows >= 0],
                core_distance=result.core_distance[rows >= 0],
                lost=done.lost + len(done.kept) - len(members),
                refiltered=done.trips is not trips,
            )
        )
    labels = np.full(len(trips), -1)
    for index, cluster in enumerate(found.clusters):
        labels[cluster.trips] = index
    # A part can be split only once it has been made.
    ordered = sorted((splits or {}).items(), key=lambda s: (len(s[1].within), len(s[0]), s[0]))
    parts = {key: found.split(key, asked, progress) for key, asked in ordered}
    return labels, WholeTrips(tuple(rounds), parts, tuple(found.clusters))


def _keep(trips: Trips, valleys: Valleys, asked: SavedRound, number: int) -> _Pass:
    count = len(valleys.clusters)
    if max(asked.keep, default=0) > count:
        raise InputError(
            "trajectories.kept_cluster_gone",
            setting="rounds",
            round=number,
            kept=max(asked.keep),
            found=count,
        )
    chosen, lost = {rank - 1 for rank in asked.keep}, 0
    if asked.courses:
        routes = landmarks(trips, "route")
        candidates = {c: (own, (valleys.settings,)) for c, own in enumerate(valleys.clusters)}
        held = [_holding(course, trips, routes, candidates) for course in asked.courses]
        chosen, lost = chosen | {c for c in held if c is not None}, held.count(None)
    kept = sorted(chosen) if asked.keep or asked.courses else range(valleys.whole)
    return _Pass(trips, valleys, [valleys.clusters[c] for c in kept], lost)


def _holding(
    course: str,
    trips: Trips,
    routes: np.ndarray,
    candidates: Mapping[int, tuple[np.ndarray, Sequence[Round]]],
) -> int | None:
    """The cluster that a trip along this course would join, by every rule that made the cluster."""
    route = trips.project(np.array(course_points(course)))
    rules = {rule for _, found_by in candidates.values() for rule in found_by}
    gaps = {rule: apart(routes, route, rule.distance) / (rule.eps or 1) for rule in rules}
    worst = {
        index: max(gaps[rule][own].min() for rule in found_by)
        for index, (own, found_by) in candidates.items()
    }
    return min((c for c in worst if worst[c] <= 1), key=worst.__getitem__, default=None)


def _claim(done: _Pass, trips: Trips, free: np.ndarray) -> list[np.ndarray]:
    """Each kept cluster's members among these trips, which are then no longer `free`.

    A trip that the round never saw joins a cluster if it is within eps of one of its core trips.
    """
    theirs = np.full(len(done.trips), -1)
    for index, own in enumerate(done.kept):
        theirs[own] = index
    rows, rule = _rows_in(done.trips, trips), done.valleys.settings
    labels = np.where(rows >= 0, theirs[rows], -1)
    core = done.valleys.pool[done.valleys.ordering.core_distance <= (rule.eps or 0)]
    core, new = core[theirs[core] >= 0], np.flatnonzero(rows < 0)
    if len(core) and len(new):
        known = landmarks(done.trips, rule.distance)[core]
        marks = landmarks(trips, rule.distance)[new]
        marks = done.trips.project(trips.unproject(marks.reshape(-1, 2))).reshape(marks.shape)
        nearest = KDTree(known.reshape(len(core), -1)).query(marks.reshape(len(new), -1))[1]
        joins = apart(marks, known[nearest], rule.distance) <= (rule.eps or 0)
        labels[new[joins]] = theirs[core[nearest[joins]]]
    labels[~free] = -1
    free[labels >= 0] = False
    return [np.flatnonzero(labels == index) for index in range(len(done.kept))]


def _rows_in(whole: Trips, some: Trips) -> np.ndarray:
    """Where each of some trips is among others from the same fixes; -1 if it is not."""
    if whole is some:
        return np.arange(len(whole))
    names = [pd.MultiIndex.from_frame(t.table[["track", "trajectory"]]) for t in (whole, some)]
    return names[0].get_indexer(names[1])


class _Clusters:
    """The clusters of the study's trips: those of the rounds, and then their parts."""

    def __init__(self, trips: Trips) -> None:
        self.trips, self.routes = trips, landmarks(trips, "route")
        self.clusters: list[WholeTripCluster] = []

    def add(
        self, valleys: Valleys, members: Iterable[np.ndarray], number: int, parent: int = -1
    ) -> RoundResult:
        first, rule = len(self.clusters), valleys.settings
        above = self.clusters[parent] if parent >= 0 else None
        for rank, own in enumerate(members):
            routes = self.routes[own]
            typical = own[apart(routes, np.median(routes, axis=0), rule.distance).argmin()]
            self.clusters.append(
                WholeTripCluster(
                    label=_part_label(above.label, rank) if above else str(first + rank + 1),
                    trips=own,
                    typical=int(typical),
                    course=course_of(self.trips.unproject(self.routes[typical])),
                    found_by=(*above.found_by, rule) if above else (rule,),
                    round=number,
                    parent=parent,
                )
            )
        order = valleys.ordering.order
        return RoundResult(
            settings=rule,
            ceiling=valleys.ceiling,
            found=len(valleys.clusters),
            clusters=range(first, len(self.clusters)),
            trips=valleys.pool[order],
            reachability=valleys.ordering.reachability[order],
            core_distance=valleys.ordering.core_distance[order],
            parent=parent,
        )

    def split(self, key: str, asked: TripSplit, progress: Progress) -> RoundResult | None:
        """None where no cluster lies along the split's course, or another split has that one."""
        if asked.course:
            candidates = {
                index: (cluster.trips, cluster.found_by)
                for index, cluster in enumerate(self.clusters)
                if cluster.distances == asked.within
            }
            parent = _holding(asked.course, self.trips, self.routes, candidates)
        elif key in (labels := [cluster.label for cluster in self.clusters]):
            parent = labels.index(key)
        else:
            raise InputError(
                "trajectories.no_such_cluster", setting="splits", given=key, valid=labels
            )
        if parent is None or any(cluster.parent == parent for cluster in self.clusters):
            return None
        above = self.clusters[parent]
        valleys = find_valleys(self.trips, above.trips, asked, portion(progress, 1, 1))
        return self.add(valleys, valleys.clusters[: valleys.whole], above.round, parent)


def _part_label(parent: str, rank: int) -> str:
    """2a, 2b... 2z, 2za, and within those 2a_1, 2a_2: a spreadsheet takes 2e1 for a number."""
    if not parent.isdecimal():
        return f"{parent}_{rank + 1}"
    return parent + "z" * (rank // 26) + ascii_lowercase[rank % 26]
