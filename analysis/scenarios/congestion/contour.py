"""A corridor's speeds and flows as one grid: day x location x interval, in the order driven."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.balance import miscounts
from scenarist.analysis.scenarios.congestion.queues import free_speeds
from scenarist.analysis.scenarios.congestion.results import DelayUnit
from scenarist.analysis.scenarios.corridor import Corridor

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
            return np.broadcast_to(60 / len(self.starts), self.hours.shape)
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
    """None without speeds."""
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
    both = corridor.lead, corridor.readings
    if probes:
        hours = np.concatenate([part.travel_time[:, places] for part in both], axis=2) / 60
    else:
        speed = np.concatenate([part.speed[:, places] for part in both], axis=2)
        hours = np.nan_to_num(miles, nan=1 / len(places))[:, None] / speed
    known = miles / locations["location"].map(corridor.free_mph).to_numpy(float)
    unknown = np.isnan(known)
    free_hours = np.where(unknown, 1 / free_speeds(1 / hours), known) if unknown.any() else known
    starts = corridor.scope.starts
    return Contour(
        places,
        locations.reset_index(drop=True),
        starts,
        corridor.scope.minutes,
        np.ascontiguousarray(hours[:, :, -len(starts) :]),
        free_hours[:, None],
        _flow(corridor, places),
        corridor.readings.filled[:, places],
        corridor.travel_time_basis != "per mile",
    )


def _flow(corridor: Corridor, places: np.ndarray) -> np.ndarray | None:
    """From the nearest station that counts, and at the level of its neighbours.

    A station that misses a lane, or takes in a ramp, would misstate its road's delay.
    """
    counting = corridor.places("volume")
    if not len(counting):
        return None
    flow = corridor.values("volume") * (miscounts(corridor) * 60 / corridor.scope.minutes)[:, None]
    position = corridor.locations["position_mi"].to_numpy(float)
    apart = np.nan_to_num(np.abs(position[places, None] - position[counting]), nan=np.inf)
    apart[places[:, None] == counting] = -1
    nearest = flow[:, apart.argmin(axis=1)]
    nearest[:, np.isinf(apart).all(axis=1)] = flow.mean(axis=1, keepdims=True)
    return nearest
