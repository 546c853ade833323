"""Draw a chart as a picture for a document."""

import datetime as dt
import io
import math
import textwrap
import warnings
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patheffects import Normal, Stroke
from matplotlib.ticker import MaxNLocator, PercentFormatter

from scenarist.presentation.charts import (
    Axis,
    Band,
    Bars,
    Boxes,
    Chart,
    Heat,
    Line,
    Points,
    Rule,
    Span,
    Values,
    cell_edges,
    shortened,
)
from scenarist.presentation.palette import FAINT, GRID, INK, MUTED

_DOTS_PER_INCH = 180
_SCREEN_PIXELS_PER_INCH = 125
_MOST_TICKS = 30
_LUMINANCE = (0.299, 0.587, 0.114)
_MARKERS = {"square": "s", "diamond": "D", "triangle": "^", "cross": "X"}
_STYLE: Any = {
    "font.size": 8,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": MUTED,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-6, 9),
    "agg.path.chunksize": 20_000,
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
}


class _Scale:
    """Places an axis's values: numbers as they are, dates as days, categories in order."""

    def __init__(self) -> None:
        self.categories: dict[str, int] = {}
        self.dated = False

    def place(self, values: Values) -> np.ndarray:
        array = np.asarray(values)
        first = array.flat[0] if array.size else 0
        if array.dtype.kind == "M" or isinstance(first, dt.date):
            self.dated = True
            return date2num(array.astype("datetime64[s]"))
        if isinstance(first, str):
            return np.array([self.categories.setdefault(v, len(self.categories)) for v in array])
        return array.astype(float)


def chart_png(chart: Chart, width_inches: float) -> io.BytesIO:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        height = min(7.5, max(0.9, chart.height / _SCREEN_PIXELS_PER_INCH))
        figure = Figure((width_inches, height), _DOTS_PER_INCH, layout="constrained")
        axes, x, y = figure.add_subplot(), _Scale(), _Scale()
        _draw_bars(axes, chart, x, y)
        for mark in chart.marks:
            _draw(axes, mark, x, y)
        _dress(axes, "x", chart.x, x, width_inches)
        _dress(axes, "y", chart.y, y, width_inches)
        if any(isinstance(mark, Boxes) for mark in chart.marks):
            axes.yaxis.set_inverted(True)
        if chart.aspect is not None:
            axes.set_aspect(chart.aspect)
        if chart.legend:
            _legend(figure, axes, width_inches)
        picture = io.BytesIO()
        # savefig would draw everything twice, once just for the layout.
        canvas = FigureCanvasAgg(figure)
        ConstrainedLayoutEngine().execute(figure)
        figure.set_layout_engine("none")
        canvas.print_png(picture, pil_kwargs={"compress_level": 3})
    return picture


