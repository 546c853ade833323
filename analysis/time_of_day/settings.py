"""What the engineer can choose in a time-of-day study."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator
from scenarist.analysis.errors import SettingError
from scenarist.analysis.settings import Settings, StudySettings
from scenarist.analysis.time_of_day.week import group_key, parse_groups
from scenarist.analysis.times import clock, parse_times

MOST_PERIODS = 12
CLUSTER_COUNTS = range(2, 9)
METHOD_NAMES = {"exact": "Exact best", "kmeans": "K-means rule"}


def _as_text(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _tidy_times(times: Any) -> str:
    if not (minutes := parse_times(_as_text(times))):
        raise SettingError("time_of_day.no_time")
    return ", ".join(map(clock, minutes))


def _tidy_groups(groups: Any) -> str | None:
    if groups is None or _as_text(groups).strip().lower() == "suggested":
        return None
    return ",".join(map(group_key, parse_groups(_as_text(groups)))) or None


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Times = Annotated[str, BeforeValidator(_tidy_times)]
Periods = Annotated[int, Field(ge=1, le=MOST_PERIODS)]


class CountScope(Settings):
    detectors: tuple[str, ...] = ()  # ids or patterns such as 0970*; empty is all
    first_day: date | None = None
    last_day: date | None = None
    holidays: str | None = None  # a calendar, such as US or AU-VIC, whose days are left out
    basis: Annotated[Literal["total", "direction", "approach"], BeforeValidator(_lower)] = "total"
    day_groups: Annotated[str | None, BeforeValidator(_tidy_groups)] = None  # None: suggested


class Rules(Settings):
    min_minutes: int = Field(120, ge=0, le=720)
    wrap: bool = True  # whether a period of the exact schedule may run past midnight


class ScheduleChoice(Settings):
    """None takes the suggestion."""

    method: Annotated[Literal["exact", "kmeans"], BeforeValidator(_lower)] = "exact"
    periods: Periods | None = None
    group_periods: dict[str, Periods] = Field(default_factory=dict)  # wins over `periods`
    k: int | None = Field(None, ge=CLUSTER_COUNTS[0], le=CLUSTER_COUNTS[-1])


class ScheduleEdits(Settings):
    # The engineer's own boundaries for a day group, in place of the fitted ones.
    boundaries: dict[str, Times] = Field(default_factory=dict)
    share_within_pct: float = Field(10, ge=0, le=100)

    @field_validator("boundaries")
    @classmethod
    def _by_group_key(cls, boundaries: dict[str, str]) -> dict[str, str]:
        return {group_key(g): times for key, times in boundaries.items() for g in parse_groups(key)}


class Baseline(Settings):
    """The schedule in use today."""

    times: Times | None = None  # None: the customary 07:00 and 19:00
    wrap: bool = False  # whether its last period runs on past midnight


class TimeOfDaySettings(StudySettings):
    scope: CountScope = CountScope()
    rules: Rules = Rules()
    choice: ScheduleChoice = ScheduleChoice()
    edits: ScheduleEdits = ScheduleEdits()
    baseline: Baseline = Baseline()
