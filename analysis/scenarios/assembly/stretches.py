"""Stretches of a roadway between two locations: the extent that is studied, and named routes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.earth import great_circle_metres
from scenarist.analysis.scenarios.assembly.positions import RoadLayout
from scenarist.analysis.scenarios.corridor import Measurements, Route
from scenarist.analysis.scenarios.scope_settings import Stretch


def rows_of(stretch: Stretch, places: pd.DataFrame) -> tuple[int, int] | None:
    """Its first and last rows among `places`, in the order driven. None if it lies elsewhere."""
    rows = {name: row for row, name in enumerate(places["location"])}
    named = [name for name in (stretch.first, stretch.last) if name]
    if not named or not all(name in rows for name in named):
        return None
    ends = rows.get(stretch.first, 0), rows.get(stretch.last, len(places) - 1)
    return min(ends), max(ends)


def cut_to_extents(layouts: list[RoadLayout], extents: Iterable[Stretch]) -> list[RoadLayout]:
    """Stations and probe segments are cut alike, where coordinates tell which are alongside."""
    found = [(rows_of(extent, own.places), own) for extent in extents for own in layouts]
    for rows, named in reversed(found):
        if rows:
            ends = named.places.iloc[list(rows)]
            return [_cut(own, rows if own is named else _beside(ends, own)) for own in layouts]
    return layouts


def _beside(ends: pd.DataFrame, layout: RoadLayout) -> tuple[int, int]:
    here, there = (p[["latitude", "longitude"]].to_numpy(float) for p in (ends, layout.places))
    apart = great_circle_metres(here[:, :1], here[:, 1:], there[:, 0], there[:, 1])
    rows = (0, len(there) - 1) if np.isnan(apart).any() else apart.argmin(axis=1)
    return int(min(rows)), int(max(rows))


def _cut(layout: RoadLayout, rows: tuple[int, int]) -> RoadLayout:
    places = layout.places.iloc[rows[0] : rows[1] + 1].copy()
    if not places["reporting"].any():
        return layout
    places["position_mi"] -= layout.places["length_mi"].iloc[: rows[0]].sum()
    if not layout.measured:  # the lengths are shares of one mile
        places[["position_mi", "length_mi"]] /= places["length_mi"].sum()
    return replace(layout, places=places)


def trace_routes(
    asked: Mapping[str, Stretch],
    layouts: list[RoadLayout],
    locations: pd.DataFrame,
    readings: Measurements,
) -> tuple[Route, ...]:
    """Those on this roadway. A route runs between its end stations, or over its end segments."""
    if not asked:
        return ()
    routes, lengths = [], locations["length_mi"].to_numpy(float)
    times = readings.travel_time
    times = np.where(np.isnan(times), 60 * lengths[:, None] / readings.speed, times)
    timed = ~np.isnan(times[0, :, 0])
    for name, stretch in asked.items():
        for layout in layouts:
            if not (layout.measured and (rows := rows_of(stretch, layout.places))):
                continue
            along = layout.places.iloc[rows[0] : rows[1] + 1]
            shares = (timed & locations["location"].isin(along["location"])).to_numpy(float)
            if along["kind"].iloc[0] == "station":
                own = np.where(timed & (locations["kind"] == "station"), lengths, 0)
                ends = np.clip(np.append(0, own.cumsum()), *along["position_mi"].iloc[[0, -1]])
                shares = np.diff(ends) / np.where(own > 0, own, np.inf)
            if (on := shares > 0).any():
                routes.append(Route(name, shares, np.einsum("p,dpi->di", shares[on], times[:, on])))
    return tuple(routes)
