"""From clustered intervals to a schedule: a boundary where the cluster changes, then merging."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.time_of_day.schedule import Schedule, lengths, period_means, period_of


@dataclass(frozen=True)
class States:
    """K-means on the intervals of a profile."""

    k: int
    labels: np.ndarray  # from 0, the lightest traffic first
    silhouette: float
    schedule: Schedule  # with the minimum length kept


def transitions(labels: np.ndarray) -> Schedule:
    return (0, *(np.flatnonzero(np.diff(labels)) + 1).tolist())


def merge_short(profile: np.ndarray, labels: np.ndarray, shortest: int) -> Schedule:
    """The shortest period takes the cluster of the neighbour nearer in mean, until none is short.

    The day runs from midnight to midnight, so its first and last periods have one neighbour.
    """
    while True:
        schedule = transitions(labels)
        if len(schedule) == 1 or lengths(schedule, len(labels)).min() >= shortest:
            return schedule
        short, neighbour = _next_merge(profile, schedule)
        inside = period_of(schedule, len(labels)) == short
        labels = np.where(inside, labels[schedule[neighbour]], labels)


def pick_states(
    profile: np.ndarray, sweep: tuple[States, ...], k: int | None, periods: int | None
) -> tuple[States, Schedule]:
    """The best silhouette, of the k that come nearest to `periods`. Surplus periods are merged."""
    allowed = [states for states in sweep if states.k == k] or sweep

    def rank(states: States) -> tuple[bool, int, float]:
        surplus = len(states.schedule) - periods if periods else 0
        return surplus < 0, abs(surplus), -states.silhouette

    best = min(allowed, key=rank)
    schedule = best.schedule
    while periods and len(schedule) > periods:
        gone = max(_next_merge(profile, schedule))
        schedule = schedule[:gone] + schedule[gone + 1 :]
    return best, schedule


def _next_merge(profile: np.ndarray, schedule: Schedule) -> tuple[int, int]:
    """The shortest period and its nearer neighbour. The earlier wins each tie."""
    means = period_means(profile, schedule)
    short = int(lengths(schedule, len(profile)).argmin())
    beside = [period for period in (short - 1, short + 1) if 0 <= period < len(schedule)]
    return short, min(beside, key=lambda period: ((means[period] - means[short]) ** 2).sum())
