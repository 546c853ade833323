"""The time-of-day report."""

from collections.abc import Iterator
from pathlib import Path

from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.time_of_day import charts, findings, tables
from scenarist.analysis.time_of_day.checks import Checks
from scenarist.analysis.time_of_day.demand import Demand
from scenarist.analysis.time_of_day.plan import GroupPlan, Plan
from scenarist.analysis.time_of_day.settings import TimeOfDaySettings
from scenarist.analysis.time_of_day.tables import FORMATS, NOTES
from scenarist.exports.document import provenance, simulated_notice, write_document
from scenarist.presentation.blocks import Block, Bullets, Heading, Table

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


def write_report(
    files: InputFiles,
    demand: Demand,
    plan: Plan,
    checks: Checks,
    *,
    settings: TimeOfDaySettings,
    folder: Path,
) -> None:
    blocks = [
        simulated_notice(files),
        Heading("Findings"),
        Bullets([*findings.gains(plan), findings.NOT_DELAY, *plan.notes]),
        charts.week_chart(plan),
        Table("Day plans", tables.day_plan_table(plan), note="A plan runs until the next event."),
        Table("Scores", tables.score_table(plan), FORMATS, tables.scores_note(plan)),
        Heading("Data and method"),
        " ".join(findings.data_finding(demand)),
        _method(settings),
        findings.groups_finding(demand),
        charts.weekday_chart(demand),
        *(block for group in plan.groups for block in _group(demand, plan, checks, group)),
        *provenance(settings, files),
    ]
    subtitle = "When the timing plans should change, from detector counts"
    write_document(folder / "report.docx", "Time-of-day signal plans", subtitle, blocks)


def _method(settings: TimeOfDaySettings) -> str:
    return (
        "Each detector's daily profile is the mean of its own complete days. The schedules are "
        f"fitted to {_FITTED_TO[settings.scope.basis]}, with periods of at least "
        f"{settings.rules.min_minutes} minutes. {_METHODS[settings.choice.method]} Periods share "
        "a timing plan if, detector by detector, they differ by less than "
        f"{settings.edits.share_within_pct:g}% of the busiest period's traffic."
    )


def _group(demand: Demand, plan: Plan, checks: Checks, group: GroupPlan) -> Iterator[Block]:
    name = group.demand.name

    def check(key: str, title: str) -> Table:
        return Table(
            f"{name}: {title}", tables.check_table(checks, key, group), FORMATS, NOTES[key]
        )

    yield Heading(name)
    yield findings.edit_finding(group) if group.edited else None
    yield charts.schedule_chart(plan, group)
    yield Table(f"{name}: periods", tables.shown_periods(group, plan.interval), FORMATS)
    yield charts.stream_chart(demand, group)
    yield charts.periods_chart(group)
    yield findings.rule_finding(group)
    yield charts.rivals_chart(plan, group)
    rivals, sweep = tables.rival_table(plan, group), tables.sweep_table(plan, group)
    yield Table(f"{name}: schedules compared", tables.shown(rivals), FORMATS, NOTES["schedules"])
    yield Table(f"{name}: the K-means rule", tables.shown(sweep), FORMATS, NOTES["sweep"])
    yield check("sensitivity", "minimum length")
    yield check("stability", "random starts")
    if chart := charts.season_chart(plan, group):
        yield from (findings.season_finding(checks, group), chart, check("seasons", "seasons"))
