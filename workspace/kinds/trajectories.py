"""Trajectories: from GPS points to common destinations, corridors and groups."""

from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.examples.trajectories import write_example
from scenarist.exports.files import Files
from scenarist.workspace.kinds.kind import Example, Kind, Output


def _report(study: TrajectoryStudy) -> Files:  # TRANSITION
    from scenarist.exports.trajectories.report import write_report

    needed = (
        study.files,
        study.overview,
        study.clusters,
    )
    return {"": lambda folder: write_report(*needed, settings=study.settings, folder=folder)}


def _clusters(study: TrajectoryStudy) -> Files:  # TRANSITION
    from scenarist.exports.trajectories.tables import write_clusters

    needed = (
        study.overview,
        study.clusters,
    )
    return {"": lambda folder: write_clusters(*needed, settings=study.settings, folder=folder)}


def _lines(study: TrajectoryStudy) -> Files:  # TRANSITION
    from scenarist.exports.trajectories.layers import write_cluster_lines

    needed = (
        study.overview,
        study.clusters,
    )
    return {"": lambda folder: write_cluster_lines(*needed, settings=study.settings, folder=folder)}


def _trips(study: TrajectoryStudy) -> Files:  # TRANSITION
    from scenarist.exports.trajectories.layers import write_trip_lines

    needed = (
        study.trips,
        study.overview,
        study.clusters,
    )
    return {"": lambda folder: write_trip_lines(*needed, settings=study.settings, folder=folder)}


def _members(study: TrajectoryStudy) -> Files:  # TRANSITION
    from scenarist.exports.trajectories.tables import write_summary

    needed = (
        study.overview,
        study.clusters,
    )
    return {"": lambda folder: write_summary(*needed, settings=study.settings, folder=folder)}


def _workings(study: TrajectoryStudy) -> Files:  # TRANSITION
    from scenarist.exports.trajectories.tables import write_workings

    needed = (
        study.overview,
        study.clusters,
    )
    return {"": lambda folder: write_workings(*needed, settings=study.settings, folder=folder)}


def _summary(study: TrajectoryStudy) -> list[str]:  # TRANSITION
    from scenarist.analysis.trajectories.findings import summarise

    return list(
        summarise(study.overview, study.clusters, settings=study.settings, progress=study.progress)
    )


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
        Output(
            "report",
            "Report",
            "A Word document with the maps, the clusters, the method and the cleaning.",
            _report,
            slow=True,
        ),
        Output(
            "clusters",
            "Each trip's cluster",
            "A row for every trip, with the reason for any that was left out.",
            _clusters,
        ),
        Output(
            "lines",
            "Clusters (GeoJSON)",
            "The line that stands for each cluster, for any GIS.",
            _lines,
        ),
        Output(
            "trips",
            "Trips (GeoJSON)",
            "Every cleaned trip as a line, with its cluster.",
            _trips,
            slow=True,
        ),
        Output(
            "members",
            "Clusters and members",
            "Each cluster's size and length, and all of its trips.",
            _members,
        ),
        Output(
            "workings",
            "The method's workings",
            "The reachability plot, the segments and entropy curve, or the groups' thresholds.",
            _workings,
        ),
    ),
    summary=_summary,
    charts=lambda study: {},
    example=Example("Simulated morning trips in an invented city", write_example),
)
