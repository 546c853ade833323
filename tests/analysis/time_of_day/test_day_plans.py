import numpy as np
import pytest
from scenarist.analysis.time_of_day.day_plans import Join, lay_out_week
from scenarist.analysis.time_of_day.schedule import lengths, period_of
from scenarist.analysis.times import WEEKDAYS, WEEKEND


def hourly(plans):
    """A group from each period's starting hour and plan. Traffic rises with the plan."""
    schedule, numbers = tuple(plans), np.array(list(plans.values()))
    return schedule, numbers, 100.0 * numbers[period_of(schedule, 24)]


def events(day_plans):
    return {day.weekdays: dict(zip(day.starts, day.plans, strict=True)) for day in day_plans}


def test_saturdays_evening_plan_does_not_interrupt_fridays_night():
    groups = {WEEKDAYS: hourly({6: 2, 22: 0}), (5,): hourly({1: 0, 9: 2, 19: 1})}
    day_plans, joins = lay_out_week({**groups, (6,): hourly({10: 2, 20: 0})}, 2)
    assert events(day_plans) == {
        WEEKDAYS: {0: 0, 6: 2, 22: 0},
        (5,): {0: 0, 9: 2, 19: 1},
        (6,): {0: 0, 10: 2, 20: 0},
    }
    assert joins == (Join(5, 0, 1, 0),)


def test_friday_gets_its_own_day_plan_if_its_evening_runs_into_saturday():
    groups = {WEEKDAYS: hourly({6: 2, 19: 1, 23: 0}), WEEKEND: hourly({3: 0, 9: 2, 19: 1})}
    found = events(lay_out_week(groups, 2)[0])
    assert found[(0, 1, 2, 3)] == {0: 0, 6: 2, 19: 1, 23: 0}
    assert found[(4,)] == {0: 0, 6: 2, 19: 1}


def test_only_the_final_change_is_reported_where_two_stubs_meet():
    groups = {WEEKDAYS: hourly({6: 4, 23: 0}), WEEKEND: hourly({1: 0, 9: 4, 20: 1})}
    assert lay_out_week(groups, 3)[1] == (Join(5, 0, 1, 0),)


def test_short_periods_that_were_asked_for_and_days_without_a_schedule_are_left_alone():
    day_plans, joins = lay_out_week({WEEKDAYS: hourly({1: 0, 7: 2, 8: 1})}, 2)
    assert (events(day_plans), joins) == ({WEEKDAYS: {0: 1, 1: 0, 7: 2, 8: 1}}, ())


@pytest.mark.parametrize("seed", range(40))
def test_no_plan_runs_under_the_minimum_anywhere_in_the_week(seed):
    random, groups = np.random.default_rng(seed), {}
    for weekdays in ((0, 4), (1, 2, 3), (5,), (6,)):
        starts = np.sort((3 * random.choice(8, 4, replace=False) + random.integers(3)) % 24)
        groups[weekdays] = hourly(dict(zip(starts.tolist(), random.permutation(4), strict=True)))
    week = np.full((7, 24), -1)
    for day in lay_out_week(groups, 3)[0]:
        week[list(day.weekdays)] = day.plans[period_of(day.starts, 24)]
    changes = np.flatnonzero(week.ravel() != np.roll(week.ravel(), 1))
    assert lengths(tuple(changes), 7 * 24).min() >= 3
    for weekdays, (schedule, plans, _) in groups.items():
        assert (week[list(weekdays)] == plans[period_of(schedule, 24)])[:, 2:-2].all()
