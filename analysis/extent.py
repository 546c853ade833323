"""Where points lie on a map: their box, across the 180th meridian too, and their thinned lines."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Extent(NamedTuple):
    west: float
    east: float
    south: float
    north: float


def fitted_extent(x: ArrayLike, y: ArrayLike, trim: float = 0) -> Extent:
    """The points' box with a margin, leaving out the outermost share `trim` on each side."""
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    known = np.isfinite(x) & np.isfinite(y)
    if not known.any():
        return Extent(-180, 180, -60, 80)
    west, east = np.quantile(x[known], [trim, 1 - trim]).tolist()
    south, north = np.quantile(y[known], [trim, 1 - trim]).tolist()
    margin = 0.05 * max(east - west, north - south) or 1.0
    return Extent(west - margin, east + margin, south - margin, north + margin)


def unwrap_longitudes(longitudes: ArrayLike) -> np.ndarray:
    """The same meridians as one unbroken range, which may run below -180."""
    wrapped = np.asarray(longitudes, dtype=float)
    wrapped = wrapped - 360 * np.floor((wrapped + 180) / 360)
    used = np.unique(np.floor(wrapped[np.isfinite(wrapped)]))
    gaps = np.diff(used)
    if not len(gaps) or gaps.max() <= used[0] + 360 - used[-1]:
        return wrapped
    return np.where(wrapped >= used[gaps.argmax() + 1], wrapped - 360, wrapped)


def broken_line(points: np.ndarray, starts: np.ndarray, detail: float) -> np.ndarray:
    """Many lines as one, a row of NaN after each. `starts` marks the first point of each line.

    A point is kept if it ends a line or enters a new square of side `detail`.
    """
    cells = np.floor(points / detail)
    moved = np.r_[True, (cells[1:] != cells[:-1]).any(axis=1)]
    ends = np.r_[starts[1:], True]
    kept = starts | ends | moved
    return np.insert(points[kept], np.flatnonzero(ends[kept]) + 1, np.nan, axis=0)
