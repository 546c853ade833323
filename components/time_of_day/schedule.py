"""The Schedule step: the periods of each group of days, and the week that they make."""

from collections.abc import Iterator
from typing import Any

from scenarist.analysis.time_of_day.settings import CUSTOMARY
from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.components import controls
from scenarist.components.downloads import download_button
from scenarist.components.graph import chart_card
from scenarist.components.layout import (
    card,
    columns,
    fields,
    finding,
    folded,
    message,
    row,
    stack,
)
from scenarist.components.step import Step, View
from scenarist.components.tables import table
from scenarist.components.time_of_day.editor import ACTIONS, editor
from scenarist.components.time_of_day.groups import group_picker, shown_group
from scenarist.presentation.messages import worded
from scenarist.presentation.time_of_day import charts, findings, strips, tables
from scenarist.presentation.titles import SCHEDULE_METHOD_NAMES


def _finding(view: View[TimeOfDayStudy]) -> Any:
    lead, *details = findings.gains(view.study.plan)
    return finding(lead, " ".join([*details, findings.NOT_DELAY]))


def _chart(view: View[TimeOfDayStudy]) -> Any:
    plan, group = shown_group(view)
    drawn = chart_card(charts.schedule_chart(plan, group), tools=group_picker(view))
    # Under the chart, where a new one moves no button.
    return columns(stack(drawn, *_cautions(view)), editor(view, plan, group), widths=(3, 2))


def _cautions(view: View[TimeOfDayStudy]) -> Iterator[Any]:
    for note in view.study.plan.notes:
        forget = None
        if note.code == "time_of_day.unused_boundaries":
            unused = {("edits", "boundaries", note.values["key"]): None}
            forget = controls.set_button("Forget them", unused, "quiet")
        yield message(worded(note), forget, tone="warning")


def _form(view: View[TimeOfDayStudy]) -> Any:
    choice = view.study.settings.choice
    suggested = {"choice.periods": None, "choice.group_periods": None}
    return card(
        "",
        fields(
            view.select("choice.method", "Method", SCHEDULE_METHOD_NAMES),
            view.number("rules.min_minutes", "Shortest period (minutes)"),
            view.text("baseline.times", "Today's plans change at", default=CUSTOMARY),
        ),
        row(controls.set_button("Use the suggested numbers of periods", suggested, "quiet"))
        if choice.periods or choice.group_periods
        else None,
    )


def _streams(view: View[TimeOfDayStudy]) -> Any:
    return chart_card(charts.stream_chart(view.study.demand, shown_group(view)[1]))


def _week(view: View[TimeOfDayStudy]) -> Any:
    plan, group = shown_group(view)
    download = download_button("Day-plan table", "day_plan")
    return stack(
        columns(
            chart_card(strips.week_chart(plan), tools=download),
            chart_card(charts.periods_chart(group)),
            widths=(3, 2),
        ),
        folded("Day plans, event by event", table(tables.shown_day_plans(plan).frame)),
    )


def _expert(view: View[TimeOfDayStudy]) -> Any:
    return folded(
        "Midnight and shared plans",
        view.switch("rules.wrap", "A period may run past midnight"),
        fields(
            view.number(
                "edits.share_within_pct",
                "Periods share a plan within (%)",
                description="Of the busiest period's traffic. 0 gives each its own plan",
            )
        ),
    )


STEP = Step(
    "schedule",
    "Schedule",
    _finding,
    _chart,
    _form,
    _streams,
    _week,
    _expert,
    actions=ACTIONS,
    headline=True,
)
