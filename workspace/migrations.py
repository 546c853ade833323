"""What a study saved in format 1 needs in order to open with the results that it had."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

# By kind, the settings whose defaults have changed since, with the values that format 1 used.
_PINNED: dict[str, dict[str, Any]] = {
    # It clustered the events as logged, and took FHWA's days from three hours of equal days.
    "scenarios": {
        "scope": {"period_rule": "three-hours", "keep_discordant": True, "usual_holidays": "US"},
        "attributes": {"table": "logged"},
        "clustering": {"format_1": True},
        "weighting": "equal",
    },
    # It could recommend a tree of a sample, and passed over any cluster of one row.
    "table": {"clustering": {"format_1": True}},
    # It estimated less, and suggested a number of zones whatever variation they held.
    "climate": {"scope": {"estimate": False}, "hold_pct": 0},
    # The number of clusters was that of the highest silhouette.
    "activities": {"choice": {"rule": "silhouette"}},
    # Corridors and groups were not tested against chance.
    "trajectories": {"traclus": {"test_chance": False}, "together": {"test_chance": False}},
}
# Every kind read files on guesses without asking, and took no account of weather words.
_READING = {"weather_words": False, "files": {"*": {"answers": {"confirm": "yes"}}}}


def from_format_1(kind: str, settings: dict[str, Any]) -> dict[str, Any]:
    """The saved settings, as plain values, with the old defaults pinned."""
    settings = deepcopy(settings)
    _pin(settings, {"reading": _READING, **_PINNED.get(kind, {})})
    if kind == "scenarios":
        for choices in (settings, *settings.get("saved", {}).values()):
            choices.setdefault("day_rule", "fhwa")
    if kind == "time-of-day":  # It added a boundary at midnight to today's plans.
        settings.setdefault("baseline", {}).setdefault("wrap", False)
    return settings


def for_these_files(settings: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """A saved study vouches for the files that it has, and not for those added to it later."""
    files = settings.get("reading", {}).get("files", {})
    if files.get("*", {}).get("answers", {}).pop("confirm", None):
        for name in names:
            files.setdefault(name, {}).setdefault("answers", {})["confirm"] = "yes"
        if not any(files["*"].values()):
            del files["*"]
    return settings


def _pin(section: dict[str, Any], values: dict[str, Any]) -> None:
    for name, value in values.items():
        if isinstance(value, dict):
            _pin(section.setdefault(name, {}), value)
        else:
            section[name] = value
