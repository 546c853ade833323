"""The day group that a page shows, which is remembered from step to step."""

from typing import Any

from scenarist.analysis.time_of_day.plan import GroupPlan, WeekPlan
from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.components.step import View
from scenarist.presentation.time_of_day.names import group_name


def shown_group(view: View[TimeOfDayStudy]) -> tuple[WeekPlan, GroupPlan]:
    plan = view.study.plan
    picked = (group for group in plan.groups if group.demand.key == view.options.get("group"))
    return plan, next(picked, plan.groups[0])


def group_picker(view: View[TimeOfDayStudy]) -> Any:
    names = {
        group.demand.key: group_name(group.demand.weekdays) for group in view.study.plan.groups
    }
    return view.segmented("view.group", "Days", names, default=next(iter(names)))
