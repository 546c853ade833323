"""A schedule is the intervals at which its periods start, in order, on a day that is a circle.

A profile has a row per interval of the day and a column per stream of traffic.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from scenarist.analysis.times import DAY, clock

Schedule = tuple[int, ...]


def lengths(schedule: Schedule, intervals: int) -> np.ndarray:
    return np.subtract((*schedule[1:], schedule[0] + intervals), schedule)


def period_of(schedule: Schedule, intervals: int) -> np.ndarray:
    """Each interval's period. Those before the first start belong to the last period."""
    return (np.searchsorted(schedule, np.arange(intervals), "right") - 1) % len(schedule)


def period_means(profile: np.ndarray, schedule: Schedule) -> np.ndarray:
    sums = np.add.reduceat(profile, schedule)
    sums[-1] += profile[: schedule[0]].sum(axis=0)
    return sums / lengths(schedule, len(profile))[:, None]


def levels(profile: np.ndarray, schedule: Schedule) -> np.ndarray:
    """The profile with each period flattened to its mean: the traffic that the plans expect."""
    return period_means(profile, schedule)[period_of(schedule, len(profile))]


def profile_sse(profile: np.ndarray, schedule: Schedule) -> float:
    return float(((profile - levels(profile, schedule)) ** 2).sum())


def variation(profile: np.ndarray) -> float:
    """The squared error of one plan all day. That of a flat day is not left to rounding."""
    return max(profile_sse(profile, (0,)), 1e-12 * float((profile**2).sum()))


def from_minutes(minutes: Iterable[int], interval: int) -> Schedule:
    """Each time goes to the nearest start of an interval."""
    count = DAY // interval
    return tuple(sorted({(minute + interval // 2) // interval % count for minute in minutes}))


def end_text(minute: int) -> str:
    return "24:00" if minute == DAY else clock(minute)


def times_text(schedule: Schedule, interval: int) -> str:
    return ", ".join(clock(start * interval) for start in schedule)


@dataclass(frozen=True)
class Days:
    """All that is needed to score a schedule on every interval of some days."""

    count: int
    profile: np.ndarray  # their mean
    scatter: float  # their squared differences from it, which no schedule can change
    timed_for: np.ndarray  # the profile of the days from which the plans' levels are taken

    @property
    def readings(self) -> int:
        return self.count * self.profile.size

    def sse(self, schedule: Schedule) -> float:
        misfit = self.profile - levels(self.timed_for, schedule)
        return self.scatter + self.count * float((misfit**2).sum())

    def rmse(self, schedule: Schedule) -> float:
        return (self.sse(schedule) / self.readings) ** 0.5
