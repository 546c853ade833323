"""All that a simulation is judged against, in a form that stands without the study."""

import datetime as dt
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Self

import numpy as np
from pydantic import PlainSerializer, PlainValidator

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.calibration.bands import FEWEST_DAYS, NARROW, WIDE, band
from scenarist.analysis.scenarios.corridor import Measure, Scope
from scenarist.analysis.units import Unit, UnitSystem

_AS_LISTS = PlainSerializer(lambda array: array.tolist())
Floats = Annotated[np.ndarray, PlainValidator(lambda rows: np.array(rows, float)), _AS_LISTS]
Flags = Annotated[np.ndarray, PlainValidator(lambda rows: np.array(rows, bool)), _AS_LISTS]
SavedUnit = Annotated[
    Unit, PlainSerializer(lambda u: {"label": u.label, "factor": float(u.factor)})
]

CORRIDOR = -1  # the place of the first of Targets.routes; the next is -2
CORRIDOR_ID = "corridor"


@dataclass(frozen=True)
class Place:
    id: str
    name: str
    length_mi: float | None
    lanes: int | None
    timed: bool  # whether its travel time is a part of the corridor's
    roadway: int = 0  # a position in Targets.roadways
    position_mi: float | None = None
    free_mph: float | None = None
    free_minutes: float | None = None  # its travel time in light traffic

    @property
    def label(self) -> str:
        return f"{self.name} [{self.id}]" if self.name not in ("", self.id) else self.id


@dataclass(frozen=True)
class TimedRoute:
    """A whole roadway, or a part of one that the analyst has named."""

    id: str
    roadway: int
    parts: dict[int, float]  # the places whose travel times add up to its own, with their shares


@dataclass(frozen=True)
class TargetRoadway:
    name: str  # empty in a study of one
    bottleneck: int  # a position in Targets.places
    suggested_bottleneck: int


@dataclass(frozen=True)
class Series:
    measure: Measure
    place: int  # a position in Targets.places, or a key of Targets.route_at


@dataclass(frozen=True)
class Target:
    """One representative day. The arrays have a row per series, in the units that are held."""

    scenario: int
    name: str
    colour: str = field(default="", kw_only=True)  # only in the saved file
    date: dt.date
    weight: float
    days: int  # in its scenario
    observed: Floats
    sd: Floats
    bdae: Floats
    critical: Flags

    @property
    def has_bands(self) -> bool:
        return self.days >= FEWEST_DAYS

    def bands(self, series: int | list[int], factor: float | np.ndarray) -> dict[str, np.ndarray]:
        """By the columns of bands.csv, in the units that `factor` gives."""
        observed, sd = self.observed[series] * factor, self.sd[series] * factor
        edges = *band(observed, sd, NARROW), *band(observed, sd, WIDE)
        names = "observed", "sd", "narrow_low", "narrow_high", "wide_low", "wide_high"
        return dict(zip(names, (observed, sd, *edges), strict=True))

    @property
    def key(self) -> str:
        """Names its folder of simulator files, and is recognised in the output."""
        return f"scenario-{self.scenario}_{self.date}"

    @property
    def title(self) -> str:
        return f"{self.scenario}. {self.name} ({self.date})"


