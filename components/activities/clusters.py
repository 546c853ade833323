"""The Clusters step: how many, and how well they stand apart."""

from typing import Any

from scenarist.analysis.activities.study import ActivityStudy
from scenarist.components import controls
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, columns, fields, finding, folded, row
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table
from scenarist.presentation.activities.charts import (
    cluster_plot,
    dunn_by_k,
    shadow_plot,
    silhouette_by_k,
)
from scenarist.presentation.activities.findings import k_finding
from scenarist.presentation.activities.tables import FORMATS, k_table


def k_picker(view: View[ActivityStudy]) -> Any:
    """It needs only the sweep, so it is still there when the chosen k cannot be used."""
    sweep = view.study.sweep
    suggested = controls.set_button(
        f"Use the suggested {sweep.recommended}", {"choice.k": None}, "quiet"
    )
    ks = [str(k) for k in sweep.usable]
    return row(
        controls.segmented(view, "choice.k", "Number of clusters", ks, default=sweep.recommended),
        None if view.study.settings.choice.k in (None, sweep.recommended) else suggested,
    )


def _finding(view: View[ActivityStudy]) -> Any:
    return finding(*k_finding(view.study))


def _curves(view: View[ActivityStudy]) -> Any:
    sweep = view.study.sweep
    k = view.study.settings.choice.k or sweep.recommended
    return columns(chart_card(silhouette_by_k(sweep, k)), chart_card(dunn_by_k(sweep, k)))


def _plots(view: View[ActivityStudy]) -> Any:
    sweep, k = view.study.sweep, view.study.patterns.partition.k
    return columns(chart_card(shadow_plot(sweep, k)), chart_card(cluster_plot(sweep, k)))


def _scores(view: View[ActivityStudy]) -> Any:
    sweep = view.study.sweep
    chosen = (view.study.settings.choice.k or sweep.recommended) - 2
    return card(
        "Scores by number of clusters",
        table(k_table(sweep), FORMATS, marked=[chosen]),
        note="Normalised Dunn runs from 0, for equal memberships, to 1 at every k.",
    )


def _expert(view: View[ActivityStudy]) -> Any:
    return folded(
        "Expert settings",
        fields(
            controls.number(
                view,
                "fuzzy.exponent",
                "Fuzziness exponent",
                placeholder="1.2, or lower if need be",
                description="Near 1 is crisp. The customary 2 makes clusters of diaries collapse.",
            ),
            controls.number(view, "fuzzy.max_k", "The most clusters to try"),
            controls.number(view, "fuzzy.starts", "Starts for each k"),
            controls.number(view, "seed", "Random seed"),
        ),
    )


STEP = Step(
    "clusters",
    "Clusters",
    (
        Panel(_finding),
        Panel(k_picker),
        Panel(_curves),
        Panel(_plots),
        Panel(_scores),
        Panel(_expert),
    ),
)
