"""Merge, rename and split scenarios, and set special days aside."""

from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.editing import SPLIT_TITLES
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.scenarios.special_days import suggest_special_days
from scenarist.analysis.scenarios.tables import day_text
from scenarist.components import controls
from scenarist.components.layout import card, columns, note, row, stack
from scenarist.components.scenarios.edits import (
    basis,
    picked_scenario,
    scenario_choices,
    with_edit,
)
from scenarist.components.step import Action, View


def refine_panel(view: View) -> Any:
    return columns(_refine(view), _special_days(view))


def _refine(view: View) -> Any:
    selection: Selection = view.study.selection
    choices, scenario = scenario_choices(selection), picked_scenario(view, "edited")
    others = {number: name for number, name in choices.items() if number != scenario.number}
    known = {"clustering", "friday"} | {
        event.replace(" ", "_")
        for event, mask in view.study.observations.traits.events.items()
        if mask.any()
    }
    ways = {
        key: words[0].upper() + words[1:] for key, words in SPLIT_TITLES.items() if key in known
    }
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


def _special_days(view: View) -> Any:
    suggested = suggest_special_days(view.study.corridor, view.study.selection)
    offers = [
        row(
            controls.button(
                f"Set aside {day_text(day.date)}", "set_aside", f"{day.date:%Y-%m-%d} {day.reason}"
            ),
            note(f"{day.reason[0].upper()}{day.reason[1:]}."),
        )
        for day in suggested
    ]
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


def _rename(view: View, _: str) -> ScenarioSettings:
    if not (name := str(view.options.get("new_name") or "").strip()):
        raise InputError("Type the new name first.")
    return _edit(view, {"action": "rename", "name": name})


def _split(view: View, _: str) -> ScenarioSettings:
    return _edit(view, {"action": "split", "by": view.options.get("split") or "clustering"})


def _edit(view: View, edit: dict[str, Any]) -> ScenarioSettings:
    scenario = picked_scenario(view, "edited")
    tie = basis(view.study.selection, scenario)
    return with_edit(view, {**edit, "scenario": scenario.number, **tie})


def _merge(view: View, _: str) -> ScenarioSettings:
    first, second = picked_scenario(view, "edited"), picked_scenario(view, "other")
    if first is second or str(second.number) != view.options.get("other"):
        raise InputError("Choose the scenario to merge with first.")
    tie = basis(view.study.selection, first, second)
    return with_edit(view, {"action": "merge", "scenarios": [first.number, second.number], **tie})


def _set_aside(view: View, suggestion: str) -> ScenarioSettings:
    date, _, reason = suggestion.partition(" ")
    if not suggestion:
        date, reason = (str(view.options.get(key) or "") for key in ("aside", "aside_reason"))
    if date.strip() not in view.study.corridor.dates.strftime("%Y-%m-%d"):
        raise InputError("Type one of the study's days, as YYYY-MM-DD.")
    return with_edit(view, {"action": "set_aside", "dates": [date.strip()], "reason": reason})


ACTIONS = {
    "rename": Action(_rename, clears=("new_name",)),
    "split": Action(_split),
    "merge": Action(_merge, clears=("other",)),
    "set_aside": Action(_set_aside, clears=("aside", "aside_reason")),
}
