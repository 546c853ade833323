"""Cut trips into straight segments by minimum description length.

Lengths are first divided by a scale, because a length's cost in bits depends on its unit. The
cost of a length x is ceil(log2(x)), and nothing up to 1, for each original step.
"""

import math

import numpy as np

from scenarist.analysis.kernels import kernel
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.trajectories.settings import Traclus
from scenarist.analysis.trajectories.tracks import Trips

# The published constants suit maps and trips of about these sizes, with fixes some units apart.
_UNITS_PER_MAP = 1000
_UNITS_PER_TRIP = 350
_CLOSEST_FIXES = 5
_SPACING = 10
# Each longer candidate is costed afresh, so an unbounded one would take quadratic time.
_MOST_STEPS = 1000
_CHUNK = 2000


def suggest_scale(trips: Trips) -> float:
    """The nearest of 1, 2, 5, 10... to the scale at which the published constants suit."""
    extent = np.ptp(trips.xy, axis=0).max() or trips.span
    exact = min(trips.span / _UNITS_PER_TRIP, extent / _UNITS_PER_MAP)
    rounded = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(exact))
    return float(rounded[np.abs(np.log(rounded / exact)).argmin()])


def partition(
    trips: Trips, scale: float, settings: Traclus, progress: Progress = silent
) -> tuple[np.ndarray, np.ndarray]:
    """The first and the last fix of each segment that is long enough to have a direction."""
    points = np.ascontiguousarray(trips.xy / scale)
    steps = np.hypot(*np.diff(points, axis=0).T)[np.diff(trips.trip) == 0]
    # Dense fixes would each add their own noise to the cost, and cut a straight road to pieces.
    spacing = float(_SPACING if np.median(steps) < _CLOSEST_FIXES else 0)
    corner = np.zeros(len(points), np.bool_)
    for start in range(0, len(trips), _CHUNK):
        progress(start / len(trips), note("progress.segments"))
        bounds = trips.bounds[start : start + _CHUNK + 1]
        _mark_corners(points, bounds, spacing, float(settings.cut_penalty), corner)
    corners = np.flatnonzero(corner)
    first, last = corners[:-1], corners[1:]
    length = np.hypot(*(points[last] - points[first]).T)
    kept = (trips.trip[first] == trips.trip[last]) & (length >= settings.shortest) & (length > 0)
    return first[kept], last[kept]


@kernel(inline="always")
def _bits(length: float) -> int:
    if length <= 1:
        return 0
    fraction, exponent = math.frexp(length)
    return exponent - 1 if fraction == 0.5 else exponent


@kernel()
def _mark_corners(
    points: np.ndarray, bounds: np.ndarray, spacing: float, penalty: float, corner: np.ndarray
) -> None:
    x, y = points[:, 0], points[:, 1]
    for trip in range(len(bounds) - 1):
        first, last = bounds[trip], bounds[trip + 1] - 1
        fixes, count = np.empty(last - first + 1, np.int64), 1
        fixes[0] = first
        for fix in range(first + 1, last + 1):
            before = fixes[count - 1]
            if fix == last or math.hypot(x[fix] - x[before], y[fix] - y[before]) >= spacing:
                fixes[count] = fix
                count += 1
        corner[first] = corner[last] = True
        start, end, uncut = 0, 1, 0
        while end < count:
            a, b, before = fixes[start], fixes[end], fixes[end - 1]
            uncut += _bits(math.hypot(x[b] - x[before], y[b] - y[before]))
            length = math.hypot(x[b] - x[a], y[b] - y[a])
            ux, uy = ((x[b] - x[a]) / length, (y[b] - y[a]) / length) if length else (1.0, 0.0)
            cost, behind = _bits(length), 0.0
            for step in range(start + 1, end + 1):
                aside = (x[fixes[step]] - x[a]) * uy - (y[fixes[step]] - y[a]) * ux
                both = abs(aside) + abs(behind)
                if both > 1:  # the perpendicular distance, then the angle distance
                    cost += _bits((aside**2 + behind**2) / both) + _bits(abs(aside - behind))
                behind = aside
            if end > start + 1 and (cost > uncut + penalty or end - start > _MOST_STEPS):
                corner[before] = True
                start, uncut = end - 1, 0
            else:
                end += 1
