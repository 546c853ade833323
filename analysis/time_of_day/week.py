"""The week cut into groups of days, as settings and files spell it."""

import re

from scenarist.analysis.errors import SettingError
from scenarist.analysis.times import DAY_NAMES, DAY_TYPES, DayGroup, parse_weekdays

_KEYS = {days: key for key, days in DAY_TYPES.items()}


def parse_groups(text: str) -> tuple[DayGroup, ...]:
    """Such as "weekday, sat, sun" or "mon+fri, tue-thu"."""
    groups = [parse_weekdays(group) for group in re.split("[,;]", text) if group.strip()]
    days = [day for group in groups for day in group]
    if twice := [day for day in days if days.count(day) > 1]:
        raise SettingError("time_of_day.day_twice", day=DAY_NAMES[twice[0]])
    return tuple(sorted(groups))


def group_key(group: DayGroup) -> str:
    """What `parse_groups` reads back."""
    return _KEYS.get(group) or spelled(group, "-", "+").lower()


def spelled(group: DayGroup, through: str, plus: str) -> str:
    firsts = [day for day in group if day - 1 not in group]
    lasts = [day for day in group if day + 1 not in group]
    runs = (dict.fromkeys(ends) for ends in zip(firsts, lasts, strict=True))
    return plus.join(through.join(DAY_NAMES[day][:3] for day in run) for run in runs)
