"""The Data step of every kind of study: drop files, see how they were read, and correct it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any
from zoneinfo import available_timezones

import pandas as pd
from dash import html

from scenarist.analysis.inputs import FileReport
from scenarist.analysis.settings import FileMapping
from scenarist.analysis.stages import FILES, Study
from scenarist.components import controls
from scenarist.components.layout import badge, card, fields, finding, folded, note, row, stack
from scenarist.components.mapping import mapping_card, opened_report
from scenarist.components.step import Draw, Panel, Step, View
from scenarist.components.tables import table
from scenarist.components.upload import drop_zone, file_size, remove_button, replace_button
from scenarist.presentation.clicks import Sets
from scenarist.presentation.file_reports import choice_labels, read_as, totals_text
from scenarist.presentation.messages import sentences
from scenarist.presentation.messages.columns import CHOICES
from scenarist.presentation.roles import content_title
from scenarist.presentation.wording import counted, listed, lowered
from scenarist.workspace.study import StoredFile

_FILES_A_PAGE = 15


def data_step(*panels: Draw, dated: bool = True) -> Step:
    """The shared panels, then the kind's own. `dated` files have times that may need a zone."""
    shared = (_drop, Panel(_files, _unread_files), _mapping)
    return Step("data", "Data", *shared, *panels, *[_clock] * dated, _kept_mappings)


def _drop(view: View[Study[Any]]) -> Any:
    if view.files_of(FILES):
        return drop_zone("Drop more files here", view.files_wanted, "files", compact=True)
    return stack(
        finding(
            "Start by adding your files.",
            "Use them as you downloaded them: CSV, Excel or Parquet, zipped or not, in any order.",
        ),
        drop_zone("Drop files or a folder here", view.files_wanted, "files"),
    )


def _files(view: View[Study[Any]]) -> Any:
    reports = view.study.data.files
    waiting = [report for report in reports if report.problem]
    if waiting:
        heading = finding(
            f"{counted(len(waiting), 'file')} cannot be used yet.",
            "Answer or correct what is marked below, or remove the file. The others are kept.",
        )
    else:
        rows = counted(sum(report.rows for report in reports), "row")
        contents = listed(
            dict.fromkeys(lowered(content_title(r.content)) for r in reports if r.used)
        )
        used = len({report.source for report in reports if report.used})
        skipped = len(view.files_of(FILES)) - used
        heading = finding(
            f"Read {rows} from {counted(used, 'file')}{': ' if contents else ''}{contents}.",
            f"{counted(skipped, 'file')} skipped, for the cause given below." if skipped else "",
        )
    return stack(heading, file_table(view, reports))


def _unread_files(view: View[Study[Any]]) -> Any:
    return file_table(view, ()) if view.files_of(FILES) else None


def file_table(
    view: View[Study[Any]], reports: Sequence[FileReport], file_set: str = "files"
) -> Any:
    by_source: dict[str, list[FileReport]] = defaultdict(list)
    for report in reports:
        by_source[report.source].append(report)
    files = sorted(
        view.files_of(file_set), key=lambda f: not any(r.problem for r in by_source[f.name])
    )
    shown, pager = view.paged("file_page", "Files shown", files, _FILES_A_PAGE)
    rows = [_file_row(file, by_source[file.name]) for file in shown]
    frame = pd.DataFrame(rows, columns=["File", "Size", "Read as", "Rows", "State", "Actions"])
    return card("Files", table(frame, {"Rows": ",.0f"}), tools=pager)


