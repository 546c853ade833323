"""A chart on the page."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

import numpy as np

from scenarist.components.layout import card
from scenarist.components.widgets import Plot
from scenarist.presentation.charts import Chart, Line
from scenarist.presentation.figure import figure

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
    drawn["layout"]["shapes"] += map(_path, backdrop)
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


def _path(line: Line) -> dict[str, Any]:
    """One shape. As a trace, each of a broken line's thousands of pieces is an element to style."""
    points = np.column_stack([line.x, line.y])
    known = np.isfinite(points).all(axis=1)
    pens = np.where(np.r_[False, known[:-1]], "L%.8g,%.8g", "M%.8g,%.8g")[known]
    return {
        "type": "path",
        "path": "".join(pens.tolist()) % tuple(points[known].ravel().tolist()),
        "layer": "between",
        "line": {"color": line.colour, "width": line.width},
        "opacity": line.opacity,
    }
