"""The week as a controller runs it, from the schedules of its groups of days.

A schedule takes the next day to be like its own. Where it is not, midnight may cut a period to a
stub, such as 15 minutes of Saturday's evening plan in the middle of Friday's night. A stub gives
way to a neighbour, unless it is the main part of its period: then it is made up to the minimum.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from scenarist.analysis.time_of_day.merging import transitions
from scenarist.analysis.time_of_day.schedule import Schedule, lengths, period_of
from scenarist.analysis.times import DayGroup

_NO_PLAN = -1  # on a day without a schedule


@dataclass(frozen=True)
class DayPlan:
    weekdays: DayGroup
    starts: Schedule  # from midnight
    plans: np.ndarray  # the timing plan from each start


@dataclass(frozen=True)
class Join:
    """A stretch of the week, and the plan that runs in it."""

    weekday: int
    start: int
    length: int
    plan: int


def lay_out_week(
    groups: Mapping[DayGroup, tuple[Schedule, np.ndarray, np.ndarray]], shortest: int
) -> tuple[tuple[DayPlan, ...], tuple[Join, ...], tuple[Join, ...]]:
    """The day plans, where they depart from the schedules, and the stubs that had no room to grow.

    `groups` has each one's schedule, its periods' plans, and its traffic in every interval.
    """
    count = len(next(iter(groups.values()))[2])
    plans, traffic = np.full((7, count), _NO_PLAN), np.zeros((7, count))
    due, lesser = np.zeros((7, count), int), np.zeros((7, count), bool)
    for weekdays, (schedule, own_plans, profile) in groups.items():
        days, period = list(weekdays), period_of(schedule, count)
        plans[days], traffic[days] = own_plans[period], profile
        # A period that the engineer made short is left as it is.
        due[days] = np.minimum(lengths(schedule, count), shortest)[period]
        morning, evening = schedule[0], count - schedule[-1]
        lesser[days, slice(morning) if morning <= evening else slice(-evening, None)] = True
        if max(morning, evening) < shortest:  # Neither part could stand in for the other.
            lesser[days] &= 2 * min(morning, evening) < shortest
    scheduled = plans.copy()
    stubs = _mend_stubs(plans.ravel(), traffic.ravel(), due.ravel(), lesser.ravel())
    alike: dict[tuple[DayGroup, bytes], list[int]] = {}
    for weekdays in groups:
        for day in weekdays:
            alike.setdefault((weekdays, plans[day].tobytes()), []).append(day)
    day_plans = (_day_plan(tuple(days), plans[days[0]]) for days in sorted(alike.values()))
    changed = np.where(plans != scheduled, plans, _NO_PLAN)
    brief = (Join(*divmod(int(run[0]), count), len(run), int(plans.flat[run[0]])) for run in stubs)
    return tuple(day_plans), tuple(_joins(changed)), tuple(brief)


def _mend_stubs(
    plans: np.ndarray, traffic: np.ndarray, due: np.ndarray, lesser: np.ndarray
) -> list[np.ndarray]:
    """Changes the week's plans in place. `lesser` marks the parts that a period can do without."""
    while True:
        stubs = sorted(_stubs(plans, due), key=lambda s: (not lesser[s[0]].all(), len(s[0])))
        for run, before, after in stubs:
            gaps = [abs(traffic[other].mean() - traffic[run].mean()) for other in (before, after)]
            if lesser[run].all():
                plans[run], due[run] = plans[(before, after)[np.argmin(gaps)][0]], 0
                break
            lack = due[run].max() - len(run)
            sides = [(before, before[-lack:]), (after, after[:lack])]
            # The other day gives first, so that this day's plan stays true to its schedule.
            if run[0] % (len(plans) // 7):
                sides.reverse()
            room = [near for other, near in sides if len(other) - lack >= max(due[other].max(), 1)]
            if room:
                plans[room[0]], due[room[0]], lesser[room[0]] = plans[run[0]], 0, False
                break
        else:
            return [run for run, _, _ in stubs]


def _stubs(plans: np.ndarray, due: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
    """The intervals of each run of a plan that is too short, and of the runs on either side."""
    changes = np.flatnonzero(plans != np.roll(plans, 1))
    if not len(changes):
        return
    runs = np.split(np.roll(np.arange(len(plans)), -changes[0]), changes[1:] - changes[0])
    for at, run in enumerate(runs):
        beside = runs[at - 1], runs[(at + 1) % len(runs)]
        if len(run) < due[run].max() and all(plans[other[0]] != _NO_PLAN for other in beside):
            yield run, *beside


def _joins(changed: np.ndarray) -> Iterator[Join]:
    for weekday, plans in enumerate(changed):
        starts = transitions(plans)
        for start, length in zip(starts, lengths(starts, len(plans)).tolist(), strict=True):
            if plans[start] != _NO_PLAN:
                yield Join(weekday, start, length, int(plans[start]))


def _day_plan(weekdays: DayGroup, plans: np.ndarray) -> DayPlan:
    starts = transitions(plans)
    return DayPlan(weekdays, starts, plans[list(starts)])
