"""Each day replayed under an alternative, with a point queue for each bottleneck.

The road is cut into sections that each end at a bottleneck, or where something blocked it that day.
Only the difference from the observed day is worked out, so with no change the replay gives that day
back exactly. It is for screening: it knows nothing of diversion, and little of a bottleneck that no
queue has yet shown.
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
# When traffic breaks down is partly chance, so a day is replayed thrice, and the mean is taken.
_CEILINGS = np.array([[0.97], [1], [1.03]])
_BREAKDOWN_VEHICLES = np.array([[70], [40], [10]])  # a shorter queue does not lower the discharge


@dataclass(frozen=True)
class SectionDays:
    """Arrays of day x section, upstream first, and from `held` on by interval too.

    Flows are vehicles in the interval.
    """

    end: np.ndarray  # its last location; -1 for an empty one, which fills out the day's row
    drop: np.ndarray  # on breakdown
    onward: np.ndarray  # the share of its vehicles that reach the next one's end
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
    widened: np.ndarray  # bottleneck x location, worst first: the road that widening it takes in
    running_delay: np.ndarray  # each day's vehicle-hours outside queues
    slowed_delay: np.ndarray  # the part of that which is the weather's
    # A row for each blockage: its day, the sections from its own to the next bottleneck's, whether
    # it is a logged incident, and the vehicles that it kept from passing in each interval.
    blockage_day: np.ndarray
    blockage_sections: np.ndarray
    blockage_logged: np.ndarray
    blockage_loss: np.ndarray
    # Why the data cannot support an alternative.
    declined: Mapping[AlternativeName, Note] = field(default_factory=dict)

    def restored(self, loss: np.ndarray) -> np.ndarray:
        """Rows like `blockage_loss`, laid on the sections."""
        capacity = np.zeros_like(self.days.held)
        np.add.at(capacity, self.blockage_day, loss[:, None] * self.blockage_sections[..., None])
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
    regained = np.minimum(size["ramp_metering"], days.drop)
    capacity += days.passed * days.queued * (regained / (1 - days.drop))[..., None]
    if size["wider_bottleneck"]:
        widened = model.widened[rank][days.end]
        passing = np.where(days.queued, days.passed, days.discharge) * days.at_bottleneck
        capacity[widened] += size["wider_bottleneck"] * passing[widened]
    arrivals = (days.passed + np.diff(days.held, axis=2, prepend=days.held[..., :1])).clip(min=0)
    metered = replace(model, days=replace(days, drop=days.drop - regained))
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

    def in_steps(values: np.ndarray) -> np.ndarray:
        """Interval x section x day."""
        return np.ascontiguousarray(values.T)

    def between(flows: np.ndarray) -> np.ndarray:
        """Queues are known at the middle of each interval, so a step spans half of two."""
        halves = in_steps(flows) / 2
        halves[1:] += halves[:-1].copy()
        return halves

    pressure = between(arrivals - capacity * ~days.backed_up)
    # Capacity behind a queue from downstream is of use only as that queue makes room.
    stifled = between((days.discharge - days.passed + capacity).clip(min=0) * days.backed_up)
    dropped = days.discharge * (days.drop / (1 - days.drop))[..., None]
    spares = [between((days.ceiling * c - days.passed).clip(0) * ~days.queued) for c in _CEILINGS]
    spare, would_drop = np.stack(spares, axis=2), between(dropped * ~days.queued)
    held, did_drop, onward = map(in_steps, (days.held, dropped * days.queued, days.onward))

    extra, total = np.zeros(spare.shape[1:]), np.zeros(len(days.held))
    for now in range(len(held)):
        if not (extra.any() or pressure[now].any()):
            continue
        was, held_before = extra.copy(), held[now - 1][:, None] * bool(now)
        more = was + pressure[now][:, None]
        room = (-more[1:]).clip(min=0) / onward[:-1, None]
        more[:-1] -= np.minimum(stifled[now, :-1, None], room)
        broken = held_before + was > _BREAKDOWN_VEHICLES
        averted = ~broken & (held_before > _BREAKDOWN_VEHICLES) & (was < 0)
        more -= averted * did_drop[now][:, None]
        can_take = spare[now] - (broken & (was > 0)) * would_drop[now][:, None]
        # One that breaks down in this step does so, on average, halfway through it.
        breaking = ~broken * would_drop[now][:, None] / 2
        kept_back = np.zeros(extra.shape[1:])  # by the sections before, in this step
        for at in range(len(extra)):
            own = more[at] - kept_back
            over = own - can_take[at]
            over += breaking[at] * (over > _BREAKDOWN_VEHICLES)
            np.maximum(np.where(own > 0, np.maximum(over, 0), own), -held[now, at], out=extra[at])
            kept_back = (kept_back + extra[at] - was[at]) * onward[at]
        total += extra.sum(axis=0).mean(axis=0) * (now >= model.lead)
    return total * model.hours
