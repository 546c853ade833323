"""The Clusters step: choose a method, and see what it finds."""

from typing import Any

from scenarist.analysis.trajectories import charts
from scenarist.analysis.trajectories.findings import clusters_finding
from scenarist.analysis.trajectories.maps import clusters_map
from scenarist.analysis.trajectories.results import Corridors, WholeTrips
from scenarist.analysis.trajectories.tables import clusters_table, members_table
from scenarist.components import controls
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, columns, finding, swatch
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import PLAIN_ROWS, table
from scenarist.components.trajectories.forms import method_form
from scenarist.components.trajectories.rounds import ACTIONS, rounds_card
from scenarist.presentation.palette import series_colour

_RESULTS = ("overview", "clusters")
_MOST_OFFERED = 200
_MOST_ROWS = 1000


def _finding(view: View) -> Any:
    frame = view.study.overview.frame
    return finding(*clusters_finding(view.study.clusters, frame, view.study.settings.units))


def _choices(view: View) -> dict[str, str]:
    clusters = view.study.clusters
    sizes = clusters.table["trips"].head(_MOST_OFFERED)
    return {clusters.name(c): f"{clusters.name(c)} ({n:,} trips)" for c, n in sizes.items()}


def _picked(view: View) -> int | None:
    names, picked = list(_choices(view)), view.options.get("cluster")
    return names.index(picked) if picked in names else None


def _map(view: View) -> Any:
    clusters = view.study.clusters
    everything = f"All {clusters.noun}s"
    pick = controls.select(
        view, "view.cluster", "Show", _choices(view), placeholder=everything, bare=True
    )
    chart = clusters_map(view.study.overview, clusters, view.study.settings.units, _picked(view))
    return columns(chart_card(chart, tools=pick), _workings(view), widths=(3, 2))


def _workings(view: View) -> Any:
    clusters, frame, units = (
        view.study.clusters,
        view.study.overview.frame,
        view.study.settings.units,
    )
    detail = clusters.detail
    if isinstance(detail, WholeTrips):
        return chart_card(
            charts.reachability_chart(detail.rounds[-1], clusters.labels, frame, units)
        )
    if isinstance(detail, Corridors):
        return chart_card(charts.entropy_chart(detail, frame, units))
    return chart_card(charts.timeline_chart(clusters, frame))


def _table(view: View) -> Any:
    overview, clusters, units = (
        view.study.overview,
        view.study.clusters,
        view.study.settings.units,
    )
    if clusters.table.empty:
        return None
    picked = _picked(view)
    if picked is None:
        title, total = f"The {clusters.noun}s", len(clusters.table)
        shown, formats = clusters_table(overview, clusters, units, _MOST_ROWS)
        if total <= PLAIN_ROWS:
            names = shown.columns[0]
            shown[names] = [swatch(name, series_colour(c)) for c, name in shown[names].items()]
    else:
        title, total = f"The trips of {clusters.name(picked)}", clusters.table["trips"][picked]
        shown, formats = members_table(overview, clusters, picked, units, _MOST_ROWS)
    more = f"The first {_MOST_ROWS:,} of {total:,}; the downloads have all." * int(
        total > _MOST_ROWS
    )
    return card(title, table(shown, formats), note=more)


STEP = Step(
    "clusters",
    "Clusters",
    (
        Panel(_finding),
        Panel(method_form),
        Panel(_map),
        Panel(rounds_card),
        Panel(_table),
    ),
    actions=ACTIONS,
    headline=True,
)
