"""One roadway in one period: its days side by side, on one grid of intervals."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note
from scenarist.analysis.scenarios.exclusions import Exclusions
from scenarist.analysis.times import clock_range
from scenarist.analysis.units import Unit, UnitSystem, speed_unit

Measure = Literal["travel_time", "volume", "speed", "occupancy"]
MEASURES: tuple[Measure, ...] = ("travel_time", "volume", "speed", "occupancy")
TravelTimeBasis = Literal["probe", "derived", "per mile", "none"]
SEVERITIES = ("none", "minor", "moderate", "major")
# How much of the time before the period is kept, for warming up a simulation.
LEAD_MINUTES = 120


@dataclass(frozen=True)
class Measurements:
    """Arrays of day x location x interval. NaN where a location does not have the measure."""

    travel_time: np.ndarray  # minutes over the location's length of road
    volume: np.ndarray  # vehicles in the interval
    speed: np.ndarray  # mph
    occupancy: np.ndarray  # percent
    filled: np.ndarray  # True where a value is an estimate

    def of(self, measure: Measure) -> np.ndarray:
        return getattr(self, measure)


@dataclass(frozen=True)
class Conditions:
    """Arrays of day x interval. None where the study has no such source."""

    incident_minutes: np.ndarray | None = None  # summed over the incidents under way
    lane_minutes: np.ndarray | None = None  # None too if the log does not give lanes
    lanes_blocked: np.ndarray | None = None  # by the worst incident
    severity: np.ndarray | None = None  # the worst, as a position in SEVERITIES
    work_zone_minutes: np.ndarray | None = None
    special_event_minutes: np.ndarray | None = None
    # Inches an hour; with daily weather, the day's total in each of its intervals.
    rain: np.ndarray | None = None
    snow: np.ndarray | None = None
    # The share of the interval for which the weather's words report it.
    fog: np.ndarray | None = None
    ice: np.ndarray | None = None


@dataclass(frozen=True)
class Route:
    """A trip that the analyst has named, from one location to another."""

    name: str
    shares: np.ndarray  # of each location's length of road, the part that it covers
    travel_time: np.ndarray  # minutes, day x interval


@dataclass(frozen=True)
class RampCounts:
    # In the order driven: location, name, kind (on or off), position_mi, milepost_mi and after
    # (the position in the corridor's locations of the counting station upstream, or -1).
    table: pd.DataFrame
    volume: np.ndarray  # day x ramp x interval, with gaps filled
    lead: np.ndarray  # the same before the period


@dataclass(frozen=True)
class WholeDay:
    """The mean day along all of the roadway, from which a period and an extent are chosen."""

    locations: pd.DataFrame  # as the corridor's, with those beyond its extent and those set aside
    measure: Measure  # speed, where it is known
    values: np.ndarray  # location x time of day; NaN where nothing is known
    busiest: dict[str, float]  # by station, the count that 1 interval in 100 exceeds


@dataclass(frozen=True)
class PeakPeriod:
    start: int  # minutes after midnight
    end: int  # past 1440 if it crosses midnight
    note: Note  # why


@dataclass(frozen=True)
class Scope:
    """What the study covers, once every default has been worked out."""

    road: str
    direction: str
    start: int  # minutes after midnight
    end: int  # past 1440 if the period crosses midnight
    minutes: int  # the length of an interval
    holidays: str  # the calendar's code, or "none"

    @property
    def roadway(self) -> str:
        return f"{self.road} {self.direction}".strip()

    @property
    def period(self) -> str:
        return clock_range(self.start, self.end)

    @property
    def starts(self) -> np.ndarray:
        """Each interval's start, in minutes after the midnight that begins its day."""
        return np.arange(self.start, self.end, self.minutes)


