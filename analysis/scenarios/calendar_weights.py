"""Weights that make the days in hand stand for the calendar, and whether the years differ."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

# No day stands for more than this many average days, so a month of two days cannot rule the year.
HEAVIEST = 4.0
_RAKING_PASSES = 100
_FEWEST_IN_A_YEAR = 40
_SMALLEST_SHIFT_PCT = 3.0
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
    """The latest years differ from the earlier ones, month for month and weekday for weekday."""

    since: pd.Timestamp  # the first date of the recent part
    change_pct: float


def find_shift(dates: pd.DatetimeIndex, daily: np.ndarray) -> Shift | None:
    """The earliest year from which on the level is that of the latest. `daily` is positive."""
    counts = dates.year.value_counts()
    years = sorted(counts.index[counts >= _FEWEST_IN_A_YEAR])
    if len(years) < 2:
        return None
    # Days of one month are alike, so a month is one observation.
    level = pd.Series(np.log(daily), dates)
    level -= level.groupby(dates.day_of_week).transform("median")
    monthly = level.groupby([dates.year, dates.month]).median().unstack()
    for year in reversed(years[:-1]):
        recent = monthly.loc[year + 1 :].mean()
        if _differs((recent - monthly.loc[year]).dropna()):
            change = np.expm1((recent - monthly.loc[:year].mean()).mean())
            return Shift(dates[dates.year > year][0], float(100 * change))
    return None


def _differs(changes: pd.Series) -> bool:
    """Both large enough to matter, and beyond chance at the 1% level."""
    from scipy.special import stdtrit

    if len(changes) < 3:
        return False
    margin = stdtrit(len(changes) - 1, 0.995) * changes.sem()
    return abs(changes.mean()) > max(margin, _SMALLEST_SHIFT_PCT / 100)
