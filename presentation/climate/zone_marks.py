"""Stations as points in their zones' colours and shapes, for maps and plots alike."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from scenarist.analysis.climate.matrix import Matrix
from scenarist.analysis.climate.zoning import Zoning
from scenarist.presentation.charts import Points
from scenarist.presentation.palette import series_colour

MOST_POINTS = 2500


def thinned(shown: np.ndarray, zones: np.ndarray) -> np.ndarray:
    """Positions of the marked stations: all, or evenly spaced ones and the first of each zone."""
    rows = np.flatnonzero(shown)
    firsts = rows[np.unique(zones[rows], return_index=True)[1]]
    return np.union1d(rows[:: len(rows) // MOST_POINTS + 1], firsts)


def zone_colours(zoning: Zoning) -> np.ndarray:
    return np.array([series_colour(index) for index in zoning.styles["colour"]])


def station_names(matrix: Matrix, rows: np.ndarray) -> list[str]:
    names = matrix.stations["name"].iloc[rows].fillna("")
    return [f"{at}, {name}" if name not in ("", at) else str(at) for at, name in names.items()]


def zone_points(
    matrix: Matrix,
    zoning: Zoning,
    x: np.ndarray,
    y: np.ndarray,
    size: float,
    only: int | None = None,
) -> list[Points]:
    """One mark per shape, so that the chart stays light however many zones there are."""
    zones, styles = zoning.zones, zoning.styles
    rows = thinned(~np.isnan(x) & ((zones == only) | (only is None)), zones)
    marks = []
    symbol: Any
    for symbol, alike in styles.groupby("symbol"):
        own = rows[np.isin(zones[rows], alike.index)]
        names = station_names(matrix, own)
        hover = [f"Zone {zone + 1}: {name}" for zone, name in zip(zones[own], names, strict=True)]
        colours = zone_colours(zoning)[zones[own]].tolist()
        marks += [Points(x[own], y[own], "", colours, size, symbol, hover=hover)] * bool(len(own))
    return marks


def zone_badges(zoning: Zoning, zones: Sequence[int], x: np.ndarray, y: np.ndarray) -> Points:
    """The zones' numbers, each ringed in its colour."""
    colours = zone_colours(zoning)[list(zones)].tolist()
    numbers = [str(zone + 1) for zone in zones]
    hover = [f"Zone {number}" for number in numbers]
    return Points(x, y, "", colours, 17, hover=hover, labels=numbers, badges=True)
