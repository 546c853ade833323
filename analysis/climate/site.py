"""A new site to look up: its position and its climate, however they are typed or pasted."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import Field, model_validator

from scenarist.analysis.climate.parameters import KNOWN, parameter_named
from scenarist.analysis.errors import SettingError
from scenarist.analysis.settings import Settings
from scenarist.analysis.units import UnitSystem

_NUMBER = r"\d+(?:[.,]\d+)?"
# Degrees, perhaps with minutes and seconds, and a sign or a hemisphere on either side.
_ANGLE = re.compile(
    rf"([nsew])?\s*([-+])?\s*({_NUMBER})(?:[°º:d\s]+(\d\d?(?:\.\d+)?)"
    rf"(?:['′’:\s]+(\d\d?(?:\.\d+)?))?)?[°º'′’\"″”\s]*([nsew])?"
)
_HEMISPHERES = {"latitude": "ns", "longitude": "ew"}
_VALUE = re.compile(r"([-+]?[\d.,]+)\s*(.*)")


class SiteValue(Settings):
    """A long-term mean as it was typed, so that a change of units cannot alter it."""

    value: float
    units: UnitSystem


class Site(Settings):
    latitude: float | None = Field(None, ge=-90, le=90)
    longitude: float | None = Field(None, ge=-180, le=360)
    climate: dict[str, SiteValue] = Field(default_factory=dict)  # by parameter

    @model_validator(mode="before")
    @classmethod
    def _read_position(cls, values: Any) -> Any:
        """A pair, pasted into either field, fills both."""
        typed = [axis for axis in _HEMISPHERES if isinstance(values, dict) and axis in values]
        for axis in typed:
            if isinstance(values[axis], str):
                values = {**values, **parse_position(values[axis], axis)}
        return values


def parse_position(typed: str, axis: str | None = None) -> dict[str, float]:
    """From "39.74, -104.99" or 39°44'N 104°59'W; with `axis`, also from one angle alone."""
    text = re.sub("[−–]", "-", typed.lower()).strip("() \t")
    text = re.sub(r"\b(n)orth|\b(s)outh|\b(e)ast|\b(w)est", lambda word: word[0][0], text)
    if axis and (alone := _angle(text, axis)) is not None:
        return {axis: alone}
    pairs = set()
    for gap in re.finditer(r"\s*[,;/\s]\s*", text):
        first, second = text[: gap.start()], text[gap.end() :]
        lettered = re.search("[ew]", first) and re.search("[ns]", second)
        north, east = (second, first) if lettered else (first, second)
        pairs.add((_angle(north, "latitude"), _angle(east, "longitude")))
    found = [(north, east) for north, east in pairs if north is not None and east is not None]
    if len(found) != 1:
        raise SettingError("climate.not_a_position", given=typed)
    return dict(zip(_HEMISPHERES, found[0], strict=True))


def _angle(text: str, axis: str) -> float | None:
    if not (match := _ANGLE.fullmatch(text)):
        return None
    before, sign, degrees, minutes, seconds, after = match.groups("")
    side, parts = before + after, [float(minutes or 0), float(seconds or 0)]
    mixed = (minutes and not degrees.isdecimal()) or (sign == "-" and side in ("n", "e"))
    if side not in ("", *_HEMISPHERES[axis]) or mixed or max(parts) >= 60:
        return None
    size = float(degrees.replace(",", ".")) + parts[0] / 60 + parts[1] / 3600
    return round(-size if sign == "-" or side in ("s", "w") else size, 7)


def with_units(climate: Mapping[str, Any], units: Any) -> dict[str, Any]:
    """One value for each parameter, with its units: its own, its group's, or else the study's."""
    groups = sorted({"us", "metric"} & climate.keys(), key=lambda system: system == units)
    entries = [(name, value, units) for name, value in climate.items() if name not in groups]
    for system in groups:
        if not isinstance(climate[system], Mapping):
            raise SettingError("climate.not_a_value", given=str(climate[system]), name=system)
        entries += [(name, value, system) for name, value in climate[system].items()]
    return dict(_entry(*entry) for entry in entries)


def _entry(name: str, typed: Any, units: Any) -> tuple[str, Any]:
    parameter = parameter_named(name, KNOWN.values())
    key = parameter.key if parameter else name
    if not isinstance(typed, str):
        return key, typed if isinstance(typed, Mapping) else {"value": typed, "units": units}
    systems = {_bare(parameter.unit(s).label): s for s in ("us", "metric")} if parameter else {}
    match = _VALUE.fullmatch(typed.replace("−", "-").strip())
    if not match or (unit := _bare(match[2])) not in ("", *systems):
        label = parameter.label if parameter else name
        raise SettingError("climate.not_a_value", given=typed, name=label)
    number = re.sub(r",(?=\d{3}\b)", "", match[1]).replace(",", ".")
    return key, {"value": number, "units": systems[unit] if unit else units}


def _bare(unit: str) -> str:
    return re.sub(r"[°º\s-]|deg(rees?)?|days|(?<=in)ch(es)?", "", unit.lower())
