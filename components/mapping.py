"""The mapping screen: a file's first rows, what each column means, its units and its clock."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from dash import html

from scenarist.analysis.inputs import FileReport, Question, Role
from scenarist.analysis.readers.questions import CONFIRM, confirmation
from scenarist.analysis.settings import ReadingSettings
from scenarist.analysis.stages import Study
from scenarist.components import controls
from scenarist.components.layout import bullets, card, fields, folded, message, row, stack
from scenarist.components.step import View
from scenarist.components.tables import table
from scenarist.presentation.file_reports import choice_labels, totals_text
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.roles import content_title, role_title

_PREVIEW_ROWS = 5
_PREVIEW_COLUMNS = 30
# A long list of roles shows these and the ones in use, and folds the rest away.
_FEW_ROLES = 9
_USUAL_ROLES = {
    "time", "station", "volume", "speed", "occupancy", "travel_time", "precipitation", "end",
    "duration", "lanes_blocked", "severity",
}  # fmt: skip


def opened_report(
    view: View[Study[Any]], reports: Sequence[FileReport], reading: ReadingSettings | None = None
) -> FileReport | None:
    """The file asked for, else one that waits, else the last whose columns were being chosen."""
    asked, said = view.options.get("file"), (reading or view.study.settings.reading).files
    mapped = [r for r in reports if not asked and r.name in said and said[r.name].columns]
    picked = [r for r in reports if r.name == asked] or [r for r in reports if r.problem]
    return next(iter(picked or mapped[-1:]), None)


def mapping_card(
    view: View[Study[Any]], report: FileReport, section: tuple[str, ...] = ("reading",)
) -> Any:
    """`section` is where the settings keep this set of files' ReadingSettings."""
    path = (*section, "files", report.name)
    reset = controls.set_button("Reset", {path: None, "view.file": report.name}, "quiet")
    reuse = _reuse(view, report) if report.columns and section == ("reading",) else []
    guessed = {guess.key for guess in report.guesses} if report.problem else set()
    controls_by_key = {}
    if len(report.contents) > 1:
        contents = {key: content_title(key) for key in report.contents}
        controls_by_key["content"] = view.select(
            (*path, "content"), "The file holds", contents, default=report.content
        )
    first = [role for role in report.roles if _comes_first(role, report)]
    questions = [question for question in report.questions if question.key != CONFIRM]
    controls_by_key |= {role.key: _role(view, path, report, role) for role in first}
    answers = {q.key: _question(view, path, q, q.key in guessed) for q in questions}
    open_keys = guessed | {question.key for question in questions if question.answer is None}
    waiting = [c for key, c in (*controls_by_key.items(), *answers.items()) if key in open_keys]
    settled = [control for key, control in answers.items() if key not in open_keys]
    others = [_role(view, path, report, role) for role in report.roles if role not in first]
    return card(
        f"How {report.name} is read",
        _verdict(view, report, section),
        fields(*waiting) if waiting else None,
        _preview(report),
        fields(*(control for key, control in controls_by_key.items() if key not in open_keys)),
        fields(*settled) if settled else None,
        folded("Other columns that it may have", fields(*others)) if others else None,
        bullets(sentences(report.notes)),
        row(*reuse, reset),
        note="Correct anything that was recognised wrongly. The file itself is never changed.",
        tools=controls.set_button("Close", {"view.file": "/"}, "quiet"),
    )


def _verdict(view: View[Study[Any]], report: FileReport, section: tuple[str, ...]) -> Any:
    """Its totals; or what stops it; or what was guessed, with the button that accepts that."""
    totals = totals_text(report)
    if not report.problem:
        mapped = f" Its columns are those of the mapping “{report.mapping}”." * bool(report.mapping)
        return message(f"Check against the source: {totals}.{mapped}") if totals else None
    if not any(question.key == CONFIRM for question in report.questions):
        return message(worded(report.problem), tone="bad")
    reports = view.study.data.files if section == ("reading",) else [report]
    alike = [r.name for r in reports if r.problem and _proposal(r) == _proposal(report)]
    changes = {
        (*section, "files", name, "answers", CONFIRM): confirmation(report) for name in alike
    }
    label = f"Confirm for these {len(alike)} files" if len(alike) > 1 else "Confirm"
    button = controls.set_button(label, changes | {"view.file": ""}, "primary")
    check = f"Read as proposed, it holds {totals}. " * bool(totals)
    return stack(
        message(f"{check}Confirm that, or correct what is wrong.", button, tone="warning"),
        bullets(sentences(guess.text for guess in report.guesses)),
    )


def _proposal(report: FileReport) -> object:
    return report.columns, [(guess.key, guess.answer) for guess in report.guesses]


def _comes_first(role: Role, report: FileReport) -> bool:
    expected = role.required or role.key in _USUAL_ROLES or len(report.roles) <= _FEW_ROLES
    return expected or bool(role.column)


def _preview(report: FileReport) -> Any:
    if not report.preview:
        return None
    # Wide exports have hundreds of columns: those in use are shown first.
    used = {
        role.column: f"→ {role_title(report.content, role.key).partition(',')[0]}"
        for role in report.roles
    }
    order = sorted(range(len(report.columns)), key=lambda i: report.columns[i] not in used)
    kept = sorted(order[:_PREVIEW_COLUMNS])
    rows = [[line[i] if i < len(line) else "" for i in kept] for line in report.preview]
    meanings = [used.get(report.columns[i], "") for i in kept]
    shown = [meanings] * any(meanings) + rows[:_PREVIEW_ROWS]
    frame = pd.DataFrame(shown, columns=[report.columns[i] for i in kept])
    return html.Div(table(frame), className="preview")


def _role(view: View[Study[Any]], path: tuple[str, ...], report: FileReport, role: Role) -> Any:
    choices = {"": "None in this file"} | {column: column for column in report.columns if column}
    return view.select(
        (*path, "columns", role.key),
        role_title(report.content, role.key),
        choices,
        default=role.column or "",
        withAsterisk=role.required,
    )


def _question(
    view: View[Study[Any]], path: tuple[str, ...], question: Question, guessed: bool
) -> Any:
    path, label = (*path, "answers", question.key), worded(question.text)
    state: dict[str, Any] = {"default": question.answer, "error": question.answer is None}
    if guessed and question.choices:  # left empty, so that choosing the proposal is an answer too
        state = {"placeholder": f"Proposed: {choice_labels(question)[question.answer or '']}"}
    if question.choices:
        return view.select(path, label, choice_labels(question), **state)
    return view.text(path, label, **state | {"default": question.answer or ""})


def _reuse(view: View[Study[Any]], report: FileReport) -> list[Any]:
    def command(label: str, verb: str, **more: Any) -> Any:
        return controls.command_button(label, {verb: report.name}, "secondary", **more)

    reuse = []
    if view.saved_mappings:
        names = view.saved_mappings
        chooser = view.select("view.saved_mapping", "Saved mappings", names)
        reuse = [chooser, command("Use it", "use_mapping")]
    if report.problem:  # there is nothing yet to save or share
        return reuse
    return [
        view.text("view.mapping_name", "Keep this mapping for next time as"),
        command("Save mapping", "save_mapping", keyboard="Enter"),
        *reuse,
        command("Use for files with the same columns", "share_mapping"),
    ]
