"""What a study saved in an earlier format needs in order to open with the results that it had."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

# By kind, the settings whose defaults have changed since, with the values that format 1 used.
_PINNED: dict[str, dict[str, Any]] = {
    # It clustered the events as logged, and took FHWA's days from three hours of equal days.
    "scenarios": {
        "scope": {
            "period_rule": "three-hours",
            "keep_discordant": True,
            "usual_holidays": "US",
            "order_by_queues": False,
        },
        "attributes": {"table": "logged"},
        "clustering": {"format_1": True},
        "weighting": "equal",
    },
    # It could recommend a tree of a sample, and passed over any cluster of one row.
    # It took years and codes for measures, and every copy of a row for another row.
    "table": {"clustering": {"format_1": True}, "spot_codes": False, "spot_copies": False},
    # It could leave a peak in the midday period.
    "time-of-day": {"rules": {"part_peaks": False}},
    # It estimated less, and suggested a number of zones whatever variation they held.
    "climate": {"scope": {"estimate": False}, "hold_pct": 0},
    # The number of clusters was that of the highest silhouette. A last activity ran all night.
    "activities": {"choice": {"rule": "silhouette"}, "diaries": {"send_home": False}},
    # Corridors and groups were not tested against chance.
    "trajectories": {"traclus": {"test_chance": False}, "together": {"test_chance": False}},
}
# What format 3 took unasked, and what each earlier one took besides.
_BY_FORMAT_3 = {
    "speed_mix": "as-written", "speed_form": "plain", "volume_factor": "1", "same_start": "several",
    "half_days": "as-written", "shape": "as-written", "absent": "missing",
}  # fmt: skip
_BY_FORMAT_2 = _BY_FORMAT_3 | {"stamps": "start", "clock": "local", "held": "share", "void": "keep"}
_ASSUMED = _BY_FORMAT_2 | {
    "speed_unit": "mph", "milepost_unit": "mi", "length_unit": "mi", "volume_unit": "count",
    "repeats": "add", "other_counts": "ignore", "rows": "interval", "station_from": "file",
    "totals": "separate", "blanks": "missing", "worst_severity": "highest",
}  # fmt: skip
# Every kind read files on guesses without asking, and took no account of weather words.
_UNASKED = {"answers": {"confirm": "yes"}, "assumed": _ASSUMED}
_READING = {"weather_words": False, "files": {"*": _UNASKED}}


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
    files = settings["reading"]["files"]
    del files["*"]["answers"]["confirm"], files["*"]["assumed"]
    if not any(files["*"].values()):
        del files["*"]
    _pin(files, dict.fromkeys(names, _UNASKED))
    return settings


def from_format_2(settings: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """For a study that had a result, and so no file that was waiting."""
    settings = deepcopy(settings)
    for name in names:
        said = settings.setdefault("reading", {}).setdefault("files", {}).setdefault(name, {})
        confirmed = said.get("answers", {}).get("confirm", "").split(",")
        assumed = {key: answer for key, answer in _BY_FORMAT_2.items() if key not in confirmed}
        _pin(said, _UNASKED | {"assumed": assumed})
    return settings


def from_format_3(settings: dict[str, Any], names: Iterable[str], ran: bool) -> dict[str, Any]:
    """A study that `ran` to a result had no file that was waiting."""
    settings = deepcopy(settings)
    for name in names:
        said = settings.setdefault("reading", {}).setdefault("files", {}).setdefault(name, {})
        said["assumed"] = _BY_FORMAT_3 | (said.get("assumed") or {"format": "3"})
        _pin(said, {"answers": {"confirm": "yes"}} if ran else {})
    return settings


def _pin(section: dict[str, Any], values: dict[str, Any]) -> None:
    for name, value in values.items():
        if isinstance(value, dict):
            _pin(section.setdefault(name, {}), value)
        else:
            section[name] = value
