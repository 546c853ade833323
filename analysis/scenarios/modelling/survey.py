"""All that a roadway's models are built from, in a form that stands without the study."""

from dataclasses import dataclass

from scenarist.analysis.scenarios.calibration.targets import Flags, Floats
from scenarist.analysis.scenarios.corridor import Scope
from scenarist.analysis.scenarios.modelling.model import ModelRoad


@dataclass(frozen=True)
class SeenEvent:
    cause: str  # incidents, work_zones or unexplained
    link: int
    onset: int  # minutes after midnight
    end: int


@dataclass(frozen=True)
class SeenDay:
    """Arrays of link x interval. Flows are vehicles an hour, and balance between ramps."""

    key: str
    hours: Floats
    entering: Floats
    passing: Floats
    queued: Flags
    weather_speed: Floats  # interval; these two are the shares that the weather leaves
    weather_capacity: Floats
    events: tuple[SeenEvent, ...]  # those that were seen to cost capacity


@dataclass(frozen=True)
class Survey:
    scope: Scope
    road: ModelRoad
    cover: Floats  # the corridor's locations x link: the share of each that lies on each link
    junctions: tuple[int, ...]  # the links that have ramps just before them, and link 0
    bottlenecks: tuple[int, ...]  # the links that end at one, worst first
    judged: int  # the link of the station whose count is a key measure
    days: tuple[SeenDay, ...]  # as Targets.days
