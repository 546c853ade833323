"""All that a roadway's models are built from, in a form that stands without the study."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note
from scenarist.analysis.scenarios.calibration.targets import Flags, Floats, Targets
from scenarist.analysis.scenarios.corridor import Scope
from scenarist.analysis.scenarios.modelling.model import ModelRoad, SeenEvent

SURVEYS_NAME = "model_inputs.json"


@dataclass(frozen=True)
class SeenDay:
    """Arrays of link x interval. Flows are vehicles an hour, and balance between ramps."""

    key: str
    hours: Floats
    entering: Floats
    passing: Floats
    ramp: Floats  # the counted on-ramps just before each link
    queued: Flags
    heads: tuple[int, ...]  # the links at which its main queues have theirs
    weather_speed: Floats  # interval; these two are the shares that the weather leaves
    weather_capacity: Floats
    trucks: float  # their share of the counts; 0 if these have no classes
    events: tuple[SeenEvent, ...]  # those that were seen to cost capacity


@dataclass(frozen=True)
class RoadSurvey:
    scope: Scope
    road: ModelRoad
    cover: Floats  # the corridor's locations x link: the share of each that lies on each link
    entries: tuple[tuple[str, ...], ...]  # each link's station, and the on-ramps just before it
    junctions: tuple[int, ...]  # the links that have ramps just before them, and link 0
    bottlenecks: tuple[int, ...]  # the links that end at one, worst first
    merges: tuple[int, ...]  # those past one that have not queued yet, but have no room to spare
    judged: int  # the link of the station whose count is a key measure
    rise: Floats  # the usual counts up to the period's first interval, as shares of that one's
    days: tuple[SeenDay, ...]  # as Targets.days


@dataclass(frozen=True)
class Surveys:
    each: tuple[RoadSurvey, ...]  # of every roadway, or of none
    problem: Note | None = None  # why there are none

    def required(self) -> tuple[RoadSurvey, ...]:
        if self.problem:
            raise InputError(replace(self.problem, setting="modelling.fit"))
        return self.each


class _SavedSurveys(BaseModel):
    version: Literal[1] = 1
    surveys: Surveys


def dump_surveys(surveys: Surveys, path: Path) -> None:
    path.write_text(_SavedSurveys(surveys=surveys).model_dump_json(), encoding="utf-8")


def load_surveys(path: Path, targets: Targets) -> Surveys:
    with suppress(ValidationError):
        surveys = _SavedSurveys.model_validate_json(path.read_bytes()).surveys
        days = [(day.key, len(targets.scope.starts)) for day in targets.days]
        if all([(d.key, d.hours.shape[-1]) for d in own.days] == days for own in surveys.each):
            return surveys
    raise InputError("modelling.damaged_surveys", file=str(path))
