"""Adding an edit to the settings, and the list of those that are there."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.editing import describe
from scenarist.analysis.scenarios.selecting import select
from scenarist.analysis.scenarios.selection import Scenario, Selection
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.components import controls
from scenarist.components.layout import badge, card, message, row
from scenarist.components.step import Action, View
from scenarist.components.tables import table
from scenarist.presentation.wording import counted

# What an action needs in order to try its edit out.
TRIED = ("corridor", "observations", "comparison", "selection")


def scenario_choices(selection: Selection) -> dict[int, str]:
    return {s.number: f"{s.number}. {s.name}" for s in selection.scenarios}


def picked_scenario(view: View, option: str, among: list[Scenario] | None = None) -> Scenario:
    """The one in a select; the first if that is untouched or its scenario is gone."""
    scenarios = among or view.study.selection.scenarios
    return next((s for s in scenarios if str(s.number) == view.options.get(option)), scenarios[0])


def basis(selection: Selection, *scenarios: Scenario) -> dict[str, Any]:
    """What ties an edit to these scenarios as they are now."""
    members = "-".join(s.fingerprint for s in sorted(scenarios, key=lambda s: s.number))
    return {"method": selection.method, "k": selection.k, "fingerprint": members}


def with_edit(view: View, edit: Mapping[str, Any]) -> ScenarioSettings:
    """The settings with one more edit, which is refused unless it applies."""
    settings = view.study.settings.changed({"edits": [*view.study.settings.edits, edit]})
    trial = settings.model_copy(update={"day_rule": "fhwa"})
    tried = select(*(getattr(view.study, name) for name in TRIED[:3]), settings=trial)
    if why := dict(tried.waiting_edits).get(len(settings.edits) - 1):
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


def edit_list(view: View) -> Any:
    selection: Selection = view.study.selection
    if not view.study.settings.edits:
        return None
    waiting, rows = dict(selection.waiting_edits), []
    for position, edit in enumerate(view.study.settings.edits):
        made_for = getattr(edit, "method", None), getattr(edit, "k", None)
        back = None
        if position in waiting and all(made_for) and made_for != (selection.method, selection.k):
            choice = {"choice.method": made_for[0], "choice.k": made_for[1]}
            back = controls.set_button("Go back to those clusters", choice, "quiet")
        label = {"aria-label": f"Remove edit {position + 1}"}
        remove = controls.button("Remove", "remove_edit", str(position), "quiet", **label)
        state = badge("Not applied", "warning") if position in waiting else badge("Applied", "good")
        rows.append((waiting.get(position) or describe(edit), state, row(back, remove)))
    frame = pd.DataFrame(rows, columns=["Edit", "State", "Actions"])
    return card("Edits", table(frame), note="In order. They are saved with the study's settings.")


def _remove(view: View, position: str) -> ScenarioSettings:
    kept = [edit for at, edit in enumerate(view.study.settings.edits) if str(at) != position]
    return view.study.settings.changed({"edits": kept})


ACTIONS = {"remove_edit": Action(_remove)}
