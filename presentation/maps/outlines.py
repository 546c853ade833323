"""Coasts and borders, cut to a view and thinned to what a screen can show."""

from functools import cache
from pathlib import Path

import numpy as np

from scenarist.analysis.extent import broken_line

_FILE = Path(__file__).resolve().parents[2] / "assets" / "outlines" / "natural_earth_50m.npz"
_STEPS_PER_DEGREE = 200


def outline(
    layer: str, west: float, east: float, south: float, north: float, detail: float
) -> tuple[np.ndarray, np.ndarray]:
    """Longitudes and latitudes with NaN between lines, keeping a point every `detail` degrees."""
    longitude, latitude, line, extent = _layer(layer)
    pieces = []
    for turn in (-360, 0, 360):
        x = longitude + turn
        # A straight border may cross the view with a point on either side of it.
        crosses = (
            _overlaps(x, west, east) & _overlaps(latitude, south, north) & (np.diff(line) == 0)
        )
        shown = np.flatnonzero(
            (np.r_[crosses, False] | np.r_[False, crosses]) & (extent > 4 * detail)
        )
        if len(shown) > 1:
            starts = np.r_[True, (np.diff(shown) > 1) | (np.diff(line[shown]) != 0)]
            pieces.append(broken_line(np.c_[x[shown], latitude[shown]], starts, detail))
    points = np.vstack(pieces).round(3) if pieces else np.empty((0, 2))
    return points[:, 0], points[:, 1]


def _overlaps(values: np.ndarray, low: float, high: float) -> np.ndarray:
    before, after = values[:-1], values[1:]
    return (np.maximum(before, after) >= low) & (np.minimum(before, after) <= high)


@cache
def _layer(name: str) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Per point: longitude, latitude, its line, and that line's extent in degrees."""
    with np.load(_FILE) as stored:
        points = stored[f"{name}_steps"].cumsum(axis=1) / _STEPS_PER_DEGREE
        lengths = stored[f"{name}_lengths"]
    firsts = lengths.cumsum() - lengths
    spans = np.maximum.reduceat(points, firsts, axis=1) - np.minimum.reduceat(
        points, firsts, axis=1
    )
    # Only islands and lakes may be dropped for being small: a short open line joins two others.
    closed = (points[:, firsts] == points[:, firsts + lengths - 1]).all(axis=0)
    extent = np.where(closed, spans.max(axis=0), np.inf)
    line = np.repeat(np.arange(len(lengths)), lengths)
    return points[0], points[1], line, extent[line]
