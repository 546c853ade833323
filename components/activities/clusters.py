"""The Clusters step: how many, and how well they stand apart."""

from typing import Any

from scenarist.analysis.activities.study import ActivityStudy
from scenarist.components import controls
from scenarist.components.graph import chart_card
from scenarist.components.layout import columns, fields, finding, folded, note, row
from scenarist.components.step import Step, View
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
    sweep, choice = view.study.sweep, view.study.settings.choice
    usual, ks = sweep.suggested(choice.rule), [str(k) for k in sweep.usable]
    suggested = controls.set_button(f"Use the suggested {usual}", {"choice.k": None}, "quiet")
    return row(
        view.segmented("choice.k", "Number of clusters", ks, default=usual),
        None if choice.k in (None, usual) else suggested,
    )


def k_remedy(view: View[ActivityStudy]) -> Any:
    """For a step that has no picker of its own, while the chosen k cannot be used."""
    return None if _asked_k(view) in view.study.sweep.usable else k_picker(view)


def _asked_k(view: View[ActivityStudy]) -> int:
    choice = view.study.settings.choice
    return choice.k or view.study.sweep.suggested(choice.rule)


def _finding(view: View[ActivityStudy]) -> Any:
    return finding(*k_finding(view.study))


def _curves(view: View[ActivityStudy]) -> Any:
    sweep, k = view.study.sweep, _asked_k(view)
    return columns(chart_card(silhouette_by_k(sweep, k)), chart_card(dunn_by_k(sweep, k)))


def _plots(view: View[ActivityStudy]) -> Any:
    sweep, k = view.study.sweep, view.study.patterns.partition.k
    return columns(chart_card(shadow_plot(sweep, k)), chart_card(cluster_plot(sweep, k)))


def _scores(view: View[ActivityStudy]) -> Any:
    return folded(
        "Scores by number of clusters",
        table(k_table(view.study.sweep), FORMATS, marked=[_asked_k(view) - 2]),
        note("Normalised Dunn runs from 0, for equal memberships, to 1 at every k."),
    )


def _expert(view: View[ActivityStudy]) -> Any:
    return folded(
        "Expert settings",
        fields(
            view.number(
                "fuzzy.exponent",
                "Fuzziness exponent",
                default=view.in_use(lambda study: study.patterns.partition.exponent),
                description="Near 1 is crisp. The customary 2 makes clusters of diaries collapse.",
            ),
            view.number("fuzzy.max_k", "The most clusters to try"),
            view.number("fuzzy.starts", "Starts for each k"),
            view.number("seed", "Random seed"),
        ),
    )


STEP = Step("clusters", "Clusters", _finding, k_picker, _curves, _plots, _scores, _expert)
