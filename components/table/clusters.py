"""The Clusters step: what is in each cluster of the chosen partition."""

from typing import Any

from scenarist.analysis.table.study import TableStudy
from scenarist.components.blocks import show_block
from scenarist.components.clustering.compare import choice_controls
from scenarist.components.downloads import download_button
from scenarist.components.graph import chart_card
from scenarist.components.layout import columns, finding, folded, message, row, stack, swatch
from scenarist.components.step import Step, View
from scenarist.presentation.clustering.summaries import headline
from scenarist.presentation.messages import worded
from scenarist.presentation.palette import series_colour
from scenarist.presentation.table import charts
from scenarist.presentation.table.clusters import centre_table, cluster_finding, cluster_table


def _finding(view: View[TableStudy]) -> Any:
    study = view.study
    unmet = study.comparison.unmet(study.settings.choice)
    return stack(
        finding(cluster_finding(study), headline(study.comparison, study.settings.choice)[0]),
        row(*choice_controls(view)),
        message(worded(unmet), tone="warning") if unmet else None,
    )


def _listing(view: View[TableStudy]) -> Any:
    listing = cluster_table(view.study)
    names = listing.frame["Cluster"]
    listing.frame["Cluster"] = [swatch(name, series_colour(i)) for i, name in enumerate(names)]
    return show_block(listing, download_button("Download labels.csv", "labels"))


def _by_column(view: View[TableStudy]) -> Any:
    dataset = view.study.rows.dataset
    names = {name: worded(dataset.label(name)) for name in view.study.clusters.telling}
    asked = view.options.get("column", "")
    default = min(names, key=dataset.is_categorical)  # the most telling number, if any
    pick = view.select("view.column", "Column shown", names, default=default, bare=True)
    chart = charts.column_chart(view.study, asked if asked in names else default)
    profile = chart_card(charts.profile_chart(view.study))
    return columns(chart_card(chart, tools=pick), profile, widths=(3, 2))


def _shape(view: View[TableStudy]) -> Any:
    drawn = charts.shape_charts(view.study)
    return folded("How well the clusters stand apart", columns(*map(chart_card, drawn)))


def _centres(view: View[TableStudy]) -> Any:
    return folded("Each cluster's centre", show_block(centre_table(view.study)))


CLUSTERS_STEP = Step(
    "clusters", "Clusters", _finding, _listing, _by_column, _shape, _centres, headline=True
)
