"""Which days can share a schedule, and which periods can share a timing plan."""

from collections.abc import Sequence

import numpy as np

from scenarist.analysis.time_of_day.network import Network, Profiles
from scenarist.analysis.time_of_day.schedule import Schedule, period_means
from scenarist.analysis.times import WEEKEND, DayGroup

# Days share a schedule while no two of them differ by more than this share of a day's traffic.
DAYS_ALIKE = 0.15


def day_differences(network: Network, daily: Sequence[Profiles]) -> np.ndarray:
    """Hourly differences beyond chance, over a day's traffic. NaN if no detector has both days.

    Chance is one standard error: from how the dates differ, or that of a Poisson count if larger.
    Without it, one holiday in a month of counts would give Mondays a schedule of their own.
    """
    hourly = [_by_hour(profiles.detectors) for profiles in daily]
    relative = []  # the variance of each hour's mean, over that mean squared
    for profiles, hours in zip(daily, hourly, strict=True):
        squares = (_by_hour(network.daily_departures(profiles).T) ** 2).sum(axis=1)
        pairs = profiles.days * max(profiles.days - 1, 1)
        relative.append(squares / pairs / np.maximum(np.nansum(hours, axis=1), 1) ** 2)

    def difference(*days: int) -> float:
        shared = daily[days[0]].counted & daily[days[1]].counted
        if not shared.any():
            return np.nan
        a, b = means = [hourly[day][:, shared].sum(axis=1) for day in days]
        variance = sum(
            np.maximum(mean**2 * relative[day], mean / daily[day].days)
            for day, mean in zip(days, means, strict=True)
        )
        return float(2 * np.maximum(np.abs(a - b) - np.sqrt(variance), 0).sum() / (a + b).sum())

    return np.array([[difference(a, b) for b in range(len(daily))] for a in range(len(daily))])


def suggest_groups(weekdays: Sequence[int], differences: np.ndarray) -> tuple[DayGroup, ...]:
    """Days that cannot be compared go by custom: weekdays together, and the weekend."""
    days = np.array(weekdays)
    weekend = np.isin(days, WEEKEND)
    by_custom = weekend[:, None] != weekend
    labels = _alike(np.where(np.isnan(differences), by_custom, differences), DAYS_ALIKE)
    return tuple(tuple(days[labels == label].tolist()) for label in range(labels.max() + 1))


def assign_plans(
    detectors: Sequence[np.ndarray], schedules: Sequence[Schedule], within: float
) -> list[np.ndarray]:
    """A plan, from 0 for the lightest, for each period of each day group's schedule.

    Periods are compared detector by detector, so that two peaks of one size and opposite
    directions never share. `within` is a share of the busiest period's traffic.
    """
    means = np.vstack([period_means(p, s) for p, s in zip(detectors, schedules, strict=True)])
    volumes = np.nansum(means, axis=1)
    differences = np.empty((len(means), len(means)))
    for row, mean in enumerate(means):
        apart = np.abs(means - mean)
        busiest = np.where(np.isnan(apart)[:, None], 0, np.nan_to_num(means)).sum(2).max(axis=1)
        known = busiest > 0
        differences[row] = np.where(known, np.nansum(apart, axis=1) / (busiest + ~known), np.inf)
    firsts = np.cumsum([0, *map(len, schedules)])
    for first, schedule in zip(firsts, schedules, strict=False):
        # A boundary is a change of plan, except where midnight merely cuts the night in two.
        here = first + np.arange(len(schedule))
        pairs = np.c_[here, np.roll(here, -1)][: None if schedule[0] else -1]
        differences[pairs[:, 0], pairs[:, 1]] = differences[pairs[:, 1], pairs[:, 0]] = np.inf
    labels = _alike(differences, within)
    order = np.argsort(np.bincount(labels, volumes) / np.bincount(labels), kind="stable")
    return np.split(np.argsort(order)[labels], firsts[1:-1])


def _by_hour(profile: np.ndarray) -> np.ndarray:
    return np.add.reduceat(profile, np.arange(0, len(profile), max(len(profile) // 24, 1)))


def _alike(differences: np.ndarray, limit: float) -> np.ndarray:
    """Labels of groups in which every pair differs by less than `limit`, by complete linkage.

    There are a few dozen items at most, and SciPy would take a fifth of a run's time to load.
    """
    apart, labels = differences.astype(float), np.arange(len(differences))
    np.fill_diagonal(apart, np.inf)
    while apart.min() < limit:
        kept, gone = sorted(divmod(int(apart.argmin()), len(apart)))
        apart[kept] = apart[:, kept] = np.maximum(apart[kept], apart[gone])
        apart[gone] = apart[:, gone] = np.inf
        labels[labels == gone] = kept
    return np.unique(labels, return_inverse=True)[1]
