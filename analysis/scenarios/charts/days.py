"""A day against its scenario's spread, and speed along the road through the period."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scenarist.analysis.scenarios.charts.axes import (
    corridor_series,
    is_to_scale,
    measure_title,
    middles,
    period_axis,
    road_axis,
)
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES, Corridor, Measure
from scenarist.analysis.scenarios.day_data import day_data
from scenarist.analysis.scenarios.selection import Scenario
from scenarist.analysis.scenarios.tables import day_text, shown_positions
from scenarist.analysis.units import UnitSystem, depth_unit, distance_unit
from scenarist.presentation.charts import Axis, Band, Chart, Heat, Line, Mark, Points
from scenarist.presentation.palette import ACCENT, BLUES, INK, MUTED, SLOW_TO_FAST
from scenarist.presentation.wording import clock

_MOST_EVENTS = 40


def usual_day_chart(study: Corridor, system: UnitSystem) -> Chart:
    measure = study.key_measures[0]
    series, x = corridor_series(study, measure, system), middles(study)
    low, median, high = np.percentile(series, [10, 50, 90], axis=0)
    marks: list[Mark] = [
        Band(x, low, high, "10th to 90th percentile"),
        Line(x, median, "Median day", markers=len(x) < 6, hover=_readings(study, median)),
    ]
    title = f"{MEASURE_TITLES[measure]} through the period"
    note = "The wider the band, the less one typical day can say."
    return Chart(
        title, marks, period_axis(study), Axis(measure_title(study, measure, system)), note
    )


def profile_chart(
    study: Corridor, scenario: Scenario, system: UnitSystem, measure: Measure | None = None
) -> Chart:
    """The scenario's representative days against the spread of all its days."""
    measure = measure or study.key_measures[0]
    everyone, x = corridor_series(study, measure, system), middles(study)
    series, colour = everyone[scenario.days], scenario.colour
    low, high = np.percentile(series, [10, 90], axis=0)
    mean = series.mean(axis=0)
    marks: list[Mark] = [
        Band(x, low, high, "10th to 90th", colour),
        Line(x, mean, "Mean", MUTED, 1.5, dashed=True, hover=_readings(study, mean)),
    ]
    for place, chosen in enumerate(scenario.representatives):
        values, hover = everyone[chosen.day], _readings(study, everyone[chosen.day])
        name, marked = day_text(chosen.date), place % 2 == 1 or len(x) < 6
        marks.append(Line(x, values, name, colour, 3, place > 1, marked, hover=hover))
    y = Axis(measure_title(study, measure, system))
    note = f"{scenario.weight:.0%} of the days. The band holds 8 in 10 of them."
    return Chart(scenario.name, marks, period_axis(study), y, note, height=250)


def profile_charts(
    study: Corridor, scenarios: Sequence[Scenario], system: UnitSystem, measure: Measure
) -> list[Chart]:
    """On one scale, so that they can be compared at a glance."""
    everyone = corridor_series(study, measure, system)
    drawn = [np.percentile(everyone[s.days], [10, 90], axis=0) for s in scenarios]
    drawn += [everyone[[day.day for day in s.representatives]] for s in scenarios]
    low, high = min(map(np.min, drawn)), max(map(np.max, drawn))
    margin = 0.05 * (high - low) or 1
    charts = [profile_chart(study, scenario, system, measure) for scenario in scenarios]
    return [replace(c, y=replace(c.y, limits=(low - margin, high + margin))) for c in charts]


def contour_chart(study: Corridor, day: int | None, system: UnitSystem) -> Chart:
    """One day with its events and rain; without a day, the mean of all. Flow if no speeds."""
    measure: Measure = "speed" if "speed" in study.measures else study.key_measures[0]
    places = study.places(measure)
    values = study.values(measure) * study.unit(measure, system).factor
    cells = values.mean(axis=0) if day is None else values[day]
    y, road = road_axis(study, places, system)
    names, label = study.locations["name"].iloc[places], study.unit(measure, system).label
    times = [clock(minute) for minute in study.scope.starts]
    hover = [
        [f"{name}, {time}: {value:,.0f} {label}" for time, value in zip(times, row, strict=True)]
        for name, row in zip(names, cells, strict=True)
    ]
    top = float(np.percentile(values[:: -(-len(values) // 100)], 98))
    heat = Heat(
        middles(study),
        y,
        cells,
        measure_title(study, measure, system),
        SLOW_TO_FAST if measure == "speed" else BLUES,
        (0.2 * top if measure == "speed" else 0, top),
        hover=hover,
    )
    marks: list[Mark] = [heat]
    if day is not None:
        marks += _events(study, day, y, is_to_scale(study, places), system)
    which = "Mean" if day is None else f"{day_text(study.dates[day])}:"
    note = "Traffic runs up the chart." if len(places) > 1 else ""
    if measure == "speed":
        note = f"{note} Red is slow; a queue's head is at its top edge.".strip()
    title = f"{which} {MEASURE_TITLES[measure].lower()} along the road"
    return Chart(title, marks, period_axis(study), road, note)


def _events(
    study: Corridor, day: int, y: np.ndarray, to_scale: bool, system: UnitSystem
) -> list[Mark]:
    """Rain and events of unknown place are drawn just past the corridor's ends."""
    scope, marks = study.scope, list[Mark]()
    first, last = (y[1] - y[0], y[-1] - y[-2]) if len(y) > 1 else (1, 1)
    margin = (y[-1] - y[0] + first) * 0.04
    below, above = y[0] - first / 2 - margin, y[-1] + last / 2 + margin
    events = day_data(study, day).incidents.head(_MOST_EVENTS)
    at = shown_positions(study, events["position_mi"].to_numpy()) * distance_unit(system).factor
    for event, place in zip(events.itertuples(), at, strict=True):
        ends = [(time - study.dates[day]).total_seconds() / 60 for time in (event.start, event.end)]
        name = str(event.category).replace("_", " ").capitalize()
        place = place if to_scale and not np.isnan(place) else below
        hover = [f"{name}, {clock(ends[0])} to {clock(ends[1])}"] * 2
        span, dashed = np.clip(ends, scope.start, scope.end), event.category != "incident"
        marks.append(Line(span, [place] * 2, name, INK, 4, dashed, markers=True, hover=hover))
    rain, depth = study.conditions.rain, depth_unit(system)
    if rain is not None and (wet := rain[day] > 0).any():
        name, per = ("Rain that day", "") if study.weather_is_daily else ("Rain", "/h")
        hover = [f"{name}: {r * depth.factor:.2f} {depth.label}{per}" for r in rain[day, wet]]
        x = middles(study)[wet]
        marks.append(Points(x, np.full(len(x), above), name, ACCENT, 9, "diamond", hover=hover))
    return marks


def _readings(study: Corridor, values: np.ndarray) -> list[str]:
    return [
        f"{clock(at)}: {value:,.4g}" for at, value in zip(study.scope.starts, values, strict=True)
    ]
