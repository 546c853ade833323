"""What groups of days and the baseline are called."""

from scenarist.analysis.time_of_day.plan import GroupPlan, WeekPlan
from scenarist.analysis.time_of_day.week import spelled
from scenarist.analysis.times import ALL_DAYS, DAY_NAMES, WEEKDAYS, WEEKEND, DayGroup

_NAMES = {ALL_DAYS: "All days", WEEKDAYS: "Weekdays", WEEKEND: "Weekends"}


def group_name(days: DayGroup) -> str:
    if len(days) == 1:
        return f"{DAY_NAMES[days[0]]}s"
    return _NAMES.get(days) or spelled(days, "–", ", ")


def group_title(group: GroupPlan, subject: str) -> str:
    return f"{group_name(group.demand.weekdays)}: {subject}"


def baseline_name(plan: WeekPlan) -> str:
    return "customary schedule" if plan.baseline_is_customary else "current schedule"
