"""The Compare step: the baseline, the K-means rule and the exact schedule side by side."""

from typing import Any

from scenarist.analysis.time_of_day.settings import CLUSTER_COUNTS
from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.components.blocks import show_block, show_blocks
from scenarist.components.graph import chart_card
from scenarist.components.layout import columns, finding, stack
from scenarist.components.step import Step, View
from scenarist.components.time_of_day.groups import group_picker, shown_group
from scenarist.presentation.time_of_day import charts, findings, strips, tables


def _rivals(view: View[TimeOfDayStudy]) -> Any:
    plan, group = shown_group(view)
    return stack(
        finding(findings.rule_finding(group), "The highlighted schedule is the one in force."),
        chart_card(strips.rivals_chart(plan, group), tools=group_picker(view)),
        show_blocks([tables.shown_rivals(plan, group), tables.shown_scores(plan)]),
    )


def _rule(view: View[TimeOfDayStudy]) -> Any:
    plan, group = shown_group(view)
    ks = {k: f"k = {k}" for k in CLUSTER_COUNTS}
    pick = view.select("choice.k", "Clusters", ks, placeholder="Best k", bare=True, w=110)
    return stack(
        columns(
            chart_card(charts.states_chart(plan, group), tools=pick),
            chart_card(charts.silhouette_chart(group)),
            widths=(3, 2),
        ),
        show_block(tables.shown_sweep(plan, group)),
    )


STEP = Step("compare", "Compare", _rivals, _rule)
