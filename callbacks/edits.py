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


class Receipt(BaseModel):
    """What a tab's latest edits left behind."""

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

    def apply(self, run: Callable[[Command, Receipt], None], shown: Shown, home: Path) -> Receipt:
        """A tab whose reply was lost sends its edits again, perhaps to another web worker."""
        kept = home / "receipts" / self.tab
        if not kept.exists():
            _clear_old(kept.parent)
        with FileLock(kept.with_suffix(".lock")):
            with suppress(OSError, ValueError):
                earlier = Receipt.model_validate_json(kept.read_bytes())
                if earlier.serial >= self.serial:
                    return earlier
            receipt = Receipt(serial=self.serial, revision=shown.revision, options=shown.options)
            for command in self.commands:
                try:
                    run(command, receipt)
                except InputError as error:
                    receipt.notice = message(worded(error.note), tone="bad")
                    receipt.options[REFUSAL] = self.serial
            with suppress(OSError):  # On a full disk, studies must still be deleted.
                kept.write_text(to_json_plotly(dict(receipt)), encoding="utf-8")
            return receipt


def _clear_old(receipts: Path) -> None:
    for path in receipts.glob("*"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _RECEIPT_SECONDS:
                path.unlink()
