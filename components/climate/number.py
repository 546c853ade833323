"""The Number step: the statistics that suggest how many zones there are."""

from dataclasses import replace
from typing import Any

from scenarist.analysis.climate.settings import METHOD_NAMES
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.components import controls
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import fields, finding, folded, tiles
from scenarist.components.step import Step, View
from scenarist.presentation.climate import charts, findings, tables
from scenarist.presentation.messages import worded


def choice_form(view: View[ClimateStudy]) -> Any:
    suggested = f"{view.study.tree.suggestion.k} (suggested)"
    return fields(
        view.number("choice.k", "Number of zones", placeholder=suggested),
        view.select("choice.method", "Method", METHOD_NAMES),
    )


def _in_use(view: View[ClimateStudy]) -> int:
    return view.study.settings.choice.k or view.study.tree.suggestion.k


def _finding(view: View[ClimateStudy]) -> Any:
    tree = view.study.tree
    reach = (
        f"Up to {tree.suggestion.most} were considered; more would leave too few stations in each."
    )
    return finding(findings.number_finding(tree), f"{worded(tree.suggestion.reason)} {reach}")


def _charts(view: View[ClimateStudy]) -> Any:
    tree, k = view.study.tree, _in_use(view)
    drawn = (charts.criterion_chart(tree, column, k) for column in tables.STATISTICS)
    return tiles(*map(chart_card, drawn), width=480)


def _shortlist(view: View[ClimateStudy]) -> Any:
    shortlist = tables.shortlist_table(view.study.tree, _in_use(view))
    rows = shortlist.frame
    marked = rows.index[rows["Zones"] == _in_use(view)]
    rows["Choose"] = [
        controls.set_button(f"Use {k}", {"choice.k": k}, "quiet") for k in rows["Zones"].tolist()
    ]
    note = "The diamonds above, on the average-link tree. The highlighted number is in use."
    return show_block(replace(shortlist, title="Candidates", note=note, marked=marked.tolist()))


def _expert(view: View[ClimateStudy]) -> Any:
    hold = view.number("hold_pct", "Variation that the suggested zones hold (%)")
    return folded("Range of the search", fields(hold, view.number("most_zones", "Most zones")))


STEP = Step("number", "Number", _finding, choice_form, _charts, _shortlist, _expert)
