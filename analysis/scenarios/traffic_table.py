"""The default attributes: what happened to the traffic, and how each day would respond.

Every column is a share of the average day's, so one that hardly varies hardly counts. Scaling each
to its own range would let the noise in a steady measure split the days.
"""

from dataclasses import replace
from math import ceil

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.attribute_settings import Weights
from scenarist.analysis.scenarios.congestion.replay import AlternativeName
from scenarist.analysis.scenarios.logged_table import DayAttribute, measured, titled
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.units import Unit, UnitSystem, distance_unit

# Delay and the responses have long tails, which this power draws in.
POWER = 0.75
# Beyond this share of the days values are capped, so that a lone extreme day joins the next worst.
CAPPED = 0.005
FEWEST_TO_CAP = 30  # in a shorter record one day is no small part of the whole
DEMAND_SCALE = 2.0  # a few percent of demand make a different day
CAUSE_SCALE = 0.5
QUEUE_SCALE = 0.3
EVENT_RESPONSE_SCALE = 0.15  # these responses fall on few days, and there are many times the mean
_CAUSES = {
    "incidents": "incident",
    "weather": "rain",
    "work_zones": "work zone",
    "special_events": "special event",
    "unexplained": "unexplained jam",
}
_ACTS_ON: dict[AlternativeName, str] = {
    "faster_clearance": "incidents",
    "weather_response": "weather",
}
_DELAY_UNITS = {"veh_h": "veh-h", "veh_h_per_mi": "veh-h/mi", "min_per_veh": "min/veh"}


def traffic_attributes(
    record: DayRecord, position: int, weights: Weights, system: UnitSystem
) -> list[DayAttribute]:
    corridor, effects, columns = record.corridors[position], record.effects[position], []
    capped_days = ceil(CAPPED * len(record.dates)) * (len(record.dates) > FEWEST_TO_CAP)

    def add(attribute: DayAttribute, scale: float, shares: np.ndarray | None = None) -> None:
        values = np.asarray(attribute.values)
        shares = values / (values.mean() or 1) if shares is None else shares
        limits = np.sort(shares)[[capped_days, -1 - capped_days]]
        capped = shares.clip(*limits) if limits[0] < limits[1] else shares
        stand_in = scale * np.sign(capped) * np.abs(capped) ** POWER
        weight = attribute.weight * float(np.ptp(stand_in)) ** 2
        columns.append(replace(attribute, weight=weight, stand_in=stand_in))

    if (flow := corridor.flow) is not None:
        flows = {"count": flow.mean(axis=1)}
        if effects.demand is not None:
            flows = {"demand": effects.demand}
        if effects.delay is None and flow.shape[1] > 1:
            # Volume is all there is, so its shape through the period has to tell days apart.
            early, late = np.array_split(flow, 2, axis=1)
            flows["early_count"] = early.mean(axis=1)
            flows["late_count"] = late.mean(axis=1)
        for name, values in flows.items():
            add(measured(name, values, Unit("veh/h"), weights.volume), DEMAND_SCALE)
    if (times := corridor.travel_time) is not None:
        unit, weight = corridor.unit("travel_time", system), weights.travel_time
        add(measured("mean_travel_time", times.mean(axis=1), unit, weight), 1)
        add(measured("worst_travel_time", times.max(axis=1), unit, weight), 1)
    if effects.delay is not None and effects.queue_mi is not None:
        usual, shown = record.usual_delays[position], _DELAY_UNITS.get(effects.delay_unit)

        def delay(name: str, values: np.ndarray, weight: float) -> DayAttribute:
            label = titled(name, shown or "min/veh/mi")
            return DayAttribute(f"{name}_{effects.delay_unit}", label, values, weight)

        add(delay("delay", effects.delay, weights.travel_time), 1, effects.delay / usual)
        if corridor.travel_time_basis != "per mile" and len(corridor.locations) > 1:
            queue, unit = effects.queue_mi, distance_unit(system)
            longest = measured("longest_queue", queue, unit, weights.speed)
            add(longest, QUEUE_SCALE, queue / max(queue.mean(), 1))
        for cause, values in effects.causes.items():
            part = delay(f"delay_{cause}", values, weights.of_event(_CAUSES[cause]))
            add(part, CAUSE_SCALE, values / usual)
        for name, shares in record.responses(position).items():
            cause = _ACTS_ON.get(name, "")
            if not cause:
                add(delay(name, effects.changes[name], weights.throughput), 1, shares)
            elif cause in effects.causes:
                change = delay(name, effects.changes[name], weights.of_event(_CAUSES[cause]))
                add(change, EVENT_RESPONSE_SCALE, shares)
    columns = [column for column in columns if column.weight > 0]
    typical = float(np.mean([column.weight for column in columns])) if columns else 1
    for event, days in effects.events.items():
        values = pd.Categorical.from_codes(days.astype(int), ("no", "yes"), ordered=True)
        weight = weights.of_event(event) * typical
        columns.append(DayAttribute(event.replace(" ", "_"), titled(event), values, weight))
    return columns
