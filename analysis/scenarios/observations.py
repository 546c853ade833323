"""The table that is clustered: a row per day, or a row per interval."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES, SEVERITIES, Corridor, Measure
from scenarist.analysis.scenarios.scope_settings import AttributeSettings, Weights
from scenarist.analysis.scenarios.travel_conditions import (
    TravelConditions,
    rain_classes,
    travel_conditions,
)
from scenarist.analysis.units import Unit, UnitSystem, depth_unit

# A day's events also count as amounts. At full weight their classes would use up every cluster,
# and leave the ordinary days, which are most of the year, in one.
DAY_CLASS_WEIGHT = 0.4
USEFUL_K = (4, 7)  # each scenario is a model to build and calibrate
_EVENT_WEIGHTS = {
    "incident": "incidents",
    "rain": "weather",
    "snow": "weather",
    "work zone": "work_zones",
    "special event": "special_events",
}
_SUFFIXES = {"veh/h": "vph", "km/h": "kmh", "%": "pct", "min/mi": "min_mi", "min/km": "min_km"}


@dataclass(frozen=True)
class Observations:
    dataset: Dataset  # in the study's units; `dataset.noun` is the unit of observation
    days: np.ndarray  # each row's position in Corridor.dates
    intervals: np.ndarray | None  # and in the period; None if a row is a day
    estimated: np.ndarray  # whether any of a row's readings is an estimate
    conditions: TravelConditions  # of each row
    day_conditions: TravelConditions  # of each day


@dataclass(frozen=True)
class _Column:
    name: str
    label: str
    values: np.ndarray | pd.Categorical
    weight: float
    family: str = ""


def observe(corridor: Corridor, attributes: AttributeSettings, system: UnitSystem) -> Observations:
    weights, by_day = attributes.weights, attributes.unit == "day"
    daily = travel_conditions(corridor, by_day=True)
    conditions = daily if by_day else travel_conditions(corridor, by_day=False)
    traffic = _day_traffic if by_day else _interval_traffic
    columns = [
        *traffic(corridor, weights, system),
        *_events(corridor, conditions, weights, system, by_day),
    ]
    columns = [column for column in columns if column.weight > 0]
    if not columns:
        raise InputError("scope.no_attributes")
    seen = np.ones((len(corridor.dates), 1), bool) if by_day else corridor.measured_intervals
    rows = np.flatnonzero(seen)
    conditions = conditions.take(rows)
    families = dict.fromkeys(column.family for column in columns if column.family)
    dataset = Dataset(
        table=pd.DataFrame({column.name: column.values[rows] for column in columns}),
        categorical=tuple(c.name for c in columns if isinstance(c.values, pd.Categorical)),
        weights={column.name: column.weight for column in columns},
        labels={column.name: column.label for column in columns},
        events={
            name: mask
            for name, mask in conditions.events.items()
            if getattr(weights, _EVENT_WEIGHTS[name]) > 0 and 0 < mask.sum() < len(mask)
        },
        families={f: tuple(c.name for c in columns if c.family == f) for f in families},
        noun=attributes.unit,
        useful_k=USEFUL_K,
    )
    days, intervals = np.nonzero(seen)
    estimated = corridor.readings.filled.any(axis=(1, 2) if by_day else 1).ravel()[rows]
    return Observations(dataset, days, None if by_day else intervals, estimated, conditions, daily)


def _measured(name: str, title: str, values: np.ndarray, unit: Unit, weight: float) -> _Column:
    suffix = _SUFFIXES.get(unit.label, unit.label)
    return _Column(f"{name}_{suffix}", f"{title} ({unit.label})", values * unit.factor, weight)


def _by_location(
    corridor: Corridor, measure: Measure, values: np.ndarray, system: UnitSystem, weight: float
) -> list[_Column]:
    """A column per location, from `values` with a row per location."""
    unit, title = corridor.unit(measure, system), MEASURE_TITLES[measure]
    places = corridor.locations.iloc[corridor.places(measure)]
    return [
        _Column(
            f"{measure}_{_SUFFIXES.get(unit.label, unit.label)}_{location}",
            f"{title} at {name} ({unit.label})",
            row * unit.factor,
            weight,
            f"{title} ({unit.label})",
        )
        for location, name, row in zip(places["location"], places["name"], values, strict=True)
    ]


def _interval_traffic(corridor: Corridor, weights: Weights, system: UnitSystem) -> list[_Column]:
    columns = []
    for measure in corridor.measures:
        # A travel time repeats the speed beside it, unless the segment's length is unknown.
        if measure != "travel_time" or "speed" not in corridor.measures:
            values = corridor.values(measure).transpose(1, 0, 2)
            rows = values.reshape(len(values), -1)
            columns += _by_location(corridor, measure, rows, system, getattr(weights, measure))
    return columns


def _day_traffic(corridor: Corridor, weights: Weights, system: UnitSystem) -> list[_Column]:
    """The stations share one attribute's weight, so that their number does not tip the scales."""
    columns, hourly = [], corridor.unit("volume", system)
    if corridor.flow is not None:
        flows = {"demand": ("Demand", corridor.flow.mean(axis=1))}
        if corridor.travel_time is None and corridor.flow.shape[1] > 1:
            # Volume is all there is, so its shape through the period has to tell days apart.
            early, late = np.array_split(corridor.flow, 2, axis=1)
            flows["early_demand"] = "Demand in the first half", early.mean(axis=1)
            flows["late_demand"] = "Demand in the second half", late.mean(axis=1)
        columns += [
            _measured(name, title, values, Unit(hourly.label), weights.volume)
            for name, (title, values) in flows.items()
        ]
    if (times := corridor.travel_time) is not None:
        unit, weight = corridor.unit("travel_time", system), weights.travel_time
        columns += [
            _measured("mean_travel_time", "Mean travel time", times.mean(axis=1), unit, weight),
            _measured("worst_travel_time", "Worst travel time", times.max(axis=1), unit, weight),
        ]
    for measure in corridor.measures:
        if measure in ("speed", "occupancy"):
            means = period_means(corridor, measure).T
            share = getattr(weights, measure) / len(means)
            columns += _by_location(corridor, measure, means, system, share)
    if corridor.bottleneck is not None and len(corridor.places("volume")) > 1:
        passed = corridor.readings.volume[:, corridor.bottleneck].mean(axis=1)
        if not np.isnan(passed).any():
            title = "Bottleneck throughput"
            columns.append(_measured("throughput", title, passed, hourly, weights.throughput))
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
) -> list[_Column]:
    now, columns = corridor.conditions, []

    def classed(name: str, label: str, codes: np.ndarray, names: tuple, weight: float) -> None:
        values = pd.Categorical.from_codes(codes.ravel().astype(int), names, ordered=True)
        columns.append(_Column(name, label, values, weight * (DAY_CLASS_WEIGHT if by_day else 1)))

    def summed(name: str, label: str, values: np.ndarray, weight: float) -> None:
        columns.append(_Column(name, label, values.sum(axis=1), weight))

    if now.incident_minutes is not None and conditions.severity is not None:
        weight = weights.incidents
        if by_day and now.lane_minutes is not None:
            summed("incident_lane_minutes", "Incident lane-minutes", now.lane_minutes, weight)
        elif by_day:
            summed("incident_minutes", "Incident minutes", now.incident_minutes, weight)
        elif now.lanes_blocked is not None:
            lanes = np.minimum(np.ceil(now.lanes_blocked), 3)
            classed("lanes_blocked", "Lanes blocked", lanes, ("0", "1", "2", "3+"), weight)
        label = "Worst incident severity" if by_day else "Incident severity"
        classed("severity", label, conditions.severity, SEVERITIES, weight)
    if conditions.rain is not None and conditions.rain_class is not None:
        daily = "daily_" if corridor.weather_is_daily else ""
        title = "Daily precipitation" if daily else "Precipitation"
        if by_day:
            depth = depth_unit(system)
            columns.append(
                _measured(f"{daily}precipitation", title, conditions.rain, depth, weights.weather)
            )
        name, names = f"{daily}precipitation_class", rain_classes(corridor.weather_is_daily)
        classed(name, f"{title} class", conditions.rain_class, names, weights.weather)
    for event in ("snow", "work zone", "special event"):
        if event in conditions.events:
            mask, weight = conditions.events[event], getattr(weights, _EVENT_WEIGHTS[event])
            classed(event.replace(" ", "_"), event.capitalize(), mask, ("no", "yes"), weight)
    return columns