@dataclass(frozen=True)
class Corridor:
    scope: Scope
    dates: pd.DatetimeIndex  # the days used, in order; a period belongs to the day it starts on
    # A row per location, detector stations then probe segments, each in the order driven:
    # location (its id), name, kind (station or segment), position_mi (from the corridor's
    # start), milepost_mi, length_mi (the road it stands for), lanes, latitude, longitude.
    locations: pd.DataFrame
    readings: Measurements  # the period; complete wherever a location has the measure
    lead: Measurements  # up to LEAD_MINUTES before it; NaN where nothing is known
    conditions: Conditions
    # The corridor's events on any date: the reader's columns, and position_mi (NaN if unknown).
    incidents: pd.DataFrame
    weather: pd.DataFrame  # start, end, precipitation_in, snow_in; empty without weather
    weather_is_daily: bool
    exclusions: Exclusions
    unused_locations: dict[str, float]  # those set aside, and the share of readings each misses
    # Where travel time comes from. "per mile" has no positions, so the lengths add up to a mile.
    travel_time_basis: TravelTimeBasis
    notes: tuple[Note, ...]  # each default that was worked out, and each assumption
    whole_day: WholeDay
    free_mph: dict[str, float]  # by location, from the whole day
    peaks: tuple[PeakPeriod, ...]  # the study's, worst first
    discordant: dict[str, Note]  # why each station that disagrees with its neighbours is set aside
    routes: tuple[Route, ...] = ()
    ramps: RampCounts | None = None
    truck_pct: np.ndarray | None = None  # day x location x interval; NaN where unknown

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        return tuple(measure for measure in MEASURES if len(self.places(measure)))

    @property
    def key_measures(self) -> tuple[Measure, ...]:
        """What FHWA's rule scores a day on."""
        return tuple(m for m in self.measures if m in ("travel_time", "volume"))

    @property
    def key_readings(self) -> list[np.ndarray]:
        """Each key measure, day x location x interval, and then any routes' travel times.

        NaN where a location does not have the measure.
        """
        routes = [np.stack([r.travel_time for r in self.routes], axis=1)] if self.routes else []
        return [self.readings.of(measure) for measure in self.key_measures] + routes

    def places(self, measure: Measure) -> np.ndarray:
        """The positions in `locations` of those that have the measure."""
        return np.flatnonzero(~np.isnan(self.readings.of(measure)[0, :, 0]))

    def values(self, measure: Measure) -> np.ndarray:
        """Day x `places(measure)` x interval, without NaN."""
        return self.readings.of(measure)[:, self.places(measure)]

    @cached_property
    def travel_time(self) -> np.ndarray | None:
        """Minutes to drive the whole corridor, day x interval. None without speeds."""
        return self.values("travel_time").sum(axis=1) if "travel_time" in self.measures else None

    @cached_property
    def flow(self) -> np.ndarray | None:
        """Vehicles an hour at the average station, day x interval. None without volumes."""
        if "volume" not in self.measures:
            return None
        return self.values("volume").mean(axis=1) * 60 / self.scope.minutes

    @property
    def key_profile(self) -> np.ndarray:
        """Day x interval: the corridor's travel time or, without speeds, its flow."""
        profile = self.flow if self.travel_time is None else self.travel_time
        assert profile is not None
        return profile

    @property
    def location_profiles(self) -> np.ndarray:
        """Day x location x interval, in the measure of `key_profile`."""
        if self.travel_time is None:
            return self.values("volume") * 60 / self.scope.minutes
        return self.values("travel_time")

    @cached_property
    def filled_share(self) -> np.ndarray:
        """For each day, the share of its readings that are estimates."""
        return self.readings.filled.mean(axis=(1, 2))

    @property
    def measured_intervals(self) -> np.ndarray:
        """Day x interval: false where every reading is an estimate, which is no observation."""
        return self.readings.filled.mean(axis=1) < 1

    @property
    def length_mi(self) -> float:
        places = self.places(self.key_measures[0])
        return float(self.locations["length_mi"].to_numpy()[places].sum())

    def on_dates(self, exclusions: Exclusions) -> Self:
        """With only the days that those exclusions leave, all of which it must have."""
        days = self.dates.get_indexer(exclusions.used_dates)
        if len(days) == len(self.dates):
            return replace(self, exclusions=exclusions)

        def taken(part: Any, *names: str) -> Any:
            arrays = {name: getattr(part, name) for name in names or vars(part)}
            return replace(part, **{n: a[days] for n, a in arrays.items() if a is not None})

        return replace(
            taken(self, "dates", "truck_pct"),
            exclusions=exclusions,
            readings=taken(self.readings),
            lead=taken(self.lead),
            conditions=taken(self.conditions),
            routes=tuple(taken(route, "travel_time") for route in self.routes),
            ramps=self.ramps and taken(self.ramps, "volume", "lead"),
        )

    def unit(self, measure: Measure, system: UnitSystem) -> Unit:
        """How a held value of the measure is shown. Volume is shown as an hourly flow."""
        if measure == "travel_time" and self.travel_time_basis == "per mile":
            per_km = Unit("min/km", 1 / speed_unit(system).factor)
            return Unit("min/mi") if system == "us" else per_km
        return {
            "travel_time": Unit("min"),
            "volume": Unit("veh/h", 60 / self.scope.minutes),
            "speed": speed_unit(system),
            "occupancy": Unit("%"),
        }[measure]
