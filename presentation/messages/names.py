"""The terms of which a scenario's name is made."""

import calendar

from scenarist.analysis.scenarios.corridor import SEVERITIES
from scenarist.analysis.times import DAY_NAMES, WEEKEND
from scenarist.presentation.messages import Messages

_PARTS_OF_DAY = ("night", "morning", "midday", "afternoon", "evening")


def _events(levels: dict[str, int], daily: bool) -> str:
    severity = levels.get("incident")
    wet = ("wet day", "very wet day") if daily else ("rain", "heavy rain")
    words = {
        "snow": "snow day" if daily else "snow",
        "rain": wet[bool(levels.get("rain"))],
        "incident": f"{SEVERITIES[severity]} incident" if severity else "incident",
        "work zone": "work zone",
        "special event": "special event",
    }
    return " and ".join(word for event, word in words.items() if event in levels)


MESSAGES: Messages = {
    "normal": "normal",
    "events": _events,
    "mixed_events": "mixed events",
    "fast": "fast",
    "slow": "slow",
    "very_slow": "very slow",
    "severe_queues": "severe queues",
    "heavy_demand": "heavy demand",
    "light_demand": "light demand",
    "very_light_demand": "very light demand",
    "low_flow": "low flow",
    "part_of_day": lambda part: _PARTS_OF_DAY[part],
    "weekdays": lambda days: "weekends" if days == WEEKEND else f"{DAY_NAMES[days[0]]}s",
    "months": lambda ends: "–".join(dict.fromkeys(calendar.month_abbr[month] for month in ends)),
    "faster": "faster",
    "slower": "slower",
    "quieter": "quieter",
    "busier": "busier",
    "travel_time": "travel time {excess:+.0%}",
    "volume": "volume {excess:+.0%}",
}
