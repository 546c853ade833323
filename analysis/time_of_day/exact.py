"""The schedule with the least squared error, by dynamic programming."""

import numpy as np

from scenarist.analysis.time_of_day.schedule import Schedule, profile_sse, variation

# A period is worth having if it removes this share of the variation over the day.
WORTH_A_PERIOD = 0.015


def best_schedules(
    profile: np.ndarray, shortest: int, most: int, wrap: bool = True
) -> dict[int, Schedule]:
    """The best schedule for each number of periods up to `most` that the day has room for.

    `shortest` is in intervals. Without `wrap`, midnight is always a boundary.
    """
    count = len(profile)
    within, around = _period_costs(profile, shortest)
    found: dict[int, Schedule] = {1: (0,)}
    # The least cost from the first boundary (row) to the latest (column).
    reach = within[: count if wrap else 1]
    before: list[np.ndarray] = []
    for periods in range(2, min(most, count // shortest) + 1):
        if periods > 2:
            before.append(reach)
            reach = _one_further(reach, within, (periods - 2) * shortest, shortest)
        first, last = divmod(int((reach + around[: len(reach)]).argmin()), count)
        starts = [last]
        for earlier in reversed(before):
            starts.append(int((earlier[first] + within[:, starts[-1]]).argmin()))
        found[periods] = (first, *reversed(starts))
    return found


def unexplained(profile: np.ndarray, schedules: dict[int, Schedule]) -> dict[int, float]:
    """For each schedule, the share of the variation over the day that is left inside periods."""
    whole = variation(profile)
    return {count: profile_sse(profile, starts) / whole for count, starts in schedules.items()}


def suggest_periods(left: dict[int, float]) -> int:
    """A charge per period, not a stop at the first poor one: a peak takes two boundaries."""
    return min(left, key=lambda periods: left[periods] + WORTH_A_PERIOD * periods)


def _one_further(reach: np.ndarray, within: np.ndarray, taken: int, shortest: int) -> np.ndarray:
    """`reach` with another period. Those so far need `taken` intervals, so no boundary is there."""
    count = len(within)
    joints, ends = slice(taken, count - shortest), slice(taken + shortest, count)
    so_far, newest = reach[: count - taken - shortest, joints].T.copy(), within[joints, ends].copy()
    further = np.full((so_far.shape[1], count), np.inf)
    further[:, ends] = (so_far[:, :, None] + newest[:, None]).min(axis=0)
    return further


def _period_costs(profile: np.ndarray, shortest: int) -> tuple[np.ndarray, np.ndarray]:
    """The squared error from boundary i to a later j, and from j round through midnight to i."""
    count = len(profile)
    centred = profile - profile.mean(axis=0)
    squares = (centred**2).sum(axis=1)
    sums, running = centred.cumsum(axis=0) - centred, squares.cumsum() - squares
    products = sums @ sums.T
    # A centred day adds up to zero, so a stretch and the rest of the day have opposite sums.
    summed = products.diagonal()[:, None] + products.diagonal() - 2 * products
    squared = running - running[:, None]
    length = np.arange(count) - np.arange(count)[:, None]
    within = squared - summed / np.maximum(length, 1)
    around = squares.sum() - squared - summed / (count - length)
    return (
        np.where(length >= shortest, within, np.inf),
        np.where(count - length >= shortest, around, np.inf),
    )
