"""Groups of trips that move together, by any of the five methods."""

import math
from itertools import compress, pairwise

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.readers.intervals import spans
from scenarist.analysis.trajectories.results import Groups
from scenarist.analysis.trajectories.settings import Together
from scenarist.analysis.trajectories.together import snapshots
from scenarist.analysis.trajectories.together.chance import (
    MOST_CHANCE,
    chance_shares,
    shifted,
    strangers,
)
from scenarist.analysis.trajectories.together.following import (
    Stays,
    maximal_groups,
    moving_clusters,
    without_echoes,
)
from scenarist.analysis.trajectories.together.positions import (
    Positions,
    chance_distances,
    near_pairs,
    positions_at_ticks,
    sustained_pairs,
)
from scenarist.analysis.trajectories.tracks import Trips, tidy

_USUAL_MEMBERS = 3
# Few trips are shifted many times; among many trips, one shifting gives groups enough.
_CHANCE_POSITIONS, _MOST_DRAWS = 130_000, 20
# These distances must span a whole group; the others only reach from one member to the next.
_ROOM = {"flocks": 1.5, "close-segments": 1.5, "rectangles": 2}
_LEAST_METRES = 30  # nearer than this, GPS error and headways would break up real groups


def find_groups(
    trips: Trips, method: str, asked: Together, seed: int, progress: Progress = silent
) -> tuple[np.ndarray, Groups]:
    """Each trip's first group, and all groups: those with most trip-time together come first."""
    if not trips.frame.timed:
        raise InputError("trajectories.needs_times", setting="method", method=method)
    used, positions = _suggested(trips, method, asked)
    for least in [asked.min_members] if asked.min_members else [_USUAL_MEMBERS, 2]:
        used = used.model_copy(update={"min_members": least})
        found, pairs = _search(positions, method, used, portion(progress, 0, 0.5))
        found, paths, standing = _listed(found, positions, used, trips.span)
        if found:
            break
    chance = _chance(found, positions, method, used, trips.span, seed, portion(progress, 0.5, 1))
    real = int(np.count_nonzero(chance <= MOST_CHANCE))
    kept = range(real if asked.test_chance else len(found))
    rows = [(n, t, *stay) for n, at in enumerate(kept) for t, stay in sorted(found[at].items())]
    members = pd.DataFrame(rows, columns=["cluster", "trip", "joins", "leaves"], dtype=np.int64)
    own = trips.table.iloc[members["trip"]]
    for column in ("joins", "leaves"):
        seconds = positions.seconds(members[column].to_numpy())
        members[column] = seconds.clip(own["start"].to_numpy(), own["end"].to_numpy())
    labels = np.full(len(trips), -1)
    first = members.drop_duplicates("trip")
    labels[first["trip"]] = first["cluster"]
    lines = [paths[at] for at in kept]
    if lines:
        ends = np.cumsum([len(line) for line in lines])[:-1]
        lines = np.split(trips.unproject(np.vstack(lines)), ends)
    return labels, Groups(
        used, members, tuple(lines), standing, chance[: len(kept)], len(found) - real, pairs
    )


def _listed(
    found: list[Stays], positions: Positions, used: Together, span: float
) -> tuple[list[Stays], list[np.ndarray], int]:
    """The groups worth listing, the strongest first; their paths; and how many stood still."""
    found = sorted(found, key=lambda stays: (-_ticks(stays), sorted(stays.items())))
    if not used.echoes:
        found = without_echoes(found)
    if not found:
        return [], [], 0
    (centres, bounds), standing = _centres(found, positions), min(used.eps or 0, 0.75 * span)
    low, high = (end.reduceat(centres, bounds[:-1]).tolist() for end in (np.minimum, np.maximum))
    kept = [not used.moving_only or reach > standing for reach in map(math.dist, low, high)]
    paths = [centres[start:stop] for start, stop in compress(pairwise(bounds.tolist()), kept)]
    return list(compress(found, kept)), paths, len(found) - sum(kept)


