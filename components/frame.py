"""What surrounds every page, and a study's heading and row of steps."""

from collections.abc import Sequence
from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html

from scenarist.components import controls
from scenarist.components.layout import badge, row
from scenarist.components.step import Step, View
from scenarist.presentation.figure import FONT

# The most panels that a page may have. Each slot is redrawn only when its content changes.
SLOTS = 20
# The stores that set off the server's callbacks. Each has another for its reply.
REQUESTS = ("visit", "study-edits", "home-edits", "poll", "download")
# The path of the heading's name field. The name belongs to the study, not to its settings.
STUDY_NAME = ("study", "name")

_BLUE = ["#eef5fb", "#d9e8f5", "#b0cfe9", "#84b4dd", "#5f9dd2", "#3f88bf", "#14598f", "#104b79",
         "#0d3d66", "#0a2f4f"]  # fmt: skip
_THEME = {
    "fontFamily": FONT,
    "primaryColor": "brand",
    "colors": {"brand": _BLUE},
    "defaultRadius": "sm",
    "respectReducedMotion": True,
    # Or each closed drop-down draws all its options: the calendars alone are 300.
    "components": {"Combobox": {"defaultProps": {"keepMounted": False}}},
}


def frame(home_url: str) -> Any:
    brand = dcc.Link("Scenarist", href=home_url, className="brand")
    slots = [html.Div(id=f"slot-{index}", className="slot") for index in range(SLOTS)]
    return dmc.MantineProvider(
        [
            dcc.Location(id="url", refresh=False),
            dcc.Store(id="shown"),
            *(dcc.Store(id=name + end) for name in REQUESTS for end in ("", "-reply")),
            html.Header([brand, html.Div(id="heading"), html.Div(id="account")], className="top"),
            html.Div(id="steps"),
            html.Div(id="switch"),
            html.Main(slots, id="main"),
            html.Aside(
                [html.Div(id=name) for name in ("notice", "job", "transfer", "connection")],
                className="toasts",
                **{"aria-live": "polite"},
            ),
        ],
        theme=_THEME,
        forceColorScheme="light",
    )


def study_heading(view: View, name: str, kind: str, simulated: bool, undo: bool, redo: bool) -> Any:
    title = row(
        html.H1(name, className="unseen"),
        controls.text_field(STUDY_NAME, "Study name", name, bare=True, variant="unstyled"),
        html.Span(kind, className="kind") if kind != name else None,
        badge("Simulated data", "warning") if simulated else None,
    )
    tools = row(
        controls.command_button(
            "Undo", {"undo": True, "repeats": True}, "quiet", disabled=not undo
        ),
        controls.command_button(
            "Redo", {"redo": True, "repeats": True}, "quiet", disabled=not redo
        ),
        view.segmented("units", "Units", {"us": "US", "metric": "Metric"}),
    )
    return html.Div([title, tools], className="heading")


def account(user: str, sign_out_url: str | None) -> Any:
    if not sign_out_url:
        return html.Span(user, title=user) if user else None
    leave = html.Button("Sign out", type="submit", className="button quiet")
    return html.Form(leave, action=sign_out_url, method="post")


def step_row(steps: Sequence[Step], current: Step, study_url: str) -> Any:
    items = [
        html.Li(
            dcc.Link(step.title, href=f"{study_url}/{step.slug}"),
            **({"aria-current": "step"} if step is current else {}),
        )
        for step in steps
    ]
    return html.Nav(html.Ol(items), className="steps", **{"aria-label": "Steps"})


def next_step(steps: Sequence[Step], current: Step, study_url: str) -> Any:
    later = steps[[step.slug for step in steps].index(current.slug) + 1 :]
    if not later:
        return None
    label, url = f"Next: {later[0].title}", f"{study_url}/{later[0].slug}"
    return html.Div(dcc.Link(label, href=url, className="button primary"), className="onward")