def _file_row(file: StoredFile, reports: Sequence[FileReport]) -> tuple[Any, ...]:
    waiting = [report for report in reports if report.problem]
    if {report.problem.code for report in reports if report.problem} == {"columns.unconfirmed"}:
        state = badge("To confirm", "warning")
    elif waiting:
        state = badge("Needs attention", "bad")
    elif any(report.used for report in reports):
        state = badge("Read", "good")
    else:
        state = badge("Skipped" if reports else "Not read yet")
    check = replace = None
    if file.file_set == FILES and re.match(r"copy \d+/", file.name):
        label = "Replace the earlier"
        replace = replace_button(FILES, [file.name], label, "quiet", of=f"by {file.name}")
    if reports:
        opened = {"view.file": (waiting or reports)[0].name}
        check = controls.set_button("Columns and units", opened, "quiet", of=f"of {file.name}")
    count = sum(report.rows for report in reports) if reports else float("nan")
    actions = row(check, remove_button(file), replace)
    return file.name, file_size(file.size), _holding(file, reports), count, state, actions


def _holding(file: StoredFile, reports: Sequence[FileReport]) -> Any:
    """What it was read as, with totals to check against the source, or why it was skipped."""
    used = [report for report in reports if report.used]
    formats = "; ".join(list(dict.fromkeys(filter(None, map(_reading, used))))[:3])
    # The totals of many members are in their own cards.
    details = list(map(totals_text, used)) if len(used) <= 3 else []
    skipped = [r.name.removeprefix(f"{file.name}/") for r in reports if not r.used]
    if skipped and len(reports) == 1:
        details += sentences(reports[0].notes[:1])
    elif skipped:
        details.append(f"Skipped: {listed(skipped, 3)}")
    return html.Div([formats, *map(note, filter(None, details))])


def _reading(report: FileReport) -> str:
    """What the file holds, its format, whose name may already say so, and any encoding of note."""
    content, named = content_title(report.content), read_as(report)
    parts = [named] if named.startswith(content) else [content, named]
    for question in report.questions:
        if question.key == "encoding" and question.answer not in (None, "utf-8"):
            parts.append(choice_labels(question)[question.answer or ""])
    return ", ".join(filter(None, parts))


def _mapping(view: View[Study[Any]]) -> Any:
    reports = view.study.data.files
    opened = opened_report(view, reports)
    if opened is None:
        return None
    members = [report.name for report in reports if report.source == opened.source]
    chooser = None
    if len(set(members)) > 1:
        label = f"Tables in {opened.source}"
        chooser = row(view.select("view.file", label, members, default=opened.name, w=480))
    return stack(chooser, mapping_card(view, opened))


def _clock(view: View[Study[Any]]) -> Any:
    if not view.files_of(FILES):
        return None
    orders = CHOICES["date_order"]
    unset = {"placeholder": "From the files"}
    return folded(
        "Time zone and date order, for all files",
        note("Needed only where the files do not say. You will be asked if that is so."),
        fields(
            view.select("reading.timezone", "Local time zone", _time_zones(), **unset),
            view.select("reading.date_order", "Dates are written", orders, **unset),
        ),
    )


def _kept_mappings(view: View[Study[Any]]) -> Any:
    """Those of all studies, then this study's own for files with the same columns."""

    def line(name: str, mapping: FileMapping, command: dict[str, Any]) -> tuple[Any, ...]:
        roles = (
            f"{column} as {role.replace('_', ' ')}"
            for role, column in mapping.columns.items()
            if column
        )
        delete = controls.command_button("Delete", command, "quiet", of=name)
        return name, listed(roles, 6), delete

    lines = [
        line(name, saved, {"delete_mapping": name}) for name, saved in view.saved_mappings.items()
    ]
    for key, own in view.study.settings.reading.files.items():
        if own.headers and own not in view.saved_mappings.values():
            forget = Sets({("reading", "files", key): None}).command()
            lines.append(line(f"In this study: {key}", own, forget))
    if not lines:
        return None
    return folded(
        f"Saved mappings ({len(lines)})",
        note(
            "Each applies by itself to new files with its columns. To correct one, open such a "
            "file's Columns and units, change it and save it again."
        ),
        table(pd.DataFrame(lines, columns=["Name", "Reads", "Action"])),
    )


@cache
def _time_zones() -> tuple[str, ...]:
    return tuple(sorted(available_timezones()))
