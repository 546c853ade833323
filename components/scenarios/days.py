"""The Days step: the days to simulate, their runners-up, and how well they stand for the rest."""

from dataclasses import replace
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.congestion.replay import STANDARD_SIZES
from scenarist.analysis.scenarios.selection import Scenario
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.components import controls
from scenarist.components.blocks import show_block
from scenarist.components.downloads import download_button
from scenarist.components.graph import chart_card
from scenarist.components.layout import (
    badge,
    bullets,
    card,
    columns,
    finding,
    folded,
    row,
    stack,
    tiles,
)
from scenarist.components.scenarios import edits, fidelity, saved
from scenarist.components.scenarios.edits import ScenarioView
from scenarist.components.scenarios.shared import scenario_cells
from scenarist.components.step import Action, Step
from scenarist.components.tables import table
from scenarist.presentation.congestion.terms import title_of
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.scenarios import decision, findings, tables
from scenarist.presentation.scenarios.charts.days import profile_charts
from scenarist.presentation.titles import MEASURE_TITLES


def _finding(view: ScenarioView) -> Any:
    study, selection = view.study, view.study.selection
    benefits = decision.benefit_table(study)
    kinds = {name: title_of(name) for name in STANDARD_SIZES}
    return stack(
        finding(findings.days_finding(selection, study.fidelity), findings.no_benefit_text(study)),
        edits.upgrade_notice(selection),
        edits.waiting_notice(selection),
        show_block(benefits or tables.fidelity_table(study)),
        row(
            view.segmented("day_rule", "Choose days by", tables.RULE_TITLES),
            benefits and view.ticks("attributes.alternatives", "To be tested", kinds),
        ),
    )


def _days(view: ScenarioView) -> Any:
    study, selection = view.study, view.study.selection
    days = tables.chosen_days_table(study.corridor, selection, study.settings.units)
    scenarios = [scenario for scenario, _ in selection.representatives]
    looks = [
        controls.set_button(
            text, {"view.opened": edits.option_of(selection, s), "view.day": text[-10:]}, "quiet"
        )
        for text, s in zip(days.frame["Date"], scenarios, strict=True)
    ]
    cells = scenario_cells(replace(days, frame=days.frame.assign(Date=looks)), scenarios)
    downloads = row(
        download_button("Download the days (CSV)", "scenarios", "primary"),
        download_button("Every date (CSV)", "days"),
        download_button("Observations (CSV)", "observations"),
    )
    notes, key = bullets(sentences(selection.notes)), f"{days.note} Press a date to see it."
    return card(days.title, stack(cells, notes, downloads), note=key)


def _profiles(view: ScenarioView) -> Any:
    corridor = view.study.corridor
    titles = {measure: MEASURE_TITLES[measure] for measure in corridor.measures}
    measure = next((m for m in titles if m == view.options.get("measure")), corridor.measures[0])
    drawn = tiles(*map(chart_card, profile_charts(view.study, measure)))
    pick = view.segmented("view.measure", "Measure", titles, default=measure)
    return folded("Each day against its scenario's spread", row(pick), drawn)


def _opened(view: ScenarioView) -> Scenario:
    """To begin with, the slowest: it has most to show."""
    profiles, scenarios = view.study.corridor.key_profile, view.study.selection.with_days
    if (picked := edits.picked_scenario(view, "opened")) and picked.representatives:
        return picked
    return max(scenarios, key=lambda scenario: profiles[scenario.days].mean())


def _close_look(view: ScenarioView) -> Any:
    study, selection, scenario = view.study, view.study.selection, _opened(view)
    corridor, units = study.corridor, study.settings.units
    days, taken = tables.candidate_days(scenario), len(scenario.representatives)
    dates = tables.dates_text(corridor, days)
    shown = dates.index(view.options["day"]) if view.options.get("day") in dates else 0
    candidates = tables.runners_up_table(corridor, scenario, units)
    frame = candidates.frame
    frame["Date"] = [
        controls.set_button(text, {"view.day": date}, "quiet")
        for text, date in zip(frame["Date"], dates, strict=True)
    ]
    frame["Choice"] = [badge("In use", "good")] * taken + [
        controls.button("Use", "choose", date, "quiet", of=date) for date in dates[taken:]
    ]
    facts = [f"{day.date:%Y-%m-%d}: {worded(day.reason)}." for day in scenario.representatives]
    if interval := tables.interval_text(corridor, scenario):
        facts.append(f"The interval nearest the scenario's centre is {interval}.")
    reason = view.text("view.reason", "Reason for using a runner-up")
    runners_up = stack(table(frame, candidates.formats, [shown]), reason, bullets(facts))
    events = tables.events_table(corridor, days[shown], units)
    choices = edits.scenario_choices(selection, selection.with_days)
    own, another = edits.option_of(selection, scenario), len(days) > taken
    return stack(
        row(
            view.select("view.opened", "Look closer at", choices, default=own, w=340),
            controls.button("Take another day from it", "take_days", str(taken + 1))
            if another
            else None,
            controls.button("Take one fewer", "take_days", str(taken - 1)) if taken > 1 else None,
        ),
        columns(*map(chart_card, decision.contour_pair(study, scenario, days[shown]))),
        folded(
            "Its runners-up, and the day's log",
            card(candidates.title, runners_up, note="Press a date to see it."),
            show_block(events) if len(events.frame) else None,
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
    _finding,
    _days,
    _close_look,
    edits.edit_list,
    _profiles,
    fidelity.fidelity_panel,
    fidelity.curve_panel,
    saved.saved_panel,
    actions={
        "choose": Action(_choose, clears=("reason", "day")),
        "take_days": Action(_take_days),
        **edits.ACTIONS,
        **saved.ACTIONS,
    },
)
