"""What happened to one roadway's traffic on each day, and which events had a part in it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note
from scenarist.analysis.scenarios.assembly.calendars import holidays_beside
from scenarist.analysis.scenarios.congestion.blockages import minutes_from
from scenarist.analysis.scenarios.congestion.replay import AlternativeName
from scenarist.analysis.scenarios.congestion.results import Congestion
from scenarist.analysis.scenarios.congestion.screening import screen
from scenarist.analysis.scenarios.corridor import SEVERITIES, Corridor
from scenarist.analysis.scenarios.travel_conditions import WEATHER, travel_conditions

# An event matters on a day if it caused this share of the average day's delay.
MATTERS = 0.15
UNUSUAL = 0.1  # or, without speeds, if the count was this far from the weekday's usual
# Each event's factor in Effects, and its part in the causes of delay.
_FACTORS = {
    "incident": ("incidents", "incidents"),
    **{event: (event, "weather") for event in WEATHER},
    "work zone": ("work_zones", "work_zones"),
    "special event": ("special_events", "special_events"),
}
_BLOCKING = {"incident": "incident", "work zone": "work_zone"}  # and their categories in the log
_MOST_JAMS = 100
_NEAR_MI, _NEAR_MINUTES = 1.0, 30
_FITTING_MI, _LEAST_OVERLAP = 0.5, 0.45  # the last, of the time that an entry or its jam lasts
_CHANCE = 0.003  # strict, since a slight jam is found only if an entry lies by it
_OUTAGES = ("exclusions.no_traffic", "exclusions.no_readings", "exclusions.gaps")


@dataclass(frozen=True)
class DayEffects:
    """Each array has a value for each day. Delays are in the diagnosis's unit."""

    delay: np.ndarray | None  # None without speeds
    delay_unit: str
    causes: dict[str, np.ndarray]  # the delay from each cause that matters on this road
    changes: dict[AlternativeName, np.ndarray]  # in delay, replayed at the standard sizes
    declined: dict[AlternativeName, Note]  # why the others are not replayed
    demand: np.ndarray | None  # vehicles an hour at the average station; None if only counted
    queue_mi: np.ndarray | None  # at its longest
    events: dict[str, np.ndarray]  # for each that matters on this road, the days on which it did
    traces: dict[str, np.ndarray]  # days with events that did no harm that could be measured
    doubtful: np.ndarray  # days whose event was over before the period, or fits its jam badly
    past_bottleneck: np.ndarray  # days whose worst jam had its head downstream of the main one
    calendar: tuple[str, ...]  # whichever of weekday and season matter
    beside_outage: np.ndarray
    beside_holiday: np.ndarray
    head: int | None  # the main bottleneck, as a position in the locations


def measure_day_effects(corridor: Corridor, congestion: Congestion) -> DayEffects:
    conditions = travel_conditions(corridor, by_day=True)
    logged, matters = conditions.events, congestion.effects.matters
    telling = [event for event in logged if matters(_FACTORS[event][0])]
    level = pd.Series(corridor.key_profile.mean(axis=1))
    unusual = (level / level.groupby(conditions.weekday).transform("median") - 1).abs() > UNUSUAL
    events = {event: logged[event] & unusual.to_numpy() for event in telling}
    causes: dict[str, np.ndarray] = {}
    delay = demand = queue = None
    doubtful = np.zeros(len(corridor.dates), bool)
    if (grid := congestion.grid) is not None:
        delay, queue = congestion.daily_delay, grid.queue_mi.max(axis=1)
        events, causes = _measured_events(corridor, congestion, logged, telling)
        doubtful[_unlike_the_log(corridor, congestion)] = True
        for cause in causes.keys() - {"unexplained"}:
            within = [days for event, days in logged.items() if _FACTORS[event][1] == cause]
            doubtful |= (causes[cause] > MATTERS * delay.mean()) & ~np.any(within, axis=0)
        if grid.demand is not None:
            demand = np.nanmean(grid.demand, axis=(1, 2)) * 60 / corridor.scope.minutes
    # Snow and ice are too rare for a no to be trusted.
    traces = {e: logged[e] for e in WEATHER if e in logged and e in (*telling, "snow", "ice")}
    if "incident" in events and conditions.severity is not None:
        traces["incident"] = conditions.severity == SEVERITIES.index("major")
    screened, beside = screen(congestion), holidays_beside(corridor.scope.holidays, corridor.dates)
    return DayEffects(
        delay,
        congestion.unit or "",
        causes,
        {name: each.change for name, each in screened.items() if each.change is not None},
        {name: each.declined for name, each in screened.items() if each.declined},
        demand,
        queue,
        {event: days for event, days in events.items() if days.any()},
        traces,
        doubtful,
        _past_bottleneck(corridor, congestion),
        tuple(filter(matters, ("weekday", "season"))),
        _beside_outage(corridor),
        (beside["after"] != "") | (beside["before"] != ""),
        congestion.main_place,
    )


