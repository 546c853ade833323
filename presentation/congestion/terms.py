"""What causes, factors, alternatives and places are called, and how delay is shown."""

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.replay import STANDARD_SIZES, AlternativeName
from scenarist.analysis.scenarios.congestion.results import Congestion
from scenarist.analysis.times import DAY_NAMES
from scenarist.analysis.units import Unit, UnitSystem, distance_unit
from scenarist.presentation.palette import series_colour

CAUSE_COLOURS = {
    "recurring": "#8b99a6",
    "incidents": series_colour(5),
    "weather": series_colour(0),
    "work_zones": series_colour(1),
    "special_events": series_colour(2),
    "unexplained": "#6a2c91",
}
# What each alternative is, with its size, and what that size means.
ALTERNATIVES: dict[AlternativeName, tuple[str, str]] = {
    "wider_bottleneck": ("Adding {:g}% capacity at the bottleneck", "More capacity"),
    "faster_clearance": ("Clearing incidents {:g}% sooner", "Less time to clear"),
    "weather_response": ("Losing {:g}% less to weather", "Less lost to weather"),
    "ramp_metering": ("Metering that cuts the drop on breakdown by {:g} points", "Smaller drop"),
    "growth": ("Demand growth of {:g}%", "More demand"),
}
_SEASONS = ("Dec-Feb", "Mar-May", "Jun-Aug", "Sep-Nov")


def title_of(key: str) -> str:
    return key.replace("_", " ").capitalize()


def alternative_title(name: str) -> str:
    """A name that the analyst gave stays as it was written."""
    return title_of(name) if name in (*STANDARD_SIZES, "base") else name


def level_name(factor: str, level: int) -> str:
    """Empty for a factor that has no levels."""
    return "" if level < 0 else DAY_NAMES[level] if factor == "weekday" else _SEASONS[level]


def factor_name(factor: str, level: int, against: int) -> str:
    compared = f" ({level_name(factor, level)} against {level_name(factor, against)})"
    return title_of(factor) + (compared if level >= 0 else "")


def delay_unit(congestion: Congestion, system: UnitSystem) -> Unit:
    label = "min a vehicle" if str(congestion.unit).startswith("min") else "veh-h"
    if str(congestion.unit).endswith("_mi"):
        distance = distance_unit(system)
        return Unit(f"{label} per {distance.label}", 1 / distance.factor)
    return Unit(label)


def delay_format(congestion: Congestion) -> str:
    return ",.0f" if congestion.mean_delays.sum() >= 50 else ".2f"


def place_name(locations: pd.DataFrame, place: int, system: UnitSystem) -> str:
    """A location's name, with its milepost where it has one."""
    name, post = locations["name"].iat[place], locations["milepost_mi"].iat[place]
    if np.isnan(post):
        return name
    unit = distance_unit(system)
    return f"{name} ({unit.label} {post * unit.factor:.1f})"
