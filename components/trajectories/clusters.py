"""The Clusters step: choose a method, and see what it finds."""

from typing import Any

from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.components.blocks import show_block, show_blocks
from scenarist.components.graph import chart_card
from scenarist.components.layout import columns, finding, swatch
from scenarist.components.step import Step, View
from scenarist.components.tables import PLAIN_ROWS
from scenarist.components.trajectories.forms import method_form
from scenarist.components.trajectories.rounds import ACTIONS, MOST_OFFERED, rounds_card, split_card
from scenarist.presentation.palette import series_colour
from scenarist.presentation.trajectories.charts import method_chart
from scenarist.presentation.trajectories.findings import clusters_finding
from scenarist.presentation.trajectories.maps import clusters_map
from scenarist.presentation.trajectories.tables import clusters_table, members_table
from scenarist.presentation.trajectories.wording import cluster_name, noun

_MOST_ROWS = 1000


def _finding(view: View[TrajectoryStudy]) -> Any:
    first, *rest = clusters_finding(view.study)
    return finding(first, " ".join(rest))


def _choices(view: View[TrajectoryStudy]) -> dict[str, str]:
    clusters = view.study.clusters
    keys, sizes = clusters.table["key"], clusters.table["trips"]
    return {
        keys[c]: f"{cluster_name(clusters, c)} ({sizes[c]:,} trips)"
        for c in clusters.nested()[:MOST_OFFERED]
    }


def _picked(view: View[TrajectoryStudy]) -> int | None:
    keys, picked = view.study.clusters.table["key"].tolist(), view.options.get("cluster")
    return keys.index(picked) if picked in keys else None


def _map(view: View[TrajectoryStudy]) -> Any:
    study, picked = view.study, _picked(view)
    everything = f"All {noun(study.clusters)}s"
    pick = view.select("view.cluster", "Show", _choices(view), placeholder=everything, bare=True)
    chart = chart_card(clusters_map(study, picked), tools=pick)
    return columns(chart, chart_card(method_chart(study, cluster=picked)), widths=(3, 2))


def _split(view: View[TrajectoryStudy]) -> Any:
    return split_card(view, _picked(view))


def _table(view: View[TrajectoryStudy]) -> Any:
    clusters, picked = view.study.clusters, _picked(view)
    rows = clusters.nested() if picked is None else [picked, *clusters.nested(picked)]
    if not rows:
        return None
    listed = clusters_table(view.study, _MOST_ROWS, rows)
    if len(rows) <= PLAIN_ROWS:
        names = listed.frame.columns[0]
        listed.frame[names] = [
            swatch(name, series_colour(c)) for c, name in listed.frame[names].items()
        ]
    if picked is None:
        return show_block(listed)
    members = members_table(view.study, picked, _MOST_ROWS)
    return show_blocks([listed, members] if len(rows) > 1 else [members])


STEP = Step(
    "clusters",
    "Clusters",
    _finding,
    method_form,
    _map,
    _split,
    _table,
    rounds_card,
    actions=ACTIONS,
    headline=True,
)