def _draw(axes: Axes, mark: object, x: _Scale, y: _Scale) -> None:
    match mark:
        case Line():
            axes.plot(
                x.place(mark.x),
                y.place(mark.y),
                color=mark.colour,
                linewidth=0.65 * mark.width,
                linestyle="--" if mark.dashed else "-",
                solid_capstyle="butt",
                marker="o" if mark.markers else "",
                markersize=2.5,
                drawstyle="steps-post" if mark.steps else "default",
                alpha=mark.opacity,
                label=mark.name,
                zorder=2,
            )
        case Points():
            _draw_points(axes, mark, x.place(mark.x), y.place(mark.y))
        case Band():
            style: Any = {"color": mark.colour, "alpha": mark.opacity, "linewidth": 0}
            axes.fill_between(x.place(mark.x), mark.low, mark.high, label=mark.name, **style)
        case Boxes():
            rows = zip(y.place(mark.labels), mark.percentiles, mark.colours, strict=True)
            for at, (low, lower, median, upper, high), colour in rows:
                axes.hlines([at, at], [low, upper], [lower, high], colour, linewidth=1.2)
                axes.barh(at, upper - lower, 0.6, lower, color=(colour, 0.3), edgecolor=colour)
                axes.vlines(median, at - 0.3, at + 0.3, colour, linewidth=1.6)
            axes.use_sticky_edges = False
        case Heat():
            _draw_heat(axes, mark, x.place(mark.x), y.place(mark.y))
        case Rule(axis="x"):
            at = x.place([mark.at])[0]
            axes.axvline(at, color=mark.colour, linestyle=":", linewidth=1)
            _caption(axes, f" {mark.label}", (at, 0.99), axes.get_xaxis_transform(), "left", "top")
        case Rule():
            at = y.place([mark.at])[0]
            axes.axhline(at, color=mark.colour, linestyle=":", linewidth=1)
            _caption(axes, mark.label, (0.99, at), axes.get_yaxis_transform(), "right", "bottom")
        case Span():
            start, end = x.place([mark.start, mark.end])
            axes.axvspan(start, end, color=mark.colour, alpha=mark.opacity, linewidth=0, zorder=1)
            middle = ((start + end) / 2, 0.99)
            _caption(axes, mark.label, middle, axes.get_xaxis_transform(), "center", "top")


def _caption(axes: Axes, words: str, at: Any, frame: Any, across: str, down: str) -> None:
    if words.strip():
        box = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1}
        axes.annotate(words, at, xycoords=frame, ha=across, va=down, size=7, color=MUTED, bbox=box)


def _draw_points(axes: Axes, mark: Points, x: np.ndarray, y: np.ndarray) -> None:
    colour: Any = mark.colour if isinstance(mark.colour, str) else list(mark.colour)
    ring = mark.symbol == "ring" or mark.badges
    inside, halo = ("white", False) if mark.badges else ("none", ring)
    axes.scatter(
        x,
        y,
        s=(0.65 * mark.size) ** 2,
        marker=_MARKERS.get(mark.symbol, "o"),
        facecolors=inside if ring else colour,
        edgecolors=colour if ring else "none",
        alpha=mark.opacity,
        label=mark.name,
        zorder=2,
        # A ring may lie on a cell as dark as itself.
        path_effects=[Stroke(linewidth=2.6, foreground="white"), Normal()] if halo else [],
    )
    offset, style = (0, 4), {"size": 7, "ha": "center", "va": "baseline"}
    if mark.badges:
        offset, style = (0, 0), style | {"size": 6, "va": "center_baseline"}
    for words, *at in zip(() if mark.labels is None else mark.labels, x, y, strict=False):
        axes.annotate(words, (at[0], at[1]), offset, textcoords="offset points").set(**style)


def _draw_bars(axes: Axes, chart: Chart, x: _Scale, y: _Scale) -> None:
    groups = [mark for mark in chart.marks if isinstance(mark, Bars)]
    places = [(y if mark.horizontal else x).place(mark.positions) for mark in groups]
    every = np.unique(np.concatenate(places)) if groups else np.empty(0)
    room = 0.8 * (np.diff(every).min() if len(every) > 1 else 1)
    piled = np.zeros(len(every))
    for index, (mark, at) in enumerate(zip(groups, places, strict=True)):
        lengths, slots = np.nan_to_num(np.asarray(mark.lengths, float)), np.searchsorted(every, at)
        starts = piled[slots] if mark.starts is None else np.asarray(mark.starts, float)
        thickness = room if chart.stacked else room / len(groups)
        if chart.stacked:
            piled[slots] += lengths
        else:
            at = at + (index - (len(groups) - 1) / 2) * thickness
        colour = mark.colour if isinstance(mark.colour, str) else list(mark.colour)
        draw: Any = axes.barh if mark.horizontal else axes.bar
        bars = draw(at, lengths, thickness, starts, color=colour, label=mark.name)
        if mark.labels is not None:
            inside = chart.stacked or mark.starts is not None
            labels = axes.bar_label(
                bars, list(mark.labels), label_type="center" if inside else "edge", size=7
            )
            for label, bar in zip(labels, bars, strict=True):
                if inside and np.dot(bar.get_facecolor()[:3], _LUMINANCE) < 0.55:
                    label.set_color("white")


