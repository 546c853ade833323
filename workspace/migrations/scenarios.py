"""Format 1 clustered the events as logged, and took FHWA's days from three hours of equal days."""

from typing import Any

_PINNED = {
    "scope": {"period_rule": "three-hours", "keep_discordant": True, "usual_holidays": "US"},
    "attributes": {"table": "logged"},
    "clustering": {"format_1": True},
}


def from_format_1(settings: dict[str, Any]) -> dict[str, Any]:
    for section, values in _PINNED.items():
        settings.setdefault(section, {}).update(values)
    for choices in (settings, *settings.get("saved", {}).values()):
        choices.setdefault("day_rule", "fhwa")
    return settings | {"weighting": "equal"}
