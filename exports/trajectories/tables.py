"""The results as CSV. Clusters count from 1, and -1 is noise."""

from pathlib import Path

import numpy as np
import pandas as pd
from scenarist.analysis.trajectories.results import (
    Clusters,
    Corridors,
    Groups,
    Overview,
    WholeTrips,
)
from scenarist.analysis.trajectories.settings import TrajectorySettings
from scenarist.analysis.trajectories.tracks import Frame
from scenarist.exports.csv_file import write_csv


def write_clusters(
    overview: Overview, clusters: Clusters, settings: TrajectorySettings, folder: Path
) -> None:
    rows = trip_rows(overview, clusters).astype({"fixes": "Int64"})
    left_out = overview.left_out.assign(cluster=-1)
    write_csv(pd.concat([rows, left_out], ignore_index=True), folder / "clusters.csv", 1)


def write_summary(
    overview: Overview, clusters: Clusters, settings: TrajectorySettings, folder: Path
) -> None:
    write_csv(cluster_rows(overview.frame, clusters), folder / "cluster_summary.csv", 1)
    write_csv(_named(clusters.members, overview), folder / "members.csv", 1)


def write_workings(
    overview: Overview, clusters: Clusters, settings: TrajectorySettings, folder: Path
) -> None:
    """What lies behind the method's result."""
    detail, frame = clusters.detail, overview.frame
    if isinstance(detail, WholeTrips):
        rounds = [
            pd.DataFrame(
                {
                    "round": number,
                    "trip": done.trips,
                    "cluster": clusters.labels[done.trips],
                    measured("reachability", frame): done.reachability,
                    measured("core_distance", frame): done.core_distance,
                }
            )
            for number, done in enumerate(detail.rounds, 1)
        ]
        plot = pd.concat(rounds, ignore_index=True).replace(np.inf, np.nan)
        write_csv(_named(plot, overview), folder / "reachability.csv")
    elif isinstance(detail, Corridors):
        axes = ("longitude", "latitude") if frame.geographic else ("x", "y")
        ends = pd.DataFrame(detail.ends, columns=[f"{e}_{a}" for e in ("from", "to") for a in axes])
        write_csv(_named(detail.segments.join(ends), overview), folder / "segments.csv")
        curve = detail.curve.rename(columns={"eps": measured("eps", frame)})
        write_csv(curve, folder / "entropy.csv")
    else:
        used = {name: value for name, value in detail.settings if name in _used_by(clusters.method)}
        write_csv(pd.DataFrame([used]), folder / "thresholds.csv")
    if isinstance(detail, Groups) and detail.pairs is not None:
        others = overview.table["trajectory"].to_numpy()[detail.pairs["other"]]
        write_csv(_named(detail.pairs.assign(other=others), overview), folder / "pairs.csv")


def trip_rows(overview: Overview, clusters: Clusters) -> pd.DataFrame:
    rows = overview.table.copy()
    rows.insert(1, "cluster", clusters.labels)
    return _plain(rows, overview.frame)


def cluster_rows(frame: Frame, clusters: Clusters) -> pd.DataFrame:
    return _plain(clusters.table.rename_axis("cluster").reset_index(), frame)


def measured(name: str, frame: Frame) -> str:
    return f"{name}_m" if frame.geographic else name


def _used_by(method: str) -> set[str]:
    own = {"rectangles": {"height", "lag_seconds"}, "moving-clusters": {"overlap"}}
    return {"eps", "min_members", "min_seconds", "step_seconds", *own.get(method, ())}


def _named(rows: pd.DataFrame, overview: Overview) -> pd.DataFrame:
    names = overview.table["trajectory"].to_numpy()[rows["trip"]]
    return _plain(rows.assign(trip=names).rename(columns={"trip": "trajectory"}), overview.frame)


def _plain(rows: pd.DataFrame, frame: Frame) -> pd.DataFrame:
    """Cluster numbers and times as they are shown, and a unit on the length."""
    shown = {
        name: frame.clock(rows[name].to_numpy()).to_numpy()
        for name in rows.columns.intersection(["start", "end", "joins", "leaves"])
    }
    if "cluster" in rows:
        shown["cluster"] = np.where(rows["cluster"] < 0, -1, rows["cluster"] + 1)
    return rows.assign(**shown).rename(columns={"length": measured("length", frame)})
