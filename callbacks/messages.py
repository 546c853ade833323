"""What the browser asks for, and what a page answers."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel
from scenarist.workspace.jobs import Jobs
from scenarist.workspace.store import Store

Command = dict[str, Any]


class Request(BaseModel):
    """Sent by assets/page.js, one at a time. The server keeps nothing between requests."""

    serial: int = 0
    path: str = "/"
    commands: list[Command] = []
    # The rest is echoed from the last reply.
    shown_path: str | None = None  # the page on which the commands were given
    revision: int | None = None
    options: dict[str, Any] = {}
    download: str | None = None  # one that is still being made
    prints: dict[str, str] = {}  # a fingerprint of what each part of the page shows


@dataclass
class Page:
    title: str = "Scenarist"
    panels: list[Any] = field(default_factory=list)
    heading: Any = None
    steps: Any = None
    notice: Any = None
    transfer: Any = None  # the progress of a download
    busy: bool = False  # work is under way, so the browser asks again
    revision: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    download: str | None = None
    go_to: str | None = None  # another page to open
    save: str | None = None  # a file to fetch
    upload_url: str | None = None


@dataclass(frozen=True)
class Services:
    store: Store
    jobs: Jobs
    prefix: str = "/"  # where the browser finds the dashboard

    def study_url(self, study_id: str) -> str:
        return f"{self.prefix}study/{study_id}"
