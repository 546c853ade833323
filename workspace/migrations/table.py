"""Format 1 could recommend a tree of a sample, and passed over any cluster of one row."""

from typing import Any


def from_format_1(settings: dict[str, Any]) -> dict[str, Any]:
    settings.setdefault("clustering", {})["format_1"] = True
    return settings
