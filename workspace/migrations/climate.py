"""Format 1 estimated less, and suggested a number of zones whatever variation they held."""

from typing import Any


def from_format_1(settings: dict[str, Any]) -> dict[str, Any]:
    settings.setdefault("scope", {})["estimate"] = False
    return settings | {"hold_pct": 0}
