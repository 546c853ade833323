"""The Clusters step: choose a method, and see what it finds."""

from typing import Any

from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.components import controls
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import columns, finding, swatch
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import PLAIN_ROWS
from scenarist.components.trajectories.forms import method_form
from scenarist.components.trajectories.rounds import ACTIONS, rounds_card
from scenarist.presentation.palette import series_colour
from scenarist.presentation.trajectories.charts import method_chart
from scenarist.presentation.trajectories.findings import clusters_finding
from scenarist.presentation.trajectories.maps import clusters_map
from scenarist.presentation.trajectories.tables import clusters_table, members_table
from scenarist.presentation.trajectories.wording import cluster_name, noun

_MOST_OFFERED = 200
_MOST_ROWS = 1000


def _finding(view: View[TrajectoryStudy]) -> Any:
    return finding(*clusters_finding(view.study))


def _choices(view: View[TrajectoryStudy]) -> dict[str, str]:
    clusters = view.study.clusters
    sizes = clusters.table["trips"].head(_MOST_OFFERED)
    return {
        cluster_name(clusters, c): f"{cluster_name(clusters, c)} ({n:,} trips)"
        for c, n in sizes.items()
    }


def _picked(view: View[TrajectoryStudy]) -> int | None:
    names, picked = list(_choices(view)), view.options.get("cluster")
    return names.index(picked) if picked in names else None


def _map(view: View[TrajectoryStudy]) -> Any:
    clusters = view.study.clusters
    everything = f"All {noun(clusters)}s"
    pick = controls.select(
        view, "view.cluster", "Show", _choices(view), placeholder=everything, bare=True
    )
    chart = chart_card(clusters_map(view.study, _picked(view)), tools=pick)
    return columns(chart, chart_card(method_chart(view.study)), widths=(3, 2))


def _table(view: View[TrajectoryStudy]) -> Any:
    if view.study.clusters.table.empty:
        return None
    if (picked := _picked(view)) is not None:
        return show_block(members_table(view.study, picked, _MOST_ROWS))
    listed = clusters_table(view.study, _MOST_ROWS)
    if len(rows := listed.frame) <= PLAIN_ROWS:
        names = rows.columns[0]
        rows[names] = [swatch(name, series_colour(c)) for c, name in rows[names].items()]
    return show_block(listed)


STEP = Step(
    "clusters",
    "Clusters",
    (Panel(_finding), Panel(method_form), Panel(_map), Panel(rounds_card), Panel(_table)),
    actions=ACTIONS,
    headline=True,
)
