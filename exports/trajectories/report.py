"""The study as a Word document."""

from collections.abc import Iterator
from dataclasses import replace

from scenarist.analysis.trajectories.results import WholeTrips
from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.exports.files import Files
from scenarist.exports.study_report import study_report
from scenarist.presentation.blocks import Block, Bullets, Heading
from scenarist.presentation.titles import TRIP_METHOD_NAMES
from scenarist.presentation.trajectories import charts, maps
from scenarist.presentation.trajectories.findings import (
    METHOD_NOTES,
    clusters_finding,
    trips_finding,
)
from scenarist.presentation.trajectories.tables import clusters_table

_MOST_LISTED = 30
_MOST_MAPPED = 3


def report_files(study: TrajectoryStudy) -> Files:
    """A Word document with the maps, the clusters, the method and the cleaning."""
    found, *how = clusters_finding(study)
    trips, *cleaning = trips_finding(study)
    method, count = study.clusters.method, study.clusters.count
    split = {int(parent) for parent in study.clusters.table["parent"] if parent >= 0}
    mapped = sorted({*range(min(count, _MOST_MAPPED)), *split})
    blocks: list[Block] = [
        Heading("Findings"),
        found,
        maps.clusters_map(study),
        clusters_table(study, _MOST_LISTED) if count else None,
        *(maps.clusters_map(study, cluster) for cluster in mapped),
        Heading("Method"),
        f"{TRIP_METHOD_NAMES[method]}. {METHOD_NOTES[method]}",
        Bullets(how),
        *_method_charts(study),
        *(charts.method_chart(study, cluster=cluster) for cluster in sorted(split)),
        Heading("The trips"),
        trips,
        Bullets(cleaning),
        charts.lengths_chart(study),
        charts.departures_chart(study.overview),
    ]
    return study_report(study, "Trajectory clusters", TRIP_METHOD_NAMES[method], blocks)


def _method_charts(study: TrajectoryStudy) -> Iterator[Block]:
    detail = study.clusters.detail
    rounds = len(detail.rounds) if isinstance(detail, WholeTrips) else 1
    for index in range(rounds):
        if chart := charts.method_chart(study, index):
            yield replace(chart, title=chart.title + f", round {index + 1}" * (rounds > 1))
