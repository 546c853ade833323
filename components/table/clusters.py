"""The Clusters step: what is in each cluster of the chosen partition."""

from typing import Any

from scenarist.presentation.clustering.cluster_charts import scatter_chart, silhouette_chart
from scenarist.presentation.clustering.summaries import headline
from scenarist.analysis.table import clusters as described
from scenarist.components import controls
from scenarist.components.clustering.compare import choice_controls
from scenarist.components.downloads import download_button
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, columns, finding, row, stack, swatch
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table
from scenarist.presentation.palette import series_colour

_NEEDS = ("rows", "comparison", "clusters")


def _results(view: View) -> tuple[Any, ...]:
    return tuple(getattr(view.study, name) for name in _NEEDS)


def _overview(view: View) -> Any:
    rows, comparison, clusters = _results(view)
    frame = described.cluster_table(rows, clusters)
    frame["Cluster"] = [swatch(name, series_colour(i)) for i, name in enumerate(clusters.names)]
    listing = card(
        "Clusters",
        table(frame, {"Share": ".1%"}),
        note="The most typical row is the one nearest its cluster's centre.",
        tools=download_button("Download labels.csv", "labels"),
    )
    return stack(
        finding(
            described.cluster_finding(rows, clusters),
            headline(comparison, view.study.settings.choice)[0],
        ),
        row(*choice_controls(view)),
        listing,
    )


def _by_column(view: View) -> Any:
    rows, _, clusters = _results(view)
    names = {name: rows.dataset.label(name) for name in clusters.telling}
    asked = view.options.get("column", "")
    default = min(names, key=rows.dataset.is_categorical)  # the most telling number, if any
    pick = controls.select(view, "view.column", "Column shown", names, default=default, bare=True)
    chart = described.column_chart(rows, clusters, asked if asked in names else default)
    profile = chart_card(described.profile_chart(rows, clusters))
    return columns(chart_card(chart, tools=pick), profile, widths=(3, 2))


def _shape(view: View) -> Any:
    rows, comparison, clusters = _results(view)
    partition, names = clusters.partition, clusters.names
    return columns(
        chart_card(scatter_chart(comparison, partition.labels, names, hover=rows.row_names)),
        chart_card(silhouette_chart(comparison, partition, names)),
    )


def _centres(view: View) -> Any:
    rows, _, clusters = _results(view)
    return card(
        "Means and commonest categories",
        table(described.centre_table(rows, clusters)),
        note="The columns that most set the clusters apart come first.",
    )


CLUSTERS_STEP = Step(
    "clusters",
    "Clusters",
    tuple(Panel(draw) for draw in (_overview, _by_column, _shape, _centres)),
    headline=True,
)
