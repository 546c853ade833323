"""The Number step: the statistics that suggest how many zones there are."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scenarist.analysis.climate.settings import ZONE_METHODS
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.components import controls
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import fields, finding, folded, tiles
from scenarist.components.step import Step, View
from scenarist.presentation.climate import charts, findings, tables
from scenarist.presentation.messages import worded
from scenarist.presentation.titles import METHOD_NAMES


def choice_form(view: View[ClimateStudy]) -> Any:
    return fields(
        view.number("choice.k", "Number of zones", default=view.study.tree.suggestion.k),
        view.select("choice.method", "Method", {m: METHOD_NAMES[m] for m in ZONE_METHODS}),
    )


def _in_use(view: View[ClimateStudy]) -> int:
    return view.study.settings.choice.k or view.study.tree.suggestion.k


def _finding(view: View[ClimateStudy]) -> Any:
    tree = view.study.tree
    reach = (
        "Climate changes gradually, so other numbers are sound too. Above "
        f"{tree.suggestion.most}, they would be too small."
    )
    return finding(findings.number_finding(tree), worded(tree.suggestion.reason), reach)


def _charts(view: View[ClimateStudy], columns: Sequence[str] = ("r_squared", "ccc")) -> Any:
    tree, k = view.study.tree, _in_use(view)
    return tiles(*(chart_card(charts.criterion_chart(tree, c, k)) for c in columns), width=480)


def _more_charts(view: View[ClimateStudy]) -> Any:
    return folded("Pseudo-F and pseudo-t²", _charts(view, ("pseudo_f", "pseudo_t2")))


def _shortlist(view: View[ClimateStudy]) -> Any:
    shortlist = tables.shortlist_table(view.study.tree, _in_use(view))
    rows = shortlist.frame
    marked = rows.index[rows["Zones"] == _in_use(view)]
    rows["Choose"] = [
        controls.set_button(f"Use {k}", {"choice.k": k}, "quiet") for k in rows["Zones"].tolist()
    ]
    note = "These are the charts' diamonds, before any K-means. The highlighted one is in use."
    return show_block(replace(shortlist, title="Candidates", note=note, marked=marked.tolist()))


def _expert(view: View[ClimateStudy]) -> Any:
    hold = view.number("hold_pct", "Variation that the suggested zones hold (%)")
    return folded("Range of the search", fields(hold, view.number("most_zones", "Most zones")))


STEP = Step("number", "Number", _finding, choice_form, _charts, _shortlist, _more_charts, _expert)
