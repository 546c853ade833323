from typing import Any


def from_format_1(settings: dict[str, Any]) -> dict[str, Any]:
    """The number of clusters was that of the highest silhouette."""
    settings.setdefault("choice", {})["rule"] = "silhouette"
    return settings
