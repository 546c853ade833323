"""Run the chosen method, and describe its clusters in one way."""

import zlib
from collections.abc import Callable, Mapping
from typing import get_args

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.trajectories.results import Corridors, Groups, TripClusters, WholeTrips
from scenarist.analysis.trajectories.settings import (
    Filters,
    Round,
    SavedRound,
    Together,
    Traclus,
    TripMethod,
    TripSplit,
)
from scenarist.analysis.trajectories.tracks import Frame, Trips


def cluster_trips(
    trips: Trips,
    method: str,
    rounds: tuple[SavedRound, ...],
    optics: Round,
    traclus: Traclus,
    together: Together,
    seed: int,
    progress: Progress = silent,
    splits: Mapping[str, TripSplit] | None = None,
    trips_under: Callable[[Filters], Trips] | None = None,
) -> TripClusters:
    if len(trips) < 2:
        raise InputError("trajectories.one_trip")
    detail: WholeTrips | Corridors | Groups
    # Each family is imported only when it runs: their libraries take a second to load.
    if method == "optics":
        from scenarist.analysis.trajectories.whole_trips.rounds import cluster_whole_trips

        labels, detail = cluster_whole_trips(trips, rounds, optics, splits, trips_under, progress)
        own = [cluster.trips for cluster in detail.clusters]
        owners = np.repeat(np.arange(len(own)), [len(each) for each in own])
        members = pd.DataFrame({"cluster": owners, "trip": np.concatenate([labels[:0], *own])})
        lines = tuple(trips.path(cluster.typical).copy() for cluster in detail.clusters)
    elif method == "traclus":
        from scenarist.analysis.trajectories.traclus.corridors import find_corridors

        labels, detail = find_corridors(trips, traclus, seed, progress)
        members, lines = detail.segments[["cluster", "trip"]].drop_duplicates(), detail.lines
    else:
        from scenarist.analysis.trajectories.together.groups import find_groups

        labels, detail = find_groups(trips, method, together, seed, progress)
        members, lines = detail.members, detail.lines
    members = members[members["cluster"] >= 0].sort_values(["cluster", "trip"], ignore_index=True)
    table = _describe(trips, members, lines, detail)
    table["key"] = _keys(trips, method, members)
    if not isinstance(detail, WholeTrips):
        table["main_trips"] = np.bincount(labels[labels >= 0], minlength=len(lines))
    return TripClusters(method, labels, members, table, lines, detail)


def _keys(trips: Trips, method: str, members: pd.DataFrame) -> list[str]:
    """What a click names. The same trips keep their key whatever their cluster's number is."""
    names = pd.util.hash_array(trips.table["trajectory"].to_numpy(object), categorize=False)
    sums = np.zeros(members["cluster"].nunique(), np.uint64)
    np.add.at(sums, members["cluster"].to_numpy(), names[members["trip"]])
    keys: dict[str, None] = {}
    for total in sums.tolist():
        key = f"{total ^ zlib.crc32(method.encode()):x}"
        while key in keys:  # the same trips can share two corridors, or be a cluster's only part
            key += "+"
        keys[key] = None
    return list(keys)


def _describe(
    trips: Trips,
    members: pd.DataFrame,
    lines: tuple[np.ndarray, ...],
    detail: WholeTrips | Corridors | Groups,
) -> pd.DataFrame:
    frame, clusters = trips.frame, members["cluster"].to_numpy()
    table = pd.DataFrame({"trips": np.bincount(clusters, minlength=len(lines))})
    table["label"], table["parent"] = (table.index + 1).astype("str"), -1
    table["length"] = [frame.distance(line[1:], line[:-1]).sum() for line in lines]
    table["heading"] = [_heading(line, frame) for line in lines]
    if isinstance(detail, WholeTrips):
        own = trips.table.iloc[members["trip"]]
        table["length"] = own["length"].groupby(clusters).median()
        table["seconds"] = (own["end"] - own["start"]).groupby(clusters).median()
        for name in ("label", "parent", "round"):
            table[name] = [getattr(cluster, name) for cluster in detail.clusters]
        table["typical"] = trips.table["trajectory"].to_numpy()[
            [c.typical for c in detail.clusters]
        ]
    elif isinstance(detail, Corridors):
        table["segments"] = detail.segments["cluster"].value_counts().reindex(table.index)
    else:
        table["start"] = members["joins"].groupby(clusters).min()
        table["seconds"] = members["leaves"].groupby(clusters).max() - table["start"]
        table["chance"] = detail.chance
    return table


def _heading(line: np.ndarray, frame: Frame) -> float:
    east, north = line[-1] - line[0]
    shrink = np.cos(np.radians(line[:, 1].mean())) if frame.geographic else 1
    return np.degrees(np.arctan2(east * shrink, north))


def warm_up() -> None:
    """Load every method and compile its kernels, on two trips."""
    x = np.tile(np.arange(4.0), 2)
    table = pd.DataFrame({"trajectory": ["a", "b"], "start": 0.0, "end": 3.0, "length": 3})
    trips = Trips(Frame(False), table, np.array([0, 4, 8]), np.c_[x, x], x, table[:0])
    for method in get_args(TripMethod):
        cluster_trips(trips, method, (), Round(min_neighbours=2), Traclus(), Together(), 0)
