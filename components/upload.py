"""The drop zone, which assets/upload.js brings to life, and the list of what was dropped."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from dash import html

from scenarist.analysis.stages import FILES
from scenarist.components.controls import Look, command_button, set_button
from scenarist.components.layout import message, row, stack
from scenarist.components.step import View
from scenarist.components.tables import table
from scenarist.presentation.wording import listed
from scenarist.workspace.study import StoredFile


def drop_zone(heading: str, hint: str, file_set: str, *, compact: bool = False) -> Any:
    choosers = [
        html.Button(label, type="button", className=f"button {look}", **{"data-choose": what})
        for label, look, what in (
            ("Choose files", "secondary" if compact else "primary", "files"),
            ("Choose a folder", "quiet", "folder"),
        )
    ]
    return html.Div(
        [html.Div([html.Strong(heading), html.P(hint, className="note")]), row(*choosers)],
        className="drop-zone compact" if compact else "drop-zone",
        **{"data-file-set": file_set},
    )


def file_set_upload(view: View, file_set: str, heading: str, hint: str) -> Any:
    """A drop zone for one of the kind's further sets of files, over the files that it holds."""
    files = view.files_of(file_set)
    rows = [(file.name, file_size(file.size), remove_button(file)) for file in files]
    listing = table(pd.DataFrame(rows, columns=["File", "Size", "Action"])) if files else None
    return stack(drop_zone(heading, hint, file_set, compact=True), listing)


def remove_button(file: StoredFile) -> Any:
    command = {"remove": [file.file_set, file.name]}
    return command_button("Remove", command, "quiet", of=file.name)


def replace_button(file_set: str, copies: list[str], label: str, look: Look, **more: Any) -> Any:
    return command_button(label, {"replace": [file_set, copies]}, look, **more)


def upload_notice(answer: Mapping[str, Any]) -> Any:
    """What a drop has left for the analyst to know or decide."""
    parts = [message(problem, tone="warning") for problem in answer.get("problems", [])[:3]]
    # In other sets of files, a name that comes again is another attempt.
    if (copies := answer.get("namesakes")) and answer["file_set"] == FILES:
        names = listed([copy.partition("/")[2] for copy in copies], 3)
        buttons = (
            replace_button(FILES, copies, "Replace the earlier", "primary"),
            set_button("Keep both", {}),
        )
        words = f"This study already had {names}. The earlier and the new are now both read."
        parts.append(message(words, *buttons, tone="warning"))
    for file in answer.get("exported", [])[:3]:
        offer = command_button("Import as a new study", {"import": file}, "primary")
        parts.append(message(f"{file['name']} is a whole exported study.", offer))
    return stack(*parts) if parts else None


def file_size(size: int) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size / 1e3:.0f} kB" if size >= 1e3 else f"{size} bytes"
