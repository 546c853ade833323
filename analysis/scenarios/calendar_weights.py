"""Weights that make the days in hand stand for the calendar, and whether the years differ."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

# No day stands for more than this many average days, so a month of two days cannot rule the year.
HEAVIEST = 4.0
_RAKING_PASSES = 100
_FEWEST_IN_A_MONTH = 5
_MONTHS_COMPARED = 6
_CLEAR_T = 4.5  # strict, since every month is tried as the step
_SMALLEST_SHIFT = 0.03
_DAYS_IN_MONTH = np.array([31, 28.25, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31])


def calendar_weights(dates: pd.DatetimeIndex) -> np.ndarray:
    """Each month and weekday of the record counts as it does in the calendar. They sum to 1.

    A month counts for those of its days that lie between the first date and the last, in any year.
    """
    span = pd.date_range(dates[0], dates[-1])
    days_of_year = np.unique((span.month - 1) * 31 + span.day - 1)
    month_days = np.minimum(np.bincount(days_of_year // 31, minlength=12), _DAYS_IN_MONTH)
    margins = [(dates.month.to_numpy() - 1, month_days), (dates.day_of_week.to_numpy(), np.ones(7))]
    weights = np.ones(len(dates))
    for _ in range(_RAKING_PASSES):
        for groups, wanted in margins:
            held = np.bincount(groups, weights, len(wanted))
            weights *= wanted[groups] / held[groups]
            weights = np.clip(weights / weights.mean(), 1 / HEAVIEST, HEAVIEST)
    return weights / weights.sum()


@dataclass(frozen=True)
class Shift:
    """The recent months differ from those before them, season for season."""

    since: pd.Timestamp  # the first date of the recent part
    change_pct: float


def find_shift(dates: pd.DatetimeIndex, daily: np.ndarray) -> Shift | None:
    """The last step in the level of `daily`, which is positive. A trend shows as small steps."""
    level = pd.Series(np.log(daily), dates)
    level -= level.groupby(dates.day_of_week).transform("median")
    # Days of one month are alike, so a month is one observation.
    by_month = level.groupby(dates.to_period("M"))
    months = by_month.median()[by_month.size() >= _FEWEST_IN_A_MONTH]
    seasons = months.groupby(months.index.month)
    months = (months - seasons.transform("median"))[seasons.transform("size") > 1]
    shift = None
    while step := _clearest_step(months.to_numpy()):
        months = months.iloc[step[0] :]
        shift = Shift(dates[dates >= months.index[0].start_time][0], 100 * np.expm1(step[1]))
    return shift


def _clearest_step(months: np.ndarray) -> tuple[int, float] | None:
    """Where all later months differ most surely from the half year before, and by how much."""
    steps = []
    for at in range(_MONTHS_COMPARED, len(months) - _MONTHS_COMPARED + 1):
        before, after = months[at - _MONTHS_COMPARED : at], months[at:]
        change = float(after.mean() - before.mean())
        squares = len(before) * before.var() + len(after) * after.var()
        variance = squares / (len(before) + len(after) - 2) * (1 / len(before) + 1 / len(after))
        if abs(change) > max(_SMALLEST_SHIFT, _CLEAR_T * variance**0.5):
            steps.append((abs(change) / (variance**0.5 + 1e-9), at, change))
    return max(steps)[1:] if steps else None
