"""The dashboard's callbacks.

Controls are bound to settings and buttons carry their commands, so no step has callbacks of its
own. assets/page.js gathers what the analyst does into the stores that are the inputs here, and
shows the page that comes back.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from dash import ALL, ClientsideFunction, Dash, Input, Output, State, dcc
from flask import g

from scenarist.analysis.errors import InputError
from scenarist.callbacks.downloads import prepare
from scenarist.callbacks.edits import Command, Edits, Receipt
from scenarist.callbacks.home_page import home_page, run_at_home
from scenarist.callbacks.page import Page, Services, Shown
from scenarist.callbacks.study_commands import StudyEditor
from scenarist.callbacks.study_page import StepPage
from scenarist.components.frame import REQUESTS, account
from scenarist.components.layout import message
from scenarist.presentation.messages import worded
from scenarist.workspace.store import acting_user

Data = dict[str, Any]


def register_callbacks(app: Dash, services: Services) -> None:
    callback = partial(app.callback, prevent_initial_call=True)
    on_screen = State("shown", "data")

    @callback(Output("visit-reply", "data"), Input("visit", "data"), on_screen)
    def open_page(visit: Data, before: Data) -> Data:
        shown = Shown(**before)
        if services.address(visit["path"])[0] != services.address(shown.path)[0]:
            shown.options = {}
        shown.path = visit["path"]
        return _draw(services, shown) | {"serial": visit["serial"]}

    @callback(Output("study-edits-reply", "data"), Input("study-edits", "data"), on_screen)
    def edit_study(edits: Data, shown: Data) -> Data:
        def run(command: Command, receipt: Receipt) -> None:
            StudyEditor(services, shown["path"], receipt).run(command)

        return _edit(services, Edits(**edits), run, Shown(**shown))

    @callback(Output("home-edits-reply", "data"), Input("home-edits", "data"), on_screen)
    def manage_studies(edits: Data, shown: Data) -> Data:
        return _edit(services, Edits(**edits), partial(run_at_home, services), Shown(**shown))

    @callback(Output("poll-reply", "data"), Input("poll", "data"), on_screen)
    def poll_jobs(poll: Data, shown: Data) -> Data:
        return _draw(services, Shown(**shown), polled=True) | {"serial": poll["serial"]}

    @callback(
        Output("download-reply", "data"), Output("transfer", "children"), Input("download", "data")
    )
    def prepare_download(wanted: Data) -> tuple[Data, Any]:
        study_id, _ = services.address(wanted["path"])
        reply, progress = prepare(services, study_id, wanted["name"], wanted["intent"])
        return reply | {"serial": wanted["serial"]}, progress

    app.clientside_callback(
        ClientsideFunction("scenarist", "advance"),
        Input("url", "pathname"),
        Input({"value": ALL}, "value"),
        Input({"checked": ALL}, "checked"),
    )
    for asked in REQUESTS:
        app.clientside_callback(
            ClientsideFunction("scenarist", "receive"),
            Input(f"{asked}-reply", "data"),
            prevent_initial_call=True,
        )


def _edit(
    services: Services, edits: Edits, run: Callable[[Command, Receipt], None], shown: Shown
) -> Data:
    """The page comes back with the receipt, so that a click costs one round trip."""
    receipt = edits.apply(run, shown, services.store.home)
    shown.options = receipt.options
    return _draw(services, shown) | dict(receipt)


def _draw(services: Services, shown: Shown, polled: bool = False) -> Data:
    try:
        if services.address(shown.path)[0]:
            page = StepPage(services, shown.path, shown.options).draw(polled)
        else:
            page = home_page(services, shown.options)
    except InputError as error:
        home = dcc.Link("All studies", href=services.prefix, className="button secondary")
        page = Page([message(worded(error.note), home, tone="bad")])
    sign_out = f"{services.prefix}sign-out" if g.get("signed_in") else None
    page.account = account(acting_user.get(), sign_out)
    return page.replacing(shown)
