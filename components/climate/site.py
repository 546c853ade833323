"""The Look up step: the zone of a new site."""

from typing import Any

from scenarist.analysis.climate.parameters import Parameter
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.analysis.units import UnitSystem
from scenarist.components import controls
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, columns, fields, finding, message, row, stack
from scenarist.components.step import Panel, Step, View
from scenarist.presentation.climate import findings, maps, tables
from scenarist.presentation.messages import worded


def _finding(view: View[ClimateStudy]) -> Any:
    matches = view.study.site
    if not matches:
        return finding(
            "Look up the zone of a new site.", "Give its position, its climate, or both."
        )
    return stack(
        *(finding(findings.site_finding(match), worded(match.basis)) for match in matches),
        *(message(worded(match.caution), tone="warning") for match in matches if match.caution),
    )


def _form(view: View[ClimateStudy]) -> Any:
    position = fields(
        controls.number(view, "site.latitude", "Latitude"),
        controls.number(view, "site.longitude", "Longitude"),
    )
    climate = fields(*(_value(view, parameter) for parameter in view.study.matrix.used))
    clear = row(controls.set_button("Clear the site", {"site": None}, "quiet"))
    return columns(
        card("By location", position, note="In degrees. West and south are negative."),
        card("By climate", climate, note="Long-term yearly means. Any that you know.", tools=clear),
        widths=(1, 2),
    )


def _value(view: View[ClimateStudy], parameter: Parameter) -> Any:
    """A value typed in the other units is shown converted, until a new one is typed."""
    units = view.study.settings.units
    other: UnitSystem = "metric" if units == "us" else "us"
    earlier = view.study.settings.at(("site", "climate", other, parameter.key))
    default = None
    if earlier is not None:
        default = round(parameter.shown(parameter.held(earlier, other), units), 2)
    path = ("site", "climate", units, parameter.key)
    return controls.number(view, path, parameter.heading(units), default=default)


def _matches(view: View[ClimateStudy]) -> Any:
    matrix, zoning, matches = view.study.matrix, view.study.zoning, view.study.site
    if not matches:
        return None
    units = view.study.settings.units
    return stack(
        chart_card(
            maps.site_map(matrix, zoning, matches[-1].zone, view.study.settings.site, units)
        ),
        *(show_block(tables.nearest_table(matrix, match, units)) for match in matches),
    )


STEP = Step("look-up", "Look up", (Panel(_finding), Panel(_form), Panel(_matches)))
