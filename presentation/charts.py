"""A chart as plain data. A study describes it once; the screen and the memo only draw it.

Coordinates are numbers, strings (categories, kept in order) or datetime64. NaN breaks a line.
All text is plain: the renderers escape it. `clicks` says what a click on each point means.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from scenarist.analysis.times import clock
from scenarist.presentation.clicks import Click, Edges
from scenarist.presentation.palette import ACCENT, BLUES, MUTED

Values = Any  # a list, a NumPy array, or a pandas Series or Index


@dataclass(frozen=True)
class Axis:
    title: str = ""
    limits: tuple[float, float] | None = None
    ticks: Mapping[float, str] | None = None
    from_zero: bool = False
    reverse: bool = False
    percent: bool = False  # the values are shares from 0 to 1
    log: bool = False
    grid: bool = True
    hidden: bool = False
    drag: Edges | None = None  # what dragging across the chart sets, in place of zooming


@dataclass(frozen=True)
class Line:
    """A mark with a `name` is in the legend; marks that share a name share the entry."""

    x: Values
    y: Values
    name: str = ""
    colour: str = ACCENT
    width: float = 2
    dashed: bool = False
    markers: bool = False
    steps: bool = False  # each value holds until the next x
    opacity: float = 1
    hover: Sequence[str] | bool = True  # a text per point; True shows the values, False nothing
    clicks: Sequence[Click] | None = None


@dataclass(frozen=True)
class Points:
    x: Values
    y: Values
    name: str = ""
    colour: str | Sequence[str] = ACCENT
    size: float = 6
    symbol: Literal["circle", "square", "diamond", "triangle", "cross", "ring"] = "circle"
    opacity: float = 1
    hover: Sequence[str] | bool = True
    labels: Sequence[str] | None = None  # written above the points
    badges: bool = False  # the labels go inside white discs instead
    clicks: Sequence[Click] | None = None


@dataclass(frozen=True)
class Bars:
    positions: Values
    lengths: Values
    name: str = ""
    colour: str | Sequence[str] = ACCENT
    horizontal: bool = False
    starts: Values = None  # where each bar begins, if not at zero
    labels: Sequence[str] | None = None
    hover: Sequence[str] | bool = True
    clicks: Sequence[Click] | None = None


@dataclass(frozen=True)
class Band:
    """The area between two curves. Bands on running totals make a stacked chart."""

    x: Values
    low: Values
    high: Values
    name: str = ""
    colour: str = ACCENT
    opacity: float = 0.2


@dataclass(frozen=True)
class Boxes:
    """Horizontal box plots: a row of 10th, 25th, 50th, 75th and 90th percentiles per label."""

    labels: Sequence[str]
    percentiles: Values
    colours: Sequence[str]


@dataclass(frozen=True)
class Heat:
    """Cells centred on x and y; z has a row per y. NaN is left blank."""

    x: Values
    y: Values
    z: Values
    title: str = ""
    colours: Sequence[str] = BLUES
    limits: tuple[float, float] | None = None
    # With classes, z holds positions in `classes` and `colours`, and a legend replaces the scale.
    classes: Sequence[str] | None = None
    gap: float = 0
    hover: Sequence[Sequence[str]] | None = None
    clicks: Sequence[Sequence[Click]] | None = None


@dataclass(frozen=True)
class Rule:
    """A straight line across the chart, at one value of `axis`."""

    axis: Literal["x", "y"]
    at: Any
    label: str = ""
    colour: str = MUTED


@dataclass(frozen=True)
class Span:
    """A shaded stretch of the x axis."""

    start: Any
    end: Any
    label: str = ""
    colour: str = MUTED
    opacity: float = 0.12


Mark = Line | Points | Bars | Band | Boxes | Heat | Rule | Span


@dataclass(frozen=True)
class Chart:
    title: str
    marks: Sequence[Mark]
    x: Axis = Axis()
    y: Axis = Axis()
    note: str = ""  # how to read it, in one line
    stacked: bool = False  # bars pile up instead of standing side by side
    aspect: float | None = None  # the drawn length of a y unit over an x unit, as on a map
    legend: bool = True
    height: int = 320  # pixels on screen; the memo scales it
    hint: str = ""  # what can be done with it on the page


def clock_axis(start: float, end: float, title: str = "Time of day") -> Axis:
    """An axis for minutes after midnight. Past 1440 is the next day."""
    step = next((s for s in (15, 30, 60, 120) if (end - start) / s <= 8), 180)
    minutes = np.arange(np.ceil(start / step) * step, end + 1, step)
    return Axis(title, ticks={float(minute): clock(minute) for minute in minutes})


def cell_edges(at: np.ndarray) -> np.ndarray:
    """Where each of the cells that are centred on these values begins, and where the last ends."""
    if len(at) == 1:
        return at[0] + np.array([-0.5, 0.5])
    return np.r_[1.5 * at[0] - at[1] / 2, (at[:-1] + at[1:]) / 2, 1.5 * at[-1] - at[-2] / 2]


def box_percentiles(values: Values) -> list[float]:
    """One row of `Boxes.percentiles`, ignoring unknown values."""
    known = np.asarray(values, dtype=float)
    known = known[~np.isnan(known)]
    return list(np.percentile(known, [10, 25, 50, 75, 90])) if len(known) else [np.nan] * 5


def shortened(name: object, most: int = 44) -> str:
    """A name that leaves its chart some room. Its end stays, which often tells it from the next."""
    words = str(name)
    if len(words) <= most or "\n" in words:
        return words
    return f"{words[: int(0.75 * most) - 13].rstrip()}…{words[-12:].lstrip()}"
