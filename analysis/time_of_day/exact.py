"""The schedule with the least squared error, by dynamic programming."""

import numpy as np

from scenarist.analysis.time_of_day.schedule import Schedule, period_of, profile_sse, variation

# A period is worth having if it removes this share of the variation over the day.
WORTH_A_PERIOD = 0.015
# A second peak stands this share of the busiest hour above the lull between the two.
PEAK_RISE = 0.1
MOST_FOR_PEAKS = 3  # further periods
_JOINTS_AT_ONCE = 16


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


def suggest_periods(
    profile: np.ndarray, schedules: dict[int, Schedule], part_peaks: bool = True
) -> int:
    """A charge per period, not a stop at the first poor one: a peak takes two boundaries.

    Night against day is most of the variation, so the charge alone can leave a rush hour in the
    midday period. Periods are then added until the lull has one apart from both peaks.
    """
    left = unexplained(profile, schedules)
    fewest = min(left, key=lambda periods: left[periods] + WORTH_A_PERIOD * periods)
    if part_peaks and (turns := _lull_and_peaks(profile.sum(axis=1))):
        for periods in range(fewest, min(fewest + MOST_FOR_PEAKS, max(schedules)) + 1):
            lull, *peaks = period_of(schedules[periods], len(profile))[turns]
            if lull not in peaks:
                return periods
    return fewest


def _lull_and_peaks(counts: np.ndarray) -> list[int]:
    """The middle intervals of those three hours, if the day has a second peak beyond chance."""
    span = max(len(counts) // 24, 1)
    hourly = np.sum([np.roll(counts, span // 2 - step) for step in range(span)], axis=0)
    order = np.roll(np.arange(len(counts)), -hourly.argmax())
    day = hourly[order]
    # From any hour, the busiest is reached through a lull either way round the clock.
    lulls = np.maximum(np.minimum.accumulate(day), np.minimum.accumulate(day[::-1])[::-1])
    second = int((day - lulls).argmax())
    high, low = day[second], lulls[second]
    # Four standard errors of a count, as these are the extremes of many hours.
    if high - low <= max(PEAK_RISE * day[0], 4 * np.sqrt(high + low)):
        return []
    between = np.flatnonzero(day == low)
    return order[[between[len(between) // 2], 0, second]].tolist()


def _one_further(reach: np.ndarray, within: np.ndarray, taken: int, shortest: int) -> np.ndarray:
    """`reach` with another period. Those so far need `taken` intervals, so no boundary is there."""
    count = len(within)
    further = np.full((min(len(reach), count - taken - shortest), count), np.inf)
    # Only the firsts before a joint and the ends after it can use it: a sixth of all triples.
    for start in range(taken, count - shortest, _JOINTS_AT_ONCE):
        stop = min(start + _JOINTS_AT_ONCE, count - shortest)
        so_far = reach[: stop - taken, start:stop].T.copy()
        costs = so_far[:, :, None] + within[start:stop, None, start + shortest :].copy()
        best = further[: stop - taken, start + shortest :]
        np.minimum(best, costs.min(axis=0), out=best)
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
