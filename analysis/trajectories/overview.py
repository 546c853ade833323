"""The trips in brief, so that a page never loads millions of fixes."""

import numpy as np

from scenarist.analysis.earth import RADIUS_METRES
from scenarist.analysis.extent import broken_line, fitted_extent
from scenarist.analysis.trajectories.results import Overview, Sketch
from scenarist.analysis.trajectories.tracks import Trips

SKETCH_POINTS = 40_000
_CELLS_ACROSS = 300


def overview_of(trips: Trips) -> Overview:
    return Overview(
        trips.frame,
        trips.table,
        trips.left_out,
        trips.cleaning,
        _stretch(trips),
        trips.position[trips.bounds[:-1]],
        trips.position[trips.bounds[1:] - 1],
        _sketch(trips),
        trips.usual_method,
    )


def _stretch(trips: Trips) -> float:
    """How much the plane overstates distances at the outermost twentieth of the fixes."""
    if not trips.frame.geographic:
        return 0
    sample = trips.position[:: len(trips.position) // 5000 + 1]
    radius = np.quantile(trips.frame.distance(sample, trips.centre[None]), 0.95)
    return float(1 / np.sinc(radius / RADIUS_METRES / np.pi) - 1)


def _sketch(trips: Trips) -> Sketch:
    """Thinned to what a screen shows, then a fixed random sample if that is still too much."""
    sample = trips.position[:: len(trips.position) // 100_000 + 1]
    box = fitted_extent(sample[:, 0], sample[:, 1], trim=0.005)
    detail = max(box.east - box.west, box.north - box.south) / _CELLS_ACROSS
    starts = np.diff(trips.trip, prepend=-1) > 0
    points = _straightened(broken_line(trips.position, starts, detail), detail / 4)
    while len(points) > SKETCH_POINTS * max(len(trips) / 30, 1):  # a few very long tracks
        detail *= 2
        points = _straightened(broken_line(trips.position, starts, detail), detail / 4)
    breaks = np.isnan(points[:, 0])
    trip = np.cumsum(breaks) - breaks
    order = np.random.default_rng(0).permutation(len(trips))
    shown = order[: max(np.searchsorted(np.bincount(trip)[order].cumsum(), SKETCH_POINTS + 1), 1)]
    kept = np.isin(trip, shown)
    return Sketch(points[kept], trip[kept], len(shown), box)


def _straightened(points: np.ndarray, tolerance: float) -> np.ndarray:
    """Without the points that lie on the way between their neighbours. Ends and breaks stay."""
    z = points @ np.array([1, 1j])
    for turn in range(4):
        at = np.arange(1 + turn % 2, len(z) - 1, 2)  # never two neighbours at once
        chord, offset = z[at + 1] - z[at - 1], z[at] - z[at - 1]
        along = (offset * chord.conj()).real / np.maximum(np.abs(chord) ** 2, 1e-300)
        z = np.delete(z, at[np.abs(offset - along.clip(0, 1) * chord) < tolerance])
    return np.column_stack([z.real, z.imag])
