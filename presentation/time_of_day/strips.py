"""Schedules drawn as strips, from midnight to midnight."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scenarist.analysis.time_of_day.plan import GroupPlan, WeekPlan
from scenarist.analysis.time_of_day.schedule import Schedule, end_text, period_of
from scenarist.analysis.times import DAY, clock
from scenarist.presentation.charts import Axis, Bars, Chart, clock_axis
from scenarist.presentation.palette import BLUES, series_colour
from scenarist.presentation.time_of_day.findings import join_findings
from scenarist.presentation.time_of_day.names import group_name, group_title
from scenarist.presentation.time_of_day.tables import rival_schedules

DAY_AXIS = replace(clock_axis(0, DAY), limits=(0, DAY))


def week_chart(plan: WeekPlan) -> Chart:
    rows = [(group_name(day.weekdays), day.starts, day.plans) for day in plan.day_plans]
    note = " ".join(["Plans are numbered from the lightest traffic.", *join_findings(plan)])
    return _strips("Schedule for the week", rows, plan.interval, note)


def rivals_chart(plan: WeekPlan, group: GroupPlan) -> Chart:
    rows = [(name, schedule, None) for name, schedule in rival_schedules(plan, group).items()]
    note = "Each block is a period. One that runs past midnight shows at both ends."
    return _strips(group_title(group, "schedules side by side"), rows, plan.interval, note)


def stretches(schedule: Schedule, interval: int) -> Iterator[tuple[int, int, int]]:
    """Start, end and period, from midnight to midnight, in minutes."""
    count = DAY // interval
    starts, periods = sorted({0, *schedule}), period_of(schedule, count)
    for start, end in zip(starts, [*starts[1:], count], strict=True):
        yield start * interval, end * interval, int(periods[start])


def _strips(
    title: str, rows: Sequence[tuple[str, Schedule, np.ndarray | None]], interval: int, note: str
) -> Chart:
    """A bar for each schedule, in its plans' colours if it has plans."""
    blocks = []
    for name, schedule, plans in rows:
        for start, end, period in stretches(schedule, interval):
            since = clock(schedule[period] * interval)
            until = end_text(schedule[(period + 1) % len(schedule)] * interval or DAY)
            if plans is None:
                label, colour = f"{since}–{until}", BLUES[1]
            else:
                label, colour = f"Plan {plans[period] + 1}", series_colour(int(plans[period]))
            if end - start < (170 if plans is None else 110):
                label = label.removeprefix("Plan ") * (plans is not None and end - start >= 45)
            gap = 4 * (start in np.multiply(schedule, interval))
            blocks.append((name, end - start - gap, colour, start + gap, label, f"{since}–{until}"))
    names, spans, colours, starts, labels, hover = map(list, zip(*blocks, strict=True))
    bars = Bars(names, spans, "", colours, True, starts, labels, hover)
    height = 80 + (36 if len(rows) > 3 else 56) * len(rows)
    return Chart(title, [bars], DAY_AXIS, Axis(reverse=True), note, stacked=True, height=height)
