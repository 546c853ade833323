"""The Scope step: which road, times and days are studied, and what became of each day."""

from typing import Any

import holidays
from scenarist.analysis.readers.sources.roads import direction_of
from scenarist.analysis.scenarios.assembly.calendars import COMMON_CALENDARS
from scenarist.analysis.scenarios.assembly.roadway import inventory
from scenarist.analysis.scenarios.scope_settings import Weights
from scenarist.analysis.times import DAY_KEYS
from scenarist.analysis.units import distance_unit
from scenarist.components import controls
from scenarist.components.blocks import show_blocks
from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, columns, fields, finding, folded, note, stack
from scenarist.components.scenarios.edits import ScenarioView
from scenarist.components.scenarios.shared import calendar_card, clicked_day
from scenarist.components.step import Panel, Step
from scenarist.presentation.messages import sentences
from scenarist.presentation.scenarios.charts.calendars import exclusion_calendar
from scenarist.presentation.scenarios.charts.days import contour_chart, usual_day_chart
from scenarist.presentation.scenarios.findings import scope_finding
from scenarist.presentation.scenarios.tables import left_out_table, location_table
from scenarist.presentation.wording import direction_name

_SOURCES = {
    "incidents": "Incidents",
    "weather": "Weather",
    "work_zones": "Work zones",
    "special_events": "Special events",
    "probes": "Probe travel times",
}
_AUTOMATIC = "From the data"
_MOST_LISTED = 2000  # stations in the form; a state's worth would weigh the page down


def _finding(view: ScenarioView) -> Any:
    return finding(scope_finding(view.study.corridor, view.study.settings.units))


def _form(view: ScenarioView) -> Any:
    data = view.study.data
    scope, places = view.study.settings.scope, inventory(data)
    places = places[places["reporting"]]
    asked = direction_of(scope.direction or "")
    # Where the traffic files give none, a direction still sorts out the incidents.
    labels = set(places["direction"]) - {""} or set("NSEW")
    directions = {d: direction_name(d).capitalize() for d in sorted(labels)}
    if asked:
        directions = {d: n for d, n in directions.items() if direction_of(d) != asked}
        directions = {scope.direction: direction_name(asked).capitalize(), **directions}
        places = places[places["direction"].map(direction_of).isin([asked, ""])]
    roads = sorted({*places["road"], *data.incidents["road"].dropna(), scope.road or ""} - {""})
    names = dict(zip(places["location"][:_MOST_LISTED], places["name"], strict=False))
    stations = {key: key if name == key else f"{key}: {name}" for key, name in names.items()}
    weekdays = {day: day.capitalize() for day in DAY_KEYS}
    automatic = {"placeholder": _AUTOMATIC}
    return card(
        "",
        fields(
            controls.select(view, "scope.road", "Road", roads, **automatic) if roads[1:] else None,
            controls.select(view, "scope.direction", "Direction", directions, **automatic),
            controls.text(view, "scope.period", "Period", placeholder="The peak, or 07:00-09:30"),
            controls.select(view, "scope.holidays", "Holidays", _calendars(view), **automatic),
            controls.segmented(
                view, "attributes.unit", "Cluster each", {"day": "Day", "interval": "Interval"}
            ),
        ),
        folded(
            "Dates, stations and sources",
            fields(
                controls.text(view, "scope.first_day", "First day", placeholder="YYYY-MM-DD"),
                controls.text(view, "scope.last_day", "Last day", placeholder="YYYY-MM-DD"),
                controls.tags(
                    view, "scope.leave_out", "Days to leave out", placeholder="YYYY-MM-DD"
                ),
                controls.multi_select(view, "scope.ignore", "Sources to ignore", _SOURCES),
            ),
            columns(
                controls.multi_select(view, "scope.weekdays", "Days of the week", weekdays),
                controls.multi_select(
                    view, "scope.stations", "Stations", stations, description="Left empty, all."
                ),
            ),
        ),
    )


def _calendars(view: ScenarioView) -> dict[str, str]:
    supported = holidays.list_supported_countries(include_aliases=False)
    states = {f"US-{state}": f"United States, {state}" for state in supported["US"]}
    codes = {code: code for code in (*supported, view.study.settings.scope.holidays) if code}
    named = {"none": "None", **COMMON_CALENDARS, **states}
    return named | {code: code for code in codes if code not in named}


def _assumptions(view: ScenarioView) -> Any:
    return card("What was worked out or assumed", bullets(sentences(view.study.corridor.notes)))


def _charts(view: ScenarioView) -> Any:
    corridor, units = view.study.corridor, view.study.settings.units
    contour = contour_chart(corridor, None, units) if len(corridor.locations) > 1 else None
    return stack(
        columns(chart_card(usual_day_chart(corridor, units)), chart_card(contour)),
        calendar_card(exclusion_calendar(corridor.exclusions)),
    )


def _tables(view: ScenarioView) -> Any:
    left_out = left_out_table(view.study.corridor.exclusions)
    places = location_table(view.study.corridor, view.study.settings.units)
    return show_blocks([left_out, places] if len(left_out.frame) else [places])


def _expert(view: ScenarioView) -> Any:
    weights = [
        controls.number(
            view, f"attributes.weights.{name}", name.replace("_", " ").capitalize(), min=0, max=100
        )
        for name in Weights.model_fields
    ]
    trends = {"increase": "Increase", "decrease": "Decrease"}
    automatic = {"placeholder": _AUTOMATIC}
    return stack(
        folded(
            "Attributes and their weights",
            note("A weight of 2 counts an attribute twice, and 0 leaves it out of the clustering."),
            fields(*weights),
        ),
        folded(
            "Corridor settings",
            fields(
                controls.select(view, "scope.mileposts", "Mileposts ahead", trends, **automatic),
                controls.number(
                    view,
                    "scope.incident_reach_mi",
                    "Incidents past the ends",
                    unit=distance_unit(view.study.settings.units),
                    placeholder="One station's gap",
                    min=0,
                ),
                controls.number(
                    view,
                    "scope.max_filled_pct",
                    "Most estimates in a day (%)",
                    placeholder="30, or 50 for probes",
                    min=0,
                    max=50,
                    allowDecimal=False,
                ),
            ),
        ),
    )


SCOPE = Step(
    "scope",
    "Scope",
    (
        Panel(_finding),
        Panel(_form),
        Panel(_assumptions),
        Panel(_charts),
        Panel(clicked_day),
        Panel(_tables),
        Panel(_expert),
    ),
)
