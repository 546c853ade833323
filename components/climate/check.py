"""The Check step: each method's zones on the principal components and on the map."""

from dataclasses import replace
from typing import Any

from scenarist.analysis.climate.study import ClimateStudy
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import columns, finding, folded, row, stack
from scenarist.components.step import Step, View
from scenarist.presentation.climate import charts, findings, maps, tables
from scenarist.presentation.titles import METHOD_NAMES


def _scores(view: View[ClimateStudy]) -> Any:
    tree, zoning, rivals = view.study.tree, view.study.zoning, view.study.rivals
    in_use = [list(rivals.zonings).index(zoning.method)]
    title = f"The methods at {zoning.k} zones"
    return stack(
        finding(findings.components_finding(tree), findings.method_finding(rivals, zoning)),
        show_block(replace(tables.method_table(rivals), title=title, marked=in_use)),
    )


def _plots(view: View[ClimateStudy]) -> Any:
    tree, zonings = view.study.tree, view.study.rivals.zonings
    names = {method: METHOD_NAMES[method] for method in zonings}
    zoning = zonings.get(view.options.get("method", ""), view.study.zoning)
    pairs = [(0, 1), (0, 2)][: 1 + (tree.components.scores.shape[1] > 2)]
    plots = (charts.component_chart(view.study, zoning, axes) for axes in pairs)
    return stack(
        row(view.segmented("view.method", "Show", names, default=zoning.method)),
        columns(*map(chart_card, plots)),
        folded("The same zones on the map", chart_card(maps.zone_map(view.study, zoning))),
    )


def _components(view: View[ClimateStudy]) -> Any:
    note = "A component with an eigenvalue over 1 holds more of the variation than one column does."
    listing = replace(tables.component_table(view.study.tree), note=note)
    return folded("The principal components", show_block(listing))


STEP = Step("check", "Check", _scores, _plots, _components)
