"""A chart's marks as Plotly traces. Plain dictionaries, because Plotly's classes are slow."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np

from scenarist.presentation.charts import (
    Band,
    Bars,
    Boxes,
    Heat,
    Line,
    Mark,
    Points,
    Values,
    shortened,
)
from scenarist.presentation.clicks import Click
from scenarist.presentation.palette import INK

Trace = dict[str, Any]

# Without a graphics card WebGL is slower than SVG up to about here, and contexts are few.
_WEBGL_POINTS = 100_000
_WEBGL_MARKERS = 6_500
_SYMBOLS = {"triangle": "triangle-up", "cross": "x", "ring": "circle"}


def traces_of(mark: Mark) -> list[Trace]:
    match mark:
        case Line():
            return [_line(mark)]
        case Points():
            return [_points(mark)]
        case Bars():
            return [_bars(mark)]
        case Band():
            return _band(mark)
        case Boxes():
            return _boxes(mark)
        case Heat():
            return _heat(mark)
    return []


def plain(words: object) -> str:
    """Plotly reads a subset of HTML in every label."""
    return escape(str(words), quote=False).replace("\n", "<br>")


def coordinates(values: Values) -> Any:
    array = np.asarray(values)
    if array.dtype.kind == "O" and array.size and hasattr(array.flat[0], "isoformat"):
        array = array.astype("datetime64[s]")
    if array.dtype.kind == "M":
        return np.datetime_as_string(array, unit="s")
    if array.dtype.kind in "OUT" and any(isinstance(value, str) for value in array.flat):
        return [plain(value) for value in array]
    return np.ascontiguousarray(array, dtype=np.float32)


def _commands(clicks: Sequence[Click]) -> list[Any]:
    return [click and click.command() for click in clicks]


def _named(name: str, hover: Sequence[str] | bool, clicks: Sequence[Click] | None = None) -> Trace:
    trace: Trace = {"name": plain(shortened(name)), "legendgroup": name, "showlegend": bool(name)}
    if clicks is not None:
        trace["customdata"] = _commands(clicks)
    if hover is False:
        return trace | {"hoverinfo": "skip" if clicks is None else "none"}
    if hover is True:
        heading = "%{fullData.name}<br>" if name else ""
        return trace | {"hovertemplate": heading + "%{x}, %{y}<extra></extra>"}
    return trace | {"hovertext": [plain(words) for words in hover], "hoverinfo": "text"}


def _line(mark: Line) -> Trace:
    style = {"color": mark.colour, "width": mark.width, "dash": "dash" if mark.dashed else "solid"}
    return _named(mark.name, mark.hover, mark.clicks) | {
        "type": "scattergl" if len(mark.x) > _WEBGL_POINTS else "scatter",
        "mode": "lines+markers" if mark.markers else "lines",
        "x": coordinates(mark.x),
        "y": coordinates(mark.y),
        "line": style | {"shape": "hv" if mark.steps else "linear"},
        "marker": {"size": 3 + mark.width},
        "opacity": mark.opacity,
    }


def _points(mark: Points) -> Trace:
    marker: dict[str, Any] = {
        "color": _colours(mark.colour),
        "size": mark.size,
        "symbol": _SYMBOLS.get(mark.symbol, mark.symbol),
        "opacity": mark.opacity,
        "line": {"width": 0},
    }
    if mark.symbol == "ring":  # with a pale inside, which shows on a dark cell too
        marker |= {"color": "rgba(255,255,255,0.5)", "line": {"color": marker["color"], "width": 2}}
    trace = _named(mark.name, mark.hover, mark.clicks) | {
        "type": "scattergl" if len(mark.x) > _WEBGL_MARKERS else "scatter",
        "mode": "markers",
        "x": coordinates(mark.x),
        "y": coordinates(mark.y),
        "marker": marker,
    }
    if mark.labels is not None:
        labels = [plain(label) for label in mark.labels]
        trace |= {"mode": "markers+text", "text": labels, "textposition": "top center"}
    if mark.badges:
        marker |= {"color": "white", "line": {"color": _colours(mark.colour), "width": 2}}
        trace |= {"textposition": "middle center", "textfont": {"size": 10, "color": INK}}
    return trace


def _bars(mark: Bars) -> Trace:
    along, across = ("x", "y") if mark.horizontal else ("y", "x")
    trace = _named(mark.name, mark.hover, mark.clicks) | {
        "type": "bar",
        "orientation": "h" if mark.horizontal else "v",
        across: coordinates(mark.positions),
        along: coordinates(mark.lengths),
        "marker": {"color": _colours(mark.colour), "line": {"width": 0}},
    }
    if mark.starts is not None:
        trace["base"] = coordinates(mark.starts)
    if mark.labels is not None:
        labels = [plain(label) for label in mark.labels]
        trace |= {"text": labels, "textangle": 0, "insidetextanchor": "middle"}
    return trace


def _band(mark: Band) -> list[Trace]:
    low, high = np.broadcast_arrays(coordinates(mark.low), coordinates(mark.high))
    known = np.flatnonzero(np.isfinite(low + high))
    return [
        _named(mark.name, False)
        | {
            "type": "scatter",
            "mode": "lines",
            "x": coordinates(np.asarray(mark.x)[np.r_[run, run[::-1]]]),
            "y": np.r_[high[run], low[run[::-1]]],
            "fill": "toself",
            "fillcolor": translucent(mark.colour, mark.opacity),
            "line": {"width": 0},
        }
        for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
        if len(run)
    ]


def _boxes(mark: Boxes) -> list[Trace]:
    parts = ("lowerfence", "q1", "median", "q3", "upperfence")
    return [
        {
            "type": "box",
            "orientation": "h",
            "y": [plain(label)],
            **{part: [float(value)] for part, value in zip(parts, row, strict=True)},
            "line": {"color": colour, "width": 2},
            "fillcolor": translucent(colour, 0.3),
            "hoverinfo": "skip",
            "showlegend": False,
        }
        for label, row, colour in zip(mark.labels, mark.percentiles, mark.colours, strict=True)
    ] + [_percentile_hover(mark)]


def _percentile_hover(mark: Boxes) -> Trace:
    """Plotly would call the whiskers the minimum and the maximum."""
    rows = np.asarray(mark.percentiles, dtype=float).reshape(-1, 5)
    hover = [f"10th {row[0]:,.4g}, median {row[2]:,.4g}, 90th {row[4]:,.4g}" for row in rows]
    return _points(Points(rows[:, 2], list(mark.labels), colour=INK, size=4, hover=hover))


def _heat(mark: Heat) -> list[Trace]:
    colours = list(mark.colours)
    heading = "%{x}, %{y}<br>%{z:,.4~g}<extra></extra>"
    trace: Trace = {
        "type": "heatmap",
        "x": coordinates(mark.x),
        "y": coordinates(mark.y),
        "z": coordinates(mark.z),
        "xgap": mark.gap,
        "ygap": mark.gap,
        "hoverongaps": False,
        "hovertemplate": heading,
    }
    if mark.hover is not None:
        trace["text"] = [[plain(words) for words in row] for row in mark.hover]
        trace["hovertemplate"] = "%{text}<extra></extra>"
    if mark.clicks is not None:
        trace["customdata"] = [_commands(row) for row in mark.clicks]
    if mark.classes is None:
        trace["colorscale"] = [[i / (len(colours) - 1), c] for i, c in enumerate(colours)]
        title = {"text": plain(mark.title), "side": "right"}
        trace["colorbar"] = {"title": title, "thickness": 12, "outlinewidth": 0}
        return [trace | ({"zmin": mark.limits[0], "zmax": mark.limits[1]} if mark.limits else {})]
    count = len(mark.classes)
    scale = [[(i + edge) / count, colours[i]] for i in range(count) for edge in (0, 1)]
    trace |= {"colorscale": scale, "zmin": -0.5, "zmax": count - 0.5, "showscale": False}
    keys = [
        _points(Points([], [], name, colour, 11, "square")) | {"x": [None], "y": [None]}
        for name, colour in zip(mark.classes, colours, strict=False)
    ]
    return [trace, *keys]


def _colours(colour: str | Sequence[str]) -> str | list[str]:
    return colour if isinstance(colour, str) else list(colour)


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity})"
