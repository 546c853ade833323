"""What several of the study's charts share: the period's clock and the road's axis."""

import numpy as np

from scenarist.analysis.scenarios.corridor import Corridor, Measure
from scenarist.analysis.units import UnitSystem, distance_unit
from scenarist.presentation.charts import Axis, clock_axis
from scenarist.presentation.scenarios.tables import shown_positions
from scenarist.presentation.titles import MEASURE_TITLES


def period_axis(corridor: Corridor) -> Axis:
    return clock_axis(corridor.scope.start, corridor.scope.end)


def middles(corridor: Corridor) -> np.ndarray:
    """Where an interval's value is drawn."""
    return corridor.scope.starts + corridor.scope.minutes / 2


def measure_title(corridor: Corridor, measure: Measure, system: UnitSystem) -> str:
    return f"{MEASURE_TITLES[measure]} ({corridor.unit(measure, system).label})"


def corridor_series(corridor: Corridor, measure: Measure, system: UnitSystem) -> np.ndarray:
    """Day x interval in shown units: the whole travel time, or the average location's value."""
    values = corridor.values(measure)
    if measure == "speed":
        # Distance over time, so that it agrees with the travel time.
        lengths = np.nan_to_num(
            corridor.locations["length_mi"].to_numpy()[corridor.places(measure)]
        )
        series = 1 / np.average(1 / values, axis=1, weights=lengths if lengths.any() else None)
    else:
        series = values.sum(axis=1) if measure == "travel_time" else values.mean(axis=1)
    return series * corridor.unit(measure, system).factor


def road_measure(corridor: Corridor) -> Measure:
    """What is drawn along the road."""
    return "speed" if "speed" in corridor.measures else corridor.key_measures[0]


def road_axis(
    corridor: Corridor, places: np.ndarray, system: UnitSystem
) -> tuple[np.ndarray, Axis]:
    """Where those locations lie on an axis up which the traffic runs."""
    locations, unit = corridor.locations.iloc[places], distance_unit(system)
    along = locations["position_mi"].to_numpy()
    if not is_to_scale(corridor, places):
        step = -(-len(places) // 12)
        ticks = {float(row): name for row, name in enumerate(locations["name"]) if row % step == 0}
        return np.arange(len(places), dtype=float), Axis(ticks=ticks, grid=False)
    posted = corridor.locations["milepost_mi"].notna().any()
    at = shown_positions(corridor, along) * unit.factor
    title = f"{'Position' if posted else 'Distance'} ({unit.label})"
    return at, Axis(title, reverse=bool(at[-1] < at[0]), grid=False)


def is_to_scale(corridor: Corridor, places: np.ndarray) -> bool:
    along = corridor.locations["position_mi"].to_numpy()[places]
    known = (
        corridor.travel_time_basis in ("probe", "derived")
        or corridor.locations["milepost_mi"].any()
    )
    return bool(known and len(along) > 1 and (np.diff(along) > 0).all())
