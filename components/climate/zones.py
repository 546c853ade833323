"""The Zones step: the map, and each zone's climate."""

from typing import Any

import numpy as np
from scenarist.analysis.climate.parameters import parameter_for
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.components import controls
from scenarist.components.blocks import show_block
from scenarist.components.climate.number import choice_fields
from scenarist.components.graph import chart_card
from scenarist.components.layout import fields, finding, folded, message, row, stack
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import PLAIN_ROWS
from scenarist.presentation.climate import charts, findings, maps, tables

_PROFILES_IN_SIGHT = 10


def _picker(view: View[ClimateStudy]) -> tuple[int | None, Any]:
    """A zone is picked by one of its stations, since another k or method gives other numbers."""
    ids, zones = view.study.matrix.stations.index, view.study.zoning.zones
    stations, zone = ids[np.unique(zones, return_index=True)[1]].tolist(), None
    if (station := view.options.get("zone_of")) in ids:
        zone = int(zones[ids.get_loc(station)])
        stations[zone] = station
    names = {station: f"Zone {at + 1}" for at, station in enumerate(stations)}
    return zone, controls.select(
        view, "view.zone_of", "Zone", names, placeholder="All zones", bare=True
    )


def _finding(view: View[ClimateStudy]) -> Any:
    matrix, zoning = view.study.matrix, view.study.zoning
    dropped = " Scope says what was estimated or left out." * bool(findings.losses(matrix))
    return finding(findings.zones_finding(matrix, zoning), findings.scope_finding(matrix) + dropped)


def _form(view: View[ClimateStudy]) -> Any:
    return fields(*choice_fields(view))


def _map(view: View[ClimateStudy]) -> Any:
    matrix, zoning, (zone, pick) = view.study.matrix, view.study.zoning, _picker(view)
    units, whole = view.study.settings.units, bool(view.options.get("whole"))
    chart = maps.zone_map(matrix, zoning, units, only=zone, whole=whole, clickable=True)
    tools = row(controls.switch(view, "view.whole", "Every station"), pick)
    missing = message("There is no map, as no station has coordinates. Add them under Data.", pick)
    profile = None if zone is None else tables.zone_table(matrix, zoning, zone, units)
    return stack(chart_card(chart, tools=tools) or missing, show_block(profile))


def _profiles(view: View[ClimateStudy]) -> Any:
    note = "The mean of each zone's stations. A parameter that was not used is shown where known."
    zoning = view.study.zoning
    profiles = show_block(tables.profile_table(zoning, view.study.settings.units, note))
    too_long = _PROFILES_IN_SIGHT < zoning.k <= PLAIN_ROWS  # a longer table scrolls
    return folded("Each zone's climate", profiles) if too_long else profiles


def _spread(view: View[ClimateStudy]) -> Any:
    zoning = view.study.zoning
    labels = {key: parameter_for(key).label for key in zoning.profiles}
    key = view.options.get("parameter", "")
    parameter = parameter_for(key if key in labels else next(iter(labels)))
    pick = controls.select(
        view, "view.parameter", "Parameter", labels, default=parameter.key, bare=True
    )
    chart = charts.parameter_chart(view.study.matrix, zoning, parameter, view.study.settings.units)
    return folded("How each parameter varies within the zones", chart_card(chart, tools=pick))


STEP = Step(
    "zones", "Zones", tuple(map(Panel, (_finding, _form, _map, _profiles, _spread))), headline=True
)
