"""A chart on the page."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

import numpy as np

from scenarist.components.layout import card
from scenarist.components.widgets import Plot
from scenarist.presentation.charts import Chart, Line
from scenarist.presentation.figure import figure

_GRID = 1_000_000  # whole steps across a backdrop
_TOOLS = ["zoom2d", "pan2d", "resetScale2d", "toImage"]
_CONFIG: dict[str, Any] = {
    "displaylogo": False,
    "showSendToCloud": False,
    "modeBarButtons": [_TOOLS],
    "toImageButtonOptions": {"scale": 2},
}


def chart_card(chart: Chart | None, tools: Any = None) -> Any:
    """A chart under its title and its line of explanation."""
    return chart and card(
        chart.title, graph(chart), note=f"{chart.note} {chart.hint}".strip(), tools=tools
    )


def graph(chart: Chart) -> Any:
    config = _CONFIG | {"scrollZoom": chart.aspect is not None and chart.x.hidden}
    axes = {"x": chart.x, "y": chart.y}
    drag = {name: axis.drag.plain() for name, axis in axes.items() if axis.drag}
    backdrop = _backdrop(chart)
    drawn = figure(replace(chart, marks=chart.marks[len(backdrop) :]))
    if any(np.isfinite(line.x).any() for line in backdrop):
        drawn["layout"]["images"] = [_picture(backdrop)]
    if drag:
        direction = {"x": "h", "y": "v", "xy": "d"}["".join(drag)]
        drawn["layout"] |= {"dragmode": "select", "selectdirection": direction}
        config["modeBarButtons"] = [["select2d", *_TOOLS]]
    return Plot(figure=drawn, config=config, drag=drag, height=chart.height, label=chart.title)


def _backdrop(chart: Chart) -> list[Line]:
    """A map's lowest marks, so long as they are plain lines that are only looked at."""
    if chart.aspect is None or chart.x.limits is None or chart.y.limits is None:
        return []
    lines = takewhile(lambda mark: isinstance(mark, Line) and _is_plain(mark), chart.marks)
    return [line for line in lines if isinstance(line, Line)]


def _is_plain(line: Line) -> bool:
    return not any((line.name, line.hover, line.clicks, line.markers, line.steps, line.dashed))


def _picture(lines: list[Line]) -> dict[str, Any]:
    """One SVG image. Plotly works through every point of a trace or a shape, and leaves old
    shapes behind on the layer under the points."""
    points = np.vstack([np.column_stack([line.x, line.y]) for line in lines])
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    middle, size = (low + high) / 2, 1.1 * (high - low).max() or 1.0
    west, north = middle[0] - size / 2, middle[1] + size / 2
    paths = "".join(_path(line, west, north, _GRID / size) for line in lines)
    frame = f"viewBox='0 0 {_GRID} {_GRID}' preserveAspectRatio='none'"
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' {frame} fill='none'>{paths}</svg>"
    place = {"xref": "x", "yref": "y", "x": west, "y": north, "sizex": size, "sizey": size}
    source = "data:image/svg+xml," + svg.replace("#", "%23")
    return place | {"source": source, "sizing": "stretch", "layer": "below"}


def _path(line: Line, west: float, north: float, scale: float) -> str:
    points = np.column_stack([np.subtract(line.x, west), np.subtract(north, line.y)]) * scale
    known = np.isfinite(points).all(axis=1)
    pens = np.where(np.r_[False, known[:-1]], "L%d %d", "M%d %d")[known]
    path = "".join(pens.tolist()) % tuple(points[known].round().astype(int).ravel().tolist())
    style = f"stroke='{line.colour}' stroke-width='{line.width}' opacity='{line.opacity}'"
    return f"<path d='{path}' {style} vector-effect='non-scaling-stroke'/>"
