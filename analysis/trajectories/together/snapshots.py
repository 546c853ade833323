"""The sets of trips that are together at one tick, by each method's idea of together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, islice, pairwise

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from scenarist.analysis.errors import InputError
from scenarist.analysis.kernels import kernel
from scenarist.analysis.trajectories.together.positions import Positions

TickSets = tuple[np.ndarray, np.ndarray]  # set i is trips[bounds[i]:bounds[i + 1]], in order
Snapshots = Iterator[tuple[int, TickSets]]  # ticks in order; empty ones are left out

NO_SETS: TickSets = np.zeros(1, np.int64), np.zeros(0, np.int64)
MAX_SETS = 20_000  # from one knot of trips at one tick


def crowded() -> InputError:
    return InputError("trajectories.too_crowded", setting="together.eps", limit=MAX_SETS)


def dense_sets(positions: Positions, pairs: np.ndarray, least: int) -> Snapshots:
    """DBSCAN's clusters. A trip on the edge of two belongs to both."""
    n, count = len(positions.trip), positions.trip.max() + 1
    core = np.bincount(pairs.ravel(), minlength=n) + 1 >= least
    first, second = core[pairs[:, 0]], core[pairs[:, 1]]
    label = _components(pairs[first & second], n)
    edge = np.vstack([pairs[first & ~second], pairs[second & ~first, ::-1]])
    keys = np.sort(
        np.r_[label[core] * n + np.flatnonzero(core), label[edge[:, 0]] * n + edge[:, 1]]
    )
    labels, rows = np.divmod(keys[np.diff(keys, prepend=-1) > 0], n)
    order = np.argsort(positions.tick[rows], kind="stable")
    ticks, keys = positions.tick[rows[order]], (labels * count + positions.trip[rows])[order]
    for start, stop in pairwise(np.flatnonzero(np.diff(ticks, prepend=-1, append=-1))):
        yield int(ticks[start]), _sets(keys[start:stop], count, least)


def close_sets(
    positions: Positions, pairs: np.ndarray, least: int, diameter: float | None = None
) -> Snapshots:
    """Largest sets in which every two are a pair and, given a diameter, all fit in one disc."""
    label, count = _components(pairs, len(positions.trip)), positions.trip.max() + 1
    pairs = pairs[np.bincount(label)[label[pairs[:, 0]]] >= least]
    pairs = pairs[np.lexsort((label[pairs[:, 0]], positions.tick[pairs[:, 0]]))]
    starts = np.flatnonzero(np.diff(label[pairs[:, 0]], prepend=-1))
    knots = zip(starts.tolist(), [*starts[1:].tolist(), len(pairs)], strict=False)
    for tick, here in groupby(knots, lambda knot: positions.tick[pairs[knot[0], 0]]):
        sets = []
        for start, stop in here:
            cliques = list(islice(_cliques(pairs[start:stop].tolist(), least), MAX_SETS + 1))
            if len(cliques) > MAX_SETS:
                raise crowded()
            for clique in map(np.array, map(sorted, cliques)):
                fitting = _discs(positions.xy[clique], diameter) if diameter else [slice(None)]
                sets += [clique[fit] for fit in fitting]
        labels = np.repeat(np.arange(len(sets)), [len(rows) for rows in sets])
        trips = positions.trip[np.concatenate([NO_SETS[1], *sets])]
        yield int(tick), _sets(labels * count + trips, count, least)


def rectangle_sets(positions: Positions, sides: np.ndarray, lag: int, least: int) -> Snapshots:
    """The trips that were in one rectangle at some time in the last `lag` ticks.

    Rectangles overlap by half, so that a group half their size always lies within one.
    """
    rows = np.argsort(positions.tick, kind="stable")
    ticks, count = positions.tick[rows], positions.trip.max() + 1
    across, up = (
        np.floor((axis - axis.min()) / (side / 2))[rows]
        for axis, side in zip(positions.xy.T, sides, strict=True)
    )
    if (across.max() + 2) * (up.max() + 2) > 2**62 // count:
        raise InputError("trajectories.rectangles_too_small", setting="together.eps")
    height = int(up.max()) + 2
    own = (across.astype(np.int64) * height + up.astype(np.int64)) * count + positions.trip[rows]
    visits = own[:, None] + count * np.array([0, 1, height, height + 1])
    held = np.unique(ticks)
    starts, stops = np.searchsorted(ticks, [held - lag, held + 1]).tolist()
    for tick, start, stop in zip(held.tolist(), starts, stops, strict=True):
        yield tick, _sets(np.sort(visits[start:stop], axis=None), count, least)


def _components(pairs: np.ndarray, n: int) -> np.ndarray:
    graph = coo_array((np.ones(len(pairs), np.int8), tuple(pairs.T)), shape=(n, n))
    return connected_components(graph, directed=False)[1].astype(np.int64)


@kernel()
def _sets(keys: np.ndarray, count: int, least: int) -> TickSets:
    """The trips of each run of one label, if they are enough. A key is label * count + trip."""
    bounds, trips = np.zeros(len(keys) + 1, np.int64), np.zeros(len(keys), np.int64)
    sets = start = 0
    while start + least <= len(keys):
        if keys[start + least - 1] - keys[start] >= count:  # most runs are too short
            start += 1
            continue
        base, filled, stop = keys[start] // count * count, bounds[sets], start
        while stop < len(keys) and base <= keys[stop] < base + count:
            if stop == start or keys[stop] != keys[stop - 1]:
                trips[filled] = keys[stop] - base
                filled += 1
            stop += 1
        if filled - bounds[sets] >= least:
            sets += 1
            bounds[sets] = filled
        start = stop
    return bounds[: sets + 1], trips[: bounds[sets]]


def _cliques(pairs: Iterable[list[int]], least: int) -> Iterator[list[int]]:
    """Bron and Kerbosch's maximal cliques, with a pivot."""
    near: dict[int, set[int]] = defaultdict(set)
    for a, b in pairs:
        near[a].add(b)
        near[b].add(a)
    if all(len(others) == len(near) - 1 for others in near.values()):
        yield list(near)
        return
    stack: list[tuple[list[int], set[int], set[int]]] = [([], set(near), set())]
    while stack:
        chosen, open_, closed = stack.pop()
        if len(chosen) + len(open_) < least:
            continue
        if not open_:
            if not closed:
                yield chosen
            continue
        _, pivot = max((len(open_ & near[row]), row) for row in open_ | closed)
        for row in open_ - near[pivot]:
            stack.append(([*chosen, row], open_ & near[row], closed & near[row]))
            open_.remove(row)
            closed.add(row)


def _discs(xy: np.ndarray, diameter: float) -> list[np.ndarray]:
    """Which of some mutually near points each disc covers, for the discs that cover most."""
    points, radius = xy @ np.array([1, 1j]), diameter / 2 * (1 + 1e-9)
    if np.abs(points - points.mean()).max() <= radius:
        return [np.ones(len(points), bool)]
    # Any disc can slide until two points lie on its rim, and lose none.
    chords = points[:, None] - points
    first, second = np.nonzero(chords)
    chord = chords[first, second]
    rise = np.sqrt(np.maximum((diameter / 2 / np.abs(chord)) ** 2 - 0.25, 0))
    covers = np.abs((points[second] + chord * (0.5 + 1j * rise))[:, None] - points) <= radius
    best = []
    while len(covers):
        best.append(covers[covers.sum(axis=1).argmax()])
        covers = covers[(covers & ~best[-1]).any(axis=1)]
    return best
