"""The contour of the whole day and the whole roadway, on which the scope is dragged."""

from dataclasses import replace

import numpy as np
from scenarist.analysis.scenarios.assembly.stretches import rows_of
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES, Corridor
from scenarist.analysis.scenarios.scope_settings import ScopeSettings
from scenarist.analysis.times import DAY, clock
from scenarist.analysis.units import UnitSystem
from scenarist.presentation.charts import Chart, Line, Mark, Points, Span, clock_axis
from scenarist.presentation.clicks import Edges
from scenarist.presentation.congestion.contour import road_heat, row_edges
from scenarist.presentation.palette import INK
from scenarist.presentation.scenarios.charts.axes import road_axis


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
    y, road = road_axis(whole, np.arange(len(day.locations)), system)
    cells, names = day.values[:, slice(*known)], day.locations["name"]
    marks: list[Mark] = [road_heat(whole, system, y, cells, day.measure, rows=names)]

    (path, first, last), edges = extent_of(corridor, asked), row_edges(y)
    low, high = edges[first], edges[last + 1]
    # A period that crosses midnight is drawn in two parts.
    parts = [(scope.start, min(scope.end, DAY)), (0, scope.end - DAY)][: 1 + (scope.end > DAY)]
    outside = [(opens, scope.start), (scope.end, closes)] if len(parts) == 1 else []
    marks += [
        Span(start, end, colour="#ffffff", opacity=0.3) for start, end in outside if start < end
    ]
    for start, end in parts:
        x, up = [start, end, end, start, start], [low, low, high, high, low]
        marks.append(Line(x, up, "Studied", INK, 2.5, hover=False))
    aside = day.locations["location"].isin([*corridor.discordant, *corridor.unused_locations])
    if aside.any():
        hover, at = [f"{name} is set aside" for name in names[aside]], y[aside.to_numpy()]
        edge = [opens + (closes - opens) / 100] * len(at)
        marks.append(Points(edge, at, "Station set aside", INK, 7, "cross", hover=hover))

    times = range(opens, closes + 1, scope.minutes)
    period = Edges("scope.start", "scope.end", {t: clock(t) if t < DAY else "24:00" for t in times})
    extent = Edges(
        (*path, "first"), (*path, "last"), dict(zip(y, day.locations["location"], strict=True))
    )
    return Chart(
        f"Mean {MEASURE_TITLES[day.measure].lower()} through the whole day",
        marks,
        replace(clock_axis(opens, closes), limits=(opens, closes), drag=period),
        replace(road, limits=(min(edges), max(edges)), drag=extent if len(y) > 1 else None),
        "The box is what is studied." + " Traffic runs up the chart." * (len(y) > 1),
        height=320 if len(y) > 1 else 160,
    )
