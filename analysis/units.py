"""Measures are held in US units, and converted only where they are read or shown."""

from dataclasses import dataclass
from typing import Any, Literal

UnitSystem = Literal["us", "metric"]

KM_PER_MILE = 1.609344
MM_PER_INCH = 25.4
METRES_PER_FOOT = 0.3048
MPH_PER_MPS = 3.6 / KM_PER_MILE


@dataclass(frozen=True)
class Unit:
    """How a held value is shown: multiply by `factor`, add `offset` and write `label` after it."""

    label: str
    factor: float = 1.0
    spelling: str = ""  # in a column's name: a pattern of whole words, for `roles.unit_in`
    offset: float = 0.0

    def shown(self, held: Any) -> Any:
        return held * self.factor + self.offset

    def held(self, shown: Any) -> Any:
        return (shown - self.offset) / self.factor

    @property
    def size(self) -> float:
        """What a file's values are multiplied by to be held."""
        return 1 / self.factor


# The units that files may use. Each key is also the analyst's answer to a question of units.
SPEEDS = {
    "mph": Unit("mph", 1, "mph|mi(les)? (per )?h(r|our)?"),
    "kmh": Unit("km/h", KM_PER_MILE, "km (per )?h(r|our)?|kmh|kph|kmph"),
    "mps": Unit("m/s", 1 / MPH_PER_MPS, "m s|mps"),
    "fps": Unit("ft/s", 5280 / 3600, "(ft|feet) (per )?s(ec(ond)?)?|fps"),
}
DISTANCES = {
    "km": Unit("km", KM_PER_MILE, "km|kilometres?|kilometers?"),
    "mi": Unit("mi", 1, "mi|miles?"),
    "m": Unit("m", 1000 * KM_PER_MILE, "m|metres|meters"),
    "ft": Unit("ft", 5280, "ft|feet"),
}
_MM, _INCH = "mm|millimetres?|millimeters?", "in|inch|inches"
DEPTHS = {
    "mm": Unit("mm", MM_PER_INCH, f"(?<!0 1 )(?<!1 10 )(?<!tenths of )({_MM})"),
    "cm": Unit("cm", MM_PER_INCH / 10, "cm"),
    "in": Unit("in", 1, f"(?!in (0 1|1 10|tenths|the|last|past))(?<!0 01 )(?<!1 100 )({_INCH})"),
    "hundredths-in": Unit("0.01 in", 100, f"(0 01|1 100) ?({_INCH})"),
    "tenths-mm": Unit("0.1 mm", 10 * MM_PER_INCH, f"(0 1|1 10|tenths of) ?({_MM})"),
    "m": Unit("m", MM_PER_INCH / 1000),  # as reanalyses give it; a name's m is seldom this
}
DURATIONS = {
    "seconds": Unit("s", 1, "s|secs?|seconds?"),
    "minutes": Unit("min", 1 / 60, "mins?|minutes?"),
    "hours": Unit("h", 1 / 3600, "h|hrs?|hours"),
}
OCCUPANCIES = {
    "percent": Unit("%", 1, "pct|percent"),
    "fraction": Unit("", 0.01, "fraction|share"),
}
# Climate is held in metric units, as LTPP gives it.
TEMPERATURES = {
    "c": Unit("°C", 1, "c|degc|celsius"),
    "f": Unit("°F", 1.8, "f|degf|fahrenheit", offset=32),
}
PER_HOUR = Unit("veh/h", 1, "vph|(veh(icle)?s?|per) (h|hr|hour)|hourly|horaire|flow rate")


def speed_unit(system: UnitSystem) -> Unit:
    return SPEEDS["mph" if system == "us" else "kmh"]


def distance_unit(system: UnitSystem) -> Unit:
    return DISTANCES["mi" if system == "us" else "km"]


def depth_unit(system: UnitSystem) -> Unit:
    return DEPTHS["in" if system == "us" else "mm"]
