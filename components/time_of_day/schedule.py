"""The Schedule step: the periods, and the buttons that move their boundaries."""

from typing import Any

from scenarist.analysis.time_of_day.plan import CUSTOMARY, GroupPlan, WeekPlan, gain
from scenarist.analysis.time_of_day.settings import METHOD_NAMES, MOST_PERIODS
from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.analysis.times import clock
from scenarist.components import controls
from scenarist.components.downloads import download_button
from scenarist.components.graph import chart_card
from scenarist.components.layout import (
    card,
    columns,
    fields,
    figures,
    finding,
    folded,
    message,
    row,
    stack,
    swatch,
)
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table
from scenarist.components.time_of_day.groups import group_picker, shown_group
from scenarist.presentation.messages import sentences
from scenarist.presentation.palette import series_colour
from scenarist.presentation.time_of_day import charts, findings, tables
from scenarist.presentation.time_of_day.names import baseline_name, group_name


def _finding(view: View[TimeOfDayStudy]) -> Any:
    plan = view.study.plan
    lead, *details = findings.gains(plan)
    cautions = (message(note, tone="warning") for note in sentences(plan.notes))
    return stack(finding(lead, " ".join([*details, findings.NOT_DELAY])), *cautions)


def _form(view: View[TimeOfDayStudy]) -> Any:
    counts = {count: str(count) for count in range(1, MOST_PERIODS + 1)}
    return card(
        "",
        fields(
            controls.select(view, "choice.method", "Method", METHOD_NAMES),
            controls.select(view, "choice.periods", "Periods", counts, placeholder="Suggested"),
            controls.number(view, "rules.min_minutes", "Shortest period (minutes)"),
            controls.text(view, "baseline.times", "Today's plans change at", placeholder=CUSTOMARY),
        ),
    )


def _chart(view: View[TimeOfDayStudy]) -> Any:
    plan, group = shown_group(view)
    drawn = chart_card(charts.schedule_chart(plan, group), tools=group_picker(view))
    return columns(drawn, _editor(view, plan, group), widths=(3, 2))


def _editor(view: View[TimeOfDayStudy], plan: WeekPlan, group: GroupPlan) -> Any:
    days, path = group.demand.days, ("edits", "boundaries", group.demand.key)
    shown = tables.shown_periods(group, plan.interval)
    periods = shown.frame[["Start", "End", "Plan", "Mean veh/h"]]
    periods["Plan"] = [swatch(str(number + 1), series_colour(number)) for number in group.plans]
    periods.insert(1, "Move", [_nudges(plan, group, start) for start in group.schedule])
    fall = gain(days.sse(plan.baseline), days.sse(group.schedule))
    rmse, own = days.rmse(group.schedule), None
    if view.study.settings.at(path):
        back = controls.set_button("Back to the fitted schedule", {path: None}, "quiet")
        own = message(findings.edit_finding(group), back)
    return card(
        "",
        figures(
            {
                "Fall in squared error": (f"{fall:.1%}", f"from the {baseline_name(plan)}"),
                "Typical gap (RMSE)": (f"{rmse:,.1f}", f"vehicles per {plan.interval} min"),
            }
        ),
        table(periods, shown.formats),
        controls.text(view, path, "Or type the starts", default=plan.times(group.schedule)),
        own,
    )


def _nudges(plan: WeekPlan, group: GroupPlan, start: int) -> Any:
    buttons = []
    for step, sign, word in ((-1, "−", "earlier"), (1, "+", "later")):
        to = (start + step) % len(group.demand.profile)
        moved = tuple(sorted({*group.schedule, to} - {start}))
        times = None if moved == group.choice.fitted else plan.times(moved)
        more = {
            "aria-label": f"{sign}{plan.interval}: move {clock(start * plan.interval)} {word}",
            "disabled": to in group.schedule,
        }
        change = {("edits", "boundaries", group.demand.key): times}
        buttons.append(controls.set_button(f"{sign}{plan.interval}", change, "quiet", **more))
    return row(*buttons)


def _streams(view: View[TimeOfDayStudy]) -> Any:
    return chart_card(charts.stream_chart(view.study.demand, shown_group(view)[1]))


def _week(view: View[TimeOfDayStudy]) -> Any:
    plan, group = shown_group(view)
    counts = {count: str(count) for count in group.choice.fits.exact if count <= MOST_PERIODS}
    path, label = (
        ("choice", "group_periods", group.demand.key),
        f"Periods on {group_name(group.demand.weekdays)}",
    )
    pick = controls.select(view, path, label, counts, placeholder="Periods", bare=True, w=110)
    download = download_button("Day-plan table", "day_plan")
    return stack(
        columns(
            chart_card(charts.week_chart(plan), tools=download),
            chart_card(charts.periods_chart(group), tools=pick),
            widths=(3, 2),
        ),
        folded("Day plans, event by event", table(tables.day_plan_table(plan))),
    )


def _expert(view: View[TimeOfDayStudy]) -> Any:
    return folded(
        "Midnight and shared plans",
        controls.switch(view, "rules.wrap", "A period may run past midnight"),
        controls.switch(view, "baseline.wrap", "Today's last period runs past midnight"),
        fields(
            controls.number(
                view,
                "edits.share_within_pct",
                "Periods share a plan within (%)",
                description="Of the busiest period's traffic. 0 gives each its own plan",
            )
        ),
    )


STEP = Step(
    "schedule",
    "Schedule",
    (Panel(_finding), Panel(_form), Panel(_chart), Panel(_streams), Panel(_week), Panel(_expert)),
    headline=True,
)
