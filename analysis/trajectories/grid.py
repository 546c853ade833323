"""A spatial index that a compiled kernel can walk: points sorted into strips."""

import numpy as np

_MOST_STRIPS = 1_000_000
_COLUMNS_PER_REACH = 8


def strip_index(points: np.ndarray, reach: float) -> tuple[np.ndarray, np.ndarray]:
    """An order for the points, and three (start, stop) ranges of that order for each point.

    Every point within `reach` of a point lies in one of its ranges.
    """
    corner = points.min(axis=0)
    side = max(reach * (1 + 1e-9), float(np.ptp(points, axis=0).max()) / _MOST_STRIPS)
    column, strip = ((points - corner) / [side / _COLUMNS_PER_REACH, side]).astype(np.int64).T
    width = column.max() + 2 * _COLUMNS_PER_REACH + 2
    keys = strip * width + column
    order = np.argsort(keys, kind="stable")
    edges = np.add.outer([-width, 0, width], [-_COLUMNS_PER_REACH, _COLUMNS_PER_REACH + 1])
    ordered, ranges = keys[order], np.empty((len(keys), 3, 2), np.intp)
    # Keys that are sought in order are found several times sooner.
    ranges[order] = np.searchsorted(ordered, edges[..., None] + ordered).transpose(2, 0, 1)
    return order, ranges