def _draw_heat(axes: Axes, mark: Heat, x: np.ndarray, y: np.ndarray) -> None:
    if mark.classes is None:
        colours: Any = LinearSegmentedColormap.from_list("scale", list(mark.colours))
        low, high = mark.limits or (None, None)
    else:
        colours = ListedColormap(list(mark.colours)[: len(mark.classes)])
        low, high = -0.5, len(mark.classes) - 0.5
        for name, colour in zip(mark.classes, mark.colours, strict=False):
            axes.plot([], [], "s", color=colour, label=name)
    cells = np.ma.masked_invalid(np.asarray(mark.z, float))
    gaps: Any = {"edgecolors": "white", "linewidth": 0.4 * mark.gap} if mark.gap else {}
    mesh = axes.pcolormesh(
        cell_edges(x), cell_edges(y), cells, cmap=colours, vmin=low, vmax=high, **gaps
    )
    if mark.classes is None:
        axes.figure.colorbar(mesh, label=mark.title, pad=0.015, aspect=25).outline.set_alpha(0)


def _dress(axes: Axes, name: str, axis: Axis, scale: _Scale, width_inches: float) -> None:
    ruler = axes.xaxis if name == "x" else axes.yaxis
    ruler.set_label_text(axis.title)
    if axis.log:
        axes.set(**{f"{name}scale": "log"})
    if axis.ticks is not None:
        ruler.set_ticks(list(axis.ticks), list(map(shortened, axis.ticks.values())))
    elif scale.categories:
        kept = list(scale.categories)[:: -(-len(scale.categories) // _MOST_TICKS)]
        room = max(8, int(14 * width_inches / len(kept))) if name == "x" else 42
        ruler.set_ticks([scale.categories[c] for c in kept], [textwrap.fill(c, room) for c in kept])
        if name == "x" and len(kept) * max(map(len, kept)) > 30 * width_inches:
            ruler.set_ticklabels(kept, rotation=45, ha="right", rotation_mode="anchor")
    elif scale.dated:
        ruler.set_major_locator(locator := AutoDateLocator())
        ruler.set_major_formatter(ConciseDateFormatter(locator))
    elif not axis.log:
        low, high = ruler.get_data_interval()
        ruler.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=high - low > 3))
    if axis.percent:
        ruler.set_major_formatter(PercentFormatter(1))
    if axis.limits is not None:
        axes.set(**{f"{name}lim": axis.limits})
    elif axis.from_zero:
        low, high = ruler.get_view_interval()
        axes.set(**{f"{name}lim": (min(0, ruler.get_data_interval()[0]), high)})
    ruler.set_inverted(axis.reverse)
    if axis.grid and not scale.categories:
        ruler.grid(color=GRID, linewidth=0.6)
    ruler.set_visible(not axis.hidden)
    axes.spines["bottom" if name == "x" else "left"].set_visible(not axis.hidden)


def _legend(figure: Figure, axes: Axes, width_inches: float) -> None:
    entries: dict[str, Any] = {}
    for handle, name in zip(*axes.get_legend_handles_labels(), strict=True):
        entries.setdefault(shortened(name, 70), handle)
    if entries:
        across = max(1, int(width_inches * 17 / (max(map(len, entries)) + 7)))
        across = math.ceil(len(entries) / math.ceil(len(entries) / across))
        # Matplotlib fills a legend column by column, and people read it row by row.
        names = [name for first in range(across) for name in list(entries)[first::across]]
        handles = [entries[name] for name in names]
        figure.legend(handles, names, loc="outside lower center", ncols=across, frameon=False)
