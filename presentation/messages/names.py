"""The terms of which a scenario's name is made."""

import calendar

from scenarist.analysis.scenarios.corridor import SEVERITIES
from scenarist.analysis.scenarios.travel_conditions import Occurrence, Where
from scenarist.analysis.times import DAY_NAMES, WEEKEND
from scenarist.presentation.messages import Messages
from scenarist.presentation.wording import direction_name

_PARTS_OF_DAY = ("night", "morning", "midday", "afternoon", "evening")
_SEASONS = ("winter", "spring", "summer", "autumn")


def where_text(where: Where) -> str:
    """Such as "northbound", or "on I-95 northbound in 07:00-09:30"."""
    road, period = where.road and f"on {where.road}", where.period and f"in {where.period}"
    return " ".join(filter(None, (road, direction_name(where.direction), period)))


def _events(levels: dict[str, int], daily: bool, places: tuple[Occurrence, ...]) -> str:
    severity = levels.get("incident")
    wet = ("wet day", "very wet day") if daily else ("rain", "heavy rain")
    words = {
        "snow": "snow day" if daily else "snow",
        "ice": "ice",
        "rain": wet[bool(levels.get("rain"))],
        "fog": "fog",
        "incident": f"{SEVERITIES[severity]} incident" if severity else "incident",
        "work zone": "work zone",
        "special event": "special event",
        "unexplained jam": "unexplained jam",
        "unusual jam": "unusual jam",
    }
    for event in dict(places):
        words[event] += " " + " and ".join(where_text(at) for own, at in places if own == event)
    return " and ".join(word for event, word in words.items() if event in levels)


def _weekdays(days: tuple[int, ...]) -> str:
    return "weekends" if days == WEEKEND else " and ".join(f"{DAY_NAMES[day]}s" for day in days)


MESSAGES: Messages = {
    "normal": "normal",
    "events": _events,
    "mixed_events": "mixed events",
    "uncongested": "little congestion",
    "recurring": "recurring congestion",
    "others": "other days",
    "mild": "mild",
    "fast": "fast",
    "slow": "slow",
    "very_slow": "very slow",
    "severe_queues": "severe queues",
    "extreme_queues": "extreme queues",
    "past_bottleneck": "past the bottleneck",
    "heavy_demand": "heavy demand",
    "light_demand": "light demand",
    "very_light_demand": "very light demand",
    "low_flow": "low flow",
    "part_of_day": lambda part: _PARTS_OF_DAY[part],
    "weekdays": _weekdays,
    "season": lambda season, southern: _SEASONS[(season + 2 * southern) % 4],
    "months": lambda ends: "–".join(dict.fromkeys(calendar.month_abbr[month] for month in ends)),
    "faster": "faster",
    "slower": "slower",
    "quieter": "quieter",
    "busier": "busier",
    "travel_time": "travel time {excess:+.0%}",
    "volume": "volume {excess:+.0%}",
}
