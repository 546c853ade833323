"""What each day or interval was like, corridor-wide: what names and splits go by."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from scenarist.analysis.scenarios.corridor import Corridor

# Where moderate and heavy precipitation begin: in inches an hour, and in inches a day.
HOURLY_RAIN = (0.1, 0.3)
DAILY_RAIN = (0.25, 1.0)
# A daily total below this says too little about the period to call the day wet.
WET_DAY_IN = 0.04
WEATHER = ("rain", "snow", "fog", "ice")
_SOUTHERN = ("AR", "AU", "BR", "CL", "NZ", "UY", "ZA")


class Where(NamedTuple):
    """One of several corridors. What they all share is empty."""

    road: str = ""
    direction: str = ""
    period: str = ""

    @property
    def label(self) -> str:
        return " ".join(filter(None, self))


Occurrence = tuple[str, Where]  # an event and its corridor; weather is everywhere


@dataclass(frozen=True)
class TravelConditions:
    """A value per observation. None where the study has no such source."""

    travel_time: np.ndarray | None  # minutes
    flow: np.ndarray | None  # vehicles an hour at the average station
    severity: np.ndarray | None  # the worst, as a position in SEVERITIES
    rain: np.ndarray | None  # inches in the observation, or in its whole day if weather is daily
    rain_class: np.ndarray | None  # the worst, as a position in rain_classes()
    # True or false for whichever is known of incident, WEATHER, work zone and special event.
    events: dict[str, np.ndarray]
    weekday: np.ndarray  # Monday is 0
    month: np.ndarray
    minute: np.ndarray  # when it starts, after midnight
    daily_weather: bool = False
    southern: bool = False  # its summer begins in December
    located: dict[Occurrence, np.ndarray] = field(default_factory=dict)  # `events`, by corridor
    past_bottleneck: np.ndarray | None = None  # the day's worst jam began downstream of it

    def take(self, rows: np.ndarray) -> "TravelConditions":
        arrays = {name: a[rows] for name, a in vars(self).items() if isinstance(a, np.ndarray)}
        events = {name: mask[rows] for name, mask in self.events.items()}
        located = {key: mask[rows] for key, mask in self.located.items()}
        return replace(self, **{**arrays, "events": events, "located": located})


def rain_classes(daily: bool) -> tuple[str, ...]:
    return (
        "dry",
        *(f"{level} day" if daily else level for level in ("light", "moderate", "heavy")),
    )


def rain_class(amounts: np.ndarray, daily: bool) -> np.ndarray:
    amounts = amounts.round(6)  # 2.54 mm is 0.1 in, though not in floating point
    if daily:
        return np.digitize(amounts, (WET_DAY_IN, *DAILY_RAIN))
    return np.digitize(amounts, HOURLY_RAIN) + (amounts > 0)


def travel_conditions(corridor: Corridor, by_day: bool) -> TravelConditions:
    now, starts = corridor.conditions, corridor.scope.starts

    def mean(values: np.ndarray) -> np.ndarray:
        return values.mean(axis=1) if by_day else values.ravel()

    def worst(values: np.ndarray) -> np.ndarray:
        return values.max(axis=1) if by_day else values.ravel()

    severity = None if now.severity is None else worst(now.severity)
    events = {} if severity is None else {"incident": severity > 0}
    rain = classes = None
    if now.rain is not None:
        hours = corridor.scope.minutes / 60 * (len(starts) if by_day else 1)
        rain = mean(now.rain) * (1 if corridor.weather_is_daily else hours)
        classes = rain_class(worst(now.rain), corridor.weather_is_daily)
        events["rain"] = classes > 0
    others = {
        "snow": now.snow,
        "fog": now.fog,
        "ice": now.ice,
        "work zone": now.work_zone_minutes,
        "special event": now.special_event_minutes,
    }
    events |= {name: worst(values) > 0 for name, values in others.items() if values is not None}
    each = 1 if by_day else len(starts)
    return TravelConditions(
        travel_time=None if corridor.travel_time is None else mean(corridor.travel_time),
        flow=None if corridor.flow is None else mean(corridor.flow),
        severity=severity,
        rain=rain,
        rain_class=classes,
        events=events,
        weekday=corridor.dates.day_of_week.to_numpy().repeat(each),
        month=corridor.dates.month.to_numpy().repeat(each),
        minute=np.tile(starts[:each], len(corridor.dates)),
        daily_weather=corridor.weather_is_daily,
        southern=corridor.scope.holidays[:2] in _SOUTHERN
        or bool((corridor.locations["latitude"] < 0).any()),
    )


def joined(each: Sequence[TravelConditions], wheres: Sequence[Where]) -> TravelConditions:
    """Several corridors' as one: their travel times add up, and an event on any counts."""

    def over(name: str, reduce: Any) -> np.ndarray | None:
        known = [values for own in each if (values := getattr(own, name)) is not None]
        return reduce(known, axis=0) if known else None

    events: dict[str, np.ndarray] = {}
    located: dict[Occurrence, np.ndarray] = {}
    for own, where in zip(each, wheres, strict=True):
        for event, mask in own.events.items():
            key = event, Where() if event in WEATHER else where
            events[event] = mask | events.get(event, False)
            located[key] = mask | located.get(key, False)
    return replace(
        each[0],
        travel_time=over("travel_time", np.sum),
        flow=over("flow", np.mean),
        severity=over("severity", np.max),
        rain=over("rain", np.max),
        rain_class=over("rain_class", np.max),
        events=events,
        located=located,
    )
