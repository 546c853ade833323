"""What each scenario holds: its attributes, its events, and its speeds against its flows."""

from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.sampling import stratified_sample
from scenarist.analysis.clustering.settings import Choice
from scenarist.analysis.scenarios.assembly.spans import minutes_of
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.analysis.units import distance_unit
from scenarist.presentation.charts import Axis, Chart, Mark, Points
from scenarist.presentation.clustering import cluster_charts
from scenarist.presentation.messages import worded
from scenarist.presentation.scenarios.charts.axes import (
    corridor_series,
    is_to_scale,
    measure_title,
    period_axis,
    road_axis,
    road_measure,
)
from scenarist.presentation.scenarios.tables import scenario_colour, shown_positions
from scenarist.presentation.wording import lowered

_MOST_POINTS = 1200


def attribute_values(study: ScenarioStudy) -> dict[str, np.ndarray]:
    """Everything that has a box plot, by label: corridor-wide measures, then the attributes."""
    corridor, observations, system = study.corridor, study.observations, study.settings.units
    dataset, by_day, values = observations.dataset, observations.intervals is None, {}
    for measure in corridor.measures:
        series = corridor_series(corridor, measure, system)
        by_row = (
            series.mean(axis=1) if by_day else series[observations.days, observations.intervals]
        )
        title = measure_title(corridor, measure, system)
        values[f"Corridor {lowered(title)}"] = by_row
    numeric = [name for name in dataset.table if not dataset.is_categorical(name)]
    return values | {
        worded(dataset.label(name)): dataset.table[name].to_numpy() for name in numeric
    }


def box_chart(values: np.ndarray, label: str, selection: Selection) -> Chart:
    labels, names, colours = _grouping(selection)
    return cluster_charts.box_chart(values, labels, names, "Spread by scenario", label, colours)


def makeup_charts(study: ScenarioStudy) -> list[Chart]:
    """A chart for each categorical attribute that varies: severity, rain class and so on."""
    dataset, (labels, names, _) = study.observations.dataset, _grouping(study.selection)
    charts = [
        cluster_charts.makeup_chart(dataset.table[name], labels, names, worded(dataset.label(name)))
        for name in dataset.categorical
        if dataset.table[name].nunique() > 1
    ]
    share, note = f"Share of the scenario's {dataset.noun}s", "How each scenario divides."
    return [replace(chart, x=replace(chart.x, title=share), note=note) for chart in charts]


def silhouette_chart(study: ScenarioStudy) -> Chart:
    comparison, selection = study.comparison, study.selection
    labels, names, colours = _grouping(selection)
    partition = comparison.pick(Choice(method=selection.method, k=selection.k))
    chart = cluster_charts.silhouette_chart(comparison, partition, names, colours, labels)
    if not np.array_equal(labels, partition.labels):
        return replace(chart, note=f"{chart.note} The widths are those from before the edits.")
    return chart


def component_chart(study: ScenarioStudy) -> Chart:
    labels, names, colours = _grouping(study.selection)
    dates = study.corridor.dates.strftime("%a %Y-%m-%d").to_numpy()[study.observations.days]
    # Set-aside observations take a label past the last name, so they are not drawn.
    labels = np.where(labels < 0, len(names), labels)
    return cluster_charts.scatter_chart(study.comparison, labels, names, colours, dates)


def speed_flow_chart(study: ScenarioStudy) -> Chart | None:
    corridor, selection, system = study.corridor, study.selection, study.settings.units
    if not {"speed", "volume"} <= set(corridor.measures):
        return None
    flow, speed = (corridor_series(corridor, m, system).ravel() for m in ("volume", "speed"))
    numbers = _interval_scenarios(study).ravel()
    shown = stratified_sample(numbers, _MOST_POINTS, seed=0).rows
    marks = []
    for scenario in selection.scenarios:
        own = shown[numbers[shown] == scenario.number]
        colour = scenario_colour(scenario.number)
        marks.append(Points(flow[own], speed[own], scenario.name, colour, 5, opacity=0.6))
    x, y = (Axis(measure_title(corridor, measure, system)) for measure in ("volume", "speed"))
    note = "A point an interval, over the whole corridor. Low and to the left is a queue."
    return Chart("Speed against flow", marks, x, y, note, height=360)


def incident_chart(study: ScenarioStudy) -> Chart | None:
    """Each incident that touches a day's period, in the colour of the scenario that it fell in."""
    corridor, selection, system = study.corridor, study.selection, study.settings.units
    incidents, scope = (
        corridor.incidents[corridor.incidents["category"] == "incident"],
        corridor.scope,
    )
    opens, start = minutes_of(corridor.dates) + scope.start, minutes_of(incidents["start"])
    day = np.searchsorted(opens + scope.end - scope.start, start, "right").clip(max=len(opens) - 1)
    into = start - opens[day]
    during = (into < scope.end - scope.start) & (minutes_of(incidents["end"]) > opens[day])
    if not during.any():
        return None
    incidents, day, into = incidents[during], day[during], into[during].clip(min=0)
    interval = (into // scope.minutes).astype(int)
    numbers = _interval_scenarios(study)[day, interval]
    places = corridor.places(road_measure(corridor))
    y = (
        shown_positions(corridor, incidents["position_mi"].to_numpy())
        * distance_unit(system).factor
    )
    axis = replace(road_axis(corridor, places, system)[1], grid=True)
    note = "Where and when each began; earlier ones at the left edge. Traffic runs up the chart."
    if np.isnan(y).mean() > 0.5 or not is_to_scale(corridor, places):
        y = (incidents["end"] - incidents["start"]).dt.total_seconds().to_numpy() / 60
        axis, note = Axis("Duration (min)", from_zero=True), "Their places are not known."
    shown = stratified_sample(numbers, _MOST_POINTS, seed=0).rows
    marks: list[Mark] = []
    for scenario in selection.scenarios:
        if len(own := shown[numbers[shown] == scenario.number]):
            x, colour = scope.start + into[own], scenario_colour(scenario.number)
            hover = incidents["start"].iloc[own].dt.strftime("%a %Y-%m-%d %H:%M").tolist()
            marks.append(Points(x, y[own], scenario.name, colour, 8, hover=hover))
    return Chart(
        "Where and when incidents fall", marks, period_axis(corridor), axis, note, height=360
    )


def _grouping(selection: Selection) -> tuple[np.ndarray, list[str], list[str]]:
    """Each observation's position among the scenarios (-1 if set aside), names and colours."""
    scenarios = selection.scenarios
    labels = pd.Index([s.number for s in scenarios]).get_indexer(selection.observation_scenarios)
    return labels, [s.name for s in scenarios], [scenario_colour(s.number) for s in scenarios]


def _interval_scenarios(study: ScenarioStudy) -> np.ndarray:
    """Day x interval: the interval's own scenario if it has one, else its day's."""
    selection, seen = study.selection, study.observations
    numbers = np.repeat(selection.day_scenarios[:, None], len(study.corridor.scope.starts), axis=1)
    if seen.intervals is not None:
        numbers[seen.days, seen.intervals] = selection.observation_scenarios
    return numbers
