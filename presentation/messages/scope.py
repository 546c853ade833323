"""What was worked out about a study's road, period and sources, and why a scope is refused."""

from datetime import date

from scenarist.presentation.messages import Advised, Messages, worded
from scenarist.presentation.titles import title_of
from scenarist.presentation.wording import capitalised, counted, direction_name, listed

_ELSEWHERE = {
    "road": "on another road",
    "direction": "in another direction",
    "place": "beyond its ends or beside it",
}
_SHIFTED = {"volume": "the count", "travel_time": "travel time"}
_OTHER_CALENDAR = "Choose another calendar if that is wrong."


def missing_text(share: float) -> str:
    return f"{share:.0%} of its readings are missing"


def roadway_name(roadway: str) -> str:
    """Such as "I-95 northbound", from a scope's "I-95 N"."""
    road, _, direction = roadway.rpartition(" ")
    return f"{road} {direction_name(direction)}".strip()


def _spans(spans: dict[str, tuple[int, date, date]]) -> str:
    return listed(
        f"{roadway_name(roadway)} has {days:,} from {first:%Y-%m-%d} to {last:%Y-%m-%d}"
        for roadway, (days, first, last) in spans.items()
    )


def _holidays_unknown(guess: str, days: dict[str, str], off: dict[str, str]) -> str:
    def named(some: dict[str, str]) -> str:
        return listed((f"{name} ({day})" for day, name in some.items()), 3)

    text = f"The files do not say which country's holidays apply (likeliest: {title_of(guess)})."
    text += f" Left out, as the traffic was like a weekend's: {named(off)}." if off else ""
    return text + (f" Studied like any other day: {named(days)}." if days else "")


MESSAGES: Messages = {
    "dates_reversed": "The first day, {first}, is after the last, {last}.",
    "no_traffic": (
        "There are no detector readings or probe travel times to study. Add a file of either: "
        "incidents and weather alone are not enough."
    ),
    "many_roadways": "That is {count} roadways, and a study holds at most {most}. Choose fewer.",
    "one_direction_only": "The files hold only one direction of this road, so that is studied.",
    "stations_elsewhere": Advised(
        "The chosen stations ({names:list 4}) are on another roadway.",
        "All of this one's are used.",
        "Give stations of the direction that is studied.",
    ),
    "extent_elsewhere": "The extent ({names:list 4}) is not on a roadway that is studied.",
    "roadway_dropped": lambda roadway, why: (
        f"{capitalised(roadway_name(roadway))} is left out, and the rest of the study stands. "
        + worded(why, "document")
    ),
    "dates_apart": lambda spans, shared: (
        f"The roadways have {counted(shared, 'usable day')} in common: {_spans(spans)}."
    ),
    "dates_differ": Advised(
        lambda spans, shared: (
            f"The roadways cover different dates: {_spans(spans)}. The {shared:,} days that all "
            "can use are studied."
        ),
        "To use every day of one, study it by itself.",
    ),
    "routes_lost": (
        "No travel time can be given for the route {names:list}. A route needs speeds and "
        "positions, and two different ends on one roadway, inside its extent."
    ),
    "route_ends": "A route runs from one station to another. Choose two different ones.",
    "shift": Advised(
        lambda since, change_pct, measure: (
            f"From {since:%B %Y} on, {_SHIFTED[measure]} is {abs(change_pct):.0f}% "
            f"{'higher' if change_pct > 0 else 'lower'} than just before, allowing for the season, "
            "so the whole record mixes old conditions with today's."
        ),
        "",
        "For the recent part, give --first-day {since:%Y-%m-%d}.",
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
    "days_alike": "Every day has the same readings, so there are no scenarios to tell apart. "
    "The file may hold an average day, or a detector may be stuck.",
    "no_attributes": "Every attribute that the data has is weighted 0. Give one some weight.",
    "unknown_calendar": (
        "There is no holiday calendar called {calendar!r}. Use a country's code such as US or TW, "
        "a region's such as US-FL, or none."
    ),
    "road_chosen": "{road} is studied, with the most locations; not {others:list 4}.",
    "direction_chosen": Advised(
        lambda chosen, directions, by: (
            f"The files hold {listed(map(direction_name, directions))} traffic. The study is of "
            f"the {direction_name(chosen)}, which has more {by}."
        ),
        "",
        "For all of them, give --direction both.",
    ),
    "no_directions": "The traffic files give no direction, so all locations are taken as one.",
    "no_direction": "Left out, as their direction is not given: {names:list}.",
    "no_probes": "No probe segment is on the chosen road, direction and stations.",
    "mainline_only": "Left out, as they are not on the mainline: {count:# station}.",
    "ramps_used": "The counts of {on:# on-ramp} and {off:# off-ramp} are used.",
    "ramps_unplaced": "Ramps left out, as their position is not given: {names:list}.",
    "ramps_silent": "Ramps left out, as they have too few counts: {names:list}.",
    "discordant": Advised(
        "Station {station} is set aside: {why}.",
        "",
        "To use it, give --keep-discordant.",
    ),
    "dropouts": Advised(
        "On {days:# day} every station's count falls and recovers again and again at the usual "
        "speeds, as when a feed drops out. Those counts are taken as missing.",
        "",
        "To use them, give --keep-discordant.",
    ),
    "period_rounded": "The data comes in {minutes}-minute intervals, so the period is {period}.",
    "period_covered": "The period is {period}, which is all that the data covers.",
    "period_busiest": "The period is {period}, the corridor's busiest time of day.",
    "period_slowest": "The period is {period}, the corridor's slowest time of day.",
    "holidays_by_zone": Advised(
        "Holidays: {calendar:title}, going by the time zone.", _OTHER_CALENDAR
    ),
    "holidays_by_traffic": Advised(
        "Holidays: {calendar:title}, the calendar that best fits the weekdays on which traffic "
        "was like a weekend's.",
        _OTHER_CALENDAR,
    ),
    "holidays_by_files": Advised(
        "Holidays: {calendar:title}, going by the files.", _OTHER_CALENDAR
    ),
    "holidays_assumed": Advised(
        "Holidays: {calendar:title}, assumed, as the files name no country.", _OTHER_CALENDAR
    ),
    "holidays_unknown": Advised(
        _holidays_unknown,
        "Which calendar applies?",
        "Give --holidays {guess}, another country's code, or none.",
    ),
    "no_position": "Left out, as their position is not given: {names:list}.",
    "straight_lines": "Distances are straight lines between the stations' coordinates.",
    "milepost_trend": lambda rising: (
        f"Traffic runs towards {'higher' if rising else 'lower'} mileposts: surges in volume reach "
        "the stations in that order."
    ),
    "order_by_queues": Advised(
        lambda rising, **_: (
            f"Traffic is taken to run towards {'higher' if rising else 'lower'} mileposts, because "
            "queues spread the other way."
        ),
        "Which way does traffic run?",
        'If it does not, set scope.mileposts to "increase" or "decrease" in a settings file.',
    ),
    "order_doubted": Advised(
        lambda rising, **_: (
            f"Traffic is taken to run towards {'higher' if rising else 'lower'} mileposts, but "
            "queues spread as if it ran the other way. If so, heads and tails are swapped."
        ),
        "Which way does traffic run?",
        'Set scope.mileposts to "increase" or "decrease" in a settings file.',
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
