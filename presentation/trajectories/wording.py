"""Names, reasons, distances, speeds and durations as they are written in a sentence."""

from collections.abc import Mapping

import numpy as np

from scenarist.analysis.trajectories.results import TripClusters
from scenarist.analysis.trajectories.tracks import Frame, tidy
from scenarist.analysis.units import KM_PER_MILE, UnitSystem, speed_unit
from scenarist.presentation.wording import listed

LEFT_OUT = {
    "no_fix": "with no usable fix",
    "single_fix": "with a single fix",
    "start": "before the first date",
    "end": "after the last date",
    "weekday": "not on a weekday",
    "weekend": "not on a weekend",
    "hours": "outside the hours",
    "area": "outside the area",
    "length": "too short",
}
_NOUNS = {"optics": "cluster", "traclus": "corridor", "convoys": "convoy", "flocks": "flock"}


def left_out(counts: Mapping[str, int]) -> str:
    return listed(f"{n:,} {LEFT_OUT[reason]}" for reason, n in counts.items())


def noun(clusters: TripClusters) -> str:
    return _NOUNS.get(clusters.method, "group")


def cluster_name(clusters: TripClusters, cluster: int) -> str:
    return f"{noun(clusters).capitalize()} {clusters.table['label'][cluster]}"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else np.format_float_positional(tidy(value, 3), trim="-")


def distance(metres: float, frame: Frame, system: UnitSystem) -> str:
    unit = frame.unit(system, metres)
    return f"{figure(metres * unit.factor)} {unit.label}"


def setting(metres: float, frame: Frame, system: UnitSystem) -> str:
    """A distance as it is typed, and in US units too where those are shown."""
    if not frame.geographic:
        return f"{figure(metres)} {'unit' if metres == 1 else 'units'}"
    typed = f"{figure(metres)} m"
    plain = system == "metric" and metres < 10_000
    return typed if plain else f"{typed} ({distance(metres, frame, system)})"


def speed(metres_a_second: float, frame: Frame, system: UnitSystem) -> str:
    if not frame.geographic:
        return f"{figure(metres_a_second)} units a second"
    unit = speed_unit(system)
    return f"{figure(metres_a_second * 3.6 / KM_PER_MILE * unit.factor)} {unit.label}"


def time_unit(seconds: float) -> tuple[str, float]:
    """The label and the length in seconds of the unit that suits a duration."""
    units = (("days", 86_400), ("h", 3600), ("min", 60))
    return next((unit for unit in units if seconds >= 2 * unit[1]), ("s", 1))


def duration(seconds: float) -> str:
    label, length = time_unit(seconds)
    return f"{figure(seconds / length)} {label}"


def compass(degrees: float) -> str:
    points = ("north", "north-east", "east", "south-east",
              "south", "south-west", "west", "north-west")  # fmt: skip
    return points[round(degrees / 45) % 8]
