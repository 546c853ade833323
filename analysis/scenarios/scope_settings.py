"""Which road, times and days a study covers, and which attributes describe them."""

import re
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator, model_validator
from scenarist.analysis.settings import Settings

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKDAYS: tuple[Weekday, ...] = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
Source = Literal["incidents", "weather", "work_zones", "special_events", "probes"]
Weight = Annotated[float, Field(ge=0, le=100)]

_DAY_NAMES = ("mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays")
_RUNS = {"all": "mon-sun", "weekdays": "mon-fri", "weekend": "sat-sun", "weekends": "sat-sun"}
_TIME = r"(\d{1,2})(?:[:.h]?(\d\d))?(?::00)?\s*(?:([ap])\.?m\.?)?"
_PERIOD = re.compile(rf"\s*{_TIME}\s*(?:-|–|—|to)\s*{_TIME}\s*", re.IGNORECASE)


def period_minutes(text: str) -> tuple[int, int]:
    """A period's start and end in minutes after midnight. Past midnight, the end is over 1440."""
    advice = f"The period {text!r:.40} is not two times of day. Write it as 07:00-09:30"
    match = _PERIOD.fullmatch(text)
    if not match:
        raise ValueError(advice)
    if match[6] and not match[3]:
        raise ValueError(f"The period {text!r} gives am or pm for one end only. Give it for both")
    ends = []
    for hours, minutes, half in (match.groups()[:3], match.groups()[3:]):
        hour, minute = int(hours), int(minutes or 0)
        if minute > 59 or hour * 60 + minute > 1440 or (half and not 1 <= hour <= 12):
            raise ValueError(advice)
        ends.append((hour % 12 + 12 * (half.lower() == "p") if half else hour) * 60 + minute)
    start, end = ends[0] % 1440, ends[1]
    if start == end % 1440 and start:
        raise ValueError(f"The period {text!r} is empty. For the whole day, write 00:00-24:00")
    return start, end if end > start else end + 1440


def _weekdays(text: str) -> list[Weekday]:
    """One day by name, or a run of them such as mon-fri."""
    text = text.strip().lower()
    ends = [
        [day for day in range(7) if len(end) > 1 and _DAY_NAMES[day].startswith(end)]
        for end in re.split(r"\s*-\s*", _RUNS.get(text, text))
    ]
    if len(ends) > 2 or not all(ends):
        raise ValueError(f"{text!r:.40} is not a day of the week. Write them as mon,wed or mon-fri")
    first, last = ends[0][0], ends[-1][0]
    return [WEEKDAYS[(first + step) % 7] for step in range((last - first) % 7 + 1)]


class ScopeSettings(Settings):
    """Whatever is left empty is worked out from the data, and the study says how."""

    road: str | None = None
    direction: str | None = None
    stations: tuple[str, ...] = ()  # detector stations or probe segments
    first_day: date | None = None
    last_day: date | None = None
    period: str | None = None
    weekdays: tuple[Weekday, ...] = WEEKDAYS[:5]
    holidays: str | None = None  # a country such as US, a region such as US-FL, or "none"
    leave_out: tuple[date, ...] = ()
    ignore: tuple[Source, ...] = ()
    mileposts: Literal["increase", "decrease"] | None = None  # in the direction of travel
    incident_reach_mi: float | None = Field(None, ge=0, le=100)  # beyond the end stations
    max_filled_pct: int | None = Field(None, ge=0, le=50)  # of a day's readings

    @field_validator("road", "direction", "period", "holidays", mode="before")
    @classmethod
    def _blank_is_unset(cls, value: Any) -> Any:
        return value.strip() or None if isinstance(value, str) else value

    @field_validator("period")
    @classmethod
    def _period_is_readable(cls, period: str | None) -> str | None:
        if period:
            period_minutes(period)
        return period

    @field_validator("weekdays", mode="before")
    @classmethod
    def _weekdays_by_any_name(cls, names: Any) -> Any:
        if isinstance(names, str):
            names = names.split(",")
        if not isinstance(names, list | tuple):
            return names
        if not names:
            raise ValueError("No day of the week is chosen. Choose at least one")
        wanted = {day for name in names for day in _weekdays(str(name))}
        return [day for day in WEEKDAYS if day in wanted]

    @model_validator(mode="after")
    def _dates_are_in_order(self) -> "ScopeSettings":
        if self.first_day and self.last_day and self.first_day > self.last_day:
            raise ValueError(f"The first day, {self.first_day}, is after the last, {self.last_day}")
        return self


class Weights(Settings):
    """How much each attribute counts, against its usual weight of 1. Zero drops it."""

    volume: Weight = 1
    travel_time: Weight = 1
    speed: Weight = 1
    occupancy: Weight = 1
    throughput: Weight = 1
    incidents: Weight = 1
    weather: Weight = 1
    work_zones: Weight = 1
    special_events: Weight = 1


class AttributeSettings(Settings):
    unit: Literal["day", "interval"] = "day"
    weights: Weights = Weights()
