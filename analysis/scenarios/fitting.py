"""Which of a scenario's days can stand for it: those of which its name is true."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.scenarios.names import PACES, PACES_BEGIN, usual_flow
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.scenarios.representative import eligible_days
from scenarist.analysis.scenarios.travel_conditions import TravelConditions

_LIGHT = ("names.light_demand", "names.very_light_demand", "names.low_flow")


@dataclass(frozen=True)
class Fit:
    days: np.ndarray  # those that can be chosen
    terms: tuple[Note, ...]  # of the name, without any that none of those days bears out
    notes: tuple[Note, ...]  # what could not be had


def fit_days(
    record: DayRecord, seen: Observations, days: np.ndarray, terms: tuple[Note, ...]
) -> Fit:
    """Each wish narrows the days, the most important first, unless it would leave none."""
    daily, pool, notes = seen.day_conditions, days, []

    def narrow(mask: np.ndarray) -> bool:
        nonlocal pool
        pool = pool[mask[pool]] if (met := bool(mask[pool].any())) else pool
        return met

    named = next((term.values for term in terms if term.code == "names.events"), {})
    levels, places = named.get("levels", {}), named.get("places", ())
    for event, level in levels.items():
        if not narrow(daily.events[event]):
            notes.append(caution("days.lacks_event", event=event))
        grades = daily.severity if event == "incident" else daily.rain_class
        if level and grades is not None and not narrow(grades == level):
            narrow(grades >= level)
    for key in places:
        narrow(daily.located[key])
    own = {*levels, *(["rain"] * ("snow" in levels))}  # a gauge reports snow as its melted depth
    if note("names.mixed_events") in terms:
        narrow(np.any(list(daily.events.values()), axis=0))
        own = set(daily.events)
    for (event, where), mask in seen.measured.located.items():
        elsewhere = event in dict(places) and (event, where) not in places
        if (event not in own or elsewhere) and not narrow(~mask):
            notes.append(caution("days.other_event", event=event))
    pool = pool[eligible_days(record, pool)]
    if not narrow(~record.beside_outage) and not record.beside_outage.all():
        notes.append(caution("days.beside_outage"))
    true = tuple(t for t in terms if (own_days := _holds(t, daily)) is None or narrow(own_days))

    for pace in set(true) & set(PACES):  # its own word for the pace, or failing that the next
        steps = _steps_from(pace, daily)
        narrow(steps <= 1)
        narrow(steps == 0)

    narrow(~np.any([effects.doubtful for effects in record.effects], axis=0))
    traces = [each for effects in record.effects for each in effects.traces.items()]
    for event, mask in (*traces, *daily.events.items()):
        if event not in own:
            narrow(~mask)
    if not seen.as_logged:  # Christmas Eve may look like a snow day, but is no fair sample of one
        narrow(~record.effects[0].beside_holiday)
    return Fit(pool, true or (note("names.others"),), tuple(notes))


def _steps_from(pace: Note, daily: TravelConditions) -> np.ndarray:
    assert daily.travel_time is not None
    own = np.digitize(daily.travel_time / np.median(daily.travel_time), PACES_BEGIN)
    return np.abs(own - min(PACES.index(pace), len(PACES_BEGIN)))  # extreme has no bound of its own


def _holds(term: Note, daily: TravelConditions) -> np.ndarray | None:
    """The days of which a term is true. None if it says nothing of a whole day."""
    code, values = term.code, term.values
    if daily.travel_time is not None:
        excess = daily.travel_time - np.median(daily.travel_time)
        if term in PACES:
            return excess < 0 if term == PACES[0] else excess > 0
        if code == "names.travel_time" and abs(values["excess"]) > PACES_BEGIN[1] - 1:
            return excess * values["excess"] > 0
    if daily.flow is not None and code in (*_LIGHT, "names.heavy_demand"):
        return (daily.flow < usual_flow(daily.flow)[0]) == (code in _LIGHT)
    if code == "names.past_bottleneck":
        return daily.past_bottleneck
    if code == "names.weekdays":
        return np.isin(daily.weekday, values["days"])
    if code == "names.season":
        return daily.month % 12 // 3 == values["season"]
    if code == "names.months":
        first, last = values["ends"]
        return (daily.month - first) % 12 <= (last - first) % 12
    return None
