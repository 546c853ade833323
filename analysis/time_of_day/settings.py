"""What the engineer can choose in a time-of-day study."""

import re
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator, model_validator

from scenarist.analysis.errors import SettingError
from scenarist.analysis.settings import Settings, StudySettings
from scenarist.analysis.time_of_day.week import group_key, parse_groups
from scenarist.analysis.times import clock, parse_times

MOST_PERIODS = 12
CLUSTER_COUNTS = range(2, 9)

CUSTOMARY = "00:00, 07:00, 19:00"
# "6 30" between commas is one time, and so is "6 15". "7 19" is two.
_SPACED = re.compile(
    r"(^|[,;])\s*(\d\d?) +([0-5][05]|2[5-9]|[3-5]\d)(?=\s*([ap]\.?m\.?)?\s*([,;]|$))"
)


def _as_text(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _minutes(times: Any) -> list[int]:
    """In the order of their commas."""
    parts = re.split("[,;]", _SPACED.sub(r"\1\2:\3", _as_text(times).lower()))
    if not (minutes := [minute for part in parts for minute in parse_times(part)]):
        raise SettingError("time_of_day.no_time")
    return minutes


def _tidy_times(times: Any) -> str:
    return ", ".join(map(clock, sorted(set(_minutes(times)))))


def _round_the_clock(times: Any) -> str:
    """From the first that is given, so that a boundary moved past midnight keeps its row."""
    minutes = _minutes(times)
    return ", ".join(map(clock, sorted(set(minutes), key=lambda at: (at < minutes[0], at))))


def _tidy_groups(groups: Any) -> str | None:
    if groups is None or _as_text(groups).strip().lower() == "suggested":
        return None
    return ",".join(map(group_key, parse_groups(_as_text(groups)))) or None


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Times = Annotated[str, BeforeValidator(_tidy_times)]
Starts = Annotated[str, BeforeValidator(_round_the_clock)]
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
    part_peaks: bool = True  # suggest enough periods to part two peaks from the lull between them


class ScheduleChoice(Settings):
    """None takes the suggestion."""

    method: Annotated[Literal["exact", "kmeans"], BeforeValidator(_lower)] = "exact"
    periods: Periods | None = None
    group_periods: dict[str, Periods] = Field(default_factory=dict)  # wins over `periods`
    k: int | None = Field(None, ge=CLUSTER_COUNTS[0], le=CLUSTER_COUNTS[-1])

    def periods_for(self, key: str) -> int | None:
        return self.group_periods.get(key, self.periods)


class ScheduleEdits(Settings):
    # The engineer's own boundaries for a day group, in place of the fitted ones.
    boundaries: dict[str, Starts] = Field(default_factory=dict)
    share_within_pct: float = Field(10, ge=0, le=100)

    @field_validator("boundaries")
    @classmethod
    def _by_group_key(cls, boundaries: dict[str, str]) -> dict[str, str]:
        return {group_key(g): times for key, times in boundaries.items() for g in parse_groups(key)}


class Baseline(Settings):
    """The schedule in use today."""

    times: Times | None = None  # None: CUSTOMARY

    @model_validator(mode="before")
    @classmethod
    def _spell_out_midnight(cls, values: Any) -> Any:
        """`wrap = false` is another way to say that the plan changes at 00:00 too."""
        if not isinstance(values, dict) or "wrap" not in values:
            return values
        values = dict(values)
        if values.pop("wrap"):
            values["times"] = values.get("times") or CUSTOMARY.removeprefix("00:00, ")
        elif values.get("times"):
            values["times"] = f"00:00,{_as_text(values['times'])}"
        return values


class TimeOfDaySettings(StudySettings):
    scope: CountScope = CountScope()
    rules: Rules = Rules()
    choice: ScheduleChoice = ScheduleChoice()
    edits: ScheduleEdits = ScheduleEdits()
    baseline: Baseline = Baseline()
