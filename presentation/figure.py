"""A chart as a Plotly figure, in the one theme."""

from html import unescape
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np

from scenarist.presentation.charts import Axis, Boxes, Chart, Rule, Span, shortened
from scenarist.presentation.palette import FAINT, GRID, INK, MUTED
from scenarist.presentation.traces import Trace, coordinates, plain, traces_of, translucent

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

FONT = "Inter, system-ui, sans-serif"
_WIDEST_MARGIN = 190  # pixels; Plotly knows whether there is room for more


def titled_figure(chart: Chart) -> "Figure":
    """For a notebook, where no card stands around the chart to carry its title."""
    from plotly.graph_objects import Figure

    title = {"text": plain(chart.title), "subtitle": {"text": plain(chart.note)}}
    place = {"x": 0.01, "y": 1, "yanchor": "top", "pad": {"t": 24}}
    return Figure(figure(chart)).update_layout(
        title=title | place, margin={"t": 110}, height=chart.height + 90, template="none"
    )


def figure(chart: Chart) -> dict[str, Any]:
    traces = [trace for mark in chart.marks for trace in traces_of(mark)]
    in_legend, webgl = set(), False
    for trace in traces:
        # WebGL is painted over all SVG, so what should lie on top of it must be WebGL too.
        webgl = webgl or trace["type"] == "scattergl"
        if webgl and trace["type"] == "scatter":
            trace["type"] = "scattergl"
        if trace.get("showlegend"):
            trace["showlegend"] = trace["name"] not in in_legend
            in_legend.add(trace["name"])
    # One long line would put each of many entries on a line of its own.
    width = 36 if len(in_legend) > 4 else 60
    for trace in filter(lambda trace: trace.get("name") in in_legend, traces):
        trace["name"] = plain(fill(shortened(trace["legendgroup"], 2 * width), width))
    x, y = _axis(chart.x, "x", traces), _axis(chart.y, "y", traces)
    if any(isinstance(mark, Boxes) for mark in chart.marks):
        y["autorange"] = "reversed"
    if chart.aspect is not None:
        y |= {"scaleanchor": "x", "scaleratio": chart.aspect}
    guides = [mark for mark in chart.marks if isinstance(mark, Rule | Span)]
    layout = {
        "font": {"family": FONT, "size": 12, "color": INK},
        "margin": _margins(chart, traces),
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "xaxis": x,
        "yaxis": y,
        "barmode": "relative" if chart.stacked else "group",
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "white", "bordercolor": FAINT, "font": {"color": INK}},
        "dragmode": "pan" if chart.x.hidden and chart.aspect is not None else "zoom",
        "showlegend": chart.legend and bool(in_legend),
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.03,
            "yanchor": "bottom",
            "traceorder": "normal",
            "tracegroupgap": 0,
            "font": {"size": 11},
        },
        "shapes": [_shape(guide) for guide in guides],
        "annotations": [_caption(guide, chart) for guide in guides if guide.label],
    }
    return {"data": traces, "layout": layout}


def _margins(chart: Chart, traces: list[Trace]) -> dict[str, int]:
    """Room for the likely labels. Plotly makes more where need be, but by drawing it all again."""
    names = (y for trace in traces if isinstance(trace.get("y"), list) for y in trace["y"])
    labels = chart.y.ticks.values() if chart.y.ticks else filter(None, names)
    longest = max((len(line) for label in labels for line in label.split("<br>")), default=0)
    worded = min(34 + 7 * longest, _WIDEST_MARGIN)
    left = max(72 if chart.aspect is None else 80, worded)  # latitudes are long
    return {"l": 8 if chart.y.hidden else left, "r": 28, "t": 20, "b": 8 if chart.x.hidden else 48}


def _axis(axis: Axis, name: str, traces: list[Trace]) -> dict[str, Any]:
    held = [trace[name] for trace in traces if name in trace and len(trace[name])]
    worded = any(isinstance(values, list) and isinstance(values[0], str) for values in held)
    dated = any(isinstance(values, np.ndarray) and values.dtype.kind == "U" for values in held)
    settings: dict[str, Any] = {
        "type": "category" if worded else "date" if dated else "log" if axis.log else "linear",
        "title": {"text": plain(axis.title), "standoff": 8, "font": {"size": 12, "color": MUTED}},
        "visible": not axis.hidden,
        "automargin": True,
        "showgrid": axis.grid and not worded,
        "gridcolor": GRID,
        "zeroline": False,
        "ticks": "",
        "ticklabelstandoff": 4,
        "rangemode": "tozero" if axis.from_zero else "normal",
        "autorange": "reversed" if axis.reverse else True,
    }
    if worded:
        names = {name for values in held for name in values if isinstance(name, str)}
        short = {name: plain(shortened(unescape(name))) for name in names if "<br>" not in name}
        settings["labelalias"] = {
            name: short[name] for name in sorted(short) if short[name] != name
        }
    if not worded and not dated:
        settings |= {"hoverformat": ",.4~r", "separatethousands": False, "exponentformat": "none"}
    if axis.percent:
        settings |= {"tickformat": ".1~%", "hoverformat": ".1%"}
    if axis.limits is not None:
        limits = list(np.log10(axis.limits) if axis.log else axis.limits)
        settings |= {"range": limits[::-1] if axis.reverse else limits, "autorange": False}
    if axis.ticks is not None:
        settings["tickvals"] = [float(at) for at in axis.ticks]
        settings["ticktext"] = [plain(shortened(label)) for label in axis.ticks.values()]
    return settings


def _extent(mark: Rule | Span) -> tuple[str, str, Any, Any]:
    """The axis that places a guide, the axis that it crosses, and its two ends."""
    along = mark.axis if isinstance(mark, Rule) else "x"
    ends = [mark.at, mark.at] if isinstance(mark, Rule) else [mark.start, mark.end]
    start, end = np.asarray(coordinates(ends)).tolist()
    return along, "y" if along == "x" else "x", start, end


def _shape(mark: Rule | Span) -> dict[str, Any]:
    along, across, start, end = _extent(mark)
    shape = {f"{along}0": start, f"{along}1": end, f"{across}0": 0, f"{across}1": 1}
    shape |= {f"{along}ref": along, f"{across}ref": "paper"}
    if isinstance(mark, Span):
        fill = translucent(mark.colour, mark.opacity)
        return shape | {"type": "rect", "fillcolor": fill, "line": {"width": 0}}
    return shape | {"type": "line", "line": {"color": mark.colour, "width": 1.5, "dash": "dot"}}


def _caption(mark: Rule | Span, chart: Chart) -> dict[str, Any]:
    along, across, start, _ = _extent(mark)
    logarithmic = (chart.x if along == "x" else chart.y).log
    return {
        "text": plain(mark.label),
        along: np.log10(start) if logarithmic else start,
        across: 1,
        f"{along}ref": along,
        f"{across}ref": "paper",
        "xanchor": "left" if along == "x" else "right",
        "yanchor": "top" if along == "x" else "bottom",
        "xshift": 2,
        "showarrow": False,
        "bgcolor": "rgba(255,255,255,0.8)",
        "font": {"size": 11, "color": MUTED},
    }
