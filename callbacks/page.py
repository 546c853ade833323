"""What the browser shows, and a page drawn to replace it. The server keeps neither."""

import hashlib
import re
from dataclasses import dataclass, field
from typing import Any

import orjson
from dash import html
from dash.development.base_component import Component
from plotly.io.json import to_json_plotly
from pydantic import BaseModel

from scenarist.components.frame import SLOTS
from scenarist.workspace.jobs import Jobs
from scenarist.workspace.store import Store


@dataclass(frozen=True)
class Services:
    store: Store
    jobs: Jobs
    prefix: str = "/"  # where the browser finds the dashboard

    def study_url(self, study_id: str) -> str:
        return f"{self.prefix}study/{study_id}"

    def address(self, path: str) -> tuple[str, str]:
        """The study and the step at a path; no study means home."""
        match = re.fullmatch(r"study/([^/]+)/?([^/]*)/?", path.removeprefix(self.prefix))
        return (match[1], match[2]) if match else ("", "")


class Shown(BaseModel):
    path: str = ""
    revision: int | None = None
    options: dict[str, Any] = {}
    fingerprints: dict[str, str] = {}  # of each part of the page


@dataclass
class Page:
    panels: list[Any]
    title: str = "Scenarist"
    heading: Any = None
    account: Any = None
    steps: Any = None
    switch: Any = None
    revision: int | None = None
    upload_url: str | None = None
    progress: Any = None  # of a job that is under way, for which the browser polls
    waiting: list[int] = field(default_factory=list)  # the panels that it is for

    def replacing(self, shown: Shown) -> dict[str, Any]:
        """The page for the browser, with only the parts that differ from those shown."""
        parts = {"heading": self.heading, "steps": self.steps, "switch": self.switch}
        parts |= {"job": self.progress, "account": self.account}
        for index, panel in enumerate(self.panels + [None] * (SLOTS - len(self.panels))):
            # The id makes the browser start afresh on another page, and reuse charts on this one.
            key = f"{shown.path}#{index}".replace(".", "-")
            parts[f"slot-{index}"] = None if panel is None else html.Div(panel, id=key)
        # Sent as text, because encoding components is slow and need not be done twice.
        texts = {name: _encoded(part) for name, part in parts.items()}
        prints = {n: hashlib.sha256(text.encode()).hexdigest()[:16] for n, text in texts.items()}
        now = shown.model_copy(update={"revision": self.revision, "fingerprints": prints})
        return {
            "shown": now.model_dump(),
            "parts": {
                n: text for n, text in texts.items() if prints[n] != shown.fingerprints.get(n)
            },
            "title": self.title,
            "upload_url": self.upload_url,
            "busy": bool(self.waiting),
            "waiting": [f"slot-{index}" for index in self.waiting],
        }


def _encoded(part: Any) -> str:
    """Plotly's encoder, given components, goes through every value in Python."""

    def plain(value: Any) -> Any:
        is_component = isinstance(value, Component)
        return value.to_plotly_json() if is_component else orjson.Fragment(to_json_plotly(value))

    return orjson.dumps(part, plain, orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY).decode()
