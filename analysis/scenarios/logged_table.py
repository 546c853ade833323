"""The paper's and FHWA's attributes: each location's readings, and the events as logged."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note, note
from scenarist.analysis.scenarios.attribute_settings import Weights
from scenarist.analysis.scenarios.corridor import SEVERITIES, Corridor, Measure
from scenarist.analysis.scenarios.travel_conditions import (
    TravelConditions,
    rain_classes,
    travel_conditions,
)
from scenarist.analysis.units import Unit, UnitSystem, depth_unit

# A day's events also count as amounts. At full weight their classes would use up every cluster,
# and leave the ordinary days, which are most of the year, in one.
DAY_CLASS_WEIGHT = 0.4
_SUFFIXES = {"veh/h": "vph", "km/h": "kmh", "%": "pct", "min/mi": "min_mi", "min/km": "min_km"}


@dataclass(frozen=True)
class DayAttribute:
    name: str
    label: Note
    values: np.ndarray | pd.Categorical
    weight: float
    family: str = ""
    stand_in: np.ndarray | None = None  # what is clustered, if not the values themselves


def logged_attributes(
    corridor: Corridor, bottleneck: int | None, weights: Weights, system: UnitSystem, by_day: bool
) -> list[DayAttribute]:
    events = _events(corridor, travel_conditions(corridor, by_day), weights, system, by_day)
    if by_day:
        return _day_traffic(corridor, bottleneck, weights, system) + events
    return _interval_traffic(corridor, weights, system) + events


def steepest_station(corridor: Corridor) -> int | None:
    """Format 1's bottleneck: the station with the most delay a mile in excess of the next one."""
    stations = np.intersect1d(corridor.places("speed"), corridor.places("volume"))
    stations = stations if len(stations) else corridor.places("speed")
    if not len(stations):
        return None
    pace = 1 / corridor.readings.speed[:, stations]
    delay = pace.mean(axis=(0, 2)) - np.percentile(pace, 5, axis=(0, 2))
    return int(stations[np.argmax(delay - np.append(delay[1:], delay[-1] / 2))])


def titled(key: str, unit: str = "", at: str = "") -> Note:
    return note("attributes.title", key=key, unit=unit, at=at)


def measured(name: str, values: np.ndarray, unit: Unit, weight: float) -> DayAttribute:
    suffix = _SUFFIXES.get(unit.label, unit.label)
    return DayAttribute(f"{name}_{suffix}", titled(name, unit.label), values * unit.factor, weight)


def _by_location(
    corridor: Corridor, measure: Measure, values: np.ndarray, system: UnitSystem, weight: float
) -> list[DayAttribute]:
    """A column per location, from `values` with a row per location."""
    unit = corridor.unit(measure, system)
    places = corridor.locations.iloc[corridor.places(measure)]
    return [
        DayAttribute(
            f"{measure}_{_SUFFIXES.get(unit.label, unit.label)}_{location}",
            titled(measure, unit.label, name),
            row * unit.factor,
            weight,
            measure,
        )
        for location, name, row in zip(places["location"], places["name"], values, strict=True)
    ]


def _interval_traffic(
    corridor: Corridor, weights: Weights, system: UnitSystem
) -> list[DayAttribute]:
    columns = []
    for measure in corridor.measures:
        # A travel time repeats the speed beside it, unless the segment's length is unknown.
        if measure != "travel_time" or "speed" not in corridor.measures:
            values = corridor.values(measure).transpose(1, 0, 2)
            rows = values.reshape(len(values), -1)
            columns += _by_location(corridor, measure, rows, system, getattr(weights, measure))
    return columns


def _day_traffic(
    corridor: Corridor, bottleneck: int | None, weights: Weights, system: UnitSystem
) -> list[DayAttribute]:
    """The stations share one attribute's weight, so that their number does not tip the scales."""
    columns, hourly = [], corridor.unit("volume", system)
    if corridor.flow is not None:
        flows = {"demand": corridor.flow.mean(axis=1)}
        if corridor.travel_time is None and corridor.flow.shape[1] > 1:
            # Volume is all there is, so its shape through the period has to tell days apart.
            early, late = np.array_split(corridor.flow, 2, axis=1)
            flows["early_demand"] = early.mean(axis=1)
            flows["late_demand"] = late.mean(axis=1)
        columns += [
            measured(name, values, Unit(hourly.label), weights.volume)
            for name, values in flows.items()
        ]
    if (times := corridor.travel_time) is not None:
        unit, weight = corridor.unit("travel_time", system), weights.travel_time
        columns += [
            measured("mean_travel_time", times.mean(axis=1), unit, weight),
            measured("worst_travel_time", times.max(axis=1), unit, weight),
        ]
    for measure in corridor.measures:
        if measure in ("speed", "occupancy"):
            means = period_means(corridor, measure).T
            share = getattr(weights, measure) / len(means)
            columns += _by_location(corridor, measure, means, system, share)
    if bottleneck is not None and len(corridor.places("volume")) > 1:
        passed = corridor.readings.volume[:, bottleneck].mean(axis=1)
        if not np.isnan(passed).any():
            columns.append(measured("throughput", passed, hourly, weights.throughput))
    return columns


def period_means(corridor: Corridor, measure: Measure) -> np.ndarray:
    """Day x location. Speeds are weighted by volume, where there is any."""
    values = corridor.values(measure)
    if measure != "speed":
        return values.mean(axis=2)
    volume = np.nan_to_num(corridor.readings.volume[:, corridor.places(measure)])
    counts = np.where(volume.sum(axis=2, keepdims=True) > 0, volume, 1)
    return (values * counts).sum(axis=2) / counts.sum(axis=2)


def _events(
    corridor: Corridor,
    conditions: TravelConditions,
    weights: Weights,
    system: UnitSystem,
    by_day: bool,
) -> list[DayAttribute]:
    now, columns = corridor.conditions, []

    def classed(name: str, codes: np.ndarray, names: tuple, weight: float) -> None:
        values = pd.Categorical.from_codes(codes.ravel().astype(int), names, ordered=True)
        key = "worst_severity" if by_day and name == "severity" else name
        columns.append(
            DayAttribute(name, titled(key), values, weight * (DAY_CLASS_WEIGHT if by_day else 1))
        )

    def summed(name: str, values: np.ndarray, weight: float) -> None:
        columns.append(DayAttribute(name, titled(name), values.sum(axis=1), weight))

    if now.incident_minutes is not None and conditions.severity is not None:
        weight = weights.incidents
        if by_day and now.lane_minutes is not None:
            summed("incident_lane_minutes", now.lane_minutes, weight)
        elif by_day:
            summed("incident_minutes", now.incident_minutes, weight)
        elif now.lanes_blocked is not None:
            lanes = np.minimum(np.ceil(now.lanes_blocked), 3)
            classed("lanes_blocked", lanes, ("0", "1", "2", "3+"), weight)
        classed("severity", conditions.severity, SEVERITIES, weight)
    if conditions.rain is not None and conditions.rain_class is not None:
        daily = "daily_" if corridor.weather_is_daily else ""
        if by_day:
            depth = depth_unit(system)
            columns.append(
                measured(f"{daily}precipitation", conditions.rain, depth, weights.weather)
            )
        name, names = f"{daily}precipitation_class", rain_classes(corridor.weather_is_daily)
        classed(name, conditions.rain_class, names, weights.weather)
    for event in ("snow", "fog", "ice", "work zone", "special event"):
        if event in conditions.events:
            mask, weight = conditions.events[event], weights.of_event(event)
            classed(event.replace(" ", "_"), mask, ("no", "yes"), weight)
    return columns
