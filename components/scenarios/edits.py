"""Adding an edit to the settings, and the list of those that are there."""

import hashlib
from collections.abc import Iterable
from typing import Any

import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.edit_settings import Edit, Merge
from scenarist.analysis.scenarios.selection import Scenario, Selection
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.components import controls
from scenarist.components.layout import badge, card, message, row
from scenarist.components.step import Action, View
from scenarist.components.tables import table
from scenarist.presentation.messages import worded
from scenarist.presentation.messages.edits import describe
from scenarist.presentation.scenarios.findings import upgrade_text
from scenarist.presentation.wording import counted

ScenarioView = View[ScenarioStudy]
_FORMAT_1_PINS = (
    "attributes.table", "clustering.format_1", "day_rule", "weighting", "choice", "kept",
    "scope.period_rule", "scope.keep_discordant", "scope.usual_holidays", "scope.order_by_queues",
    "reading.weather_words",
)  # fmt: skip


def option_of(selection: Selection, scenario: Scenario) -> str:
    """A number alone would come to mean another scenario when the clusters change."""
    return f"{selection.fingerprint}:{scenario.number}"


def scenario_choices(selection: Selection, scenarios: Iterable[Scenario]) -> dict[str, str]:
    return {option_of(selection, s): f"{s.number}. {s.name}" for s in scenarios}


def typed(view: ScenarioView, option: str) -> str:
    return str(view.options.get(option) or "").strip()


def picked_scenario(view: ScenarioView, option: str) -> Scenario | None:
    """The one in a select, or the one that it has been merged into."""
    selection = view.study.selection
    clusters, _, text = typed(view, option).rpartition(":")
    if clusters not in ("", selection.fingerprint) or not text.isdecimal():
        return None
    number = int(text)
    for edit in selection.edits:
        if isinstance(edit, Merge) and number in edit.scenarios:
            number = edit.into or min(edit.scenarios)
    return selection.scenario(number)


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
    before = view.study.settings
    settings = before.changed({"edits": [*before.edits, edit]})
    if before.edits[-1:] == settings.edits[-1:]:  # the same click again
        return before
    if why := view.study.variant(settings).selection.waiting_edits.get(len(before.edits)):
        raise InputError(why)
    return settings


def upgrade_notice(selection: Selection) -> Any:
    if not (words := upgrade_text(selection)):
        return None
    changes = dict.fromkeys(_FORMAT_1_PINS if selection.format_1 else ["kept"])
    label = "Use the new defaults" if selection.format_1 else "Use the new result"
    return message(words, controls.set_button(label, changes))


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
    for position, (identity, edit) in enumerate(identified(view.study.settings.edits).items()):
        made_for = getattr(edit, "method", None), getattr(edit, "k", None)
        back = None
        if position in waiting and all(made_for) and made_for != (selection.method, selection.k):
            choice = {"choice.method": made_for[0], "choice.k": made_for[1]}
            back = controls.set_button("Go back to those clusters", choice, "quiet")
        remove = controls.button(
            "Remove", "remove_edit", identity, "quiet", of=f"edit {position + 1}"
        )
        state = badge("Not applied", "warning") if position in waiting else badge("Applied", "good")
        words = worded(waiting[position]) if position in waiting else describe(edit)
        rows.append((words, state, row(back, remove)))
    frame = pd.DataFrame(rows, columns=["Edit", "State", "Actions"])
    return card("Edits", table(frame), note="In order. They are saved with the study's settings.")


def identified(edits: tuple[Edit, ...]) -> dict[str, Edit]:
    """By what each says, so that a repeated click cannot remove the one that took its place."""
    digests = [hashlib.sha256(edit.model_dump_json().encode()).hexdigest()[:8] for edit in edits]
    return {
        f"{digest}-{digests[:at].count(digest)}-{digests.count(digest)}": edit
        for at, (digest, edit) in enumerate(zip(digests, edits, strict=True))
    }


def _remove(view: ScenarioView, identity: str) -> ScenarioSettings:
    kept = [edit for own, edit in identified(view.study.settings.edits).items() if own != identity]
    return view.study.settings.changed({"edits": kept})


ACTIONS = {"remove_edit": Action(_remove)}
