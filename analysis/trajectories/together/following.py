"""Follow the sets of each tick through time."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import TypeVar

import numpy as np

from scenarist.analysis.trajectories.together.intersections import advance
from scenarist.analysis.trajectories.together.snapshots import MAX_SETS, NO_SETS, Snapshots, crowded

Members = frozenset[int]
Stays = dict[int, tuple[int, int]]  # a group: each trip's first and last tick in it
Group = TypeVar("Group", Members, Stays)


def maximal_groups(snapshots: Snapshots, least: int, ticks: int) -> Iterator[Stays]:
    """Every group of `least` or more that shares a set for `ticks` ticks on end.

    Only maximal groups are given: none can take another trip or another tick.
    """
    bounds, trips, since = *NO_SETS, NO_SETS[1]
    before = 0
    for tick, sets in chain(snapshots, [(-1, NO_SETS)]):
        old_bounds, old_trips, old_since = bounds, trips, since
        most, goes_on = 20 * (MAX_SETS + len(sets[0])), tick == before + 1
        alive = (bounds, trips, since if goes_on else since[:0])
        bounds, trips, since, whole, too_many = advance(*alive, *sets, tick, least, most)
        if too_many:
            raise crowded()
        ended = before - old_since + 1 >= ticks
        for group in np.flatnonzero(ended & ~whole if goes_on else ended).tolist():
            members = old_trips[old_bounds[group] : old_bounds[group + 1]]
            yield dict.fromkeys(members.tolist(), (int(old_since[group]), before))
        before = tick


def moving_clusters(snapshots: Snapshots, overlap: float, ticks: int) -> Iterator[Stays]:
    """Chains of sets, each sharing `overlap` of its union with the next (Kalnis and others).

    A set continues at most one chain: the closest match, then the older.
    """
    alive: dict[Members, tuple[int, Stays]] = {}
    before = 0
    for tick, (bounds, trips) in chain(snapshots, [(-1, NO_SETS)]):
        listed = trips.tolist()
        sets = [frozenset(listed[start:stop]) for start, stop in pairwise(bounds.tolist())]
        # Most sets go on as they are, which no other match can better.
        followed = sets if tick == before + 1 else []
        going_on = {members: alive.pop(members) for members in followed if members in alive}
        holders = by_trip([members for members in followed if members not in going_on])
        matches = [
            (share, -since, sorted(old), sorted(new), old, new)
            for old, (since, _) in alive.items()
            for new in {new for trip in old for new in holders.get(trip, ())}
            if (share := len(old & new) / len(old | new)) >= overlap
        ]
        for *_, old, new in sorted(matches, reverse=True):
            if old in alive and new not in going_on:
                going_on[new] = alive.pop(old)
        yield from (stays for since, stays in alive.values() if before - since + 1 >= ticks)
        alive, before = {members: going_on.get(members, (tick, {})) for members in sets}, tick
        for members, (_, stays) in alive.items():
            for trip in members:
                stays[trip] = stays[trip][0] if trip in stays else tick, tick


def without_echoes(groups: list[Stays]) -> list[Stays]:
    """Without those that are only part of an earlier group, for most of their own time.

    Trips never set off on the very same tick, so each real group has several such echoes.
    """
    holders: dict[int, set[int]] = defaultdict(set)
    kept: list[Stays] = []
    for stays in groups:
        wider = set.intersection(*[holders[trip] for trip in stays])
        if not any(_echoes(stays, kept[other]) for other in wider):
            for trip in stays:
                holders[trip].add(len(kept))
            kept.append(stays)
    return kept


def _echoes(stays: Stays, other: Stays) -> bool:
    return all(
        2 * (min(last, other[trip][1]) - max(first, other[trip][0])) > last - first
        for trip, (first, last) in stays.items()
    )


def by_trip(sets: list[Group]) -> defaultdict[int, list[Group]]:
    """The groups that each trip is in."""
    holders = defaultdict(list)
    for members in sets:
        for trip in members:
            holders[trip].append(members)
    return holders
