"""Merge, rename and split scenarios, and set special days aside."""

from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.selection import Scenario
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.scenarios.special_days import suggest_special_days
from scenarist.components import controls
from scenarist.components.layout import card, columns, note, row, stack
from scenarist.components.scenarios.edits import (
    ScenarioView,
    picked_scenario,
    scenario_choices,
    typed,
    with_edit,
)
from scenarist.components.step import Action
from scenarist.presentation.messages.edits import SPLIT_TITLES
from scenarist.presentation.scenarios.findings import special_text
from scenarist.presentation.scenarios.tables import day_text
from scenarist.presentation.wording import capitalised


def refine_panel(view: ScenarioView) -> Any:
    return columns(_refine(view), _special_days(view))


def _refine(view: ScenarioView) -> Any:
    choices, scenario = scenario_choices(view.study.selection.scenarios), _edited(view)
    others = {number: name for number, name in choices.items() if number != scenario.number}
    known = {"clustering", "friday"} | {
        event.replace(" ", "_")
        for event, mask in view.study.observations.conditions.events.items()
        if mask.any()
    }
    ways = {key: capitalised(words) for key, words in SPLIT_TITLES.items() if key in known}
    wide: dict[str, Any] = {"w": 340}
    pick = controls.select(
        view, "view.edited", "Scenario", choices, default=scenario.number, **wide
    )
    return card(
        "Refine",
        stack(
            row(pick),
            row(
                controls.text(view, "view.new_name", "New name", **wide),
                controls.button("Rename", "rename"),
            ),
            row(
                controls.select(
                    view, "view.other", "Merge with", others, placeholder="Pick one", **wide
                ),
                controls.button("Merge", "merge"),
            ),
            row(
                controls.select(view, "view.split", "Split it", ways, default="clustering", **wide),
                controls.button("Split", "split"),
            ),
        ),
        note="Merge scenarios that you would model alike; split one that hides two conditions.",
    )


def _special_days(view: ScenarioView) -> Any:
    offers = []
    for day in suggest_special_days(view.study.corridor, view.study.selection):
        why, label = special_text(day), f"Set aside {day_text(day.date)}"
        button = controls.button(label, "set_aside", f"{day.date:%Y-%m-%d} {why}")
        offers.append(row(button, note(f"{capitalised(why)}.")))
    return card(
        "Special days",
        stack(
            *offers or [note("No day stands far enough from the rest to be suggested.")],
            row(
                controls.text(view, "view.aside", "Another date", placeholder="YYYY-MM-DD", w=140),
                controls.text(view, "view.aside_reason", "Why", w=250),
                controls.button("Set aside", "set_aside"),
            ),
        ),
        note="A day that is set aside leaves its scenario and the weights.",
    )


def _edited(view: ScenarioView) -> Scenario:
    return picked_scenario(view, "edited")


def _rename(view: ScenarioView, _: str) -> ScenarioSettings:
    if not (name := typed(view, "new_name")):
        raise InputError("edits.name_needed")
    return with_edit(view, _edited(view), action="rename", name=name)


def _split(view: ScenarioView, _: str) -> ScenarioSettings:
    return with_edit(view, _edited(view), action="split", by=typed(view, "split") or "clustering")


def _merge(view: ScenarioView, _: str) -> ScenarioSettings:
    first, second = _edited(view), picked_scenario(view, "other")
    if first is second or str(second.number) != view.options.get("other"):
        raise InputError("edits.partner_needed")
    return with_edit(view, first, second, action="merge")


def _set_aside(view: ScenarioView, suggestion: str) -> ScenarioSettings:
    date, _, reason = suggestion.partition(" ")
    if not suggestion:
        date, reason = typed(view, "aside"), typed(view, "aside_reason")
    if date not in view.study.corridor.dates.strftime("%Y-%m-%d"):
        raise InputError("edits.date_needed")
    return with_edit(view, action="set_aside", dates=[date], reason=reason)


ACTIONS = {
    "rename": Action(_rename, clears=("new_name",)),
    "split": Action(_split),
    "merge": Action(_merge, clears=("other",)),
    "set_aside": Action(_set_aside, clears=("aside", "aside_reason")),
}
