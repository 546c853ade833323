"""The drop zone, which assets/upload.js brings to life, and the list of what was dropped."""

from typing import Any

import pandas as pd
from dash import html
from scenarist.components.controls import command_button
from scenarist.components.layout import row, stack
from scenarist.components.step import FileRow, View
from scenarist.components.tables import table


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
    files = [file for file in view.files if file.file_set == file_set]
    rows = [(file.name, file_size(file.size), remove_button(file)) for file in files]
    listing = table(pd.DataFrame(rows, columns=["File", "Size", "Action"])) if files else None
    return stack(drop_zone(heading, hint, file_set, compact=True), listing)


def remove_button(file: FileRow) -> Any:
    command = {"remove": [file.file_set, file.name]}
    return command_button("Remove", command, "quiet", **{"aria-label": f"Remove {file.name}"})


def file_size(size: int) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size / 1e3:.0f} kB" if size >= 1e3 else f"{size} bytes"
