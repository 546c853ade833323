"""What each scenario holds: its attributes, its events, and its speeds against its flows."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scenarist.analysis.clustering import cluster_charts
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.clustering.sampling import stratified_sample
from scenarist.analysis.scenarios.assembly.spans import minutes_of
from scenarist.analysis.scenarios.charts.axes import (
    corridor_series,
    is_to_scale,
    measure_title,
    period_axis,
    road_axis,
)
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.tables import shown_positions
from scenarist.analysis.units import UnitSystem, distance_unit
from scenarist.presentation.charts import Axis, Chart, Mark, Points
from scenarist.presentation.wording import lowered

_MOST_POINTS = 1200


def attribute_values(
    study: Corridor, observations: Observations, system: UnitSystem
) -> dict[str, np.ndarray]:
    """Everything that has a box plot, by label: corridor-wide measures, then the attributes."""
    dataset, by_day, values = observations.dataset, observations.intervals is None, {}
    for measure in study.measures:
        series = corridor_series(study, measure, system)
        by_row = series.mean(axis=1) if by_day else series[study.measured_intervals]
        title = measure_title(study, measure, system)
        values[f"Corridor {lowered(title)}"] = by_row
    numeric = [name for name in dataset.table if not dataset.is_categorical(name)]
    return values | {dataset.label(name): dataset.table[name].to_numpy() for name in numeric}


def box_chart(values: np.ndarray, label: str, selection: Selection) -> Chart:
    labels, names, colours = _grouping(selection)
    return cluster_charts.box_chart(values, labels, names, "Spread by scenario", label, colours)


def makeup_charts(observations: Observations, selection: Selection) -> list[Chart]:
    """A chart for each categorical attribute that varies: severity, rain class and so on."""
    dataset, (labels, names, _) = observations.dataset, _grouping(selection)
    charts = [
        cluster_charts.makeup_chart(dataset.table[name], labels, names, dataset.label(name))
        for name in dataset.categorical
        if dataset.table[name].nunique() > 1
    ]
    share, note = f"Share of the scenario's {dataset.noun}s", "How each scenario divides."
    return [replace(chart, x=replace(chart.x, title=share), note=note) for chart in charts]


def silhouette_chart(comparison: Comparison, selection: Selection) -> Chart:
    labels, names, colours = _grouping(selection)
    partition = comparison.partitions[selection.method, selection.k]
    chart = cluster_charts.silhouette_chart(comparison, partition, names, colours, labels)
    if not np.array_equal(labels, partition.labels):
        return replace(chart, note=f"{chart.note} The widths are those from before the edits.")
    return chart


def component_chart(
    study: Corridor, observations: Observations, comparison: Comparison, selection: Selection
) -> Chart:
    labels, names, colours = _grouping(selection)
    dates = study.dates.strftime("%a %Y-%m-%d").to_numpy()[observations.days]
    # Set-aside observations take a label past the last name, so they are not drawn.
    labels = np.where(labels < 0, len(names), labels)
    return cluster_charts.scatter_chart(comparison, labels, names, colours, dates)


def speed_flow_chart(study: Corridor, selection: Selection, system: UnitSystem) -> Chart | None:
    if not {"speed", "volume"} <= set(study.measures):
        return None
    flow, speed = (corridor_series(study, m, system).ravel() for m in ("volume", "speed"))
    numbers = _interval_scenarios(study, selection).ravel()
    shown = stratified_sample(numbers, _MOST_POINTS, seed=0).rows
    marks = []
    for scenario in selection.scenarios:
        own = shown[numbers[shown] == scenario.number]
        marks.append(Points(flow[own], speed[own], scenario.name, scenario.colour, 5, opacity=0.6))
    x, y = (Axis(measure_title(study, measure, system)) for measure in ("volume", "speed"))
    note = "A point an interval, over the whole corridor. Low and to the left is a queue."
    return Chart("Speed against flow", marks, x, y, note, height=360)


def incident_chart(study: Corridor, selection: Selection, system: UnitSystem) -> Chart | None:
    """Each incident that touches a day's period, in the colour of the scenario that it fell in."""
    incidents, scope = study.incidents[study.incidents["category"] == "incident"], study.scope
    opens, start = minutes_of(study.dates) + scope.start, minutes_of(incidents["start"])
    day = np.searchsorted(opens + scope.end - scope.start, start, "right").clip(max=len(opens) - 1)
    into = start - opens[day]
    during = (into < scope.end - scope.start) & (minutes_of(incidents["end"]) > opens[day])
    if not during.any():
        return None
    incidents, day, into = incidents[during], day[during], into[during].clip(min=0)
    interval = (into // scope.minutes).astype(int)
    numbers = _interval_scenarios(study, selection)[day, interval]
    places = study.places("speed" if "speed" in study.measures else study.key_measures[0])
    y = shown_positions(study, incidents["position_mi"].to_numpy()) * distance_unit(system).factor
    axis = replace(road_axis(study, places, system)[1], grid=True)
    note = "Where and when each began; earlier ones at the left edge. Traffic runs up the chart."
    if np.isnan(y).mean() > 0.5 or not is_to_scale(study, places):
        y = (incidents["end"] - incidents["start"]).dt.total_seconds().to_numpy() / 60
        axis, note = Axis("Duration (min)", from_zero=True), "Their places are not known."
    shown = stratified_sample(numbers, _MOST_POINTS, seed=0).rows
    marks: list[Mark] = []
    for scenario in selection.scenarios:
        if len(own := shown[numbers[shown] == scenario.number]):
            x = scope.start + into[own]
            hover = incidents["start"].iloc[own].dt.strftime("%a %Y-%m-%d %H:%M").tolist()
            marks.append(Points(x, y[own], scenario.name, scenario.colour, 8, hover=hover))
    return Chart("Where and when incidents fall", marks, period_axis(study), axis, note, height=360)


def _grouping(selection: Selection) -> tuple[np.ndarray, list[str], list[str]]:
    """Each observation's position among the scenarios (-1 if set aside), names and colours."""
    scenarios = selection.scenarios
    labels = pd.Index([s.number for s in scenarios]).get_indexer(selection.observation_scenarios)
    return labels, [s.name for s in scenarios], [s.colour for s in scenarios]


def _interval_scenarios(study: Corridor, selection: Selection) -> np.ndarray:
    """Day x interval: the interval's own scenario if it has one, else its day's."""
    numbers = np.repeat(selection.day_scenarios[:, None], len(study.scope.starts), axis=1)
    if len(selection.observation_scenarios) > len(study.dates):
        numbers[study.measured_intervals] = selection.observation_scenarios
    return numbers
