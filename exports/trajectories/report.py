"""The study as a Word document."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.trajectories import charts, maps
from scenarist.analysis.trajectories.findings import METHOD_NOTES, clusters_finding, trips_finding
from scenarist.analysis.trajectories.results import Clusters, Corridors, Overview, WholeTrips
from scenarist.analysis.trajectories.settings import METHOD_NAMES, TrajectorySettings
from scenarist.analysis.trajectories.tables import clusters_table
from scenarist.analysis.units import UnitSystem
from scenarist.exports.document import provenance, simulated_notice, write_document
from scenarist.presentation.blocks import Block, Bullets, Heading, Table

_MOST_LISTED = 30
_MOST_MAPPED = 3


def write_report(
    files: InputFiles,
    overview: Overview,
    clusters: Clusters,
    settings: TrajectorySettings,
    folder: Path,
) -> None:
    units = settings.units
    found, *how = clusters_finding(clusters, overview.frame, units)
    trips, *cleaning = trips_finding(overview, units)
    blocks = [
        simulated_notice(files),
        Heading("Findings"),
        found,
        maps.clusters_map(overview, clusters, units),
        *_clusters(overview, clusters, units),
        Heading("Method"),
        f"{METHOD_NAMES[clusters.method]}. {METHOD_NOTES[clusters.method]}",
        Bullets(how),
        *_workings(overview, clusters, units),
        Heading("The trips"),
        trips,
        Bullets(cleaning),
        charts.lengths_chart(overview, units),
        charts.departures_chart(overview),
        *provenance(settings, files),
    ]
    write_document(
        folder / "report.docx", "Trajectory clusters", METHOD_NAMES[clusters.method], blocks
    )


def _clusters(overview: Overview, clusters: Clusters, units: UnitSystem) -> Iterator[Block]:
    count = len(clusters.table)
    if count:
        more = f"The first {_MOST_LISTED} of {count:,}; cluster_summary.csv has all."
        table = clusters_table(overview, clusters, units, _MOST_LISTED)
        yield Table(f"The {clusters.noun}s", *table, note=more * (count > _MOST_LISTED))
    for cluster in range(min(count, _MOST_MAPPED)):
        yield maps.clusters_map(overview, clusters, units, cluster)


def _workings(overview: Overview, clusters: Clusters, units: UnitSystem) -> Iterator[Block]:
    detail, frame = clusters.detail, overview.frame
    if isinstance(detail, WholeTrips):
        for number, done in enumerate(detail.rounds, 1):
            plot = charts.reachability_chart(done, clusters.labels, frame, units)
            yield replace(plot, title=plot.title + f", round {number}" * (len(detail.rounds) > 1))
    elif isinstance(detail, Corridors):
        yield charts.entropy_chart(detail, frame, units)
    else:
        yield charts.timeline_chart(clusters, frame)
