"""The results as GeoJSON. Planar input keeps its own coordinates."""

from pathlib import Path

from scenarist.analysis.trajectories.results import Clusters, Overview
from scenarist.analysis.trajectories.settings import TrajectorySettings
from scenarist.analysis.trajectories.tracks import Trips
from scenarist.exports.geojson import line, write_geojson
from scenarist.exports.trajectories.tables import cluster_rows, trip_rows


def write_cluster_lines(
    overview: Overview, clusters: Clusters, settings: TrajectorySettings, folder: Path
) -> None:
    lines = (line(points, overview.frame.geographic) for points in clusters.lines)
    write_geojson(lines, cluster_rows(overview.frame, clusters), folder / "clusters.geojson")


def write_trip_lines(
    trips: Trips, overview: Overview, clusters: Clusters, settings: TrajectorySettings, folder: Path
) -> None:
    lines = (line(trips.path(trip), trips.frame.geographic) for trip in range(len(trips)))
    write_geojson(lines, trip_rows(overview, clusters), folder / "trips.geojson")
