"""The list of saved studies, and of those that were deleted and can still be restored."""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

import pandas as pd
from dash import dcc, html

from scenarist.components import controls
from scenarist.components.controls import OPTION, command_button, set_button
from scenarist.components.layout import badge, card, folded, message, note, row
from scenarist.components.tables import table
from scenarist.components.upload import file_size
from scenarist.presentation.wording import counted
from scenarist.workspace.listing import Entry

ViewOptions = Mapping[str, Any]
SEARCH, SHOWN, RENAMING, NEW_NAME, ERASING = "search", "shown", "renaming", "new_name", "erasing"
PAGE_ROWS = 25
_LONGEST_FILE_NAME = 26


def saved_studies(
    options: ViewOptions, studies: Sequence[Entry], url_of: Callable[[str], str]
) -> Any:
    search = options.get(SEARCH)
    box = controls.text_field(
        (OPTION, SEARCH), "Search studies", search or "", bare=True, w=280,
        placeholder="Search names and files, then Enter",
    )  # fmt: skip
    choose = html.Button(
        "Import a study", type="button", className="button secondary", **{"data-choose": "files"}
    )
    tools = row(box if studies or search else None, choose)
    if studies:
        body = _paged(options, studies, partial(_kept_row, url_of), "Changed")
    elif search:
        body = [row(note("No study matches."), _option_button("Show all", SEARCH, None))]
    else:
        body = [note("None yet. Studies are saved as you work.")]
    listing = card("Saved studies", *body, tools=tools)
    return html.Div(listing, className="saved", **{"data-file-set": "studies"})


def deleted_studies(options: ViewOptions, studies: Sequence[Entry], days: int) -> Any:
    if not studies:
        return None
    listing = folded(
        f"Deleted studies ({len(studies):,})",
        note(f"Each can be restored for {days} days. Erasing one frees its space now."),
        *_paged(options, studies, _deleted_row, "Deleted"),
        opened=ERASING in options,
    )
    return html.Div(listing, className="saved")


def deleted_notice(study_id: str, name: str) -> Any:
    return message(f"{name} is deleted.", command_button("Undo", {"restore": study_id}, "quiet"))


def _paged(options: ViewOptions, studies: Sequence[Entry], cells: Any, when: str) -> list[Any]:
    headings = ["Name", "Kind", "Files", when, "Actions"]
    shown = int(options.get(SHOWN) or PAGE_ROWS)
    listing = table(pd.DataFrame([cells(options, s) for s in studies[:shown]], columns=headings))
    if len(studies) <= shown:
        return [listing]
    more = _option_button("Show more", SHOWN, shown + 2 * PAGE_ROWS)
    return [listing, row(note(f"The latest {shown:,} of {len(studies):,}."), more)]


def _kept_row(url_of: Callable[[str], str], options: ViewOptions, study: Entry) -> list[Any]:
    actions = [_action("Delete", study)]
    if study.problem:
        name = html.Div([html.Span(study.name), note(f"{study.problem} (Folder {study.id})")])
        return [name, badge("Cannot be opened", "bad"), "", _ago(study.modified), row(*actions)]
    if options.get(RENAMING) == study.id:
        path = (OPTION, NEW_NAME, study.id, str(study.revision))
        look: dict[str, Any] = {"bare": True, "size": "xs", "inputProps": {"autoFocus": True}}
        name = controls.text_field(path, "New name", study.name, **look)
        actions = [
            set_button(label, {(OPTION, RENAMING): None}, "quiet", keyboard=key, hidden=hidden)
            for label, key, hidden in (("Done", "Enter", False), ("Cancel", "Escape", True))
        ]
    else:
        link = dcc.Link(study.name, href=url_of(study.id))
        name = html.Div([link, badge("Simulated", "warning") if study.simulated else None])
        rename = _option_button("Rename", RENAMING, study.id, study)
        actions = [rename, _action("Duplicate", study), _action("Export", study), *actions]
    changed = _ago(study.modified) + (f" by {study.changed_by}" if study.changed_by else "")
    return [name, study.kind, _holdings(study), changed, row(*actions)]


def _deleted_row(options: ViewOptions, study: Entry) -> list[Any]:
    actions = [_action("Restore", study), _option_button("Erase", ERASING, study.id, study)]
    if options.get(ERASING) == study.id:
        erase = command_button("Erase for good", {"erase": study.id}, "secondary")
        actions = [erase, _option_button("Keep", ERASING, None)]
    return [study.name, study.kind, _holdings(study), _ago(study.modified), row(*actions)]


def _action(verb: str, study: Entry) -> Any:
    return command_button(verb, {verb.lower(): study.id}, "quiet", of=study.name)


def _option_button(label: str, option: str, value: Any, study: Entry | None = None) -> Any:
    return set_button(label, {(OPTION, option): value}, "quiet", of=study and study.name)


def _holdings(study: Entry) -> str:
    """With a file's name, which tells apart studies that were never named."""
    if not study.files:
        return "None"
    first, more = study.files[0].rpartition("/")[2], len(study.files) - 1
    shown = first if len(first) <= _LONGEST_FILE_NAME else f"{first[: _LONGEST_FILE_NAME - 1]}…"
    return f"{shown}{f' and {more:,} more' if more else ''}, {file_size(study.size)}"


def _ago(when: datetime) -> str:
    """Relative while it is recent, because the server's time zone may not be the reader's."""
    seconds = (datetime.now(UTC) - when).total_seconds()
    if seconds >= 7 * 86400:
        return f"{when:%Y-%m-%d}"
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "Just now"
