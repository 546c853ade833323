"""The Compare step: the baseline, the K-means rule and the exact schedule side by side."""

from typing import Any

from scenarist.analysis.time_of_day import charts, findings, tables
from scenarist.analysis.time_of_day.settings import CLUSTER_COUNTS
from scenarist.analysis.time_of_day.tables import FORMATS, NOTES
from scenarist.components import controls
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, columns, finding, stack
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table
from scenarist.components.time_of_day.groups import group_picker, shown_group


def _rivals(view: View) -> Any:
    plan, group = shown_group(view)
    schedules = list(tables.rival_schedules(plan, group).values())
    rows = table(
        tables.shown(tables.rival_table(plan, group)), FORMATS, [schedules.index(group.schedule)]
    )
    return stack(
        finding(findings.rule_finding(group), NOTES["schedules"]),
        chart_card(charts.rivals_chart(plan, group), tools=group_picker(view)),
        card("Their scores", rows, note="The highlighted schedule is the one in force."),
    )


def _scores(view: View) -> Any:
    plan = view.study.plan
    rows = table(tables.score_table(plan), FORMATS)
    return card("The whole week against the baseline", rows, note=tables.scores_note(plan))


def _rule(view: View) -> Any:
    plan, group = shown_group(view)
    ks = {k: f"k = {k}" for k in CLUSTER_COUNTS}
    pick = controls.select(view, "choice.k", "Clusters", ks, placeholder="Best k", bare=True, w=110)
    in_use = [states.k for states in group.choice.fits.sweep].index(group.choice.states.k)
    sweep = table(tables.shown(tables.sweep_table(plan, group)), FORMATS, [in_use])
    return stack(
        columns(
            chart_card(charts.states_chart(plan, group), tools=pick),
            chart_card(charts.silhouette_chart(group)),
            widths=(3, 2),
        ),
        card("The K-means rule at each k", sweep, note=NOTES["sweep"]),
    )


STEP = Step("compare", "Compare", tuple(Panel(draw) for draw in (_rivals, _scores, _rule)))
