"""What stands in a panel's place while its results are under way, have failed or lack files."""

from typing import Any

from dash import dcc, html

from scenarist.components.controls import command_button
from scenarist.components.layout import message


def progress_bar(done: float, doing: str, cancels: str = "cancel") -> Any:
    bar = html.Progress(value=f"{done:.3f}", max=1, **{"aria-label": "Progress"})
    cancel = command_button("Cancel", {cancels: True}, "secondary")
    return html.Div([html.Span(doing, role="status"), bar, cancel], className="progress")


def failure(cause: str, repeatable: bool, *remedies: Any) -> Any:
    again = command_button("Try again", {"retry": True}, "secondary") if repeatable else None
    return message(cause, *remedies, again, tone="bad")


def unreadable(cause: str, data_url: str) -> Any:
    return failure(
        cause, False, dcc.Link("Go to Data", href=data_url, className="button secondary")
    )


def no_files(data_url: str) -> Any:
    add = dcc.Link("Add files", href=data_url, className="button primary")
    return message("This study has no files yet. Add them, and this step fills in by itself.", add)
