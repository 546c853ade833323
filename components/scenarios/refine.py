"""Merge, rename and split scenarios, and set special days aside."""

from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.selection import Scenario, Selection
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.scenarios.special_days import suggest_special_days
from scenarist.components import controls
from scenarist.components.layout import card, columns, note, row, stack
from scenarist.components.scenarios.edits import (
    ScenarioView,
    option_of,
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
    selection = view.study.selection
    choices = scenario_choices(selection, selection.scenarios)
    own = option_of(selection, _edited(view))
    others = {option: name for option, name in choices.items() if option != own}
    known = {"clustering", "friday"} | {
        event.replace(" ", "_")
        for event, mask in view.study.observations.conditions.events.items()
        if mask.any()
    }
    ways = {key: capitalised(words) for key, words in SPLIT_TITLES.items() if key in known}
    wide: dict[str, Any] = {"w": 280}
    pick = view.select("view.edited", "Scenario", choices, default=own, w=280)
    return card(
        "Refine",
        stack(
            row(
                pick,
                view.text("view.new_name", "New name", w=210),
                controls.button("Rename", "rename", keyboard="Enter"),
            ),
            row(
                view.select("view.other", "Merge with", others, placeholder="Pick one", **wide),
                controls.button("Merge", "merge"),
            ),
            row(
                view.select("view.split", "Split it", ways, default="clustering", **wide),
                controls.button("Split", "split", _state(selection)),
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
                view.text("view.aside", "Another date", placeholder="YYYY-MM-DD", w=140),
                view.text("view.aside_reason", "Why", w=250),
                controls.button("Set aside", "set_aside", keyboard="Enter"),
            ),
        ),
        note="A day that is set aside leaves its scenario and the weights.",
    )


def _edited(view: ScenarioView) -> Scenario:
    return picked_scenario(view, "edited") or view.study.selection.scenarios[0]


def _state(selection: Selection) -> str:
    """Any split changes this, so a click that carries it acts once."""
    return "-".join(scenario.fingerprint[:4] for scenario in selection.scenarios)


def _rename(view: ScenarioView, _: str) -> ScenarioSettings:
    if not (name := typed(view, "new_name")):
        raise InputError("edits.name_needed")
    return with_edit(view, _edited(view), action="rename", name=name)


def _split(view: ScenarioView, state: str) -> ScenarioSettings:
    if state not in ("", _state(view.study.selection)):
        return view.study.settings
    return with_edit(view, _edited(view), action="split", by=typed(view, "split") or "clustering")


def _merge(view: ScenarioView, _: str) -> ScenarioSettings:
    first, second = _edited(view), picked_scenario(view, "other")
    if second is None or first is second:
        raise InputError("edits.partner_needed")
    larger = max(first, second, key=lambda scenario: (scenario.weight, -scenario.number))
    return with_edit(view, first, second, action="merge", into=larger.number)


def _set_aside(view: ScenarioView, suggestion: str) -> ScenarioSettings:
    date, _, reason = suggestion.partition(" ")
    if not suggestion:
        date, reason = typed(view, "aside"), typed(view, "aside_reason")
    if date not in view.study.corridor.dates.strftime("%Y-%m-%d"):
        raise InputError("edits.date_needed")
    if date not in view.study.corridor.dates[view.study.selection.used_days].strftime("%Y-%m-%d"):
        return view.study.settings
    return with_edit(view, action="set_aside", dates=[date], reason=reason)


ACTIONS = {
    "rename": Action(_rename, clears=("new_name",)),
    "split": Action(_split),
    "merge": Action(_merge, clears=("other",)),
    "set_aside": Action(_set_aside, clears=("aside", "aside_reason")),
}
