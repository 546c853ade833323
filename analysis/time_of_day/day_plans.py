"""The week as a controller runs it, from the schedules of its groups of days.

A schedule takes the next day to be like its own. Where it is not, midnight may cut a period to a
stub, such as 15 minutes of Saturday's evening plan in the middle of Friday's night.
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
    """A stub, and the plan that runs in its place."""

    weekday: int
    start: int
    length: int
    plan: int


def lay_out_week(
    groups: Mapping[DayGroup, tuple[Schedule, np.ndarray, np.ndarray]], shortest: int
) -> tuple[tuple[DayPlan, ...], tuple[Join, ...]]:
    """`groups` has each one's schedule, its periods' plans, and its traffic in every interval."""
    count = len(next(iter(groups.values()))[2])
    plans, traffic, due = np.full((7, count), _NO_PLAN), np.zeros((7, count)), np.zeros((7, count))
    for weekdays, (schedule, own_plans, profile) in groups.items():
        days, period = list(weekdays), period_of(schedule, count)
        plans[days], traffic[days] = own_plans[period], profile
        # A period that the engineer made short is left as it is.
        due[days] = np.minimum(lengths(schedule, count), shortest)[period]
    scheduled = plans.copy()
    while found := _shortest_stub(plans.ravel(), traffic.ravel(), due.ravel()):
        stub, plan = found
        plans.flat[stub], due.flat[stub] = plan, 0
    alike: dict[tuple[DayGroup, bytes], list[int]] = {}
    for weekdays in groups:
        for day in weekdays:
            alike.setdefault((weekdays, plans[day].tobytes()), []).append(day)
    day_plans = (_day_plan(tuple(days), plans[days[0]]) for days in sorted(alike.values()))
    return tuple(day_plans), tuple(_joins(np.where(plans != scheduled, plans, _NO_PLAN)))


def _shortest_stub(
    plans: np.ndarray, traffic: np.ndarray, due: np.ndarray
) -> tuple[np.ndarray, int] | None:
    """Its intervals of the week, and the plan of the neighbour that is nearer in traffic."""
    changes = np.flatnonzero(plans != np.roll(plans, 1))
    if not len(changes):
        return None
    runs = np.split(np.roll(np.arange(len(plans)), -changes[0]), changes[1:] - changes[0])
    for at in sorted(range(len(runs)), key=lambda at: len(runs[at])):
        run, beside = runs[at], (runs[at - 1], runs[(at + 1) % len(runs)])
        if len(run) < due[run].max() and all(plans[other[0]] != _NO_PLAN for other in beside):
            gaps = [abs(traffic[other].mean() - traffic[run].mean()) for other in beside]
            return run, int(plans[beside[np.argmin(gaps)][0]])
    return None


def _joins(changed: np.ndarray) -> Iterator[Join]:
    for weekday, plans in enumerate(changed):
        starts = transitions(plans)
        for start, length in zip(starts, lengths(starts, len(plans)).tolist(), strict=True):
            if plans[start] != _NO_PLAN:
                yield Join(weekday, start, length, int(plans[start]))


def _day_plan(weekdays: DayGroup, plans: np.ndarray) -> DayPlan:
    starts = transitions(plans)
    return DayPlan(weekdays, starts, plans[list(starts)])
