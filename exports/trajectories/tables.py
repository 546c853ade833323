"""The results as CSV and GeoJSON. Clusters count from 1, and -1 is noise."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from scenarist.analysis.trajectories.results import (
    Corridors,
    Groups,
    Overview,
    TripClusters,
    WholeTrips,
)
from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.analysis.trajectories.tracks import Frame
from scenarist.exports.files import Files, rounded
from scenarist.exports.geojson import line, multi_point, write_geojson
from scenarist.presentation.trajectories.maps import shared_ends
from scenarist.presentation.trajectories.wording import LEFT_OUT, compass


def trip_files(study: TrajectoryStudy) -> Files:
    """A row for every trip, with the reason for any that was left out."""
    rows, left_out = _trip_rows(study).astype({"fixes": "Int64"}), study.overview.left_out
    left_out = left_out.assign(cluster=-1, excluded=left_out["excluded"].map(LEFT_OUT))
    return {"clusters.csv": rounded(pd.concat([rows, left_out], ignore_index=True), 1)}


def member_files(study: TrajectoryStudy) -> Files:
    """Each cluster's size and length, and all of its trips."""
    members = _with_parts(study.clusters.members, study.clusters)
    return {
        "cluster_summary.csv": rounded(_cluster_rows(study), 1),
        "members.csv": rounded(_named(members, study.overview), 1),
    }


def cluster_layer(study: TrajectoryStudy) -> Files:
    """Each cluster's line, and the ends that its trips share, for any GIS."""
    return {"clusters.geojson": partial(_write_clusters, study)}


def trip_layer(study: TrajectoryStudy) -> Files:
    """Every cleaned trip as a line, with its cluster."""
    return {"trips.geojson": partial(_write_trips, study)}


def method_files(study: TrajectoryStudy) -> Files:
    """The reachability plot, the segments and entropy curve, or the groups' thresholds."""
    return {name: rounded(rows, 6) for name, rows in _method_tables(study).items()}


def _method_tables(study: TrajectoryStudy) -> dict[str, pd.DataFrame]:
    """What lies behind the method's result."""
    overview, clusters = study.overview, study.clusters
    detail, frame = clusters.detail, overview.frame
    if isinstance(detail, WholeTrips):
        rounds = [
            pd.DataFrame(
                {
                    "round": number,
                    "trip": done.trips,
                    "cluster": clusters.labels[done.trips],
                    _measured("reachability", frame): done.reachability,
                    _measured("core_distance", frame): done.core_distance,
                }
            )
            for number, done in enumerate(detail.rounds, 1)
        ]
        plot = pd.concat(rounds, ignore_index=True).replace(np.inf, np.nan)
        return {"reachability.csv": _named(plot, overview)}
    if isinstance(detail, Corridors):
        axes = ("longitude", "latitude") if frame.geographic else ("x", "y")
        ends = pd.DataFrame(detail.ends, columns=[f"{e}_{a}" for e in ("from", "to") for a in axes])
        return {
            "segments.csv": _named(detail.segments.join(ends), overview),
            "entropy.csv": detail.curve.rename(columns={"eps": _measured("eps", frame)}),
        }
    own = {"rectangles": {"height", "lag_seconds"}, "moving-clusters": {"overlap"}}
    used = {"eps", "min_members", "min_seconds", "step_seconds", *own.get(clusters.method, ())}
    files = {"thresholds.csv": pd.DataFrame([detail.settings.model_dump(include=used)])}
    if detail.pairs is not None:
        others = overview.table["trajectory"].to_numpy()[detail.pairs["other"]]
        files["pairs.csv"] = _named(detail.pairs.assign(other=others), overview)
    return files


def _write_clusters(study: TrajectoryStudy, path: Path) -> None:
    """What the map draws: each cluster's line, and then the ends that its trips share."""
    clusters, geographic = study.clusters, study.overview.frame.geographic
    rows = _cluster_rows(study)
    shows = {WholeTrips: "typical trip", Corridors: "representative trajectory", Groups: "centre"}
    geometries = [line(each, geographic) for each in clusters.lines]
    layers = [rows.assign(shows=shows[type(clusters.detail)])]
    if isinstance(clusters.detail, WholeTrips):
        for c, cluster in enumerate(clusters.detail.clusters):
            if (ends := shared_ends(study.overview, clusters, c)) is not None:
                geometries.append(multi_point(ends, geographic))
                layers.append(rows.iloc[[c]].assign(shows=f"{cluster.distances[-1]}s"))
    write_geojson(geometries, pd.concat(layers), path)


def _write_trips(study: TrajectoryStudy, path: Path) -> None:
    trips = study.trips
    lines = (line(trips.path(trip), trips.frame.geographic) for trip in range(len(trips)))
    write_geojson(lines, _trip_rows(study), path)


def _trip_rows(study: TrajectoryStudy) -> pd.DataFrame:
    rows, clusters = study.overview.table.copy(), study.clusters
    rows.insert(1, "cluster", clusters.labels)
    labels, members = clusters.table["label"], clusters.members
    if not isinstance(clusters.detail, WholeTrips):
        named = labels.iloc[members["cluster"]].groupby(members["trip"].to_numpy())
        rows["all_clusters"] = named.agg("; ".join).astype("str")
    elif parts := range(clusters.count, len(labels)):
        rows["part"] = labels.reindex(clusters.labels_among(parts)).array
    return _plain(rows, study.overview.frame)


def _cluster_rows(study: TrajectoryStudy) -> pd.DataFrame:
    rows = study.clusters.table.drop(columns=["label", "parent", "key"])
    rows = _with_parts(rows.rename_axis("cluster").reset_index(), study.clusters)
    if "chance" in rows:
        rows["chance_pct"] = 100 * rows.pop("chance")
    return _plain(rows.assign(heading=rows["heading"].map(compass)), study.overview.frame)


def _with_parts(rows: pd.DataFrame, clusters: TripClusters) -> pd.DataFrame:
    """A part's rows have the number of the cluster that was split, and its own name beside that."""
    if clusters.count == len(clusters.table):
        return rows
    tops = np.arange(len(clusters.table))
    for part in range(clusters.count, len(tops)):
        tops[part] = tops[clusters.table["parent"][part]]
    parts = clusters.table["label"].where(clusters.table["parent"] >= 0)
    own = rows["cluster"].to_numpy()
    return rows.assign(cluster=np.r_[tops, -1][own], part=parts.reindex(own).array)


def _measured(name: str, frame: Frame) -> str:
    return f"{name}_m" if frame.geographic else name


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
    return rows.assign(**shown).rename(columns={"length": _measured("length", frame)})
