"""A chart on the page."""

from typing import Any

from scenarist.components.layout import card
from scenarist.components.widgets import Plot
from scenarist.presentation.charts import Chart
from scenarist.presentation.figure import figure

_CONFIG = {
    "displaylogo": False,
    "showSendToCloud": False,
    "modeBarButtons": [["zoom2d", "pan2d", "resetScale2d", "toImage"]],
    "toImageButtonOptions": {"scale": 2},
}


def chart_card(chart: Chart | None, tools: Any = None) -> Any:
    """A chart under its title and its line of explanation."""
    return chart and card(chart.title, graph(chart), note=chart.note, tools=tools)


def graph(chart: Chart) -> Any:
    config = _CONFIG | {"scrollZoom": chart.aspect is not None and chart.x.hidden}
    axes = {"x": chart.x, "y": chart.y}
    drag = {name: axis.drag.plain() for name, axis in axes.items() if axis.drag}
    return Plot(
        figure=figure(chart), config=config, drag=drag, height=chart.height, label=chart.title
    )
