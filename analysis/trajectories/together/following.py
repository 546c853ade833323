"""Follow the sets of each tick through time."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from scenarist.analysis.trajectories.together.snapshots import MAX_SETS, Members, Snapshots, crowded

Stays = dict[int, tuple[int, int]]  # a group: each trip's first and last tick in it


def maximal_groups(snapshots: Snapshots, least: int, ticks: int) -> Iterator[Stays]:
    """Every group of `least` or more that shares a set for `ticks` ticks on end.

    Only maximal groups are given: none can take another trip or another tick.
    """
    alive: dict[Members, int] = {}  # to the tick since which they have been together
    before = 0
    for tick, sets in chain(snapshots, [(-1, [])]):
        going_on = dict.fromkeys(sets, tick)
        holders = _holders(sets)
        for members, since in alive.items() if tick == before + 1 else ():
            # A set that shares `least` members must hold one of any len - least + 1 of them.
            some = list(members)[least - 1 :]
            for other in {other for trip in some for other in holders.get(trip, ())}:
                common = members & other
                if len(common) >= least and since < going_on.get(common, tick):
                    going_on[common] = since
        if len(going_on) > 5 * MAX_SETS + 5 * len(sets):
            raise crowded()
        for members, since in alive.items():
            if before - since + 1 >= ticks and going_on.get(members) != since:
                yield dict.fromkeys(members, (since, before))
        alive, before = _undominated(going_on), tick


def moving_clusters(snapshots: Snapshots, overlap: float, ticks: int) -> Iterator[Stays]:
    """Chains of sets, each sharing `overlap` of its union with the next (Kalnis and others).

    A set continues at most one chain: the closest match, then the older.
    """
    alive: dict[Members, tuple[int, Stays]] = {}
    before = 0
    for tick, sets in chain(snapshots, [(-1, [])]):
        holders = _holders(sets if tick == before + 1 else [])
        matches = [
            (len(old & new) / len(old | new), -since, sorted(old), sorted(new), old, new)
            for old, (since, _) in alive.items()
            for new in {new for trip in old for new in holders.get(trip, ())}
        ]
        going_on = {}
        for share, *_, old, new in sorted(matches, reverse=True):
            if share >= overlap and old in alive and new not in going_on:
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
    holders: dict[int, list[Stays]] = defaultdict(list)
    kept = []
    for stays in groups:
        if not any(_echoes(stays, other) for other in holders[next(iter(stays))]):
            kept.append(stays)
            for trip in stays:
                holders[trip].append(stays)
    return kept


def _echoes(stays: Stays, other: Stays) -> bool:
    return stays.keys() <= other.keys() and all(
        2 * (min(last, other[trip][1]) - max(first, other[trip][0])) > last - first
        for trip, (first, last) in stays.items()
    )


def _holders(sets: list[Members]) -> dict[int, list[Members]]:
    holders = defaultdict(list)
    for members in sets:
        for trip in members:
            holders[trip].append(members)
    return holders


def _undominated(groups: dict[Members, int]) -> dict[Members, int]:
    """Without those inside a larger group that has lasted as long."""
    holders: dict[int, set[Members]] = defaultdict(set)
    kept = {}
    for members, since in sorted(groups.items(), key=lambda item: (item[1], -len(item[0]))):
        if not set.intersection(*[holders[trip] for trip in members]):
            kept[members] = since
            for trip in members:
                holders[trip].add(members)
    return kept
