"""A map as a Chart: fitted to its marks, true to shape at its middle latitude."""

from collections.abc import Sequence

import numpy as np

from scenarist.analysis.earth import MILES_PER_DEGREE
from scenarist.analysis.extent import Extent, fitted_extent
from scenarist.analysis.units import UnitSystem, distance_unit
from scenarist.presentation.charts import Axis, Chart, Line, Points
from scenarist.presentation.maps.outlines import outline
from scenarist.presentation.palette import FAINT, INK, MUTED

# The outlines are good to a few kilometres, which would put a city's streets in the sea.
_SMALLEST_OUTLINED = 0.75
# Over more degrees than this, no one scale holds for the whole map.
_LARGEST_SCALED = 12
_LAYERS = (("states", FAINT, 0.8), ("countries", MUTED, 0.7), ("coasts", MUTED, 0.7))


def map_chart(
    title: str,
    marks: Sequence[Line | Points],
    *,
    note: str = "",
    units: UnitSystem = "us",
    view: Extent | None = None,
    height: int = 480,
    legend: bool = True,
) -> Chart:
    """The marks' x is longitude and y latitude, in degrees. `view` defaults to all of them."""
    if view is None:
        view = fitted_extent(
            np.concatenate([[], *(mark.x for mark in marks)]),
            np.concatenate([[], *(mark.y for mark in marks)]),
        )
    shrink = max(float(np.cos(np.radians((view.south + view.north) / 2))), 0.1)
    size = max((view.east - view.west) * shrink, view.north - view.south)
    under = _outlines(view, size, shrink) if size >= _SMALLEST_OUTLINED else []
    over = _scale_bar(view, size, shrink, units) if size <= _LARGEST_SCALED else []
    return Chart(
        title,
        [*under, *marks, *over],
        Axis("Longitude (°)", limits=(view.west, view.east), grid=False),
        Axis("Latitude (°)", limits=(view.south, view.north), grid=False),
        note=note,
        aspect=1 / shrink,
        legend=legend,
        height=height,
    )


def _outlines(view: Extent, size: float, shrink: float) -> list[Line]:
    # A frame of another shape than the view shows more than the view.
    x, y = (view.west + view.east) / 2, (view.south + view.north) / 2
    across = min(max(1.6 * (view.north - view.south), 0.6 * size) / shrink, 200)
    box = x - across, x + across, y - 0.6 * size, y + 0.6 * size
    lines = [
        Line(*outline(layer, *box, size / 350), colour=colour, width=width, hover=False)
        for layer, colour, width in _LAYERS
    ]
    return [line for line in lines if len(line.x)]


def _scale_bar(view: Extent, size: float, shrink: float, units: UnitSystem) -> list[Line | Points]:
    unit = distance_unit(units)
    per_degree = MILES_PER_DEGREE * unit.factor
    room = min(size / 5, (view.east - view.west) * shrink / 2) * per_degree
    power = 10 ** np.floor(np.log10(room))
    length = max((step * power for step in (2, 5) if step * power <= room), default=power)
    left = view.west + 0.04 * (view.east - view.west)
    right = left + length / per_degree / shrink
    y = view.south + 0.04 * (view.north - view.south)
    label = f"{length:g} {unit.label}"
    return [
        Line([left, right], [y, y], colour=INK, width=3, hover=False),
        Points([(left + right) / 2], [y], colour=INK, size=1, hover=False, labels=[label]),
    ]