@dataclass(frozen=True)
class Targets:
    scope: Scope
    warm_up_minutes: int  # in whole intervals
    places: tuple[Place, ...]  # each roadway's Corridor.locations in turn
    series: tuple[Series, ...]
    days: tuple[Target, ...]
    roadways: tuple[TargetRoadway, ...]
    congested_below_pct: float
    units: dict[UnitSystem, dict[Measure, SavedUnit]]
    named_routes: tuple[TimedRoute, ...] = ()
    days_a_year: int = 250  # of the study's weekdays
    # The replay's estimate of each standard alternative: its size and the change in delay, in
    # percent.
    screening: dict[str, tuple[float, float]] = field(default_factory=dict)

    @property
    def bottlenecks(self) -> list[int]:
        return [roadway.bottleneck for roadway in self.roadways]

    @cached_property
    def route_at(self) -> dict[int, TimedRoute]:
        """Each whole roadway, then the named routes, by their places."""
        whole = [
            TimedRoute(
                f"{CORRIDOR_ID} {roadway.name}".strip(),
                at,
                {n: 1 for n, p in enumerate(self.places) if p.timed and p.roadway == at},
            )
            for at, roadway in enumerate(self.roadways)
        ]
        return {CORRIDOR - at: route for at, route in enumerate([*whole, *self.named_routes])}

    @property
    def width(self) -> int:
        """Of an array that any Series.place can index."""
        return len(self.places) + len(self.route_at)

    @cached_property
    def position(self) -> dict[Series, int]:
        return {series: at for at, series in enumerate(self.series)}

    @cached_property
    def key_series(self) -> tuple[int, ...]:
        """What FHWA asks for: each route's travel time, and a measure at each bottleneck."""
        wanted = [Series("travel_time", place) for place in self.route_at]
        for place in self.bottlenecks:
            local = [Series(m, place) for m in ("volume", "speed", "travel_time")]
            wanted += [series for series in local if series in self.position][:1]
        return tuple(self.position[series] for series in wanted if series in self.position)

    @property
    def key_first(self) -> list[int]:
        return list(dict.fromkeys([*self.key_series, *range(len(self.series))]))

    @property
    def per_distance(self) -> bool:
        """Whether travel time is per mile or kilometre, for want of lengths."""
        return self.units["us"]["travel_time"].label != "min"

    def site(self, series: int) -> Place | TimedRoute:
        place = self.series[series].place
        return self.route_at[place] if place < 0 else self.places[place]

    def location(self, series: int) -> str:
        return self.site(series).id

    def series_key(self, series: int) -> str:
        """As the settings name it."""
        return f"{self.series[series].measure}:{self.location(series)}"

    def along(self, measure: Measure, roadway: int) -> list[int]:
        """The measure's series at the roadway's places, in the order driven."""
        return [
            at
            for at, one in enumerate(self.series)
            if one.measure == measure and one.place >= 0 and self.site(at).roadway == roadway
        ]

    @cached_property
    def free(self) -> np.ndarray:
        """Each speed and travel time in light traffic. Failing that, the best that a day shows."""
        observed = np.concatenate([day.observed for day in self.days], axis=1)
        free = np.full(len(self.series), np.nan)
        for at, series in enumerate(self.series):
            parts = self.route_at[series.place].parts if series.place < 0 else {series.place: 1}
            if series.measure == "speed":
                free[at] = self.places[series.place].free_mph or observed[at].max()
            elif series.measure == "travel_time":
                free[at] = sum(
                    (self.places[n].free_minutes or np.nan) * s for n, s in parts.items()
                )
                free[at] = observed[at].min() if np.isnan(free[at]) else free[at]
        return free

    def unit(self, series: int, system: UnitSystem) -> Unit:
        return self.units[system][self.series[series].measure]

    def days_called(self, text: str) -> list[int]:
        """The days that a scenario's number or name, a date or a day's key refers to."""
        asked = " ".join(text.casefold().split())
        number = asked.removeprefix("scenario").strip(" -_").removesuffix(".0").lstrip("0")
        numbered = [at for at, day in enumerate(self.days) if number == str(day.scenario)]
        return numbered or [
            at
            for at, day in enumerate(self.days)
            if asked in (day.key, str(day.date), day.title.casefold(), day.name.casefold())
        ]

    def require_days_called(self, text: str) -> list[int]:
        if days := self.days_called(text):
            return days
        known = [day.title for day in self.days]
        raise InputError("calibration.no_scenario", text=text, known=known)

    def with_bottleneck(self, name: str | None) -> Self:
        """The place of that name on its own roadway, and those suggested on the others."""
        roadways = [replace(r, bottleneck=r.suggested_bottleneck) for r in self.roadways]
        if name is None:
            return replace(self, roadways=tuple(roadways))
        for spelling in (str, str.casefold):
            for at, place in enumerate(self.places):
                if spelling(name) in (spelling(place.id), spelling(place.name)):
                    roadways[place.roadway] = replace(roadways[place.roadway], bottleneck=at)
                    return replace(self, roadways=tuple(roadways))
        known = [place.id for place in self.places]
        raise InputError(
            "calibration.no_bottleneck", setting="calibration.bottleneck", name=name, known=known
        )
