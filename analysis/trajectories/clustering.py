"""Run the chosen method, and describe its clusters in one way."""

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.trajectories.results import Corridors, Groups, TripClusters, WholeTrips
from scenarist.analysis.trajectories.settings import Round, SavedRound, Together, Traclus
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
) -> TripClusters:
    if len(trips) < 2:
        raise InputError("trajectories.one_trip")
    detail: WholeTrips | Corridors | Groups
    # Each family is imported only when it runs: their libraries take a second to load.
    if method == "optics":
        from scenarist.analysis.trajectories.whole_trips.rounds import cluster_whole_trips

        labels, detail = cluster_whole_trips(trips, rounds, optics, progress)
        members = pd.DataFrame({"cluster": labels, "trip": np.arange(len(trips))})
        lines = tuple(trips.path(trip).copy() for trip in detail.typical)
    elif method == "traclus":
        from scenarist.analysis.trajectories.traclus.corridors import find_corridors

        labels, detail = find_corridors(trips, traclus, seed, progress)
        members, lines = detail.segments[["cluster", "trip"]].drop_duplicates(), detail.lines
    else:
        from scenarist.analysis.trajectories.together.groups import find_groups

        labels, detail = find_groups(trips, method, together, progress)
        members, lines = detail.members, detail.lines
    members = members[members["cluster"] >= 0].sort_values(["cluster", "trip"], ignore_index=True)
    return TripClusters(
        method, labels, members, _describe(trips, members, lines, detail), lines, detail
    )


def _describe(
    trips: Trips,
    members: pd.DataFrame,
    lines: tuple[np.ndarray, ...],
    detail: WholeTrips | Corridors | Groups,
) -> pd.DataFrame:
    frame, clusters = trips.frame, members["cluster"].to_numpy()
    table = pd.DataFrame({"trips": np.bincount(clusters, minlength=len(lines))})
    table["length"] = [frame.distance(line[1:], line[:-1]).sum() for line in lines]
    table["heading"] = [_heading(line, frame) for line in lines]
    if isinstance(detail, WholeTrips):
        own = trips.table.iloc[members["trip"]]
        table["length"] = own["length"].groupby(clusters).median()
        table["seconds"] = (own["end"] - own["start"]).groupby(clusters).median()
        table["round"] = [n for n, done in enumerate(detail.rounds, 1) for _ in done.clusters]
        table["typical"] = trips.table["trajectory"].to_numpy()[detail.typical]
    elif isinstance(detail, Corridors):
        table["segments"] = detail.segments["cluster"].value_counts().reindex(table.index)
    else:
        table["start"] = members["joins"].groupby(clusters).min()
        table["seconds"] = members["leaves"].groupby(clusters).max() - table["start"]
    return table


def _heading(line: np.ndarray, frame: Frame) -> float:
    east, north = line[-1] - line[0]
    shrink = np.cos(np.radians(line[:, 1].mean())) if frame.geographic else 1
    return np.degrees(np.arctan2(east * shrink, north))


def warm_up() -> None:
    """Compile the kernels on two trips."""
    x = np.tile(np.arange(4.0), 2)
    table = pd.DataFrame({"trajectory": ["a", "b"], "start": 0, "end": 3, "length": 3})
    trips = Trips(Frame(False), table, np.array([0, 4, 8]), np.c_[x, x], x, table[:0])
    for method in ("optics", "traclus"):
        cluster_trips(trips, method, (), Round(min_neighbours=2), Traclus(), Together(), 0)
