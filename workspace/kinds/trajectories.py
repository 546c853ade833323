"""Trajectories: from GPS points to common destinations, corridors and groups."""

from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.examples.trajectories import write_example
from scenarist.exports.trajectories import tables
from scenarist.exports.trajectories.report import report_files
from scenarist.presentation.trajectories import charts, maps
from scenarist.presentation.trajectories.findings import clusters_finding, trips_finding
from scenarist.workspace.kinds.kind import Example, Kind, Output

KIND = Kind(
    "trajectories",
    TrajectoryStudy,
    title="Trajectories",
    purpose="Find common destinations, shared corridors and vehicles that move together.",
    files_wanted=(
        "GPS points with a trip or vehicle, a time and a position, as CSV, Excel, Parquet, "
        "GeoJSON or GPX."
    ),
    outputs=(
        Output("report", "Report", report_files, slow=True),
        Output("clusters", "Each trip's cluster", tables.trip_files),
        Output("lines", "Clusters (GeoJSON)", tables.cluster_layer),
        Output("trips", "Trips (GeoJSON)", tables.trip_layer, slow=True),
        Output("members", "Clusters and members", tables.member_files),
        Output("workings", "The method's workings", tables.method_files),
    ),
    summary=lambda study: [*trips_finding(study), *clusters_finding(study)],
    charts=lambda study: {
        "clusters": maps.clusters_map(study),
        "method": charts.method_chart(study),
        "trips": maps.trips_map(study),
        "lengths": charts.lengths_chart(study),
        "departures": charts.departures_chart(study.overview),
    },
    example=Example("Simulated morning trips in an invented city", write_example),
)
