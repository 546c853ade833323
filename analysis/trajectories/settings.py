"""The settings of a trajectory study. Whatever is left empty is worked out from the data.

Distances are in metres, or in the file's own units where its coordinates are planar.
"""

import math
import re
from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from scenarist.analysis.errors import SettingError
from scenarist.analysis.settings import Settings, StudySettings
from scenarist.analysis.times import DayType, TimeRange

TripMethod = Literal[
    "optics", "traclus", "convoys", "flocks", "moving-clusters", "close-segments", "rectangles"
]
TripDistance = Literal["destination", "origin", "origin-destination", "route"]

ROUTE_LANDMARKS = 16


def course_of(points: Iterable[Iterable[float]]) -> str:
    """A route's landmarks as text, in the files' coordinates: how a setting names a cluster."""
    return ", ".join(f"{x:.10g} {y:.10g}" for x, y in points)


def course_points(course: str) -> list[tuple[float, float]]:
    try:
        points = [(float(x), float(y)) for x, y in map(str.split, course.split(","))]
        if len(points) == ROUTE_LANDMARKS and math.isfinite(sum(map(sum, points))):
            return points
    except ValueError:
        pass
    raise SettingError("trajectories.not_a_course", given=course, n=ROUTE_LANDMARKS)


Course = Annotated[str, AfterValidator(lambda course: course_of(course_points(course)))]
Length = Annotated[float, Field(ge=1e-9, le=1e9)]
Seconds = Annotated[float, Field(ge=0.001, le=1e10)]
Count = Annotated[int, Field(ge=2, le=100_000)]


class Cleaning(Settings):
    gap_minutes: float | None = Field(None, gt=0, le=1e9)
    stop_minutes: float | None = Field(None, gt=0, le=1e9)  # empty: stops do not end a trip
    max_speed_kmh: float | None = Field(None, gt=0, le=1e9)


class Filters(Settings):
    """Whole trips are kept or left out. Times test the trip's start, on the local clock."""

    start: str | None = None
    end: str | None = None  # a date alone includes that day
    hours: TimeRange | None = None
    days: DayType = "all"
    area: str | None = None  # west, south, east, north
    area_rule: Literal["passes", "starts", "ends", "inside"] = "passes"
    min_length: float | None = Field(None, ge=0)

    @field_validator("hours", mode="before")
    @classmethod
    def _blank_is_all_day(cls, value: object) -> object:
        return value or None

    @field_validator("start", "end", mode="before")
    @classmethod
    def _iso_time(cls, value: object) -> str | None:
        if value is None or not (text := str(value).strip()):
            return None
        try:
            if datetime.fromisoformat(text).tzinfo is None:
                return text
        except ValueError:
            pass
        raise SettingError("trajectories.not_a_time", given=text)

    @model_validator(mode="after")
    def _readable(self) -> Self:
        self.box()
        return self

    @property
    def by_time(self) -> bool:
        return bool(self.start or self.end or self.hours or self.days != "all")

    def box(self) -> tuple[float, float, float, float] | None:
        if not self.area:
            return None
        try:
            west, south, east, north = map(float, re.split(r"[,;\s]+", self.area.strip()))
            if south < north and abs(east - west) > 0:
                return west, south, east, north
        except ValueError:
            pass
        raise SettingError("trajectories.not_an_area", given=self.area)


class Round(Settings):
    """One pass of OPTICS over the trips that earlier rounds left."""

    distance: TripDistance = "destination"
    eps: Length | None = None
    min_neighbours: Count | None = None  # counts the trip itself


class SavedRound(Round):
    """With neither `keep` nor `courses`, it keeps every cluster."""

    keep: tuple[Annotated[int, Field(ge=1)], ...] = ()  # by size within the round
    courses: tuple[Course, ...] = ()  # of the kept clusters' most typical trips
    filters: Filters | None = None  # those that it was saved under


class TripSplit(Round):
    """One pass of OPTICS inside a cluster. Without a course, its key is the cluster's number."""

    distance: TripDistance = "route"
    course: Course | None = None  # of the cluster's most typical trip
    within: tuple[TripDistance, ...] = ()  # the distances that made the cluster


class Traclus(Settings):
    eps: Length | None = None
    min_lines: Count | None = None
    scale: Length | None = None  # the length of one unit of the description length
    cut_penalty: float = Field(25, ge=0, le=10_000)  # bits
    shortest: float = Field(50, ge=0, le=100_000)  # in units of the scale
    # The index rests on these two: with either at 0, segments any way apart could be neighbours.
    perpendicular_weight: float = Field(1, ge=0.01, le=100)
    parallel_weight: float = Field(1, ge=0.01, le=100)
    angle_weight: float = Field(1, ge=0, le=100)
    directed: bool = True
    max_turn: float = Field(60, ge=5, le=180)  # degrees from the cluster's densest segment
    test_chance: bool = True  # raise the suggested MinLns until chance rarely reaches it


class Together(Settings):
    eps: Length | None = None  # for rectangles, their width
    height: Length | None = None  # of rectangles; empty makes them square
    min_members: Count | None = None
    min_seconds: Seconds | None = None
    step_seconds: Seconds | None = None
    lag_seconds: float | None = Field(None, ge=0, le=1e10)  # what rectangles take as similar times
    overlap: float = Field(0.5, gt=0, le=1)  # of a moving cluster from one step to the next
    moving_only: bool = True
    echoes: bool = False  # also list the parts of a group that last a little longer than it
    test_chance: bool = True  # leave out the groups that shifted times give as well


class TrajectorySettings(StudySettings):
    cleaning: Cleaning = Cleaning()
    filters: Filters = Filters()
    method: TripMethod | None = None
    rounds: tuple[SavedRound, ...] = Field((), max_length=30)
    optics: Round = Round()
    splits: dict[str, TripSplit] = Field(default_factory=dict, max_length=100)
    traclus: Traclus = Traclus()
    together: Together = Together()

    @field_validator("rounds")
    @classmethod
    def _pinned(
        cls, rounds: tuple[SavedRound, ...], info: ValidationInfo
    ) -> tuple[SavedRound, ...]:
        """A choice among clusters means something only under the filters that it was made with."""
        pin = {"filters": info.data.get("filters")}
        return tuple(
            saved.model_copy(update=pin)
            if (saved.keep or saved.courses) and not saved.filters
            else saved
            for saved in rounds
        )


def method_for(asked: TripMethod | None, rounds: tuple[SavedRound, ...], usual: str) -> str:
    return asked or ("optics" if rounds else usual)
