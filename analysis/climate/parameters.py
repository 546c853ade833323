"""The climate parameters that are known by name, and their units."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from scenarist.analysis.readers.roles import squashed
from scenarist.analysis.units import DEPTHS, MPH_PER_MPS, TEMPERATURES, Unit, UnitSystem

Quantity = Literal["temperature", "degree_days", "depth", "speed", "days", "percent", "other"]

# The metric unit, in which values are held, and the US one.
_UNITS: dict[Quantity, tuple[Unit, Unit]] = {
    "temperature": (TEMPERATURES["c"], TEMPERATURES["f"]),
    "degree_days": (Unit("°C-days"), Unit("°F-days", TEMPERATURES["f"].factor)),
    "depth": (Unit("mm"), Unit("in", DEPTHS["mm"].size)),
    "speed": (Unit("m/s"), Unit("mph", MPH_PER_MPS)),
    "percent": (Unit("%"), Unit("%")),
}


@dataclass(frozen=True)
class Parameter:
    key: str
    label: str
    quantity: Quantity = "other"
    names: str = ""  # its usual column names, LTPP's first

    def unit(self, system: UnitSystem) -> Unit:
        metric, us = _UNITS.get(self.quantity, (Unit(""), Unit("")))
        return metric if system == "metric" else us

    def heading(self, system: UnitSystem) -> str:
        unit = self.unit(system).label
        return f"{self.label} ({unit})" if unit else self.label


TEMPERATURE, FREEZE_INDEX, PRECIPITATION = "mean_temperature", "freeze_index", "precipitation"
VITAL = (TEMPERATURE, FREEZE_INDEX, PRECIPITATION)  # to a pavement, so worth losing stations for
WATER = (PRECIPITATION, "wet_days", "intense_rain_days", "high_humidity", "low_humidity")

_KNOWN: tuple[tuple[str, str, Quantity, str], ...] = (
    (TEMPERATURE, "Mean temperature", "temperature",
     "mean ann temp avg, mean temp, mean annual temperature, avg temp, average temperature, tavg, "
     "tmean, temperature, temp"),
    (FREEZE_INDEX, "Freezing index", "degree_days", "freeze index yr, freezing index"),
    ("freeze_thaw_days", "Freeze-thaw days", "days",
     "freeze thaw yr, freeze thaw, freeze thaw cycles"),
    (PRECIPITATION, "Precipitation", "depth",
     "total ann precip, total precip, total precipitation, annual precipitation, annual precip, "
     "precip, prcp, annual rainfall, rainfall, rain"),
    ("mean_high", "Mean daily high", "temperature", "max ann temp avg, mean tmax, tmax"),
    ("mean_low", "Mean daily low", "temperature", "min ann temp avg, mean tmin, tmin"),
    ("highest_temperature", "Highest temperature", "temperature", "max ann temp, max temp, emxt"),
    ("lowest_temperature", "Lowest temperature", "temperature", "min ann temp, min temp, emnt"),
    ("hot_days", "Hot days", "days", "days above 32 c yr, days above 32c, days above 90f, dx90"),
    ("frost_days", "Frost days", "days", "days below 0 c yr, days below 0c, days below 32f, dt32"),
    ("wet_days", "Wet days", "days", "wet days yr, dp01"),
    ("intense_rain_days", "Intense rain days", "days",
     "intense precip days yr, intense precip days"),
    ("snowfall", "Snowfall", "depth", "total snowfall yr, total snowfall, snow"),
    ("snow_cover_days", "Snow cover days", "days", "snow covered days yr, dsnd"),
    ("high_humidity", "Daily high humidity", "percent", "max ann hum avg, max humidity"),
    ("low_humidity", "Daily low humidity", "percent", "min ann hum avg, min humidity"),
    ("dew_point", "Dew point", "temperature", "mean dewpoint"),
    ("wind_speed", "Wind speed", "speed", "mean ann wind avg, mean wind, wind, awnd"),
)  # fmt: skip

KNOWN = {
    key: Parameter(key, label, quantity, f"{names}, {key}, {label}")
    for key, label, quantity, names in _KNOWN
}


def parameter_named(name: str, parameters: Iterable[Parameter]) -> Parameter | None:
    """By its key or any of its usual column names."""
    wanted = squashed(name)
    return next(
        (p for p in parameters if wanted in map(squashed, [p.key, *p.names.split(",")])), None
    )


def parameter_for(key: str) -> Parameter:
    """Any other column of numbers is a parameter too, in whatever unit it came in."""
    return KNOWN.get(key) or Parameter(key, key.replace("_", " ").capitalize())
