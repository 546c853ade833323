"""The Compare step: the baseline, the K-means rule and the exact schedule side by side."""

from typing import Any

from scenarist.analysis.time_of_day.settings import CLUSTER_COUNTS
from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import columns, finding, folded, stack
from scenarist.components.step import Step, View
from scenarist.components.time_of_day.groups import group_picker, shown_group
from scenarist.presentation.time_of_day import charts, findings, strips, tables


def _rivals(view: View[TimeOfDayStudy]) -> Any:
    plan, group = shown_group(view)
    return stack(
        finding(findings.rule_finding(group), "The table highlights the schedule in use."),
        chart_card(strips.rivals_chart(plan, group), tools=group_picker(view)),
        show_block(tables.shown_rivals(plan, group)),
        folded("Scores for the whole week", show_block(tables.shown_scores(plan))),
    )


def _rule(view: View[TimeOfDayStudy]) -> Any:
    plan, group = shown_group(view)
    ks = {k: f"k = {k}" for k in CLUSTER_COUNTS}
    pick = view.select(
        "choice.k",
        "Clusters",
        ks,
        default=group.choice.states.k,
        placeholder="Best k",
        bare=True,
        w=110,
    )
    return folded(
        "How the K-means rule finds its periods",
        columns(
            chart_card(charts.states_chart(plan, group), tools=pick),
            chart_card(charts.silhouette_chart(group)),
            widths=(3, 2),
        ),
        show_block(tables.shown_sweep(plan, group)),
    )


STEP = Step("compare", "Compare", _rivals, _rule)
