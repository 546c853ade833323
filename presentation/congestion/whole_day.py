"""The contour of the whole day and the whole roadway, on which the scope is dragged."""

from dataclasses import replace

import numpy as np

from scenarist.analysis.scenarios.assembly.stretches import rows_of
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.scope_settings import ScopeSettings
from scenarist.analysis.times import DAY, clock
from scenarist.analysis.units import UnitSystem
from scenarist.presentation.charts import (
    Axis,
    Chart,
    Line,
    Mark,
    Points,
    Span,
    cell_edges,
    clock_axis,
)
from scenarist.presentation.clicks import Edges
from scenarist.presentation.congestion.contour import road_heat
from scenarist.presentation.palette import ACCENT, INK
from scenarist.presentation.scenarios.charts.axes import measure_title, middles, road_axis
from scenarist.presentation.titles import MEASURE_TITLES


def extent_of(corridor: Corridor, asked: ScopeSettings) -> tuple[tuple[str, ...], int, int]:
    """The path of its extent's setting, and its first and last rows of the whole day's."""
    places = corridor.whole_day.locations
    for name, extent in reversed(asked.extents.items()):
        if rows := rows_of(extent, places):
            return ("scope", "extents", name), *rows
    return ("scope", "extents", corridor.scope.roadway or "corridor"), 0, len(places) - 1


def whole_day_contour(corridor: Corridor, asked: ScopeSettings, system: UnitSystem) -> Chart:
    day, scope = corridor.whole_day, corridor.scope
    known = np.flatnonzero(~np.isnan(day.values).all(axis=0))[[0, -1]] + [0, 1]
    opens, closes = (int(slot) * scope.minutes for slot in known)
    whole = replace(
        corridor, locations=day.locations, scope=replace(scope, start=opens, end=closes)
    )
    cells, times = day.values[:, slice(*known)], range(opens, closes + 1, scope.minutes)
    period = Edges("scope.start", "scope.end", {t: clock(t) if t < DAY else "24:00" for t in times})
    x = replace(clock_axis(opens, closes), limits=(opens, closes), drag=period)
    # A period that crosses midnight is drawn in two parts.
    parts = [(scope.start, min(scope.end, DAY)), (0, scope.end - DAY)][: 1 + (scope.end > DAY)]
    title = f"Mean {MEASURE_TITLES[day.measure].lower()} through the whole day"
    note = "The box is what is studied."
    if len(cells) == 1:
        line = Line(middles(whole), cells[0] * corridor.unit(day.measure, system).factor)
        up = Axis(measure_title(corridor, day.measure, system), from_zero=True)
        boxes = (Span(start, end, colour=ACCENT) for start, end in parts)
        return Chart(title, [line, *boxes], x, up, note, height=240)

    (y, road), names = road_axis(whole, np.arange(len(cells)), system), day.locations["name"]
    (path, first, last), edges = extent_of(corridor, asked), cell_edges(y)
    marks: list[Mark] = [road_heat(whole, system, y, cells, day.measure, rows=names)]
    for start, end in parts:
        box = [start, end, end, start, start], edges[[first, first, last + 1, last + 1, first]]
        marks.append(Line(*box, "", "#ffffff", 5, hover=False))
        marks.append(Line(*box, "Studied", INK, 2.5, hover=False))
    aside = day.locations["location"].isin([*corridor.discordant, *corridor.unused_locations])
    if aside.any():
        hover, at = [f"{name} is set aside" for name in names[aside]], y[aside.to_numpy()]
        edge = [opens + (closes - opens) / 100] * len(at)
        marks.append(Points(edge, at, "Station set aside", INK, 7, "cross", hover=hover))
    stops = dict(zip(y, day.locations["location"], strict=True))
    extent = Edges((*path, "first"), (*path, "last"), stops)
    road = replace(road, limits=(min(edges), max(edges)), drag=extent)
    return Chart(title, marks, x, road, f"{note} Traffic runs up the chart.")
