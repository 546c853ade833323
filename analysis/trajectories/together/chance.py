"""Which groups are more than chance: the same search, on trips whose times are shifted."""

from dataclasses import replace

import numpy as np

from scenarist.analysis.trajectories.together.following import Stays, by_trip
from scenarist.analysis.trajectories.together.positions import Positions

MOST_CHANCE = 0.05  # of the groups that are listed
# In typical trips' times, either way: enough to part companions, and too little to move a peak.
_SHIFT = 2
_TAIL = 30


def shifted(positions: Positions, random: np.random.Generator) -> Positions:
    """Each trip on its own road, earlier or later. Time wraps round, so traffic stays as dense."""
    sizes = np.bincount(positions.trip)
    most = _SHIFT * int(np.median(sizes[sizes > 0]))
    tick = positions.tick + random.integers(-most, most + 1, len(sizes))[positions.trip]
    tick %= positions.tick.max() + 1
    starts = (np.diff(positions.trip) != 0) | (np.diff(tick) != 1)
    return replace(positions, trip=np.r_[0, np.cumsum(starts)], tick=tick)


def strangers(
    by_chance: list[Stays], moved: Positions, found: list[Stays], positions: Positions
) -> list[Stays]:
    """Without the real groups that the shifts failed to part, as happens on a short record."""
    trips = positions.trip[np.flatnonzero(np.diff(moved.trip, prepend=-1))].tolist()
    holders = by_trip(found)
    return [
        stays
        for stays in by_chance
        if (own := {trips[piece] for piece in stays})
        and not any(len(real) <= 2 * len(own) and real.keys() >= own for real in holders[min(own)])
    ]


def chance_shares(
    strengths: np.ndarray, by_chance: np.ndarray, draws: int, floor: float
) -> np.ndarray:
    """For each group, the strongest first: the share of those down to it that chance would give.

    This is the false discovery rate. A few draws say little of the strongest that chance can
    make, so their top is continued as an exponential tail. No group is weaker than `floor`.
    """
    ordered = np.sort(by_chance)
    expected = (len(ordered) - np.searchsorted(ordered, strengths)).astype(float)
    if len(tail := ordered[-_TAIL:]):
        start = ordered[-_TAIL - 1] if len(ordered) > _TAIL else min(floor, tail[0])
        excess = np.maximum(strengths - start, 0) / (tail.mean() - start + 1)
        expected = np.maximum(expected, len(tail) * np.exp(-excess))
    shares = expected / draws / np.arange(1, len(strengths) + 1)
    return np.minimum(np.minimum.accumulate(shares[::-1])[::-1], 1)
