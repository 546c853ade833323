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
    day_plans, joins, _ = lay_out_week({**groups, (6,): hourly({10: 2, 20: 0})}, 2)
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


def test_a_period_that_midnight_cuts_into_two_stubs_is_kept_whole():
    groups = {WEEKDAYS: hourly({6: 4, 20: 0}), (5,): hourly({0: 0, 9: 4, 18: 2})}
    day_plans, joins, stubs = lay_out_week({**groups, (6,): hourly({2: 0, 9: 4, 22: 1})}, 3)
    assert events(day_plans)[(6,)] == {0: 1, 2: 0, 9: 4, 22: 1}
    assert (joins, stubs) == ((Join(0, 0, 1, 1), Join(5, 23, 1, 1)), ())


def test_a_stub_with_no_room_to_grow_is_reported():
    groups = {(5,): hourly({0: 0, 8: 2, 16: 3}), (6,): hourly({4: 0, 12: 2, 20: 1})}
    assert lay_out_week(groups, 8)[1:] == ((), (Join(6, 0, 4, 1),))


def test_short_periods_that_were_asked_for_and_days_without_a_schedule_are_left_alone():
    day_plans, joins, _ = lay_out_week({WEEKDAYS: hourly({1: 0, 7: 2, 8: 1})}, 2)
    assert (events(day_plans), joins) == ({WEEKDAYS: {0: 1, 1: 0, 7: 2, 8: 1}}, ())


@pytest.mark.parametrize("seed", range(40))
def test_every_day_runs_all_its_plans_and_none_too_briefly_unannounced(seed):
    random, groups = np.random.default_rng(seed), {}
    for weekdays in ((0, 4), (1, 2, 3), (5,), (6,)):
        starts = np.sort((3 * random.choice(8, 4, replace=False) + random.integers(3)) % 24)
        groups[weekdays] = hourly(dict(zip(starts.tolist(), random.permutation(4), strict=True)))
    week = np.full((7, 24), -1)
    day_plans, _, stubs = lay_out_week(groups, 3)
    for day in day_plans:
        week[list(day.weekdays)] = day.plans[period_of(day.starts, 24)]
    changes = np.flatnonzero(week.ravel() != np.roll(week.ravel(), 1))
    assert (lengths(tuple(changes), 7 * 24) < 3).sum() == len(stubs)
    for weekdays, (schedule, plans, _) in groups.items():
        assert (week[list(weekdays)] == plans[period_of(schedule, 24)])[:, 3:-3].all()
        assert all(set(plans) <= set(week[day]) for day in weekdays)
