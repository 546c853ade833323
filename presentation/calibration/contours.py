"""Where and when the day was slow, where the model is, and the difference."""

import numpy as np

from scenarist.analysis.scenarios.calibration.queue_tests import road_of
from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.times import clock
from scenarist.analysis.units import UnitSystem, speed_unit
from scenarist.presentation.charts import Axis, Chart, Heat, clock_axis
from scenarist.presentation.palette import LOWER_TO_HIGHER, SLOW_TO_FAST

CONTOURS_KEY = "Traffic runs up each chart. Red is slow, and in the difference, too slow."
_MOST_NAMES, _LONGEST_NAME = 8, 16


def contours(targets: Targets, fit: DayFit, roadway: int, system: UnitSystem) -> dict[str, Chart]:
    """Observed, simulated and difference. Drawn from the targets, as the corridor may be gone."""
    if not (road := road_of(targets, roadway, fit.given)):
        return {}
    places = [targets.places[at] for at in road.places]
    scope = targets.scope
    unit = speed_unit(system)
    free = np.array(
        [p.free_mph or 60 * (p.length_mi or np.nan) / (p.free_minutes or np.nan) for p in places]
    )
    scale, label = free[:, None] * unit.factor, unit.label
    if np.isnan(free).any():
        scale, label = np.full((len(free), 1), 100), "% of free"
    observed, simulated = (
        road.relative(targets, values) * scale
        for values in (targets.days[fit.run.day].observed, fit.simulated)
    )
    y = road.position_mi if (np.diff(road.position_mi) > 0).all() else np.arange(len(places))
    top, names, last = float(scale.max()), {}, -np.inf
    for at, place in zip(y.tolist(), places, strict=True):
        if at - last >= np.ptp(y) / _MOST_NAMES:  # or the names would overlap
            names[last := at] = place.name if 0 < len(place.name) <= _LONGEST_NAME else place.id
    up = Axis(ticks=names, grid=False)
    across = clock_axis(scope.start, scope.end, "")
    if across.ticks and len(across.ticks) > 4:
        across = Axis(ticks=dict(list(across.ticks.items())[::2]))

    def chart(title: str, cells: np.ndarray, difference: bool = False) -> Chart:
        spec = "+.0f" if difference else ".0f"
        hover = [
            [
                f"{p.label}, {clock(t)}: {v:{spec}} {label}"
                for t, v in zip(scope.starts, row, strict=True)
            ]
            for p, row in zip(places, cells.tolist(), strict=True)
        ]
        colours = LOWER_TO_HIGHER if difference else SLOW_TO_FAST
        limits = (-top / 2, top / 2) if difference else (0.2 * top, top)
        heat = Heat(scope.starts + scope.minutes / 2, y, cells, label, colours, limits, hover=hover)
        named = ", ".join(filter(None, (title, targets.roadways[roadway].name)))
        return Chart(named, [heat], across, up, height=180)

    return {
        "observed": chart("Observed speed", observed),
        "simulated": chart("Simulated speed", simulated),
        "difference": chart("Simulated less observed", simulated - observed, True),
    }
