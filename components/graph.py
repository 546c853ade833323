"""A chart on the page."""

from typing import Any

from scenarist.components.layout import card
from scenarist.components.widgets import Plot
from scenarist.presentation.charts import Chart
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
    drawn = figure(chart)
    if drag:
        direction = {"x": "h", "y": "v", "xy": "d"}["".join(drag)]
        drawn["layout"] |= {"dragmode": "select", "selectdirection": direction}
        config["modeBarButtons"] = [["select2d", *_TOOLS]]
    return Plot(figure=drawn, config=config, drag=drag, height=chart.height, label=chart.title)
