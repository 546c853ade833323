"""What the analyst should be told, as data. `presentation.messages` words it for each reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Severity = Literal["info", "caution", "error"]


@dataclass(frozen=True)
class Note:
    code: str  # "area.what": the module of presentation.messages, and the key in its MESSAGES
    severity: Severity = "info"
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    file: str | None = None
    setting: str | None = None  # a dotted path


def note(code: str, /, file: str | None = None, setting: str | None = None, **values: Any) -> Note:
    return Note(code, "info", values, file, setting)


def caution(
    code: str, /, file: str | None = None, setting: str | None = None, **values: Any
) -> Note:
    """A note that should change how far a result is trusted."""
    return Note(code, "caution", values, file, setting)
