"""Keep a selection under a name, and set two side by side."""

from dataclasses import replace
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.fidelity import evaluate_selection
from scenarist.analysis.scenarios.settings import MOST_SAVED, SavedSelection, ScenarioSettings
from scenarist.components import controls
from scenarist.components.layout import columns, figures, folded, message, note, row, stack
from scenarist.components.scenarios.edits import ScenarioView, typed
from scenarist.components.scenarios.shared import scenario_cells
from scenarist.components.step import Action
from scenarist.presentation.messages import worded
from scenarist.presentation.scenarios.findings import clusters_text
from scenarist.presentation.scenarios.tables import RULE_TITLES, chosen_days_table
from scenarist.presentation.wording import counted

_CURRENT = " current"  # no saved name begins with a space


def saved_panel(view: ScenarioView) -> Any:
    names = list(view.study.settings.saved)
    sides = None
    if names:
        second = names[-1] if len(names) > 1 else _CURRENT
        sides = columns(
            _side(view, "left", "Compare", names[0]), _side(view, "right", "With", second)
        )
    return folded(
        "Saved selections",
        note("Keep this method, k, rule and edits, to compare with another choice."),
        row(
            view.text("view.save_as", "Name for this selection", w=300),
            controls.button("Save", "save_selection", keyboard="Enter"),
        ),
        sides,
    )


def _side(view: ScenarioView, option: str, label: str, default: str) -> Any:
    kept = view.study.settings.saved
    choices = {_CURRENT: "The current selection", **{name: name for name in kept}}
    name = asked if (asked := str(view.options.get(option))) in choices else default
    buttons = [
        controls.button(words, action, name, "quiet", of=name)
        for words, action in (("Restore", "restore_selection"), ("Delete", "delete_selection"))
        if name in kept
    ]
    pick = view.select(f"view.{option}", label, choices, default=default, w=300)
    return stack(row(pick, *buttons), _summary(view, kept.get(name)))


def _summary(view: ScenarioView, saved: SavedSelection | None) -> Any:
    corridor, selection = view.study.corridor, view.study.selection
    if saved:
        if unmet := view.study.comparison.unmet(saved.choice):
            return message(worded(unmet), tone="warning")
        selection = view.study.selection_for(saved)
    approach = evaluate_selection(view.study.record, selection, corridor)
    errors = {"Error": f"{approach.errors[0]:.1%}", "By location": f"{approach.location_error:.1%}"}
    if corridor.travel_time is not None:
        errors["Delay error"] = f"{approach.delay_errors[0]:+.1%}"
    if approach.benefit_error >= 0:
        errors["Benefit error"] = f"{approach.benefit_error:.1%}"
    days = chosen_days_table(corridor, selection, view.study.settings.units)
    scenarios = [scenario for scenario, _ in selection.representatives]
    changed, edits = None, counted(len(selection.edits), "edit")
    if saved and saved.fingerprint not in (None, selection.fingerprint):
        words = "The data, scope or clustering settings have changed since this was saved."
        changed = message(f"{words} It is shown as it comes out now.", tone="warning")
    return stack(
        changed,
        note(f"{clusters_text(selection)}; {RULE_TITLES[selection.rule]}; {edits} applied."),
        figures({"Days": str(len(scenarios)), **errors}),
        scenario_cells(replace(days, frame=days.frame.iloc[:, :3]), scenarios),
    )


def _save(view: ScenarioView, _: str) -> ScenarioSettings:
    settings, selection, name = view.study.settings, view.study.selection, typed(view, "save_as")
    if not name or name in settings.saved:
        raise InputError("edits.new_name_needed")
    if len(settings.saved) == MOST_SAVED:
        raise InputError("edits.too_many_saved", most=MOST_SAVED)
    saved = {
        "choice": {"method": selection.method, "k": selection.k},
        "day_rule": settings.day_rule,
        "edits": settings.edits,
        "fingerprint": selection.fingerprint,
    }
    return settings.changed({("saved", name): saved})


def _restore(view: ScenarioView, name: str) -> ScenarioSettings:
    if (saved := view.study.settings.saved.get(name)) is None:
        raise InputError("edits.deleted")
    return view.study.settings.changed(saved.model_dump(exclude={"fingerprint"}))


ACTIONS = {
    "save_selection": Action(_save, clears=("save_as",)),
    "restore_selection": Action(_restore),
    "delete_selection": Action(
        lambda view, name: view.study.settings.changed({("saved", name): None})
    ),
}
