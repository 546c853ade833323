"""Keep a selection under a name, and set two side by side."""

from typing import Any

from scenarist.analysis.clustering.settings import METHOD_NAMES
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.fidelity import judge_selection
from scenarist.analysis.scenarios.selecting import select
from scenarist.analysis.scenarios.selection import RULE_TITLES, Selection
from scenarist.analysis.scenarios.settings import MOST_SAVED, SavedSelection, ScenarioSettings
from scenarist.analysis.scenarios.tables import chosen_days_table
from scenarist.components import controls
from scenarist.components.layout import card, columns, figures, message, note, row, stack, swatch
from scenarist.components.scenarios.edits import TRIED
from scenarist.components.step import Action, View
from scenarist.components.tables import table
from scenarist.presentation.wording import counted

_CURRENT = " current"  # no saved name begins with a space


def saved_panel(view: View) -> Any:
    names = list(view.study.settings.saved)
    sides = None
    if names:
        second = names[-1] if len(names) > 1 else _CURRENT
        sides = columns(
            _side(view, "left", "Compare", names[0]), _side(view, "right", "With", second)
        )
    return card(
        "Saved selections",
        stack(
            row(
                controls.text(view, "view.save_as", "Name for this selection", w=300),
                controls.button("Save", "save_selection"),
            ),
            sides,
        ),
        note="Keep this method, k, rule and edits, to compare with another choice.",
    )


def _side(view: View, option: str, label: str, default: str) -> Any:
    kept = view.study.settings.saved
    choices = {_CURRENT: "The current selection", **{name: name for name in kept}}
    name = asked if (asked := str(view.options.get(option))) in choices else default
    buttons = [
        controls.button(words, action, name, "quiet", **{"aria-label": f"{words} {name}"})
        for words, action in (("Restore", "restore_selection"), ("Delete", "delete_selection"))
        if name in kept
    ]
    pick = controls.select(view, f"view.{option}", label, choices, default=default, w=300)
    return stack(row(pick, *buttons), _summary(view, kept.get(name)))


def _summary(view: View, saved: SavedSelection | None) -> Any:
    study, selection = view.study.corridor, view.study.selection
    if saved:
        try:
            selection = select(*(getattr(view.study, name) for name in TRIED[:3]), settings=saved)
        except InputError as error:
            return message(str(error), tone="warning")
    approach = judge_selection(study, selection)
    errors = {"Error": f"{approach.errors[0]:.1%}", "By location": f"{approach.location_error:.1%}"}
    if study.travel_time is not None:
        errors["Delay error"] = f"{approach.delay_errors[0]:+.1%}"
    frame, formats = chosen_days_table(study, selection, view.study.settings.units)
    frame["Scenario"] = [swatch(s.name, s.colour) for s, _ in selection.representatives]
    changed = None
    if saved and saved.fingerprint not in (None, selection.fingerprint):
        words = "The data, scope or clustering settings have changed since this was saved."
        changed = message(f"{words} It is shown as it comes out now.", tone="warning")
    return stack(
        changed,
        note(
            f"{METHOD_NAMES[selection.method]} with {selection.k} clusters; "
            f"{RULE_TITLES[selection.rule]}; {counted(len(selection.edits), 'edit')} applied."
        ),
        figures({"Days": str(len(frame)), **errors}),
        table(frame.iloc[:, :3], formats),
    )


def _save(view: View, _: str) -> ScenarioSettings:
    settings, name = view.study.settings, str(view.options.get("save_as") or "").strip()
    selection: Selection = view.study.selection
    if not name or name in settings.saved:
        raise InputError("Type a name that no saved selection has.")
    if len(settings.saved) == MOST_SAVED:
        raise InputError(f"A study keeps {MOST_SAVED} selections. Delete one first.")
    saved = {
        "choice": {"method": selection.method, "k": selection.k},
        "day_rule": settings.day_rule,
        "edits": settings.edits,
        "fingerprint": selection.fingerprint,
    }
    return settings.changed({("saved", name): saved})


def _restore(view: View, name: str) -> ScenarioSettings:
    if (saved := view.study.settings.saved.get(name)) is None:
        raise InputError("That selection has been deleted.")
    return view.study.settings.changed(saved.model_dump(exclude={"fingerprint"}))


ACTIONS = {
    "save_selection": Action(_save, clears=("save_as",)),
    "restore_selection": Action(_restore),
    "delete_selection": Action(
        lambda view, name: view.study.settings.changed({("saved", name): None})
    ),
}
