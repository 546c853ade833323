"""The Days step: the days to simulate, their runners-up, and how well they stand for the rest."""

from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES
from scenarist.analysis.scenarios.selection import Scenario
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.components import controls
from scenarist.components.downloads import download_button
from scenarist.components.graph import chart_card
from scenarist.components.layout import badge, bullets, card, columns, finding, row, stack, tiles
from scenarist.components.scenarios import edits, fidelity, saved
from scenarist.components.scenarios.edits import ScenarioView
from scenarist.components.scenarios.shared import day_cards, scenario_cells
from scenarist.components.step import Action, Panel, Step
from scenarist.components.tables import table
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.scenarios import tables
from scenarist.presentation.scenarios.charts.days import profile_charts
from scenarist.presentation.scenarios.findings import days_finding

_SCORE = "The score is a day's mean relative distance from its scenario's mean: lower is nearer."


def _finding(view: ScenarioView) -> Any:
    selection = view.study.selection
    days = tables.chosen_days_table(view.study.corridor, selection, view.study.settings.units)
    cells = scenario_cells(days, (scenario for scenario, _ in selection.representatives))
    return stack(
        finding(
            days_finding(selection, view.study.fidelity),
            "FHWA's rule takes the day nearest each scenario's mean. Balanced days are chosen "
            "together, so that they also reproduce the spread and the delay of all days.",
        ),
        edits.waiting_notice(selection),
        row(
            controls.segmented(view, "day_rule", "Choose days by", tables.RULE_TITLES),
            download_button("Download the days (CSV)", "scenarios", "primary"),
            download_button("Every date (CSV)", "days"),
            download_button("Observations (CSV)", "observations"),
        ),
        card(days.title, cells, bullets(sentences(selection.notes)), note=_SCORE),
    )


def _profiles(view: ScenarioView) -> Any:
    corridor = view.study.corridor
    titles = {measure: MEASURE_TITLES[measure] for measure in corridor.measures}
    measure = next((m for m in titles if m == view.options.get("measure")), corridor.measures[0])
    drawn = profile_charts(view.study, measure)
    label = "Each day against its scenario"
    pick = controls.segmented(view, "view.measure", label, titles, default=measure)
    return stack(row(pick), tiles(*map(chart_card, drawn)))


def _opened(view: ScenarioView) -> Scenario:
    """To begin with, the slowest: it has most to show."""
    profiles, scenarios = view.study.corridor.key_profile, view.study.selection.with_days
    slowest_first = sorted(scenarios, key=lambda scenario: -profiles[scenario.days].mean())
    return edits.picked_scenario(view, "opened", slowest_first)


def _close_look(view: ScenarioView) -> Any:
    corridor, selection, units = (
        view.study.corridor,
        view.study.selection,
        view.study.settings.units,
    )
    scenario, choices = _opened(view), edits.scenario_choices(selection.with_days)
    days, taken = tables.candidate_days(scenario), len(scenario.representatives)
    dates = list(corridor.dates[days].strftime("%Y-%m-%d"))
    shown = dates.index(view.options["day"]) if view.options.get("day") in dates else 0
    candidates = tables.runners_up_table(corridor, scenario, units)
    frame = candidates.frame
    frame["Date"] = [
        controls.set_button(text, {"view.day": date}, "quiet")
        for text, date in zip(frame["Date"], dates, strict=True)
    ]
    frame["Choice"] = [badge("In use", "good")] * taken + [
        edits.quiet_button("Use", "choose", date, date) for date in dates[taken:]
    ]
    facts = [f"{day.date:%Y-%m-%d}: {worded(day.reason)}." for day in scenario.representatives]
    if interval := tables.interval_text(corridor, scenario):
        facts.append(f"The interval nearest the scenario's centre is {interval}.")
    reason = controls.text(view, "view.reason", "Reason for using a runner-up")
    runners_up = stack(table(frame, candidates.formats, [shown]), reason, bullets(facts))
    return stack(
        row(
            controls.select(
                view, "view.opened", "Look closer at", choices, default=scenario.number, w=340
            ),
            controls.button("Take another day from it", "take_days", str(taken + 1)),
            controls.button("Take one fewer", "take_days", str(taken - 1)) if taken > 1 else None,
        ),
        columns(
            card(candidates.title, runners_up, note="Press a date to see it."),
            stack(*day_cards(view, days[shown])),
            widths=(6, 5),
        ),
    )


def _choose(view: ScenarioView, date: str) -> ScenarioSettings:
    if not (reason := edits.typed(view, "reason")):
        raise InputError("edits.reason_needed")
    return edits.with_edit(view, _opened(view), action="choose", date=date, reason=reason)


def _take_days(view: ScenarioView, count: str) -> ScenarioSettings:
    return edits.with_edit(view, _opened(view), action="take_days", count=count)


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
