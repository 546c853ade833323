"""The table that is clustered: a row per day, or a row per interval."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.attribute_settings import AttributeSettings
from scenarist.analysis.scenarios.logged_table import (
    DayAttribute,
    logged_attributes,
    steepest_station,
)
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.scenarios.traffic_table import traffic_attributes
from scenarist.analysis.scenarios.travel_conditions import (
    TravelConditions,
    Where,
    joined,
    travel_conditions,
)
from scenarist.analysis.units import UnitSystem

# Each scenario is a model to build and calibrate.
USEFUL_K = (4, 8)
USEFUL_K_AS_LOGGED = (4, 7)
# An event with less of the delay than this gets no scenario of its own in the two-step method.
LEADING_CAUSE = 0.05


@dataclass(frozen=True)
class Observations:
    dataset: Dataset  # in the study's units; `dataset.noun` is the unit of observation
    as_logged: bool  # or else an event counts only where it mattered
    days: np.ndarray  # each row's position in Corridor.dates
    intervals: np.ndarray | None  # and in the period; None if a row is a day
    estimated: np.ndarray  # whether any of a row's readings is an estimate
    conditions: TravelConditions  # of each row
    day_conditions: TravelConditions  # of each day
    measured: TravelConditions  # of each day, with only the events that mattered


def observe(
    record: DayRecord, attributes: AttributeSettings, system: UnitSystem, format_1: bool = False
) -> Observations:
    corridors, weights, by_day = record.corridors, attributes.weights, attributes.unit == "day"
    if not by_day and len({corridor.scope.period for corridor in corridors}) > 1:
        raise InputError("days.intervals_of_periods", setting="attributes.unit")
    each = [travel_conditions(corridor, by_day=True) for corridor in corridors]
    mattered = [replace(c, events=e.events) for c, e in zip(each, record.effects, strict=True)]
    past = record.effects[0].past_bottleneck if len(corridors) == 1 else None
    measured = replace(joined(mattered, record.wheres), severity=None, past_bottleneck=past)
    if attributes.as_logged:
        daily = joined(each, record.wheres)
        conditions = joined([travel_conditions(c, by_day) for c in corridors], record.wheres)
        heads = map(steepest_station, corridors) if format_1 else (e.head for e in record.effects)
        tables = [
            logged_attributes(corridor, head, weights, system, by_day)
            for corridor, head in zip(corridors, heads, strict=True)
        ]
    else:
        daily = conditions = measured
        tables = [traffic_attributes(record, at, weights, system) for at in range(len(corridors))]
    columns = _side_by_side(tables, record.wheres)
    if not columns and not np.ptp(record.key_profile, axis=0).any():
        raise InputError("scope.days_alike")
    if not columns:
        raise InputError("scope.no_attributes", setting="attributes.weights")
    seen, filled = np.ones((len(record.dates), 1), bool), record.filled_share > 0
    if not by_day:
        seen = np.any([corridor.measured_intervals for corridor in corridors], axis=0)
        filled = np.any([corridor.readings.filled.any(axis=1) for corridor in corridors], axis=0)
    rows = np.flatnonzero(seen)
    conditions = conditions.take(rows)
    events = {
        f"{event} {where.label}".strip(): mask
        for (event, where), mask in conditions.located.items()
        if weights.of_event(event) > 0
        and 0 < mask.sum() < len(mask)
        and (attributes.as_logged or _leads(record, mask))
    }
    if not attributes.as_logged:  # a day with two goes with the first: no scenario is spent on it
        taken = np.zeros(len(rows), bool)
        for name in events:
            events[name] = events[name] & ~taken
            taken |= events[name]
    families = dict.fromkeys(column.family for column in columns if column.family)
    dataset = Dataset(
        table=pd.DataFrame({column.name: column.values[rows] for column in columns}),
        categorical=tuple(c.name for c in columns if isinstance(c.values, pd.Categorical)),
        weights={column.name: column.weight for column in columns},
        labels={column.name: column.label for column in columns},
        stand_ins={c.name: c.stand_in for c in columns if c.stand_in is not None},
        events=events,
        families={f: tuple(c.name for c in columns if c.family == f) for f in families},
        noun=attributes.unit,
        useful_k=USEFUL_K_AS_LOGGED if attributes.as_logged else USEFUL_K,
        steady=not attributes.as_logged,
    )
    days, intervals = np.nonzero(seen)
    return Observations(
        dataset,
        attributes.as_logged,
        days,
        None if by_day else intervals,
        filled.ravel()[rows],
        conditions,
        daily,
        measured,
    )


def _leads(record: DayRecord, days: np.ndarray) -> bool:
    delays = [effects.delay for effects in record.effects if effects.delay is not None]
    if not delays:
        return True
    delay = np.sum(delays, axis=0)
    excess = (delay[days] - np.median(delay)).clip(min=0)
    return bool(excess.sum() > LEADING_CAUSE * delay.sum())


def _side_by_side(tables: list[list[DayAttribute]], wheres: list[Where]) -> list[DayAttribute]:
    """A column that is the same on every corridor, as the weather's are, is given once."""
    columns: list[DayAttribute] = []
    for table, where in zip(tables, wheres, strict=True):
        for column in table:
            alike = [c for own in tables for c in own if c.name == column.name]
            if len(alike) == len(tables) and all(
                np.array_equal(c.values, column.values) for c in alike
            ):
                columns += [column] * (table is tables[0])
            else:
                name = f"{column.name}_{where.label.replace(' ', '_')}"
                family = column.family and f"{column.family}, {where.label}"
                label = replace(column.label, values={**column.label.values, "where": where.label})
                columns.append(replace(column, name=name, label=label, family=family))
    return [column for column in columns if column.weight > 0]
