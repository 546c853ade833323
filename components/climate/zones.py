"""The Zones step: the map, and each zone's climate."""

from typing import Any

import numpy as np

from scenarist.analysis.climate.parameters import parameter_for
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.components.blocks import show_block
from scenarist.components.climate.number import choice_form
from scenarist.components.graph import chart_card
from scenarist.components.layout import finding, folded, message, row, stack
from scenarist.components.step import Step, View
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
    return zone, view.select("view.zone_of", "Zone", names, placeholder="All zones", bare=True)


def _finding(view: View[ClimateStudy]) -> Any:
    study, matrix = view.study, view.study.matrix
    dropped = " Scope says what was estimated or left out." * bool(findings.losses(matrix))
    return finding(findings.zones_finding(study), findings.scope_finding(matrix) + dropped)


def _map(view: View[ClimateStudy]) -> Any:
    (zone, pick), whole = _picker(view), bool(view.options.get("whole"))
    chart = maps.zone_map(view.study, view.study.zoning, only=zone, whole=whole, clickable=True)
    tools = row(view.switch("view.whole", "Every station"), pick)
    missing = message("There is no map, as no station has coordinates. Add them under Data.", pick)
    profile = None if zone is None else tables.zone_table(view.study, zone)
    return stack(chart_card(chart, tools=tools) or missing, show_block(profile))


def _profiles(view: View[ClimateStudy]) -> Any:
    note = "The mean of each zone's stations. A parameter that was not used is shown where known."
    profiles = show_block(tables.profile_table(view.study, note))
    too_long = _PROFILES_IN_SIGHT < view.study.zoning.k <= PLAIN_ROWS  # a longer table scrolls
    return folded("Each zone's climate", profiles) if too_long else profiles


def _spread(view: View[ClimateStudy]) -> Any:
    labels = {key: parameter_for(key).label for key in view.study.zoning.profiles}
    key = view.options.get("parameter", "")
    parameter = parameter_for(key if key in labels else next(iter(labels)))
    pick = view.select("view.parameter", "Parameter", labels, default=parameter.key, bare=True)
    chart = charts.parameter_chart(view.study, parameter)
    return folded("How each parameter varies within the zones", chart_card(chart, tools=pick))


STEP = Step("zones", "Zones", _finding, choice_form, _map, _profiles, _spread, headline=True)
