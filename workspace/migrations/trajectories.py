from typing import Any


def from_format_1(settings: dict[str, Any]) -> dict[str, Any]:
    """Corridors and groups were not tested against chance."""
    for section in ("traclus", "together"):
        settings.setdefault(section, {})["test_chance"] = False
    return settings
