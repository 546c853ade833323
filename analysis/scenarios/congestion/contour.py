"""A corridor's speeds and flows as one grid: day x location x interval, in the order driven."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.balance import miscounts
from scenarist.analysis.scenarios.congestion.queues import free_speeds, known_quantile
from scenarist.analysis.scenarios.congestion.results import DelayUnit
from scenarist.analysis.scenarios.corridor import Corridor, Measure

_ENOUGH_STATIONS = 3  # with fewer, probe segments say more about where a queue stands


@dataclass(frozen=True)
class Contour:
    places: np.ndarray  # positions in the corridor's locations
    locations: pd.DataFrame  # those rows
    starts: np.ndarray  # of the intervals, in minutes after midnight
    minutes: int
    hours: np.ndarray  # to drive each location's length of road
    free_hours: np.ndarray  # location x 1
    flow: np.ndarray | None  # vehicles an hour
    filled: np.ndarray
    has_lengths: bool
    lead: int  # how many of the intervals come before the period

    @cached_property
    def in_period(self) -> "Contour":
        def cut(values: np.ndarray) -> np.ndarray:
            return np.ascontiguousarray(values[..., self.lead :])

        flow = None if self.flow is None else cut(self.flow)
        starts, hours, filled = map(cut, (self.starts, self.hours, self.filled))
        return replace(self, starts=starts, hours=hours, flow=flow, filled=filled, lead=0)

    @property
    def free_mph(self) -> np.ndarray:
        return self.locations["length_mi"].to_numpy(float) / self.free_hours[:, 0]

    @cached_property
    def relative_speed(self) -> np.ndarray:
        return self.free_hours / self.hours

    @cached_property
    def weight(self) -> np.ndarray:
        """What turns a cell's hours into delay: its vehicles, or its part in the mean trip."""
        if self.flow is None:
            return np.broadcast_to(60 / (len(self.starts) - self.lead), self.hours.shape)
        return self.flow * (self.minutes / 60)

    @cached_property
    def delay(self) -> np.ndarray:
        return self.weight * (self.hours - self.free_hours).clip(min=0)

    @property
    def unit(self) -> DelayUnit:
        if self.flow is None:
            return "min_per_veh" if self.has_lengths else "min_per_veh_mi"
        return "veh_h" if self.has_lengths else "veh_h_per_mi"

    @property
    def position_mi(self) -> np.ndarray:
        return self._measured("position_mi")

    @property
    def length_mi(self) -> np.ndarray:
        return self._measured("length_mi")

    def _measured(self, column: str) -> np.ndarray:
        return np.where(self.has_lengths, self.locations[column].to_numpy(float), np.nan)


def build_contour(corridor: Corridor) -> Contour | None:
    """With the hours before the period, whose queues may stand on into it. None without speeds."""
    segment = (corridor.locations["kind"] == "segment").to_numpy()
    stations, timed = corridor.places("speed"), corridor.places("travel_time")
    stations, segments = stations[~segment[stations]], timed[segment[timed]]
    probes = len(segments) > 0 and len(stations) < _ENOUGH_STATIONS
    places = segments if probes else stations
    lengths = corridor.locations["length_mi"].to_numpy(float)
    places = places[lengths[places] != 0]  # two at one milepost can leave one with no road
    if not len(places):
        return None
    locations, miles = corridor.locations.iloc[places], lengths[places]
    if probes:
        hours = _with_lead(corridor, "travel_time", places) / 60
    else:
        speed = _with_lead(corridor, "speed", places)
        hours = np.nan_to_num(miles, nan=1 / len(places))[:, None] / speed
    known = miles / locations["location"].map(corridor.free_mph).to_numpy(float)
    unknown = np.isnan(known)
    free_hours = np.where(unknown, 1 / free_speeds(1 / hours), known) if unknown.any() else known
    scope, lead = corridor.scope, corridor.lead.filled.shape[2]
    filled = np.dstack([part.filled[:, places] for part in (corridor.lead, corridor.readings)])
    return Contour(
        places,
        locations.reset_index(drop=True),
        np.arange(scope.start - lead * scope.minutes, scope.end, scope.minutes),
        scope.minutes,
        _completed(hours, lead),
        free_hours[:, None],
        _flow(corridor, places, lead),
        filled | np.isnan(hours),
        corridor.travel_time_basis != "per mile",
        lead,
    )


def _with_lead(corridor: Corridor, measure: Measure, places: np.ndarray) -> np.ndarray:
    return np.dstack([part.of(measure)[:, places] for part in (corridor.lead, corridor.readings)])


def _completed(values: np.ndarray, lead: int) -> np.ndarray:
    """A hole before the period takes the usual value or, with none, the period's first."""
    if not np.isnan(values[..., :lead]).any():
        return values
    usual = known_quantile(values, 0.5, axis=0)
    return np.where(np.isnan(values), np.where(np.isnan(usual), values[..., [lead]], usual), values)


def _flow(corridor: Corridor, places: np.ndarray, lead: int) -> np.ndarray | None:
    """From the nearest station that counts, and at the level of its neighbours.

    A station that misses a lane, or takes in a ramp, would misstate its road's delay.
    """
    counting = corridor.places("volume")
    if not len(counting):
        return None
    counts = _completed(_with_lead(corridor, "volume", counting), lead)
    flow = counts * (miscounts(corridor) * 60 / corridor.scope.minutes)[:, None]
    position = corridor.locations["position_mi"].to_numpy(float)
    apart = np.nan_to_num(np.abs(position[places, None] - position[counting]), nan=np.inf)
    apart[places[:, None] == counting] = -1
    nearest = flow[:, apart.argmin(axis=1)]
    nearest[:, np.isinf(apart).all(axis=1)] = flow.mean(axis=1, keepdims=True)
    return nearest
