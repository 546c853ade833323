"""The mapping screen: a file's first rows, what each column means, its units and its clock."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from scenarist.analysis.inputs import FileReport, Question, Role
from scenarist.analysis.settings import ReadingSettings
from scenarist.analysis.stages import Study
from scenarist.components import controls
from scenarist.components.layout import bullets, card, fields, folded, message, row
from scenarist.components.step import View
from scenarist.components.tables import table
from scenarist.presentation.file_reports import choice_labels
from scenarist.presentation.messages import sentences, worded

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
    reset = controls.set_button("Reset", {path: None}, "quiet")
    reuse = _reuse(view, report) if report.columns and section == ("reading",) else []
    content = None
    if len(report.contents) > 1:
        choices = report.contents
        content = controls.select(
            view, (*path, "content"), "The file holds", choices, default=report.content
        )
    first = [role for role in report.roles if _comes_first(role, report)]
    roles = [_role(view, path, report, role) for role in first]
    others = [_role(view, path, report, role) for role in report.roles if role not in first]
    waiting = [_question(view, path, q) for q in report.questions if q.answer is None]
    answered = [_question(view, path, q) for q in report.questions if q.answer is not None]
    return card(
        f"How {report.name} is read",
        message(worded(report.problem), tone="bad") if report.problem else None,
        fields(*waiting) if waiting else None,
        _preview(report),
        fields(content, *roles),
        fields(*answered) if answered else None,
        folded("Other columns that it may have", fields(*others)) if others else None,
        bullets(sentences(report.notes)),
        row(*reuse, reset),
        note="Correct anything that was recognised wrongly. The file itself is never changed.",
        tools=controls.set_button("Close", {"view.file": "/"}, "quiet"),
    )


def _comes_first(role: Role, report: FileReport) -> bool:
    expected = role.required or role.key in _USUAL_ROLES or len(report.roles) <= _FEW_ROLES
    return expected or bool(role.column)


def _preview(report: FileReport) -> Any:
    if not report.preview:
        return None
    # Wide exports have hundreds of columns: those in use are shown first.
    used = {role.column for role in report.roles}
    order = sorted(range(len(report.columns)), key=lambda i: report.columns[i] not in used)
    kept = sorted(order[:_PREVIEW_COLUMNS])
    rows = [[line[i] if i < len(line) else "" for i in kept] for line in report.preview]
    return table(pd.DataFrame(rows[:_PREVIEW_ROWS], columns=[report.columns[i] for i in kept]))


def _role(view: View[Study[Any]], path: tuple[str, ...], report: FileReport, role: Role) -> Any:
    choices = {"": "None in this file"} | {column: column for column in report.columns if column}
    return controls.select(
        view,
        (*path, "columns", role.key),
        role.label,
        choices,
        default=role.column or "",
        withAsterisk=role.required,
    )


def _question(view: View[Study[Any]], path: tuple[str, ...], question: Question) -> Any:
    path, label = (*path, "answers", question.key), worded(question.text)
    state: dict[str, Any] = {"default": question.answer, "error": question.answer is None}
    if question.choices:
        return controls.select(view, path, label, choice_labels(question), **state)
    return controls.text(view, path, label, **state | {"default": question.answer or ""})


def _reuse(view: View[Study[Any]], report: FileReport) -> list[Any]:
    def command(label: str, verb: str) -> Any:
        return controls.command_button(label, {verb: report.name}, "secondary")

    reuse = []
    if view.saved_mappings:
        names = view.saved_mappings
        chooser = controls.select(view, "view.saved_mapping", "Saved mappings", names)
        reuse = [chooser, command("Use it", "use_mapping")]
    return [
        controls.text(view, "view.mapping_name", "Keep this mapping for next time as"),
        command("Save mapping", "save_mapping"),
        *reuse,
        command("Use for files with the same columns", "share_mapping"),
    ]
