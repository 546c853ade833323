"""What the engineer can choose in a time-of-day study."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, field_validator
from scenarist.analysis.settings import Settings, StudySettings
from scenarist.analysis.time_of_day.week import group_key, parse_groups
from scenarist.presentation.wording import clock

MOST_PERIODS = 12
CLUSTER_COUNTS = range(2, 9)
METHOD_NAMES = {"exact": "Exact best", "kmeans": "K-means rule"}
BASIS_NAMES = {"total": "One total", "direction": "Directions", "approach": "Approaches"}


def minutes_in(times: str) -> list[int]:
    """Times of day such as "6:30, 1500, 7 pm", as minutes after midnight in order."""
    joined = re.sub(r"\s*([ap])\.?m\.?", r"\1m", times.lower())
    return sorted({_minute(word) for word in re.findall(r"[^,;\s]+", joined)})


def _minute(word: str) -> int:
    digits = re.sub(r"^24(:?00)?$", "0", word.zfill(4) if re.fullmatch(r"\d{3}", word) else word)
    for form in ("%H", "%H:%M", "%H%M", "%H:%M:%S", "%I%p", "%I:%M%p"):
        with suppress(ValueError):
            time = datetime.strptime(digits, form)
            return 60 * time.hour + time.minute
    raise ValueError(f"{word!r:.40} is not a time of day. Write the times as 07:00,19:00")


def _tidy_times(times: str) -> str:
    if not (minutes := minutes_in(times)):
        raise ValueError("No time of day is given. Write the times as 07:00,19:00")
    return ", ".join(map(clock, minutes))


def _tidy_groups(text: str | None) -> str | None:
    if text is None or text.strip().lower() == "suggested":
        return None
    return ",".join(map(group_key, parse_groups(text))) or None


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Times = Annotated[str, AfterValidator(_tidy_times)]
Periods = Annotated[int, Field(ge=1, le=MOST_PERIODS)]


class Scope(Settings):
    detectors: tuple[str, ...] = ()  # ids or patterns such as 0970*; empty is all
    first_day: date | None = None
    last_day: date | None = None
    holidays: str | None = None  # a calendar, such as US or AU-VIC, whose days are left out
    basis: Annotated[Literal["total", "direction", "approach"], BeforeValidator(_lower)] = "total"
    day_groups: Annotated[str | None, AfterValidator(_tidy_groups)] = None  # None: suggested


class Rules(Settings):
    min_minutes: int = Field(120, ge=0, le=720)
    wrap: bool = True  # whether a period of the exact schedule may run past midnight


class Choice(Settings):
    """None takes the suggestion."""

    method: Annotated[Literal["exact", "kmeans"], BeforeValidator(_lower)] = "exact"
    periods: Periods | None = None
    group_periods: dict[str, Periods] = Field(default_factory=dict)  # wins over `periods`
    k: int | None = Field(None, ge=CLUSTER_COUNTS[0], le=CLUSTER_COUNTS[-1])


class Edits(Settings):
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
    scope: Scope = Scope()
    rules: Rules = Rules()
    choice: Choice = Choice()
    edits: Edits = Edits()
    baseline: Baseline = Baseline()
