"""The Alignment step: how diaries are compared, with low and high gap penalties side by side."""

from typing import Any

from scenarist.analysis.activities.settings import PENALTIES
from scenarist.analysis.activities.study import ActivityStudy
from scenarist.components import controls
from scenarist.components.activities.clusters import k_remedy
from scenarist.components.graph import chart_card
from scenarist.components.layout import (
    badge,
    card,
    columns,
    fields,
    finding,
    folded,
    message,
    stack,
)
from scenarist.components.step import Step, View
from scenarist.components.tables import table
from scenarist.presentation.activities.charts import cluster_plot, shadow_plot
from scenarist.presentation.activities.findings import penalties_finding
from scenarist.presentation.activities.tables import FORMATS, penalty_table

_COMPARED = {"slices": "Timing and length", "spells": "Order only"}


def _finding(view: View[ActivityStudy]) -> Any:
    return finding(*penalties_finding(view.study))


def _form(view: View[ActivityStudy]) -> Any:
    return card(
        "",
        fields(
            view.number(
                "alignment.gap_open", "Gap opening", description="The cost of a gap's first slice."
            ),
            view.number(
                "alignment.gap_extend", "Gap extension", description="The cost of each further one."
            ),
            view.number(
                "alignment.location_weight",
                "Weight of location, 0 to 1",
                default=view.in_use(lambda study: study.sweep.location_weight),
                description="The part of a match that is for the place.",
            ),
        ),
        folded(
            "Expert settings",
            fields(
                view.number("alignment.match", "Score of a match"),
                view.number("alignment.mismatch", "Score of a mismatch"),
                view.select("alignment.compare", "Compare activities by", _COMPARED),
                view.switch("alignment.free_end_gaps", "Gaps at either end are free"),
            ),
        ),
    )


def _side_by_side(view: View[ActivityStudy]) -> Any:
    comparison = view.study.penalties
    k, rules = view.study.patterns.partition.k, view.study.settings.alignment
    sides, shadows = [], []
    for name, sweep in comparison.sweeps.items():
        opening, extension = PENALTIES[name]
        changes = {"alignment.gap_open": opening, "alignment.gap_extend": extension}
        choice = controls.set_button(f"Use {name.lower()} penalties", changes)
        if (rules.gap_open, rules.gap_extend) == PENALTIES[name]:
            choice = badge("In use", "good")
        title = f"{name} penalties ({opening:g} and {extension:g})"
        if k in sweep.usable:
            sides.append(chart_card(cluster_plot(sweep, k, title), choice))
            shadows.append(shadow_plot(sweep, k, f"Shadow plot, {name.lower()} penalties"))
        else:
            sides.append(card(title, message("The clusters collapse.", tone="warning")))
    scores = table(penalty_table(comparison, k), FORMATS)
    return stack(
        columns(*sides),
        folded("Silhouettes and scores", columns(*map(chart_card, shadows)), scores),
    )


STEP = Step("alignment", "Alignment", _finding, k_remedy, _side_by_side, _form)
