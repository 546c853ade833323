"""The one server callback: apply a request's commands, then draw the page at its address."""

import hashlib
import re
from typing import Any

from dash import ALL, ClientsideFunction, Dash, Input, Output, State, dcc, html, no_update
from plotly.io.json import to_json_plotly
from scenarist.analysis.errors import InputError
from scenarist.callbacks.home_page import home_commands, home_page
from scenarist.callbacks.messages import Page, Request, Services
from scenarist.callbacks.study_commands import StudyEditor
from scenarist.callbacks.study_page import study_page
from scenarist.components.controls import REFUSAL
from scenarist.components.frame import SLOTS
from scenarist.components.layout import message
from scenarist.presentation.messages import worded

_PARTS = ("heading", "steps", "notice", "transfer", *(f"slot-{i}" for i in range(SLOTS)))
_STUDY_PATH = re.compile(r"study/([^/]*)/?([^/]*)/?")


def register_pages(app: Dash, services: Services) -> None:
    app.clientside_callback(
        ClientsideFunction("scenarist", "notice"),
        Input("url", "pathname"),
        Input("command", "data"),
        Input({"value": ALL}, "value"),
        Input({"checked": ALL}, "checked"),
        State({"value": ALL}, "data-binding"),
        State({"checked": ALL}, "data-binding"),
    )

    # Apart from the above, which Dash would otherwise hold back while a request is under way.
    app.clientside_callback(ClientsideFunction("scenarist", "receive"), Input("reply", "data"))

    @app.callback(
        Output("reply", "data"),
        *(Output(part, "children") for part in _PARTS),
        Input("request", "data"),
        prevent_initial_call=True,
    )
    def answer(sent: dict[str, Any]) -> list[Any]:
        request = Request.model_validate(sent)
        return _changed_parts(request, respond(services, request))


def respond(services: Services, request: Request) -> Page:
    page = Page(options=dict(request.options), download=request.download)
    try:
        _apply_commands(services, request, page)
    except InputError as error:
        page.notice = message(worded(error.note), tone="bad")
        page.options[REFUSAL] = request.serial
    study_id, slug = _address(services, request.path)
    if study_id != _address(services, request.shown_path or request.path)[0]:
        page.options, page.download = {}, None
    try:
        if study_id is None:
            home_page(services, page)
        else:
            study_page(services, services.store.open(study_id), slug, page, _polled(request))
    except InputError as error:
        home = dcc.Link("All studies", href=services.prefix, className="button secondary")
        page.panels = [message(worded(error.note), home, tone="bad")]
    return page


def _apply_commands(services: Services, request: Request, page: Page) -> None:
    study_id, slug = _address(services, request.shown_path or request.path)
    if study_id is None:
        home_commands(services, request, page)
    elif request.commands:
        editor = StudyEditor(services, services.store.open(study_id), slug, request, page)
        for command in request.commands:
            editor.run(command)


def _polled(request: Request) -> bool:
    """Whether the request only asks how the page's jobs are going."""
    return not request.commands and request.path == request.shown_path


def _address(services: Services, path: str) -> tuple[str | None, str]:
    """The study and the step at a path; no study means home."""
    match = _STUDY_PATH.fullmatch(path.removeprefix(services.prefix))
    return (match[1], match[2]) if match else (None, "")


def _changed_parts(request: Request, page: Page) -> list[Any]:
    # The key makes the browser start afresh on another page, and reuse its charts on this one.
    panels = [
        p if p is None else html.Div(p, id=f"{request.path}#{i}".replace(".", "-"))
        for i, p in enumerate(page.panels)
    ]
    parts = [page.heading, page.steps, page.notice, page.transfer, *panels]
    parts += [None] * (len(_PARTS) - len(parts))
    prints, sent = {}, []
    for name, part in zip(_PARTS, parts, strict=True):
        prints[name] = hashlib.sha256(to_json_plotly(part).encode()).hexdigest()[:16]
        sent.append(no_update if prints[name] == request.prints.get(name) else part)
    if page.notice is None and _polled(request):
        # A notice outlasts the polling for a job.
        sent[_PARTS.index("notice")], prints["notice"] = no_update, request.prints.get("notice", "")
    echoed = ("title", "busy", "revision", "options", "download", "go_to", "save", "upload_url")
    reply = {name: getattr(page, name) for name in echoed}
    return [reply | {"serial": request.serial, "path": request.path, "prints": prints}, *sent]
