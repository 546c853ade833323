"""One tick of the search for maximal groups: those alive, cut down by the sets of this tick.

Sets are rows of a compressed table: set i is `trips[bounds[i]:bounds[i + 1]]`, in order.
"""

import numpy as np

from scenarist.analysis.kernels import kernel


@kernel()
def advance(
    bounds: np.ndarray,
    trips: np.ndarray,
    since: np.ndarray,
    set_bounds: np.ndarray,
    set_trips: np.ndarray,
    tick: int,
    least: int,
    most: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, bool]:
    """The groups now alive and since when; which old ones go on whole; whether it gave up."""
    # Overlapping rectangles hold the same trips several times over.
    set_bounds, set_trips, now = _undominated(
        set_bounds, set_trips, np.full(len(set_bounds) - 1, tick)
    )
    sets = len(now)
    # The sets that hold a trip are `holder[firsts[trip] : firsts[trip + 1]]`.
    firsts = np.cumsum(np.bincount(set_trips, None, trips.max() + 2 if len(trips) else 0))
    holder = np.empty_like(set_trips)
    for each in range(sets):
        for at in range(set_bounds[each], set_bounds[each + 1]):
            firsts[set_trips[at]] -= 1
            holder[firsts[set_trips[at]]] = each
    new_trips, new_bounds, new_since = list(set_trips), list(set_bounds), list(now)
    whole, shared = np.zeros(len(since), np.bool_), np.zeros(sets, np.int64)
    for group in range(len(since)):
        members = trips[bounds[group] : bounds[group + 1]]
        for member in members:
            for place in range(firsts[member], firsts[member + 1]):
                shared[holder[place]] += 1
                whole[group] |= shared[holder[place]] == len(members)
        enough = len(members) if whole[group] else least
        for member in members:
            for place in range(firsts[member], firsts[member + 1]):
                other = holder[place]
                if shared[other] >= enough:
                    enough += whole[group]  # a whole group is listed once
                    theirs = set_trips[set_bounds[other] : set_bounds[other + 1]]
                    at = 0
                    for trip in members:
                        while at < len(theirs) - 1 and theirs[at] < trip:
                            at += 1
                        if theirs[at] == trip:
                            new_trips.append(trip)
                    new_bounds.append(len(new_trips))
                    new_since.append(since[group])
                shared[other] = 0
        if len(new_since) > most:
            return bounds, trips, since, whole, True
    bounds, trips, since = _undominated(
        np.array(new_bounds), np.array(new_trips), np.array(new_since)
    )
    return bounds, trips, since, whole, False


@kernel()
def _undominated(
    bounds: np.ndarray, trips: np.ndarray, since: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Without those inside another group that has lasted as long."""
    if not len(since):
        return bounds, trips, since
    sizes = np.diff(bounds)
    out_bounds, out_trips, out_since = np.zeros_like(bounds), np.empty_like(trips), since.copy()
    # For each trip, a linked list of the kept groups that hold it.
    latest, earlier, owner = (
        np.full(trips.max() + 1, -1),
        np.empty_like(trips),
        np.empty_like(trips),
    )
    kept = 0
    for group in np.argsort(since * (sizes.max() + 1) - sizes, kind="mergesort"):
        members = trips[bounds[group] : bounds[group + 1]]
        link = latest[members[0]]
        while link >= 0:
            found = 0
            for at in range(link, out_bounds[owner[link] + 1]):
                found += found < len(members) and out_trips[at] == members[found]
            if found == len(members):
                break
            link = earlier[link]
        if link < 0:
            for at, trip in enumerate(members, out_bounds[kept]):
                out_trips[at], owner[at], earlier[at], latest[trip] = trip, kept, latest[trip], at
            out_bounds[kept + 1], out_since[kept] = out_bounds[kept] + len(members), since[group]
            kept += 1
    return out_bounds[: kept + 1], out_trips[: out_bounds[kept]], out_since[:kept]
