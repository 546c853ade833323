"""What a click or a drag on a chart means, as plain data. On paper it means nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from scenarist.analysis.settings import SettingPath, path_parts


@dataclass(frozen=True)
class Sets:
    """Gives settings or "view." options new values, all in one undo step."""

    changes: Mapping[Any, Any]

    def command(self) -> dict[str, Any]:
        pairs = [(path_parts(path), value) for path, value in self.changes.items()]
        return {"changes": to_jsonable_python(pairs)}


@dataclass(frozen=True)
class Runs:
    """Runs one of the step's actions. The argument names its target, and is never a position."""

    action: str
    argument: str = ""
    repeats: bool = False  # meant to be pressed over and over, like "+15"

    def command(self) -> dict[str, Any]:
        return {"action": self.action, "argument": self.argument, "repeats": self.repeats}


Click = Sets | Runs | None


@dataclass(frozen=True)
class Edges:
    """The two settings that a dragged rectangle gives along one axis.

    Each edge snaps to the nearest of `stops`, which maps a place on the axis to the value that
    is saved: {360: "06:00", 375: "06:15"}, or each station's distance to its name.
    """

    low: SettingPath
    high: SettingPath
    stops: Mapping[float, Any]

    def plain(self) -> dict[str, Any]:
        stops = [(float(place), value) for place, value in self.stops.items()]
        paths = [path_parts(self.low), path_parts(self.high)]
        return to_jsonable_python({"paths": paths, "stops": sorted(stops, key=lambda s: s[0])})
