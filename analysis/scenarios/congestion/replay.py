"""Each day replayed under an alternative, with a point queue for each bottleneck.

The road is cut into sections that each end at a bottleneck. Only the difference from the observed
day is worked out, so with no change the replay gives that day back exactly. It is for screening:
it knows nothing of diversion, or of a bottleneck that no queue has yet shown.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Literal

import numpy as np

from scenarist.analysis.notes import Note

AlternativeName = Literal[
    "wider_bottleneck", "faster_clearance", "weather_response", "ramp_metering", "growth"
]
# In percent: more capacity at the bottleneck, less time to clear incidents, less lost to weather,
# points of capacity no longer dropped on breakdown (2% where it was 7%), and more demand.
STANDARD_SIZES: dict[AlternativeName, float] = {
    "wider_bottleneck": 12,
    "faster_clearance": 30,
    "weather_response": 50,
    "ramp_metering": 5,
    "growth": 5,
}
SIZE_LIMITS: dict[AlternativeName, tuple[float, float]] = {
    "wider_bottleneck": (0, 100),
    "faster_clearance": (0, 100),
    "weather_response": (0, 100),
    "ramp_metering": (0, 15),
    "growth": (-50, 50),
}
_BREAKDOWN_VEHICLES = 30  # a shorter queue does not lower the discharge


@dataclass(frozen=True)
class SectionDays:
    """Arrays of day x section x interval, upstream first. Flows are vehicles in the interval."""

    held: np.ndarray  # vehicles in the section's queues
    passed: np.ndarray  # at its end
    discharge: np.ndarray  # what could pass from a queue, in that weather
    ceiling: np.ndarray  # and what could pass before one forms
    queued: np.ndarray
    at_bottleneck: np.ndarray  # false while its queue has its head somewhere else
    backed_up: np.ndarray  # a queue from downstream covers its end
    lost_to_weather: np.ndarray  # capacity, as a share of what was left

    def take(self, days: np.ndarray) -> "SectionDays":
        return replace(self, **{f.name: getattr(self, f.name)[days] for f in fields(self)})


@dataclass(frozen=True)
class QueueModel:
    days: SectionDays
    hours: float  # an interval's
    lead: int  # the intervals before the period, which are replayed and not counted
    drop: np.ndarray  # each section's, on breakdown
    onward: np.ndarray  # the share of each section's vehicles that reach the next one's end
    ranked: tuple[int, ...]  # the section of each bottleneck, worst first
    running_delay: np.ndarray  # each day's vehicle-hours outside queues
    slowed_delay: np.ndarray  # the part of that which is the weather's
    # A row for each blockage: its day, its section, whether it is a logged incident, and the
    # vehicles that it kept from passing in each interval.
    blockage_day: np.ndarray
    blockage_section: np.ndarray
    blockage_logged: np.ndarray
    blockage_loss: np.ndarray
    # Why the data cannot support an alternative.
    declined: Mapping[AlternativeName, Note] = field(default_factory=dict)

    def restored(self, loss: np.ndarray) -> np.ndarray:
        """Rows like `blockage_loss`, laid on the sections."""
        capacity = np.zeros_like(self.days.held)
        np.add.at(capacity, (self.blockage_day, self.blockage_section), loss)
        return capacity

    def dried(self, share: float) -> np.ndarray:
        return self.days.passed * self.days.lost_to_weather * share


def replay(model: QueueModel, sizes: Mapping[AlternativeName, float], rank: int = 0) -> np.ndarray:
    """Each day's change in vehicle-hours of delay, under these alternatives together.

    `rank` says which bottleneck is widened.
    """
    days, size = model.days, {name: sizes.get(name, 0) / 100 for name in STANDARD_SIZES}
    loss = model.blockage_loss * model.blockage_logged[:, None]
    # An incident that is cleared sooner loses its end.
    kept = (1 - size["faster_clearance"]) * loss.sum(axis=1, keepdims=True)
    spared = np.diff((loss.cumsum(axis=1) - kept).clip(min=0), axis=1, prepend=0)
    capacity = model.restored(spared) + model.dried(size["weather_response"])
    # No more can be regained than is seen to drop.
    regained = np.minimum(size["ramp_metering"], model.drop)
    capacity += days.passed * days.queued * (regained / (1 - model.drop))[:, None]
    if size["wider_bottleneck"]:
        widened = np.s_[:, model.ranked[rank]]
        passing = np.where(days.queued, days.passed, days.discharge) * days.at_bottleneck
        capacity[widened] += size["wider_bottleneck"] * passing[widened]
    arrivals = (days.passed + np.diff(days.held, axis=2, prepend=days.held[..., :1])).clip(min=0)
    metered = replace(model, drop=model.drop - regained)
    queueing = queue_change(metered, capacity, size["growth"] * arrivals)
    slowed = model.slowed_delay * (1 - size["weather_response"]) * (1 + size["growth"])
    # More vehicles, and each of them slowed in proportion.
    crowded = (model.running_delay - model.slowed_delay) * (1 + size["growth"]) ** 2
    return (queueing + slowed + crowded - model.running_delay).round(9)


def queue_change(
    model: QueueModel, capacity: np.ndarray, arrivals: np.ndarray | float = 0
) -> np.ndarray:
    """Each day's change in vehicle-hours in queues, given that much more of each."""
    days = model.days

    def between(flows: np.ndarray) -> np.ndarray:
        """Queues are known at the middle of each interval, so a step spans half of two."""
        return (flows + np.pad(flows[..., :-1], ((0, 0), (0, 0), (1, 0)))) / 2

    pressure = between(arrivals - capacity * ~days.backed_up)
    # Capacity behind a queue from downstream is of use only as that queue makes room.
    stifled = between((days.discharge - days.passed + capacity).clip(min=0) * days.backed_up)
    ceiling = np.maximum(days.ceiling, days.passed)
    dropped = days.discharge * (model.drop / (1 - model.drop))[:, None]
    spare_flowing = between((ceiling - days.passed) * ~days.queued)
    spare_broken = spare_flowing - between(dropped * ~days.queued)

    count, sections, intervals = days.held.shape
    extra, total = np.zeros((sections, count)), np.zeros(count)
    for now in range(intervals):
        kept_back = np.zeros(count)  # by the sections before, in this step
        for section in range(sections):
            at, was = (slice(None), section, now), extra[section].copy()
            held_before = days.held[:, section, now - 1] if now else np.zeros(count)
            more = was + pressure[at] - kept_back
            if section + 1 < sections:
                room = -(extra[section + 1] + pressure[:, section + 1, now])
                more -= np.minimum(stifled[at], room.clip(min=0) / model.onward[section])
            broken = held_before + was > _BREAKDOWN_VEHICLES
            averted = ~broken & (held_before > _BREAKDOWN_VEHICLES) & days.queued[at]
            more -= averted * (was < 0) * dropped[at]
            spare = np.where(broken & (was > 0), spare_broken[at], spare_flowing[at])
            more = np.where(more > 0, (more - spare).clip(min=0), more)
            extra[section] = np.maximum(more, -days.held[at])
            kept_back = (kept_back + extra[section] - was) * model.onward[section]
        total += extra.sum(axis=0) * (now >= model.lead)
    return total * model.hours
