"""The stage that turns a corridor's tables and a scope into a Corridor."""

import numpy as np
import pandas as pd
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.assembly import events
from scenarist.analysis.scenarios.assembly.calendars import calendar_exclusions, choose_calendar
from scenarist.analysis.scenarios.assembly.grid import ReadingGrid, build_grid
from scenarist.analysis.scenarios.assembly.peak import choose_period
from scenarist.analysis.scenarios.assembly.positions import (
    RoadLayout,
    lay_out_segments,
    lay_out_stations,
)
from scenarist.analysis.scenarios.assembly.roadway import Roadway, choose_roadway
from scenarist.analysis.scenarios.assembly.spans import minutes_of
from scenarist.analysis.scenarios.assembly.traffic import gather_traffic
from scenarist.analysis.scenarios.assembly.weather import weather_conditions
from scenarist.analysis.scenarios.corridor import (
    Conditions,
    Corridor,
    Readings,
    Scope,
    TravelTimeBasis,
)
from scenarist.analysis.scenarios.scope_settings import ScopeSettings

USUAL_FLOOR = 100  # days

_BASIS_NOTES: dict[TravelTimeBasis, Note] = {
    "probe": note("scope.time_from_probes"),
    "derived": note("scope.time_derived"),
    "per mile": note("scope.time_per_mile"),
    "none": note("scope.no_speeds"),
}


def assemble(data: CorridorData, asked: ScopeSettings, progress: Progress) -> Corridor:
    progress(0, "Finding the corridor")
    roadway = choose_roadway(data, asked)
    places = roadway.places
    places = places[places["reporting"] | (places["kind"] == "segment")].reset_index(drop=True)
    grid = build_grid(data, places)
    layouts = _lay_out(places, roadway, grid, asked.mileposts)
    places = pd.concat([layout.places for layout in layouts])
    grid, places = grid.take(places.index.to_numpy()), places.reset_index(drop=True)

    progress(0.4, "Choosing the days and the period")
    calendar, calendar_note = choose_calendar(asked.holidays, data.timezone, grid)
    exclusions = calendar_exclusions(pd.date_range(grid.dates[0], grid.dates[-1]), asked, calendar)
    exclusions.leave_out(~exclusions.dates.isin(grid.dates), note("exclusions.no_traffic"))
    exclusions.require_days()
    wanted = grid.dates.isin(exclusions.used_dates)
    start, end, period_note = choose_period(asked.period, grid, wanted)
    scope = Scope(roadway.road, roadway.direction, start, end, grid.minutes, calendar)

    progress(0.6, "Joining incidents and weather")
    edges = minutes_of(exclusions.dates)[:, None] + np.append(scope.starts, end)
    extents = [layout.places for layout in layouts]
    incidents, event_notes = events.corridor_events(data, roadway, extents, asked)
    logs = events.logs_in_use(data, incidents, asked)
    weather = data.weather.iloc[:0] if "weather" in asked.ignore else data.weather
    conditions = weather_conditions(weather, data.weather_is_daily, edges)
    uncovered = {log: events.uncovered(data, log, edges) for log in logs}
    if conditions:
        uncovered["weather"] = np.isnan(conditions["rain"]).any(axis=1)
    for day in np.flatnonzero(np.any(list(uncovered.values()), axis=0)):
        silent = [source for source, days in uncovered.items() if days[day]]
        reason = note("exclusions.not_covered", sources=silent)
        exclusions.leave_out(np.arange(len(edges)) == day, reason)
    exclusions.require_days()
    conditions |= events.event_conditions(incidents, logs, edges)

    progress(0.7, "Filling gaps")
    traffic = gather_traffic(grid, places, scope, exclusions, asked.max_filled_pct)
    basis = _basis(traffic.readings, places, layouts[0])
    daily = data.weather_is_daily and not weather.empty
    notes = [
        *roadway.notes,
        period_note,
        calendar_note,
        *(said for layout in layouts for said in layout.notes),
        note("scope.locations_aside", missing=traffic.unused) if traffic.unused else None,
        _BASIS_NOTES[basis],
        *event_notes,
        note("scope.daily_weather") if daily else None,
    ]
    if (count := int(exclusions.used.sum())) < USUAL_FLOOR:
        notes.append(caution("scope.few_days", count=count, floor=USUAL_FLOOR))
    return Corridor(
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
        notes=tuple(filter(None, notes)),
    )


def _lay_out(
    places: pd.DataFrame, roadway: Roadway, grid: ReadingGrid, mileposts: str | None
) -> list[RoadLayout]:
    stations, segments = (places[places["kind"] == kind] for kind in ("station", "segment"))
    layouts = []
    if len(stations):
        layouts.append(lay_out_stations(stations, roadway.direction, grid, mileposts))
    if segments["reporting"].any():
        layouts.append(lay_out_segments(segments, roadway.direction))
    return layouts


def _basis(readings: Readings, places: pd.DataFrame, stations: RoadLayout) -> TravelTimeBasis:
    if np.isnan(readings.travel_time[0]).all():
        return "none"
    if (places["kind"] == "segment").any():
        return "probe"
    return "derived" if stations.measured else "per mile"
