"""The Regions step: how the zones cut across the four customary regions."""

from typing import Any

from scenarist.analysis.climate.regions import UNKNOWN
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import finding, folded, stack
from scenarist.components.step import Step, View
from scenarist.presentation.climate import charts, findings, maps, tables


def _regions(view: View[ClimateStudy]) -> Any:
    zoning = view.study.zoning
    heading = finding(*findings.regions_finding(zoning))
    if (zoning.regions == UNKNOWN).all():
        return heading
    return stack(
        heading,
        chart_card(charts.region_chart(zoning)),
        chart_card(maps.region_map(view.study)),
        folded("Stations and zones in each region", show_block(tables.region_table(zoning))),
    )


STEP = Step("regions", "Regions", _regions)
