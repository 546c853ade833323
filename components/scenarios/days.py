"""The Days step: the days to simulate, their runners-up, and how well they stand for the rest."""

from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.charts.days import contour_chart, profile_charts
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES, Corridor
from scenarist.analysis.scenarios.day_data import day_data
from scenarist.analysis.scenarios.findings import days_finding
from scenarist.analysis.scenarios.selection import RULE_TITLES, Scenario, Selection
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.scenarios.tables import (
    candidate_days,
    chosen_days_table,
    events_table,
    interval_text,
    runners_up_table,
)
from scenarist.components import controls
from scenarist.components.downloads import download_button
from scenarist.components.graph import chart_card
from scenarist.components.layout import (
    badge,
    bullets,
    card,
    columns,
    finding,
    row,
    stack,
    swatch,
    tiles,
)
from scenarist.components.scenarios import edits, fidelity, saved
from scenarist.components.step import Action, Panel, Step, View
from scenarist.components.tables import table

_SELECTED = ("corridor", "selection")
_SCORE = "The score is a day's mean relative distance from its scenario's mean: lower is nearer."


def _finding(view: View) -> Any:
    study, selection = view.study.corridor, view.study.selection
    frame, formats = chosen_days_table(study, selection, view.study.settings.units)
    frame["Scenario"] = [swatch(s.name, s.colour) for s, _ in selection.representatives]
    return stack(
        finding(
            days_finding(selection, view.study.fidelity),
            "FHWA's rule takes the day nearest each scenario's mean. Balanced days are chosen "
            "together, so that they also reproduce the spread and the delay of all days.",
        ),
        edits.waiting_notice(selection),
        row(
            controls.segmented(view, "day_rule", "Choose days by", RULE_TITLES),
            download_button("Download the days (CSV)", "scenarios", "primary"),
            download_button("Every date (CSV)", "days"),
            download_button("Observations (CSV)", "observations"),
        ),
        card("Days to simulate", table(frame, formats), bullets(selection.notes), note=_SCORE),
    )


def _with_days(selection: Selection) -> list[Scenario]:
    return [scenario for scenario in selection.scenarios if scenario.representatives]


def _profiles(view: View) -> Any:
    study: Corridor = view.study.corridor
    titles = {measure: MEASURE_TITLES[measure] for measure in study.measures}
    measure = next((m for m in titles if m == view.options.get("measure")), study.measures[0])
    scenarios = _with_days(view.study.selection)
    drawn = profile_charts(study, scenarios, view.study.settings.units, measure)
    label = "Each day against its scenario"
    pick = controls.segmented(view, "view.measure", label, titles, default=measure)
    return stack(row(pick), tiles(*map(chart_card, drawn)))


def _opened(view: View) -> Scenario:
    """To begin with, the slowest: it has most to show."""
    profiles, scenarios = view.study.corridor.key_profile, _with_days(view.study.selection)
    slowest_first = sorted(scenarios, key=lambda scenario: -profiles[scenario.days].mean())
    return edits.picked_scenario(view, "opened", slowest_first)


def _close_look(view: View) -> Any:
    study, selection, units = view.study.corridor, view.study.selection, view.study.settings.units
    scenario, choices = _opened(view), edits.scenario_choices(selection)
    choices = {s.number: choices[s.number] for s in _with_days(selection)}
    days, taken = candidate_days(scenario), len(scenario.representatives)
    dates = list(study.dates[days].strftime("%Y-%m-%d"))
    shown = dates.index(view.options["day"]) if view.options.get("day") in dates else 0
    frame, formats = runners_up_table(study, scenario, units)
    frame["Date"] = [
        controls.set_button(text, {"view.day": date}, "quiet")
        for text, date in zip(frame["Date"], dates, strict=True)
    ]
    frame["Choice"] = [badge("In use", "good")] * taken + [
        controls.button("Use", "choose", date, "quiet", **{"aria-label": f"Use {date}"})
        for date in dates[taken:]
    ]
    facts = [f"{day.date:%Y-%m-%d}: {day.why}." for day in scenario.representatives]
    if interval := interval_text(study, scenario):
        facts.append(f"The interval nearest the scenario's centre is {interval}.")
    events = day_data(study, days[shown]).incidents
    return stack(
        row(
            controls.select(
                view, "view.opened", "Look closer at", choices, default=scenario.number, w=340
            ),
            controls.button("Take another day from it", "take_days", str(taken + 1)),
            controls.button("Take one fewer", "take_days", str(taken - 1)) if taken > 1 else None,
        ),
        columns(
            card(
                "Its day and the runners-up",
                stack(
                    table(frame, formats, [shown]),
                    controls.text(view, "view.reason", "Reason for using a runner-up"),
                    bullets(facts),
                ),
                note="Press a date to see it.",
            ),
            stack(
                chart_card(contour_chart(study, days[shown], units)),
                card("", table(*events_table(study, events, units))) if len(events) else None,
            ),
            widths=(6, 5),
        ),
    )


def _choose(view: View, date: str) -> ScenarioSettings:
    if not (reason := str(view.options.get("reason") or "").strip()):
        raise InputError("Type the reason for using a runner-up first: a reviewer will ask.")
    return _edit(view, {"action": "choose", "date": date, "reason": reason})


def _take_days(view: View, count: str) -> ScenarioSettings:
    return _edit(view, {"action": "take_days", "count": count})


def _edit(view: View, edit: dict[str, Any]) -> ScenarioSettings:
    scenario = _opened(view)
    tie = edits.basis(view.study.selection, scenario)
    return edits.with_edit(view, {**edit, "scenario": scenario.number, **tie})


DAYS = Step(
    "days",
    "Days",
    (
        Panel(_finding),
        Panel(_profiles),
        Panel(_close_look),
        Panel(edits.edit_list),
        Panel(fidelity.fidelity_panel),
        Panel(fidelity.curve_panel),
        Panel(saved.saved_panel),
    ),
    actions={
        "choose": Action(_choose, clears=("reason", "day")),
        "take_days": Action(_take_days),
        **edits.ACTIONS,
        **saved.ACTIONS,
    },
)
