"""The results as CSV and GeoJSON. Clusters count from 1, and -1 is noise."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scenarist.analysis.trajectories.results import Corridors, Overview, WholeTrips
from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.analysis.trajectories.tracks import Frame
from scenarist.exports.files import Files
from scenarist.exports.geojson import line, write_geojson
from scenarist.presentation.trajectories.wording import LEFT_OUT, compass


def trip_files(study: TrajectoryStudy) -> Files:
    rows, left_out = _trip_rows(study).astype({"fixes": "Int64"}), study.overview.left_out
    left_out = left_out.assign(cluster=-1, excluded=left_out["excluded"].map(LEFT_OUT))
    return {"clusters.csv": _rounded(pd.concat([rows, left_out], ignore_index=True), 1)}


def member_files(study: TrajectoryStudy) -> Files:
    return {
        "cluster_summary.csv": _rounded(_cluster_rows(study), 1),
        "members.csv": _rounded(_named(study.clusters.members, study.overview), 1),
    }


def cluster_layer(study: TrajectoryStudy) -> Files:
    return {
        "clusters.geojson": partial(_write_lines, study, study.clusters.lines, _cluster_rows(study))
    }


def trip_layer(study: TrajectoryStudy) -> Files:
    paths = [study.trips.path(trip) for trip in range(len(study.trips))]
    return {"trips.geojson": partial(_write_lines, study, paths, _trip_rows(study))}


def method_files(study: TrajectoryStudy) -> Files:
    return {name: _rounded(rows, 6) for name, rows in _method_tables(study).items()}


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


def _write_lines(
    study: TrajectoryStudy, lines: Sequence[np.ndarray], rows: pd.DataFrame, path: Path
) -> None:
    write_geojson((line(points, study.overview.frame.geographic) for points in lines), rows, path)


def _trip_rows(study: TrajectoryStudy) -> pd.DataFrame:
    rows = study.overview.table.copy()
    rows.insert(1, "cluster", study.clusters.labels)
    return _plain(rows, study.overview.frame)


def _cluster_rows(study: TrajectoryStudy) -> pd.DataFrame:
    rows = study.clusters.table.rename_axis("cluster").reset_index()
    return _plain(rows.assign(heading=rows["heading"].map(compass)), study.overview.frame)


def _rounded(rows: pd.DataFrame, decimals: int) -> pd.DataFrame:
    return rows.round(dict.fromkeys(rows.select_dtypes(float), decimals))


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
