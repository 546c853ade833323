"""Times of day, ranges of them and days of the week, however an analyst types them."""

import re
from collections.abc import Iterable
from datetime import time
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator

from scenarist.analysis.errors import SettingError

DAY = 1440  # minutes

DayKey = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
DAY_KEYS: tuple[DayKey, ...] = get_args(DayKey)
DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

DayGroup = tuple[int, ...]  # days of the week in order; Monday is 0
ALL_DAYS: DayGroup = tuple(range(7))
WEEKDAYS, WEEKEND = ALL_DAYS[:5], ALL_DAYS[5:]
DAY_TYPES = {"all": ALL_DAYS, "weekday": WEEKDAYS, "weekend": WEEKEND}

_TIME = re.compile(r"(\d\d?)(?::(\d\d?)(?::[0-5]\d)?|[.h]?(\d\d)(?::00)?)?\s*(?:([ap])\.?m\.?)?")
_THROUGH = re.compile(r"[-–—]|to")


def clock(minutes: float) -> str:
    """Minutes after midnight as HH:MM, wrapping into the next day."""
    hour, minute = divmod(round(minutes) % DAY, 60)
    return f"{hour:02d}:{minute:02d}"


def clock_range(start: int, end: int) -> str:
    return f"{clock(start)}-{'24:00' if end == DAY else clock(end)}"


def parse_time(typed: str | time) -> int:
    """Minutes after midnight, from 7, 07:30, 730, 7.30, 7h30 or 7:30 pm. 24:00 is 0."""
    if (minutes := _minutes(str(typed))) is None:
        raise SettingError("times.not_a_time", text=str(typed))
    return minutes


def parse_times(typed: str) -> list[int]:
    """Times such as "6:30, 1500, 7 pm", in order."""
    joined = re.sub(r"\s+(?=[ap]\.?m)", "", typed.lower())
    return sorted({parse_time(word) for word in re.findall(r"[^,;\s]+", joined)})


def parse_range(typed: str) -> tuple[int, int]:
    """The start and end of 07:00-09:30 or 7am to 9am. Past midnight, the end is over 1440."""
    ends = _THROUGH.split(typed.lower())
    start, end = _minutes(ends[0]), _minutes(ends[-1])
    if len(ends) != 2 or start is None or end is None:
        raise SettingError("times.not_a_range", text=typed)
    if "m" in ends[1] and "m" not in ends[0]:  # 4-6pm would start at four in the morning
        raise SettingError("times.one_half_day", text=typed)
    if start == end != 0:
        raise SettingError("times.empty_range", text=typed)
    return start, end if end > start else end + DAY


def parse_weekdays(typed: str | Iterable[str]) -> DayGroup:
    """From names, runs and types, such as "mon,wed", "sat+sun", "tue-thu" or "weekdays"."""
    text = typed if isinstance(typed, str) else ",".join(map(str, typed))
    parts = [part.strip() for part in re.split("[,;+]", text.lower()) if part.strip()]
    if not parts:
        raise SettingError("times.no_weekday")
    return tuple(sorted({day for part in parts for day in _run_of_days(part)}))


def _minutes(text: str) -> int | None:
    if not (match := _TIME.fullmatch(text.strip().lower())):
        return None
    hour, minute, half = int(match[1]), int(match[2] or match[3] or 0), match[4]
    if minute > 59 or hour * 60 + minute > DAY or (half and not 1 <= hour <= 12):
        return None
    return ((hour % 12 + 12 * (half == "p") if half else hour) * 60 + minute) % DAY


def _run_of_days(text: str) -> DayGroup:
    if days := DAY_TYPES.get(text.removesuffix("s")):
        return days
    ends = [
        [day for day in ALL_DAYS if f"{DAY_NAMES[day].lower()}s".startswith(end.strip())]
        for end in _THROUGH.split(text)
    ]
    if len(ends) > 2 or any(len(end) != 1 for end in ends):
        raise SettingError("times.not_a_weekday", text=text)
    first, last = ends[0][0], ends[-1][0]
    return tuple((first + step) % 7 for step in range((last - first) % 7 + 1))


def _time_text(typed: Any) -> str:
    parse_time(typed)
    return str(typed)


def _range_text(typed: Any) -> str:
    text = "-".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed).strip()
    parse_range(text)
    return text


def _days(typed: Any) -> DayGroup:
    return parse_weekdays(typed if isinstance(typed, Iterable) else str(typed))


def _day_type(typed: Any) -> str:
    for name, days in DAY_TYPES.items():
        if days == _days(typed):
            return name
    raise SettingError("times.not_a_day_type", text=str(typed))


# For settings. Times stay as they were typed, so read them with `parse_time` and `parse_range`.
TimeOfDay = Annotated[str, BeforeValidator(_time_text)]
TimeRange = Annotated[str, BeforeValidator(_range_text)]
Weekdays = Annotated[tuple[DayKey, ...], BeforeValidator(lambda v: [DAY_KEYS[d] for d in _days(v)])]
DayType = Annotated[Literal["all", "weekday", "weekend"], BeforeValidator(_day_type)]
