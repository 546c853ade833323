"""The Check step: each method's zones on the principal components and on the map."""

from typing import Any

from scenarist.analysis.climate import charts, findings, maps, tables
from scenarist.analysis.climate.settings import METHOD_NAMES
from scenarist.analysis.climate.tables import FORMATS
from scenarist.components import controls
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, columns, finding, row, stack
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table


def _scores(view: View) -> Any:
    tree, zoning = view.study.tree, view.study.zoning
    in_use = [list(zoning.labelings).index(zoning.method)]
    methods = table(tables.method_table(zoning), FORMATS, in_use)
    return stack(
        finding(findings.components_finding(tree), findings.method_finding(zoning)),
        card(f"The methods at {zoning.k} zones", methods, note=tables.METHODS_NOTE),
    )


def _plots(view: View) -> Any:
    matrix, tree, zoning = (getattr(view.study, name) for name in ("matrix", "tree", "zoning"))
    names = {method: METHOD_NAMES[method] for method in zoning.labelings}
    method = view.options.get("method", "")
    method = method if method in names else zoning.method
    pairs = [(0, 1), (0, 2)][: 1 + (tree.components.scores.shape[1] > 2)]
    plots = (charts.component_chart(matrix, tree, zoning, method, axes) for axes in pairs)
    return stack(
        row(controls.segmented(view, "view.method", "Show", names, default=method)),
        columns(*map(chart_card, plots)),
        chart_card(maps.zone_map(matrix, zoning, view.study.settings.units, method=method)),
    )


def _components(view: View) -> Any:
    rows = table(tables.component_table(view.study.tree), FORMATS)
    note = "A component with an eigenvalue over 1 holds more of the variation than one column does."
    return card("Principal components", rows, note=note)


STEP = Step(
    "check",
    "Check",
    (
        Panel(_scores),
        Panel(_plots),
        Panel(_components),
    ),
)
