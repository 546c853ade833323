"""The time-of-day report."""

from collections.abc import Iterator

from scenarist.analysis.time_of_day.checks import Checks
from scenarist.analysis.time_of_day.demand import Demand
from scenarist.analysis.time_of_day.plan import GroupPlan, WeekPlan
from scenarist.analysis.time_of_day.settings import TimeOfDaySettings
from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.exports.files import Files
from scenarist.exports.study_report import study_report
from scenarist.presentation.blocks import Block, Bullets, Heading
from scenarist.presentation.messages import sentences
from scenarist.presentation.time_of_day import charts, findings, strips, tables
from scenarist.presentation.time_of_day.names import group_name

_FITTED_TO = {
    "total": "the total of all detectors",
    "direction": "each direction's total at once",
    "approach": "every detector at once",
}
_METHODS = {
    "exact": "Of all schedules with that many periods, dynamic programming finds the one with the "
    "least squared error.",
    "kmeans": "K-means groups the intervals by volume, a boundary is put wherever the group "
    "changes, and a period that is too short joins the neighbour nearer in volume.",
}


def report_files(study: TimeOfDayStudy) -> Files:
    """A Word document with the day plans, their scores, the method and the checks."""
    demand, plan, checks, settings = study.demand, study.plan, study.checks, study.settings
    blocks: list[Block] = [
        Heading("Findings"),
        Bullets([*findings.gains(plan), findings.NOT_DELAY, *sentences(plan.notes, "document")]),
        strips.week_chart(plan),
        tables.shown_day_plans(plan),
        tables.shown_scores(plan),
        Heading("Data and method"),
        " ".join(findings.data_finding(demand)),
        _method(settings),
        findings.groups_finding(demand),
        charts.weekday_chart(demand),
        *(block for group in plan.groups for block in _schedule(demand, plan, group)),
        Heading("Other schedules, and checks", new_page=True),
        *(block for group in plan.groups for block in _checks(plan, checks, group)),
    ]
    subtitle = "When the timing plans should change, from detector counts"
    return study_report(study, "Time-of-day signal plans", subtitle, blocks)


def _method(settings: TimeOfDaySettings) -> str:
    return (
        "Each detector's daily profile is the mean of its own complete days. The schedules are "
        f"fitted to {_FITTED_TO[settings.scope.basis]}, with periods of at least "
        f"{settings.rules.min_minutes} minutes. {_METHODS[settings.choice.method]} Periods share "
        "a timing plan if, detector by detector, they differ by less than "
        f"{settings.edits.share_within_pct:g}% of the busiest period's traffic."
    )


def _schedule(demand: Demand, plan: WeekPlan, group: GroupPlan) -> Iterator[Block]:
    yield Heading(group_name(group.demand.weekdays))
    yield findings.edit_finding(group) if group.edited else None
    yield charts.schedule_chart(plan, group)
    yield tables.shown_periods(group, plan.interval)
    yield charts.stream_chart(demand, group)
    yield charts.periods_chart(group)


def _checks(plan: WeekPlan, checks: Checks, group: GroupPlan) -> Iterator[Block]:
    checked = tables.shown_checks(checks, group)
    yield Heading(group_name(group.demand.weekdays), 2)
    yield findings.rule_finding(group)
    yield strips.rivals_chart(plan, group)
    yield from (tables.shown_rivals(plan, group), tables.shown_sweep(plan, group))
    yield from (checked["sensitivity"], checked["stability"])
    if chart := charts.season_chart(plan, group):
        yield from (findings.season_finding(checks, group), chart, checked["seasons"])
