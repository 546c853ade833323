"""The stage that turns a corridor's tables and a scope into a Corridor."""

from typing import Literal

import numpy as np
import pandas as pd
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.assembly import events
from scenarist.analysis.scenarios.assembly.calendars import choose_calendar
from scenarist.analysis.scenarios.assembly.grid import Grid, build_grid
from scenarist.analysis.scenarios.assembly.ledger import Ledger
from scenarist.analysis.scenarios.assembly.peak import choose_period
from scenarist.analysis.scenarios.assembly.positions import (
    Layout,
    lay_out_segments,
    lay_out_stations,
)
from scenarist.analysis.scenarios.assembly.roadway import Roadway, choose_roadway
from scenarist.analysis.scenarios.assembly.spans import minutes_of
from scenarist.analysis.scenarios.assembly.traffic import gather_traffic
from scenarist.analysis.scenarios.assembly.weather import weather_conditions
from scenarist.analysis.scenarios.corridor import Conditions, Corridor, Readings, Scope
from scenarist.analysis.scenarios.settings import ScenarioSettings

USUAL_FLOOR = 100  # days

Basis = Literal["probe", "derived", "per mile", "none"]
_BASIS_NOTES: dict[Basis, str] = {
    "probe": "Travel time is the sum of the probe segments' times.",
    "derived": "Travel time is derived: the sum of each station's length of road over its speed.",
    "per mile": "Travel time is derived from speeds, per unit of distance, as no length is given.",
    "none": "There are no speeds, so volume is the only key measure.",
}


def assemble(data: CorridorData, *, settings: ScenarioSettings, progress: Progress) -> Corridor:
    asked = settings.scope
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
    ledger = Ledger(pd.date_range(grid.dates[0], grid.dates[-1]))
    ledger.apply_calendar(asked, calendar)
    ledger.leave_out(~ledger.dates.isin(grid.dates), "No traffic readings")
    ledger.require_days()
    wanted = grid.dates.isin(ledger.dates[ledger.used])
    start, end, period_note = choose_period(asked.period, grid, wanted)
    scope = Scope(roadway.road, roadway.direction, start, end, grid.minutes, calendar)

    progress(0.6, "Joining incidents and weather")
    edges = minutes_of(ledger.dates)[:, None] + np.append(scope.starts, end)
    extents = [layout.places for layout in layouts]
    incidents, event_notes = events.corridor_events(data, roadway, extents, asked)
    logs = events.logs_in_use(data, incidents, asked)
    weather = data.weather.iloc[:0] if "weather" in asked.ignore else data.weather
    conditions = weather_conditions(weather, data.weather_is_daily, edges)
    uncovered = {events.LOG_NAMES[log]: events.uncovered(data, log, edges) for log in logs}
    if conditions:
        uncovered["the weather data"] = np.isnan(conditions["rain"]).any(axis=1)
    ledger.apply_coverage(uncovered)
    ledger.require_days()
    conditions |= events.event_conditions(incidents, logs, edges)

    progress(0.7, "Filling gaps")
    traffic = gather_traffic(grid, places, scope, ledger, asked.max_filled_pct)
    basis = _basis(traffic.readings, places, layouts[0])
    daily = data.weather_is_daily and not weather.empty
    notes = [
        *roadway.notes,
        period_note,
        calendar_note,
        *(note for layout in layouts for note in layout.notes),
        *traffic.notes,
        _BASIS_NOTES[basis],
        *event_notes,
        "Weather is daily totals, which cannot say whether the period itself was wet." * daily,
    ]
    if (count := int(ledger.used.sum())) < USUAL_FLOOR:
        notes.append(
            f"Only {count} days can be used. A year is advised and {USUAL_FLOOR} days is the usual "
            "floor, so rarer conditions may be missing."
        )
    return Corridor(
        scope=scope,
        dates=ledger.dates[ledger.used],
        locations=traffic.locations,
        readings=traffic.readings,
        lead=traffic.lead,
        conditions=Conditions(**{name: days[ledger.used] for name, days in conditions.items()}),
        incidents=incidents,
        weather=weather,
        weather_is_daily=daily,
        ledger=ledger.table(),
        unused_locations=traffic.unused,
        travel_time_basis=basis,
        notes=tuple(note for note in notes if note),
    )


def _lay_out(
    places: pd.DataFrame, roadway: Roadway, grid: Grid, mileposts: str | None
) -> list[Layout]:
    stations, segments = (places[places["kind"] == kind] for kind in ("station", "segment"))
    layouts = []
    if len(stations):
        layouts.append(lay_out_stations(stations, roadway.direction, grid, mileposts))
    if segments["reporting"].any():
        layouts.append(lay_out_segments(segments, roadway.direction))
    return layouts


def _basis(readings: Readings, places: pd.DataFrame, stations: Layout) -> Basis:
    if np.isnan(readings.travel_time[0]).all():
        return "none"
    if (places["kind"] == "segment").any():
        return "probe"
    return "derived" if stations.measured else "per mile"
