"""The Zones step: the map, and each zone's climate."""

from typing import Any

from scenarist.analysis.climate.parameters import parameter_for
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.components import controls
from scenarist.components.blocks import show_block
from scenarist.components.climate.number import choice_fields
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, fields, finding, message, row, stack
from scenarist.components.step import Panel, Step, View
from scenarist.presentation.climate import charts, findings, maps, tables


def _picked(view: View[ClimateStudy]) -> int | None:
    zone = int(view.options.get("zone") or 0)
    return zone - 1 if 0 < zone <= view.study.zoning.k else None


def _finding(view: View[ClimateStudy]) -> Any:
    matrix, zoning = view.study.matrix, view.study.zoning
    dropped = " Scope says what was left out, and why." * bool(findings.losses(matrix))
    return finding(findings.zones_finding(matrix, zoning), findings.scope_finding(matrix) + dropped)


def _form(view: View[ClimateStudy]) -> Any:
    return card("", fields(*choice_fields(view)))


def _map(view: View[ClimateStudy]) -> Any:
    matrix, zoning, zone = view.study.matrix, view.study.zoning, _picked(view)
    units, whole = view.study.settings.units, bool(view.options.get("whole"))
    names = {number: f"Zone {number}" for number in range(1, zoning.k + 1)}
    pick = controls.select(view, "view.zone", "Zone", names, placeholder="All zones", bare=True)
    chart = maps.zone_map(matrix, zoning, units, only=zone, whole=whole)
    tools = row(controls.switch(view, "view.whole", "Every station"), pick)
    missing = message("There is no map, as no station has coordinates. Add them under Data.", pick)
    profile = None if zone is None else tables.zone_table(matrix, zoning, zone, units)
    return stack(chart_card(chart, tools=tools) or missing, show_block(profile))


def _profiles(view: View[ClimateStudy]) -> Any:
    note = "The mean of each zone's stations. A parameter that was not used is shown where known."
    return show_block(tables.profile_table(view.study.zoning, view.study.settings.units, note))


def _spread(view: View[ClimateStudy]) -> Any:
    zoning = view.study.zoning
    labels = {key: parameter_for(key).label for key in zoning.profiles}
    key = view.options.get("parameter", "")
    parameter = parameter_for(key if key in labels else next(iter(labels)))
    pick = controls.select(
        view, "view.parameter", "Parameter", labels, default=parameter.key, bare=True
    )
    chart = charts.parameter_chart(view.study.matrix, zoning, parameter, view.study.settings.units)
    return chart_card(chart, tools=pick)


STEP = Step(
    "zones", "Zones", tuple(map(Panel, (_finding, _form, _map, _profiles, _spread))), headline=True
)
