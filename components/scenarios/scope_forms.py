"""The Scope step's forms. A field that is left to the data shows the value in use."""

from typing import Any

import holidays

from scenarist.analysis.readers.sources.roads import direction_of
from scenarist.analysis.scenarios.assembly.roadway import is_both
from scenarist.analysis.scenarios.assembly.traffic import MOST_FILLED
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.times import DAY_KEYS
from scenarist.analysis.units import distance_unit
from scenarist.components.layout import card, columns, fields, folded, row
from scenarist.components.scenarios.edits import ScenarioView
from scenarist.presentation.congestion.terms import place_name
from scenarist.presentation.congestion.whole_day import extent_of
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.titles import CALENDAR_NAMES
from scenarist.presentation.wording import capitalised, direction_name

_SOURCES = {
    "incidents": "Incidents",
    "weather": "Weather",
    "work_zones": "Work zones",
    "special_events": "Special events",
    "probes": "Probe travel times",
}
_AUTOMATIC = {"placeholder": "From the data"}
_MOST_LISTED = 2000  # stations in the form; a state's worth would weigh the page down


def main_form(view: ScenarioView, *offers: Any) -> Any:
    corridor, asked = view.study.corridor, view.study.settings.scope
    scope, held = corridor.scope, view.study.holdings.roadways
    if asked.roadways or len({road for road, _ in held.values()}) > 1:
        names = {name: capitalised(roadway_name(name)) for name in held}
        studied = [each.scope.roadway for each in view.study.corridors]
        which = view.multi_select("scope.roadways", "Roadways", names, default=studied)
    else:
        in_use = "both" if len(view.study.corridors) > 1 else scope.direction
        which = _direction(view, {direction for _, direction in held.values()} - {""}, in_use)
    return card(
        "",
        fields(
            which,
            view.text("scope.period", "Period", default=scope.period),
            *_extent(view, corridor),
            _holidays(view, scope.holidays),
        ),
        row(_weekdays(view), *offers),
    )


def bare_form(view: ScenarioView) -> Any:
    """For while there is no corridor, as when one of these is at fault."""
    period = view.text("scope.period", "Period", placeholder="The peak, or 07:00-09:30")
    return card("", fields(_direction(view, set(), ""), period, _holidays(view)), _weekdays(view))


def _direction(view: ScenarioView, held: set[str], in_use: str) -> Any:
    """Where the traffic files give none, a direction still sorts out the incidents."""
    names = {each: capitalised(direction_name(each)) for each in sorted(held) or "NSEW"}
    names |= {"both": "Both directions"} if len(held) > 1 else {}
    if typed := view.study.settings.scope.direction:
        meant = "both" if is_both(typed) else direction_of(typed)
        names = {typed if each == meant else each: name for each, name in names.items()}
        names.setdefault(typed, capitalised(direction_name(meant)))
    more = {"placeholder": "Not given"} if typed or not in_use else {}
    return view.select("scope.direction", "Direction", names, default=in_use, **more)


def station_names(view: ScenarioView) -> dict[str, str]:
    """Along the whole of the roadway in view."""
    places, units = view.study.corridor.whole_day.locations, view.study.settings.units
    return {key: place_name(places, at, units) for at, key in enumerate(places["location"])}


def _extent(view: ScenarioView, corridor: Corridor) -> list[Any]:
    names, (path, *ends) = station_names(view), extent_of(corridor, view.study.settings.scope)
    return [
        view.select((*path, side), label, names, default=list(names)[end])
        for side, label, end in zip(("first", "last"), ("From", "To"), ends, strict=True)
        if len(names) > 1
    ]


def _holidays(view: ScenarioView, in_use: str | None = None) -> Any:
    supported, typed = holidays.list_supported_countries(False), view.study.settings.scope.holidays
    states = {f"US-{state}": f"United States, {state}" for state in supported["US"]}
    named = {"none": "None", **CALENDAR_NAMES, **states}
    named |= {code: code for code in (*supported, typed, in_use) if code and code not in named}
    more = _AUTOMATIC if typed or not in_use else {}
    return view.select("scope.holidays", "Holidays", named, default=in_use, **more)


def _weekdays(view: ScenarioView) -> Any:
    names = {day: day.capitalize() for day in DAY_KEYS}
    return view.ticks("scope.weekdays", "Days of the week", names)


def sources_form(view: ScenarioView) -> Any:
    held, asked = view.study.holdings, view.study.settings.scope
    places = held.places.head(_MOST_LISTED)
    stations = {
        key: " ".join(dict.fromkeys(filter(None, (key, name, direction_name(direction)))))
        for key, name, direction in places[["location", "name", "direction"]].values
    }
    # With one road in the traffic files or none, naming it sorts out the incidents.
    roads = sorted({*places["road"], *held.logged_roads, asked.road or ""} - {""})
    sorts = asked.road or (roads[1:] and not places["road"].any())
    first, last = [f"{time:%Y-%m-%d}" for time in held.times] or ["", ""]
    weighting = {"calendar": "As in the calendar", "equal": "Equally"}
    return folded(
        "Dates, stations and sources",
        fields(
            view.text("scope.first_day", "First day", default=first),
            view.text("scope.last_day", "Last day", default=last),
            view.tags("scope.leave_out", "Days to leave out", placeholder="YYYY-MM-DD"),
            view.select("weighting", "Weight the days", weighting),
            view.select("scope.road", "Road", roads, **_AUTOMATIC) if sorts else None,
        ),
        columns(
            view.multi_select("scope.ignore", "Sources to ignore", _SOURCES),
            view.multi_select(
                "scope.stations",
                "Stations",
                stations,
                description="A roadway with none chosen uses all of its own.",
            ),
        ),
    )


def corridor_form(view: ScenarioView) -> Any:
    trends = {"increase": "Increase", "decrease": "Decrease"}
    places = view.in_use(lambda study: study.corridor.locations)
    trend = most_filled = None
    if places is not None:
        kind = places["kind"].iloc[0]
        rise = places.loc[places["kind"] == kind, "milepost_mi"].diff().sum()
        trend = "increase" if rise > 0 else "decrease" if rise < 0 else None
        most_filled = 100 * MOST_FILLED[kind] if places["kind"].nunique() == 1 else None
    return folded(
        "Corridor settings",
        fields(
            view.select("scope.mileposts", "Mileposts ahead", trends, default=trend, **_AUTOMATIC),
            view.number(
                "scope.incident_reach_mi",
                "Incidents past the ends",
                unit=distance_unit(view.study.settings.units),
                placeholder="One station's gap",
                min=0,
            ),
            view.number(
                "scope.max_filled_pct",
                "Most estimates in a day (%)",
                default=most_filled,
                placeholder="30, or 50 for probes",
                min=0,
                max=50,
                allowDecimal=False,
            ),
        ),
        view.switch(
            "scope.keep_discordant", "Use stations unlike both neighbours, and counts that drop out"
        ),
    )
