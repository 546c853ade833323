"""A day against its scenario's spread, and speed along the road through the period."""

import numpy as np
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES, Corridor, Measure
from scenarist.analysis.scenarios.day_data import day_data
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.analysis.times import clock
from scenarist.analysis.units import UnitSystem, depth_unit, distance_unit
from scenarist.presentation.charts import Axis, Band, Chart, Heat, Line, Mark, Points
from scenarist.presentation.palette import ACCENT, BLUES, INK, MUTED, SLOW_TO_FAST
from scenarist.presentation.scenarios.charts.axes import (
    corridor_series,
    is_to_scale,
    measure_title,
    middles,
    period_axis,
    road_axis,
    road_measure,
)
from scenarist.presentation.scenarios.tables import day_text, scenario_colour, shown_positions

_MOST_EVENTS = 40


def usual_day_chart(corridor: Corridor, system: UnitSystem) -> Chart:
    measure = corridor.key_measures[0]
    series, x = corridor_series(corridor, measure, system), middles(corridor)
    low, median, high = np.percentile(series, [10, 50, 90], axis=0)
    marks: list[Mark] = [
        Band(x, low, high, "10th to 90th percentile"),
        Line(x, median, "Median day", markers=len(x) < 6, hover=_readings(corridor, median)),
    ]
    title = f"{MEASURE_TITLES[measure]} through the period"
    y = Axis(measure_title(corridor, measure, system))
    note = "The wider the band, the less one typical day can say."
    return Chart(title, marks, period_axis(corridor), y, note)


def profile_charts(study: ScenarioStudy, measure: Measure) -> list[Chart]:
    """Each scenario's days against its spread, on one scale so that they can be compared."""
    corridor, system, scenarios = study.corridor, study.settings.units, study.selection.with_days
    everyone, x = corridor_series(corridor, measure, system), middles(corridor)
    bands = [np.percentile(everyone[s.days], [10, 90], axis=0) for s in scenarios]
    drawn = np.vstack([*bands, everyone[[day.day for _, day in study.selection.representatives]]])
    margin = 0.05 * np.ptp(drawn) or 1
    limits = drawn.min() - margin, drawn.max() + margin
    y, charts = Axis(measure_title(corridor, measure, system), limits=limits), []
    for scenario, (low, high) in zip(scenarios, bands, strict=True):
        mean, colour = everyone[scenario.days].mean(axis=0), scenario_colour(scenario.number)
        marks: list[Mark] = [
            Band(x, low, high, "10th to 90th", colour),
            Line(x, mean, "Mean", MUTED, 1.5, dashed=True, hover=_readings(corridor, mean)),
        ]
        for place, chosen in enumerate(scenario.representatives):
            values, hover = everyone[chosen.day], _readings(corridor, everyone[chosen.day])
            name, marked = day_text(chosen.date), place % 2 == 1 or len(x) < 6
            marks.append(Line(x, values, name, colour, 3, place > 1, marked, hover=hover))
        note = f"{scenario.weight:.0%} of the days. The band holds 8 in 10 of them."
        charts.append(Chart(scenario.name, marks, period_axis(corridor), y, note, height=250))
    return charts


def contour_chart(corridor: Corridor, day: int | None, system: UnitSystem) -> Chart:
    """One day with its events and rain; without a day, the mean of all. Flow if no speeds."""
    measure = road_measure(corridor)
    places = corridor.places(measure)
    values = corridor.values(measure) * corridor.unit(measure, system).factor
    cells = values.mean(axis=0) if day is None else values[day]
    y, road = road_axis(corridor, places, system)
    names, label = corridor.locations["name"].iloc[places], corridor.unit(measure, system).label
    times = [clock(minute) for minute in corridor.scope.starts]
    hover = [
        [f"{name}, {time}: {value:,.0f} {label}" for time, value in zip(times, row, strict=True)]
        for name, row in zip(names, cells, strict=True)
    ]
    top = float(np.percentile(values[:: -(-len(values) // 100)], 98))
    heat = Heat(
        middles(corridor),
        y,
        cells,
        measure_title(corridor, measure, system),
        SLOW_TO_FAST if measure == "speed" else BLUES,
        (0.2 * top if measure == "speed" else 0, top),
        hover=hover,
    )
    marks: list[Mark] = [heat]
    if day is not None:
        marks += _events(corridor, day, y, is_to_scale(corridor, places), system)
    which = "Mean" if day is None else f"{day_text(corridor.dates[day])}:"
    note = "Traffic runs up the chart." if len(places) > 1 else ""
    if measure == "speed":
        note = f"{note} Red is slow; a queue's head is at its top edge.".strip()
    title = f"{which} {MEASURE_TITLES[measure].lower()} along the road"
    return Chart(title, marks, period_axis(corridor), road, note)


def _events(
    corridor: Corridor, day: int, y: np.ndarray, to_scale: bool, system: UnitSystem
) -> list[Mark]:
    """Rain and events of unknown place are drawn just past the corridor's ends."""
    scope, marks = corridor.scope, list[Mark]()
    first, last = (y[1] - y[0], y[-1] - y[-2]) if len(y) > 1 else (1, 1)
    margin = (y[-1] - y[0] + first) * 0.04
    below, above = y[0] - first / 2 - margin, y[-1] + last / 2 + margin
    events = day_data(corridor, day).incidents.head(_MOST_EVENTS)
    at = shown_positions(corridor, events["position_mi"].to_numpy()) * distance_unit(system).factor
    for event, place in zip(events.itertuples(), at, strict=True):
        ends = [
            (time - corridor.dates[day]).total_seconds() / 60 for time in (event.start, event.end)
        ]
        name = str(event.category).replace("_", " ").capitalize()
        place = place if to_scale and not np.isnan(place) else below
        hover = [f"{name}, {clock(ends[0])} to {clock(ends[1])}"] * 2
        span, dashed = np.clip(ends, scope.start, scope.end), event.category != "incident"
        marks.append(Line(span, [place] * 2, name, INK, 4, dashed, markers=True, hover=hover))
    rain, depth = corridor.conditions.rain, depth_unit(system)
    if rain is not None and (wet := rain[day] > 0).any():
        name, per = ("Rain that day", "") if corridor.weather_is_daily else ("Rain", "/h")
        hover = [f"{name}: {r * depth.factor:.2f} {depth.label}{per}" for r in rain[day, wet]]
        x = middles(corridor)[wet]
        marks.append(Points(x, np.full(len(x), above), name, ACCENT, 9, "diamond", hover=hover))
    return marks


def _readings(corridor: Corridor, values: np.ndarray) -> list[str]:
    return [
        f"{clock(at)}: {value:,.4g}"
        for at, value in zip(corridor.scope.starts, values, strict=True)
    ]