def _chance(
    found: list[Stays],
    positions: Positions,
    method: str,
    used: Together,
    span: float,
    seed: int,
    progress: Progress,
) -> np.ndarray:
    assert used.min_members and used.min_seconds
    if not found:
        return np.empty(0)
    random, by_chance = np.random.default_rng(seed), []
    draws = int(np.clip(_CHANCE_POSITIONS // len(positions.trip), 1, _MOST_DRAWS))
    for draw in range(draws):
        report = portion(progress, draw / draws, (draw + 1) / draws)
        moved = shifted(positions, random)
        formed = _listed(_search(moved, method, used, report)[0], moved, used, span)[0]
        by_chance += strangers(formed, moved, found, positions)
    ours, theirs = (np.array([_ticks(stays) for stays in each]) for each in (found, by_chance))
    return chance_shares(ours, theirs, draws, used.min_members * used.min_seconds / positions.step)


def _suggested(trips: Trips, method: str, asked: Together) -> tuple[Together, Positions]:
    lifetime = float((trips.table["end"] - trips.table["start"]).median())
    interval = float(np.median(np.diff(trips.seconds)[np.diff(trips.trip) == 0]))
    step = asked.step_seconds or round(interval * max(round(lifetime / 100 / interval), 1), 3)
    positions = positions_at_ticks(trips, step := max(step, 0.001))
    least = min(_LEAST_METRES * trips.frame.geographic, trips.span / 100)
    eps = asked.eps or tidy(max(_ROOM.get(method, 1) * _near(positions, trips.span), least))
    used = {
        "eps": eps,
        "height": asked.height or eps,
        "step_seconds": step,
        "min_seconds": asked.min_seconds or step * int(np.clip(0.15 * lifetime / step, 3, 20)),
        "lag_seconds": 2 * step if asked.lag_seconds is None else asked.lag_seconds,
    }
    return asked.model_copy(update=used), positions


def _near(positions: Positions, span: float) -> float:
    """A distance that is small beside a trip, and within which few trips come by chance.

    Where some trips keep company for half their way, it is narrowed to what holds those.
    """
    rare, common = chance_distances(positions, [0.15, 0.4])
    widest = float(np.clip(max(rare, min(common, span / 100)), span / 1000, span / 10))
    if not len(positions.trip):
        return widest
    half = max(int(np.median(np.bincount(positions.trip))) // 2, 3)
    company = sustained_pairs(near_pairs(positions, widest), positions, half)
    if not len(company):
        return widest
    apart = np.hypot(*(positions.xy[company[:, 0]] - positions.xy[company[:, 1]]).T)
    # The median holds where a few pairs keep company by chance, at the edge of the widest.
    enough = min(1.5 * np.quantile(apart, 0.99), 4 * np.median(apart))
    return float(np.clip(enough, widest / 4, widest))


def _search(
    positions: Positions, method: str, used: Together, progress: Progress
) -> tuple[list[Stays], pd.DataFrame | None]:
    assert used.eps and used.min_members and used.min_seconds
    if not len(positions.trip):
        return [], None
    least, similar = used.min_members, None
    ticks = math.ceil(used.min_seconds / positions.step - 1e-9) + 1
    if method == "rectangles":
        lag = int((used.lag_seconds or 0) / positions.step + 1e-9)
        sides = np.array([used.eps, used.height])
        sets = snapshots.rectangle_sets(positions, sides, lag, least)
    else:
        pairs = near_pairs(positions, used.eps)
        if method in ("convoys", "moving-clusters"):
            sets = snapshots.dense_sets(positions, pairs, least)
        else:
            pairs = sustained_pairs(pairs, positions, ticks)
            diameter = used.eps if method == "flocks" else None
            sets = snapshots.close_sets(positions, pairs, least, diameter)
            similar = None if diameter else _time_close(pairs, positions)

    def reported() -> snapshots.Snapshots:
        last = positions.tick.max() + 1
        for count, snapshot in enumerate(sets):
            if count % 50 == 0:
                progress(snapshot[0] / last, note("progress.following"))
            yield snapshot

    if method == "moving-clusters":
        return list(moving_clusters(reported(), used.overlap, ticks)), None
    return list(maximal_groups(reported(), least, ticks)), similar


def _time_close(pairs: np.ndarray, positions: Positions) -> pd.DataFrame:
    """The similarity of two trips: how long their segments stay close."""
    trips = positions.trip[pairs]
    goes_on = (np.diff(pairs, axis=0) == 1).all(axis=1) & (np.diff(trips, axis=0) == 0).all(axis=1)
    steps = pd.DataFrame(trips[1:][goes_on], columns=["trip", "other"]).value_counts()
    return (steps * positions.step).rename("seconds").reset_index()


def _ticks(stays: Stays) -> int:
    return sum(last - first for first, last in stays.values())


def _centres(found: list[Stays], positions: Positions) -> tuple[np.ndarray, np.ndarray]:
    """The mean position of each group's members at each tick, and each group's bounds in those."""
    stays = [(n, trip, *stay) for n, group in enumerate(found) for trip, stay in group.items()]
    group, trip, first, last = np.array(stays).T
    heads = np.flatnonzero(np.diff(group, prepend=-1))
    opens = np.minimum.reduceat(first, heads)
    offsets = np.r_[0, np.cumsum(np.maximum.reduceat(last, heads) - opens + 1)]
    lengths = last - first + 1
    ticks = spans(first, lengths)
    begins, ends = (
        np.repeat(np.searchsorted(positions.trip, at), lengths) for at in (trip, trip + 1)
    )
    # In a rectangle, a trip still counts for a little while after it has ended.
    xy = positions.xy[np.minimum(begins + ticks - positions.tick[begins], ends - 1)]
    places = ticks + np.repeat((offsets[:-1] - opens)[group], lengths)
    totals = np.column_stack([np.bincount(places, axis) for axis in xy.T])
    return totals / np.bincount(places)[:, None], offsets
