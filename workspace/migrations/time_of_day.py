"""Format 1 added a boundary at midnight to today's plans, unless it was told not to."""

from typing import Any


def from_format_1(settings: dict[str, Any]) -> dict[str, Any]:
    settings.setdefault("baseline", {}).setdefault("wrap", False)
    return settings
