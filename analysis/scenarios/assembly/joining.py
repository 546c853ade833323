"""One roadway's traffic, events and weather, joined on the days and the period that are studied."""

from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.assembly import events
from scenarist.analysis.scenarios.assembly.positions import RoadLayout
from scenarist.analysis.scenarios.assembly.ramps import gather_ramps
from scenarist.analysis.scenarios.assembly.spans import minutes_of
from scenarist.analysis.scenarios.assembly.stretches import trace_routes
from scenarist.analysis.scenarios.assembly.survey import UsualDay, WholeDaySurvey
from scenarist.analysis.scenarios.assembly.traffic import gather_traffic
from scenarist.analysis.scenarios.assembly.weather import weather_conditions
from scenarist.analysis.scenarios.corridor import (
    Conditions,
    Corridor,
    Measurements,
    Scope,
    TravelTimeBasis,
)
from scenarist.analysis.scenarios.exclusions import Exclusions
from scenarist.analysis.scenarios.scope_settings import ScopeSettings

_BASIS_NOTES: dict[TravelTimeBasis, Note] = {
    "probe": note("scope.time_from_probes"),
    "derived": note("scope.time_derived"),
    "per mile": note("scope.time_per_mile"),
    "none": note("scope.no_speeds"),
}


def join_sources(
    data: CorridorData,
    survey: WholeDaySurvey,
    usual: UsualDay,
    scope: Scope,
    exclusions: Exclusions,
    asked: ScopeSettings,
) -> Corridor:
    """Days that a source does not cover, or with too little data, join the exclusions."""
    grid, layouts = survey.grid.take(survey.studied), survey.layouts
    exclusions.leave_out(~exclusions.dates.isin(grid.dates), note("exclusions.no_traffic"))
    exclusions.require_days()

    edges = minutes_of(exclusions.dates)[:, None] + np.append(scope.starts, scope.end)
    extents = [layout.places for layout in layouts]
    incidents, event_notes = events.corridor_events(data, survey.roadway, extents, asked)
    logs = events.logs_in_use(data, incidents, asked)
    weather = data.weather.iloc[:0] if "weather" in asked.ignore else data.weather
    conditions = weather_conditions(weather, data.weather_is_daily, edges)
    uncovered = {log: events.uncovered(data, log, edges) for log in logs}
    if "rain" in conditions:
        uncovered["weather"] = np.isnan(conditions["rain"]).any(axis=1)
    for day in np.flatnonzero(np.any(list(uncovered.values()), axis=0) & exclusions.used):
        silent = [source for source, days in uncovered.items() if days[day]]
        exclusions.reasons[day] = note("exclusions.not_covered", sources=silent)
    exclusions.require_days()
    conditions |= events.event_conditions(incidents, logs, edges)

    places = pd.concat(extents, ignore_index=True)
    sound = ~places["location"].isin(usual.discordant).to_numpy()
    traffic = gather_traffic(grid, places, scope, exclusions, asked, sound)
    basis = _basis(traffic.readings, places, layouts[0])
    daily = data.weather_is_daily and not weather.empty
    kept = set(traffic.locations["location"])
    discordant = {name: why for name, why in usual.discordant.items() if name not in kept}
    notes = [
        *(said for layout in layouts for said in layout.notes),
        note("scope.locations_aside", missing=traffic.unused) if traffic.unused else None,
        *(note("scope.discordant", station=name, why=why) for name, why in discordant.items()),
        note("scope.dropouts", days=traffic.dropout_days) if traffic.dropout_days else None,
        _BASIS_NOTES[basis],
        *event_notes,
        note("scope.daily_weather") if daily else None,
    ]
    corridor = Corridor(
        scope=scope,
        dates=exclusions.used_dates,
        locations=traffic.locations,
        readings=traffic.readings,
        lead=traffic.lead,
        conditions=Conditions(**{name: days[exclusions.used] for name, days in conditions.items()}),
        incidents=incidents,
        weather=weather,
        weather_is_daily=daily,
        exclusions=exclusions,
        unused_locations=traffic.unused,
        travel_time_basis=basis,
        notes=(),
        whole_day=usual.whole_day,
        free_mph=usual.free_mph,
        peaks=(),
        discordant=discordant,
        routes=trace_routes(asked.routes, layouts, traffic.locations, traffic.readings),
        truck_pct=traffic.truck_pct,
    )
    ramps, ramp_notes = gather_ramps(data, survey.roadway.ramps, corridor)
    return replace(corridor, ramps=ramps, notes=tuple(filter(None, (*notes, *ramp_notes))))


def _basis(readings: Measurements, places: pd.DataFrame, stations: RoadLayout) -> TravelTimeBasis:
    if np.isnan(readings.travel_time[0]).all():
        return "none"
    if (places["kind"] == "segment").any():
        return "probe"
    return "derived" if stations.measured else "per mile"
