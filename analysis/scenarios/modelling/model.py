"""A day's model and what a run of it gives. Flows are vehicles an hour, and arrays end in time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from scenarist.analysis.scenarios.calibration.targets import Floats


@dataclass(frozen=True)
class ModelRoad:
    """What all days share. There is a link for each station, in the order driven."""

    stations: tuple[str, ...]
    length_mi: Floats
    lanes: Floats
    free_mph: Floats
    capacity_vph: Floats  # of the link itself; a bottleneck at its end passes less
    discharge_vph: Floats  # from a queue whose head is at its end
    drop: Floats  # the share of its capacity that such a bottleneck loses on breakdown
    queue_vpm: Floats  # vehicles a mile, over all lanes, in a queue that moves at `queue_vph`
    queue_vph: Floats
    wave_mph: Floats  # how fast a change of flow runs back through a queue


@dataclass(frozen=True)
class SeenEvent:
    cause: str  # incidents, work_zones or unexplained
    link: int
    onset: int  # minutes after midnight
    end: int
    earlier: int = 0  # the minutes for which it is logged before the period, and after it
    later: int = 0

    def during(self, starts: np.ndarray, minutes: int) -> np.ndarray:
        """It begins and ends inside an interval, in which it may not have been noticed."""
        return (starts >= self.onset - minutes) & (starts < self.end + minutes)

    def near(self, gates: np.ndarray, events: Iterable["SeenEvent"]) -> np.ndarray:
        """Its gates. A station beside it is partly slowed, so its head may show at either."""
        beside = np.abs(gates - self.link) == 1
        beside &= ~np.isin(gates, [gates[-1], *(other.link for other in events)])
        return beside | (gates == self.link)


@dataclass(frozen=True)
class DayModel:
    """The first `warm_up` intervals fill the road, under the conditions of the period's first."""

    key: str
    road: ModelRoad
    start: int  # of the period, in minutes after midnight
    minutes: int
    warm_up: int
    # The links that have ramps just before them. The first is link 0, whose entry is the mainline.
    junctions: np.ndarray
    joining: np.ndarray  # junction x interval, with the warm-up
    leaving: np.ndarray  # the same, as a share of those who reach it
    meter_vph: np.ndarray  # the most that each junction's ramp lets on; infinite without a meter
    hours: np.ndarray  # link x interval: tells when those who set out will reach their exit
    peak_vph: np.ndarray  # link: the day's highest flow
    jammed_vph: np.ndarray  # and its lowest in a queue; infinite without one
    # The links at whose end capacity is limited: bottlenecks, events, and the corridor's exit.
    gates: np.ndarray
    drop: np.ndarray  # gate: the share of its capacity that it loses on breakdown
    recurs: np.ndarray  # gate: it is a bottleneck or a full merge, and not only this day's
    # Gate x interval, as are the next three: the chance that it is not broken down. On the day
    # itself that is 0 or 1.
    flowing: np.ndarray
    usual_vph: np.ndarray  # once it is
    variation: np.ndarray  # the day's discharge against the usual
    event_loss: np.ndarray
    events: tuple[SeenEvent, ...]
    imposed: np.ndarray  # interval: the exit passes what a queue from beyond it was seen to take
    weather_capacity: np.ndarray  # interval; these two are the shares that the weather leaves
    weather_speed: np.ndarray
    pace: np.ndarray  # interval: free speed against the usual, weather apart
    density: np.ndarray  # gate: of the day's queues on the road up to it, against the usual
    trucks: float  # their share of all trips. Flows and densities are of this mix.

    @property
    def starts(self) -> np.ndarray:
        return self.start + self.minutes * np.arange(len(self.pace))

    @property
    def gate_vph(self) -> np.ndarray:
        dry = self.usual_vph * self.variation / (1 - self.drop[:, None] * self.flowing)
        return dry * self.weather_capacity * (1 - self.event_loss)

    @property
    def sections(self) -> np.ndarray:
        """Each link's gate: the next one downstream."""
        return np.searchsorted(self.gates, np.arange(len(self.hours)))

    def binding(self, traffic: "LinkTraffic") -> np.ndarray:
        """Gate x interval: it passes all that it can."""
        return traffic.passing[self.gates] > 0.97 * self.gate_vph

    def mainline_shares(self) -> tuple[np.ndarray, np.ndarray]:
        """Just before each link, all day: the flow against its own, and the share that leaves."""
        arriving, leaving = np.ones(len(self.hours)), np.zeros(len(self.hours))
        flow = self.joining[0]
        for link, on, off in zip(
            self.junctions[1:], self.joining[1:], self.leaving[1:], strict=True
        ):
            leaving[link], before = (flow * off).sum() / flow.sum(), flow.sum()
            flow = flow * (1 - off) + on
            arriving[link] = before / flow.sum()
        return arriving, leaving

    def warmed(self, values: np.ndarray) -> np.ndarray:
        """The period's values, with the warm-up before them."""
        return np.concatenate([values[..., :1].repeat(self.warm_up, axis=-1), values], axis=-1)


@dataclass(frozen=True)
class LinkTraffic:
    """One run, over the period."""

    flow: np.ndarray  # link x interval, on entering the link
    passing: np.ndarray  # on leaving it
    speed_mph: np.ndarray
    waiting: np.ndarray  # interval: vehicles held before they reach the corridor
    demand: float  # vehicles, with the warm-up
    unserved: float


Engine = Callable[[DayModel, int], LinkTraffic]  # runs a model with a seed
