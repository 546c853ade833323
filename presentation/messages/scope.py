"""What was worked out about a study's road, period and sources, and why a scope is refused."""

from scenarist.presentation.messages import Advised, Messages
from scenarist.presentation.wording import counted, direction_name, listed

_ELSEWHERE = {
    "road": "on another road",
    "direction": "in another direction",
    "place": "beyond its ends or beside it",
}
_OTHER_CALENDAR = "Choose another calendar if that is wrong."


def missing_text(share: float) -> str:
    return f"{share:.0%} of its readings are missing"


MESSAGES: Messages = {
    "dates_reversed": "The first day, {first}, is after the last, {last}.",
    "no_traffic": (
        "There are no detector readings or probe travel times to study. Add a file of either: "
        "incidents and weather alone are not enough."
    ),
    "both_directions": "A study covers one direction. Choose one, such as N or southbound.",
    "mixed_stations": lambda directions: (
        f"The chosen stations are {listed(map(direction_name, directions))}, and a study covers "
        "one direction. Choose a direction, or the stations of one."
    ),
    "unknown_stations": "There are no readings for {unknown:list}. Use {known:list or}.",
    "no_match": "No chosen location has the {column} {wanted!r}. Use {offered:list or}.",
    "odd_interval": (
        "The readings are {minutes} minutes apart, which does not divide a day. "
        "Download them hourly or finer."
    ),
    "too_large": (
        "{days:,} days at {places:,} locations is over the limit of {most:,} readings for one "
        "study. Choose the stations of one corridor."
    ),
    "no_measures": "The chosen locations have no volumes, speeds or travel times.",
    "no_attributes": "Every attribute that the data has is weighted 0. Give one some weight.",
    "unknown_calendar": (
        "There is no holiday calendar called {calendar!r}. Use a country's code such as US or TW, "
        "a region's such as US-FL, or none."
    ),
    "road_chosen": "{road} is studied, with the most locations; not {others:list 4}.",
    "direction_chosen": lambda chosen, directions, by: (
        f"The files hold {listed(map(direction_name, directions))} traffic. The study is of the "
        f"{direction_name(chosen)}, which has the more {by}; study each direction by itself."
    ),
    "no_directions": "The traffic files give no direction, so all locations are taken as one.",
    "no_direction": "Left out, as their direction is not given: {names:list}.",
    "no_probes": "No probe segment is on the chosen road, direction and stations.",
    "mainline_only": "Ramps and managed lanes are left out: {count:# station}.",
    "period_rounded": "The data comes in {minutes}-minute intervals, so the period is {period}.",
    "period_covered": "The period is {period}, which is all that the data covers.",
    "period_busiest": "The period is {period}, the corridor's busiest time of day.",
    "period_slowest": "The period is {period}, the corridor's slowest time of day.",
    "holidays_by_zone": Advised("Holidays: {calendar}, going by the time zone.", _OTHER_CALENDAR),
    "holidays_by_traffic": Advised(
        "Holidays: {calendar}, the calendar that best fits the weekdays on which traffic was like "
        "a weekend's.",
        _OTHER_CALENDAR,
    ),
    "holidays_assumed": Advised(
        "Holidays: United States, assumed, as the files name no country.", _OTHER_CALENDAR
    ),
    "no_position": "Left out, as their position is not given: {names:list}.",
    "straight_lines": "Distances are straight lines between the stations' coordinates.",
    "milepost_trend": lambda rising: (
        f"Traffic runs towards {'higher' if rising else 'lower'} mileposts: surges in volume reach "
        "the stations in that order."
    ),
    "as_listed": "The {count:# station} have no positions, so they stay as listed.",
    "locations_aside": lambda missing: (
        "Set aside, with the nearest location standing for that length of road: "
        f"{listed(f'{name} ({missing_text(share)})' for name, share in missing.items())}."
    ),
    "time_from_probes": "Travel time is the sum of the probe segments' times.",
    "time_derived": (
        "Travel time is derived: the sum of each station's length of road over its speed."
    ),
    "time_per_mile": (
        "Travel time is derived from speeds, per unit of distance, as no length is given."
    ),
    "no_speeds": "There are no speeds, so volume is the only key measure.",
    "events_kept": lambda kept, dropped: (
        f"{kept:,} of {counted(kept + sum(dropped.values()), 'logged event')} are on the corridor. "
        f"Not counted: {listed(f'{count:,} {_ELSEWHERE[why]}' for why, count in dropped.items())}."
    ),
    "no_events": "No logged event is on the corridor. Check that the log is this road's.",
    "events_unplaced": (
        "{count:# event} cannot be placed against the traffic data by milepost or coordinates, "
        "and so count wherever they were."
    ),
    "events_unsorted": Advised(
        "The traffic files give no {column}, so events on {names:list 4} all count.",
        "State the {column} to keep only its own.",
    ),
    "daily_weather": "Weather is daily totals, which cannot say whether the period itself was wet.",
    "few_days": (
        "Only {count} days can be used. A year is advised and {floor} days is the usual floor, so "
        "rarer conditions may be missing."
    ),
}
