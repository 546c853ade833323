"""What several of the study's charts share: the period's clock and the road's axis."""

import numpy as np
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES, Corridor, Measure
from scenarist.analysis.scenarios.tables import shown_positions
from scenarist.analysis.units import UnitSystem, distance_unit
from scenarist.presentation.charts import Axis, clock_axis


def period_axis(study: Corridor) -> Axis:
    return clock_axis(study.scope.start, study.scope.end)


def middles(study: Corridor) -> np.ndarray:
    """Where an interval's value is drawn."""
    return study.scope.starts + study.scope.minutes / 2


def measure_title(study: Corridor, measure: Measure, system: UnitSystem) -> str:
    return f"{MEASURE_TITLES[measure]} ({study.unit(measure, system).label})"


def corridor_series(study: Corridor, measure: Measure, system: UnitSystem) -> np.ndarray:
    """Day x interval in shown units: the whole travel time, or the average location's value."""
    values = study.values(measure)
    if measure == "speed":
        # Distance over time, so that it agrees with the travel time.
        lengths = np.nan_to_num(study.locations["length_mi"].to_numpy()[study.places(measure)])
        series = 1 / np.average(1 / values, axis=1, weights=lengths if lengths.any() else None)
    else:
        series = values.sum(axis=1) if measure == "travel_time" else values.mean(axis=1)
    return series * study.unit(measure, system).factor


def road_axis(study: Corridor, places: np.ndarray, system: UnitSystem) -> tuple[np.ndarray, Axis]:
    """Where those locations lie on an axis up which the traffic runs."""
    locations, unit = study.locations.iloc[places], distance_unit(system)
    along = locations["position_mi"].to_numpy()
    if not is_to_scale(study, places):
        step = -(-len(places) // 12)
        ticks = {float(row): name for row, name in enumerate(locations["name"]) if row % step == 0}
        return np.arange(len(places), dtype=float), Axis(ticks=ticks, grid=False)
    posted = study.locations["milepost_mi"].notna().any()
    at = shown_positions(study, along) * unit.factor
    title = f"{'Position' if posted else 'Distance'} ({unit.label})"
    return at, Axis(title, reverse=bool(at[-1] < at[0]), grid=False)


def is_to_scale(study: Corridor, places: np.ndarray) -> bool:
    along = study.locations["position_mi"].to_numpy()[places]
    known = study.travel_time_basis in ("probe", "derived") or study.locations["milepost_mi"].any()
    return bool(known and len(along) > 1 and (np.diff(along) > 0).all())
