"""Adding an edit to the settings, and the list of those that are there."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.selection import Scenario, Selection
from scenarist.analysis.scenarios.settings import SavedSelection, ScenarioSettings
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.components import controls
from scenarist.components.layout import badge, card, message, row
from scenarist.components.step import Action, View
from scenarist.components.tables import table
from scenarist.presentation.messages import worded
from scenarist.presentation.messages.edits import describe
from scenarist.presentation.wording import counted

ScenarioView = View[ScenarioStudy]


def scenario_choices(scenarios: Iterable[Scenario]) -> dict[int, str]:
    return {s.number: f"{s.number}. {s.name}" for s in scenarios}


def quiet_button(words: str, action: str, argument: str, target: str) -> Any:
    """One of many with the same words, so a screen reader is told its target."""
    label: dict[str, Any] = {"aria-label": f"{words} {target}"}
    return controls.button(words, action, argument, "quiet", **label)


def typed(view: ScenarioView, option: str) -> str:
    return str(view.options.get(option) or "").strip()


def picked_scenario(
    view: ScenarioView, option: str, among: list[Scenario] | None = None
) -> Scenario:
    """The one in a select; the first if that is untouched or its scenario is gone."""
    scenarios = among or view.study.selection.scenarios
    return next((s for s in scenarios if str(s.number) == view.options.get(option)), scenarios[0])


def basis(selection: Selection, *scenarios: Scenario) -> dict[str, Any]:
    """What ties an edit to these scenarios as they are now."""
    members = "-".join(s.fingerprint for s in sorted(scenarios, key=lambda s: s.number))
    return {"method": selection.method, "k": selection.k, "fingerprint": members}


def with_edit(view: ScenarioView, *of: Scenario, **edit: Any) -> ScenarioSettings:
    """The settings with one more edit, `of` those scenarios. It is refused unless it applies."""
    if of:
        numbers = [scenario.number for scenario in of]
        edit |= {"scenarios": numbers} if of[1:] else {"scenario": numbers[0]}
        edit |= basis(view.study.selection, *of)
    settings = view.study.settings.changed({"edits": [*view.study.settings.edits, edit]})
    tried = view.study.selection_for(SavedSelection(choice=settings.choice, edits=settings.edits))
    if why := tried.waiting_edits.get(len(settings.edits) - 1):
        raise InputError(why)
    return settings


def waiting_notice(selection: Selection) -> Any:
    if not selection.waiting_edits:
        return None
    count = len(selection.waiting_edits)
    return message(
        f"{counted(count, 'edit')} {'is' if count == 1 else 'are'} kept but not applied to these "
        "scenarios. The list of edits on the Scenarios step says why.",
        tone="warning",
    )


def edit_list(view: ScenarioView) -> Any:
    selection = view.study.selection
    if not view.study.settings.edits:
        return None
    waiting, rows = selection.waiting_edits, []
    for position, edit in enumerate(view.study.settings.edits):
        made_for = getattr(edit, "method", None), getattr(edit, "k", None)
        back = None
        if position in waiting and all(made_for) and made_for != (selection.method, selection.k):
            choice = {"choice.method": made_for[0], "choice.k": made_for[1]}
            back = controls.set_button("Go back to those clusters", choice, "quiet")
        remove = quiet_button("Remove", "remove_edit", str(position), f"edit {position + 1}")
        state = badge("Not applied", "warning") if position in waiting else badge("Applied", "good")
        words = worded(waiting[position]) if position in waiting else describe(edit)
        rows.append((words, state, row(back, remove)))
    frame = pd.DataFrame(rows, columns=["Edit", "State", "Actions"])
    return card("Edits", table(frame), note="In order. They are saved with the study's settings.")


def _remove(view: ScenarioView, position: str) -> ScenarioSettings:
    kept = [edit for at, edit in enumerate(view.study.settings.edits) if str(at) != position]
    return view.study.settings.changed({"edits": kept})


ACTIONS = {"remove_edit": Action(_remove)}
