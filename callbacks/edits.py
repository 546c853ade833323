"""Apply a tab's changes and clicks in order, and once, however often they are sent."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from plotly.io.json import to_json_plotly
from pydantic import BaseModel, Field
from scenarist.analysis.errors import InputError
from scenarist.callbacks.page import Shown
from scenarist.components.controls import REFUSAL
from scenarist.components.layout import message
from scenarist.presentation.messages import worded

Command = dict[str, Any]
_RECEIPT_SECONDS = 7 * 86400


class Outcome(BaseModel):
    """What the commands left behind. It is kept as the receipt of a tab's latest edits."""

    serial: int
    revision: int | None  # the last that this tab saw or made
    options: dict[str, Any]
    notice: Any = None
    go_to: str | None = None  # another page to open
    save: str | None = None  # a file to fetch


class Edits(BaseModel):
    tab: str = Field(pattern=r"^[0-9a-f]{24}$")
    serial: int
    commands: list[Command]

    def apply(self, run: Callable[[Command, Outcome], None], shown: Shown, home: Path) -> Outcome:
        """A tab whose reply was lost sends its edits again, perhaps to another web worker."""
        receipt = home / "receipts" / self.tab
        if not receipt.exists():
            _clear_old(receipt.parent)
        with FileLock(receipt.with_suffix(".lock")):
            with suppress(OSError, ValueError):
                earlier = Outcome.model_validate_json(receipt.read_bytes())
                if earlier.serial >= self.serial:
                    return earlier
            outcome = Outcome(serial=self.serial, revision=shown.revision, options=shown.options)
            for command in self.commands:
                try:
                    run(command, outcome)
                except InputError as error:
                    outcome.notice = message(worded(error.note), tone="bad")
                    outcome.options[REFUSAL] = self.serial
            with suppress(OSError):  # On a full disk, studies must still be deleted.
                receipt.write_text(to_json_plotly(dict(outcome)), encoding="utf-8")
            return outcome


def _clear_old(receipts: Path) -> None:
    for path in receipts.glob("*"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _RECEIPT_SECONDS:
                path.unlink()
