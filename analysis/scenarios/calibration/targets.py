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

CORRIDOR = -1  # the place of the whole corridor's travel time
CORRIDOR_ID = "corridor"


@dataclass(frozen=True)
class Place:
    id: str
    name: str
    length_mi: float | None
    lanes: int | None
    timed: bool  # whether its travel time is a part of the corridor's

    @property
    def label(self) -> str:
        return f"{self.name} [{self.id}]" if self.name not in ("", self.id) else self.id


@dataclass(frozen=True)
class Series:
    measure: Measure
    place: int  # a position in Targets.places, or CORRIDOR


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
    places: tuple[Place, ...]  # as Corridor.locations
    series: tuple[Series, ...]
    days: tuple[Target, ...]
    bottleneck: int  # a position in `places`
    suggested_bottleneck: int
    congested_below_pct: float
    units: dict[UnitSystem, dict[Measure, SavedUnit]]

    @cached_property
    def position(self) -> dict[Series, int]:
        return {series: at for at, series in enumerate(self.series)}

    @cached_property
    def key_series(self) -> tuple[int, ...]:
        """The two that FHWA asks for: corridor travel time, and a measure at the bottleneck."""
        local = [Series(m, self.bottleneck) for m in ("volume", "speed", "travel_time")]
        wanted = [Series("travel_time", CORRIDOR), *[s for s in local if s in self.position][:1]]
        return tuple(self.position[series] for series in wanted if series in self.position)

    @property
    def key_first(self) -> list[int]:
        return list(dict.fromkeys([*self.key_series, *range(len(self.series))]))

    @property
    def per_distance(self) -> bool:
        """Whether travel time is per mile or kilometre, for want of lengths."""
        return self.units["us"]["travel_time"].label != "min"

    def location(self, series: int) -> str:
        place = self.series[series].place
        return CORRIDOR_ID if place == CORRIDOR else self.places[place].id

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
        if name is None:
            return replace(self, bottleneck=self.suggested_bottleneck)
        for spelling in (str, str.casefold):
            for at, place in enumerate(self.places):
                if spelling(name) in (spelling(place.id), spelling(place.name)):
                    return replace(self, bottleneck=at)
        known = [place.id for place in self.places]
        raise InputError("calibration.no_bottleneck", name=name, known=known)
