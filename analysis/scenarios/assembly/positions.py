"""The order in which locations are driven, and the length of road that each stands for."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.earth import plane
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.scenarios.assembly.geography import (
    distances_along,
    road_order,
    runs_towards,
)
from scenarist.analysis.scenarios.assembly.grid import ReadingGrid, known_mean
from scenarist.analysis.scenarios.scope_settings import ScopeSettings

_BREAKDOWN = 0.2  # the fall in speed within an interval, as a share of the station's mean
# How many standard errors the traffic's own evidence needs to overrule the US convention.
_CONVINCING = 4


@dataclass(frozen=True)
class RoadLayout:
    # The rows of the places given, in the order driven, with position_mi and length_mi.
    places: pd.DataFrame
    measured: bool  # False if the lengths are equal shares of one mile
    notes: tuple[Note, ...]


def lay_out_stations(
    stations: pd.DataFrame, direction: str, grid: ReadingGrid, asked: ScopeSettings
) -> RoadLayout:
    """The index of `stations` holds their positions in the grid."""
    notes = []
    posted, mapped = stations["milepost_mi"].notna(), _mapped(stations)
    placed = posted if posted.sum() >= mapped.sum() else mapped
    if placed.sum() < max(2, len(stations) / 2):
        return _unplaced(stations)
    if not placed.all():
        notes.append(note("scope.no_position", names=list(stations.loc[~placed, "location"])))
    stations = stations[placed]
    if placed is posted:
        stations = stations.sort_values("milepost_mi", kind="stable")
        along = stations["milepost_mi"].to_numpy()
    else:
        stations = stations.iloc[road_order(_points(stations))]
        along = distances_along(_points(stations))
        notes.append(note("scope.straight_lines"))
    if along[-1] == along[0]:
        return _unplaced(stations)

    forward = runs_towards(_points(stations), direction) if _mapped(stations).all() else None
    if asked.mileposts and placed is posted:
        forward = asked.mileposts == "increase"
    elif forward is None:
        order, usual = stations.index.to_numpy(), direction not in ("S", "W")
        forward, why = _way_of_traffic(grid, order, usual, asked.order_by_queues)
        notes += why if placed is posted else []
    if not forward:
        stations, along = stations.iloc[::-1], -along[::-1]
    # Each station has the road to the midpoints; an end station has as much again beyond it.
    points, which, sharing = np.unique(along, return_inverse=True, return_counts=True)
    lengths = (np.gradient(points) / sharing)[which]
    position = along - along[0] + (points[1] - points[0]) / 2
    return RoadLayout(stations.assign(position_mi=position, length_mi=lengths), True, tuple(notes))


def lay_out_segments(segments: pd.DataFrame, direction: str) -> RoadLayout:
    """Segments without readings stay, for their length, where they are part of the corridor."""
    if segments["order"].notna().all():
        segments = segments.sort_values("order", kind="stable")
    elif _mapped(segments).all():
        segments = segments.iloc[road_order(_points(segments))]
        if runs_towards(_points(segments), direction) is False:
            segments = segments.iloc[::-1]
    reporting = segments["reporting"].to_numpy()
    if reporting.mean() < 0.5:  # the list is of a wider area than the download
        first, last = np.flatnonzero(reporting)[[0, -1]]
        segments = segments.iloc[first : last + 1]
    segments = segments[segments["reporting"] | (segments["length_mi"] > 0)]
    lengths = segments["length_mi"].where(segments["length_mi"] > 0)
    position = lengths.cumsum(skipna=False) - lengths / 2
    return RoadLayout(segments.assign(position_mi=position, length_mi=lengths), True, ())


def hand_over(positions: np.ndarray, lengths: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """The kept locations' lengths, once each has taken on the dropped ones nearest to it."""
    heirs = np.abs(positions[:, None] - positions[kept]).argmin(axis=1)
    heirs[kept] = np.arange(kept.sum())
    return np.bincount(heirs, lengths)


def _unplaced(stations: pd.DataFrame) -> RoadLayout:
    stated = stations["length_mi"].to_numpy()
    measured = bool((stated > 0).all())
    lengths = stated if measured else np.full(len(stations), 1 / len(stations))
    return RoadLayout(
        stations.assign(position_mi=lengths.cumsum() - lengths / 2, length_mi=lengths),
        measured,
        (note("scope.as_listed", count=len(stations)),) if len(stations) > 1 else (),
    )


def _mapped(places: pd.DataFrame) -> pd.Series:
    return places["latitude"].notna() & places["longitude"].notna()


def _points(places: pd.DataFrame) -> np.ndarray:
    latitude = places["latitude"].to_numpy()
    return plane(latitude, places["longitude"].to_numpy(), latitude.mean())


def _way_of_traffic(
    grid: ReadingGrid, order: np.ndarray, usual: bool, by_queues: bool
) -> tuple[bool, list[Note]]:
    """Whether it passes the stations in this order: by its surges, else its queues, else custom."""
    surges, queues = (
        lead > 0 if abs(lead) > _CONVINCING else None
        for lead in (_demand_lead(grid, order), _queue_lead(grid, order))
    )
    forward = usual if surges is None else surges
    notes = [note("scope.milepost_trend", rising=forward)] * (forward != usual)
    if queues is None or queues == forward:
        return forward, notes
    if surges is None and by_queues:
        return queues, [caution("scope.order_by_queues", setting="scope.mileposts", rising=queues)]
    return forward, [
        *notes,
        caution("scope.order_doubted", setting="scope.mileposts", rising=forward),
    ]


def _demand_lead(grid: ReadingGrid, order: np.ndarray) -> float:
    """Evidence, in standard errors, that surges in volume pass the stations in this order.

    Only free-flowing traffic counts, because a queue's waves run the other way.
    """
    if "volume" not in grid.values:
        return 0
    volume = grid.values["volume"][:120, order]
    if "speed" in grid.values:
        speed = grid.values["speed"][:120, order]
        volume = np.where(speed < 0.9 * known_mean(speed, (0, 2))[:, None], np.nan, volume)
    return _order_of(np.sign(np.nan_to_num(np.diff(volume - known_mean(volume, 0), axis=2))))


def _queue_lead(grid: ReadingGrid, order: np.ndarray) -> float:
    """The same from queues, whose changes of speed reach the stations against the traffic."""
    if "speed" not in grid.values:
        return 0
    speed = grid.values["speed"][:120, order]
    changes = np.nan_to_num(np.diff(speed, axis=2))
    breakdowns = changes < -_BREAKDOWN * known_mean(speed, (0, 2))[:, None]
    return -_order_of(breakdowns.astype(float))


def _order_of(events: np.ndarray) -> float:
    """How surely each station's events come an interval before the next station's."""
    first, second = events[:, :-1], events[:, 1:]
    lead = first[..., :-1] * second[..., 1:] - first[..., 1:] * second[..., :-1]
    by_day = lead.sum(axis=(1, 2))
    return float(by_day.sum() / max(np.sqrt((by_day**2).sum()), 1))
