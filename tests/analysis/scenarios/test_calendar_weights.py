import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.scenarios.calendar_weights import HEAVIEST, calendar_weights, find_shift

YEARS = pd.bdate_range("2021-01-01", "2024-12-31")


def shares(dates, by):
    return pd.Series(calendar_weights(dates)).groupby(by).sum().to_numpy()


def test_a_record_heavy_in_summers_and_mondays_stands_for_the_calendar():
    chance = np.where(YEARS.month.isin([7, 8, 9]), 1, 0.4) * np.where(YEARS.day_of_week, 0.6, 1)
    dates = YEARS[np.random.default_rng(0).random(len(YEARS)) < chance]
    assert dates.month.isin([7, 8, 9]).mean() > 0.4
    days = pd.date_range("2021", "2024-12-31").month.value_counts(normalize=True).sort_index()
    assert shares(dates, dates.month) == pytest.approx(days.to_numpy(), abs=1e-6)
    assert shares(dates, dates.day_of_week) == pytest.approx([0.2] * 5, abs=1e-6)


def test_a_month_that_the_record_only_touches_counts_for_that_part():
    dates = pd.date_range("2024-01-01", "2024-02-04")
    assert calendar_weights(dates) == pytest.approx(np.full(35, 1 / 35))


def test_a_month_of_one_day_cannot_rule_the_year():
    year = YEARS[YEARS.year == 2021]
    dates = year[(year.month != 6) | (year.day == 1)]
    assert calendar_weights(dates).max() * len(dates) == pytest.approx(HEAVIEST, rel=0.05)


def traffic(seed, dates=YEARS):
    """Seasons, weekdays, and noise that lasts for weeks."""
    random = np.random.default_rng(seed)
    lasting = np.convolve(random.normal(0, 0.05, len(dates)), np.ones(10) / 10, "same")
    regular = 0.1 * np.sin(dates.day_of_year / 58) + 0.02 * dates.day_of_week
    return 5000 * np.exp(regular + lasting + random.normal(0, 0.03, len(dates))).to_numpy()


def test_a_step_is_found_with_the_month_that_it_began():
    shift = find_shift(YEARS, traffic(0) * np.where(YEARS.year >= 2023, 0.9, 1))
    assert (f"{shift.since:%Y-%m}", shift.change_pct) == ("2023-01", pytest.approx(-10, abs=1.5))


def test_a_trend_leaves_only_its_recent_part():
    shift = find_shift(YEARS, traffic(1) * 1.05 ** (np.arange(len(YEARS)) / 261))
    assert shift.since.year >= 2022 and shift.change_pct > 3


def test_steady_years_show_no_shift_even_where_their_seasons_differ():
    dates = YEARS[(YEARS.year > 2021) | (YEARS.month > 8)]
    assert [seed for seed in range(40) if find_shift(dates, traffic(seed, dates))] == []