def _jams(congestion: Congestion) -> pd.DataFrame:
    """The impacts that matter, worst first."""
    impacts = congestion.impacts
    return impacts[impacts["delay"] > MATTERS * congestion.daily_delay.mean()]


def _unlike_the_log(corridor: Corridor, congestion: Congestion) -> np.ndarray:
    """The days whose worst jam a model could not make from what is logged in the period.

    Most entries are harmless, so one that is only near a jam may not be its cause.
    """
    jams = _jams(congestion).drop_duplicates("day")
    day, place, onset, over = (jams[c].to_numpy() for c in ("day", "place", "onset", "end"))
    entries = corridor.incidents.reset_index(drop=True).reindex(jams["event"])  # NaN if unlogged
    start, end = (
        (entries[side].to_numpy("datetime64[s]") - jams["date"].to_numpy()) / np.timedelta64(1, "m")
        for side in ("start", "end")
    )
    end = np.minimum(end, corridor.scope.end)
    together = np.minimum(end, over) - np.maximum(start, onset)
    overlap = together / (np.maximum(end, over) - np.minimum(start, onset))
    where, stations = (own["position_mi"].to_numpy(float) for own in (entries, corridor.locations))
    miles = np.maximum(stations[place] - where, where - np.append(stations, np.inf)[place + 1])
    # Works last all day, and slow traffic only while it is heavy.
    mistimed = (overlap < _LEAST_OVERLAP) & (jams["cause"] == "incidents").to_numpy()
    return day[(over <= corridor.scope.start) | mistimed | (miles > _FITTING_MI)]


def _past_bottleneck(corridor: Corridor, congestion: Congestion) -> np.ndarray:
    days = np.arange(len(corridor.dates))
    if congestion.main_place is None:
        return np.zeros(len(days), bool)
    worst = _jams(congestion).drop_duplicates("day")
    return np.isin(days, worst["day"][worst["place"] > congestion.main_place])


def _measured_events(
    corridor: Corridor, congestion: Congestion, logged: dict[str, np.ndarray], telling: list[str]
) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
    """The days on which each event mattered, and the delay of each cause."""
    parts, least = congestion.causes, MATTERS * congestion.daily_delay.mean()
    jams = _jams(congestion).head(_MOST_JAMS)
    events, causes = {}, {"unexplained": parts["unexplained"].to_numpy(float)}
    jam = "unexplained jam"
    for event, days in logged.items():
        cause = _FACTORS[event][1]
        delay = parts[cause].to_numpy(float)
        if event in telling or (event in _BLOCKING and _explains(corridor, jams, _BLOCKING[event])):
            causes[cause] = delay
            if event in _BLOCKING:  # it may have been cleared before the period, and its queue not
                events[event] = delay > least
            else:
                events[event] = days & (delay > least) if delay.any() else days
        elif event in _BLOCKING:  # its entries lie beside jams no oftener than by chance
            causes["unexplained"] = causes["unexplained"] + delay
            jam = "unusual jam" if delay.any() else jam
    events[jam] = causes["unexplained"] > least
    return events, causes


def _explains(corridor: Corridor, jams: pd.DataFrame, category: str) -> bool:
    """Whether the log has an entry by the jams oftener than at that place and time on other days.

    Where most entries are harmless, that shows long before their effect on the mean does.
    """
    log, dates = corridor.incidents[corridor.incidents["category"] == category], corridor.dates
    start, end, midnights = (minutes_from(dates[0], t) for t in (log["start"], log["end"], dates))
    where, stations = (own["position_mi"].to_numpy(float) for own in (log, corridor.locations))
    hits, odds = 0, np.ones(1)  # of each number of hits
    for jam in jams.itertuples():
        following = np.min(stations, where=stations > jam.position_mi, initial=np.inf)
        near = ~((where < jam.position_mi - _NEAR_MI) | (where > following + _NEAR_MI))
        begun = np.searchsorted(np.sort(start[near]), midnights + jam.onset + _NEAR_MINUTES)
        over = np.searchsorted(np.sort(end[near]), midnights + jam.onset - _NEAR_MINUTES)
        chance = (begun > over).mean()
        hits, odds = hits + (begun > over)[jam.day], np.convolve(odds, [1 - chance, chance])
    return bool(odds[hits:].sum() < _CHANCE)


def _beside_outage(corridor: Corridor) -> np.ndarray:
    """The date before or after has no data, or the hours of warm-up have a hole in them."""
    exclusions = corridor.exclusions
    out = exclusions.dates[[bool(why) and why.code in _OUTAGES for why in exclusions.reasons]]
    beside = corridor.dates.isin(out.shift(1, "D").union(out.shift(-1, "D")))
    measure = "volume" if "volume" in corridor.measures else corridor.key_measures[0]
    places = corridor.places(measure)
    lead = np.nan_to_num(corridor.lead.of(measure)[:, places])
    if not lead.size:
        return beside
    usual = np.median(lead, axis=0)
    lost = (corridor.lead.filled[:, places] | (lead < 0.1 * usual)) & (usual > 0)
    return beside | (lost.mean(axis=1) >= 0.5).any(axis=1)
