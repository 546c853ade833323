"""The speed contour: time across, distance up, with events, weather and bottlenecks marked."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from scenarist.analysis.scenarios.congestion.results import Congestion
from scenarist.analysis.scenarios.corridor import LEAD_MINUTES, Corridor, Measure
from scenarist.analysis.scenarios.day_data import day_data
from scenarist.analysis.times import clock
from scenarist.analysis.units import UnitSystem, depth_unit, distance_unit
from scenarist.presentation.charts import Axis, Chart, Heat, Line, Mark, Points, cell_edges
from scenarist.presentation.congestion.terms import CAUSE_COLOURS
from scenarist.presentation.palette import ACCENT, BLUES, INK, MUTED, SLOW_TO_FAST
from scenarist.presentation.scenarios.charts.axes import (
    is_to_scale,
    measure_title,
    middles,
    period_axis,
    road_axis,
    road_measure,
)
from scenarist.presentation.scenarios.tables import day_text, shown_positions
from scenarist.presentation.titles import MEASURE_TITLES

_MOST_EVENTS = 40


def speed_contour(
    corridor: Corridor,
    system: UnitSystem,
    days: int | Sequence[int] | np.ndarray | None = None,
    *,
    congestion: Congestion | None = None,
    weights: np.ndarray | None = None,
    title: str = "",
    height: int = 320,
) -> Chart:
    """One day with its events and weather, or the mean of several (of all, by default).

    Days are positions in `corridor.dates`, and `weights` has one for each of those dates. A
    corridor's contours all share one colour scale. Without speeds, the counts are drawn.
    """
    measure = road_measure(corridor)
    values, (y, road) = corridor.values(measure), _road(corridor, system)
    name = MEASURE_TITLES[measure].lower()
    if isinstance(days, int | np.integer):
        cells, called = values[days], f"{day_text(corridor.dates[days])}: {name} along the road"
        marks = _events(corridor, congestion, int(days), y, system)
        marks += _weather(corridor, int(days), y, system)
    else:
        among = slice(None) if days is None else np.asarray(days)
        cells = np.average(values[among], 0, None if weights is None else weights[among])
        called, marks = f"Mean {name} along the road", []
        marks += _bottlenecks(corridor, congestion, y) if congestion else []
        if marks:  # room for the badge of a head at the corridor's end
            edges = cell_edges(y)
            low, high = sorted([edges[0], edges[-1] + 0.06 * (edges[-1] - edges[0])])
            road = replace(road, limits=(low, high))
    heat = road_heat(corridor, system, y, cells, measure)
    note = "Traffic runs up the chart." if len(y) > 1 else ""
    if measure == "speed":
        note += " Red is slow; a queue's head is at its top edge." if note else "Red is slow."
    # A dark line is lost on a dark queue.
    halos = [
        Line(m.x, m.y, "", "#ffffff", m.width + 2, hover=False)
        for m in marks
        if isinstance(m, Line)
    ]
    return Chart(
        title or called,
        [heat, *halos, *marks],
        period_axis(corridor),
        road,
        note.strip(),
        height=height,
    )


def road_heat(
    corridor: Corridor,
    system: UnitSystem,
    y: np.ndarray,
    cells: np.ndarray,
    measure: Measure,
    rows: Iterable[str] | None = None,
) -> Heat:
    """`rows` names each row, where those are not the corridor's own locations."""
    unit, starts = corridor.unit(measure, system), corridor.scope.starts
    values = corridor.values(measure) if rows is None else cells
    top = float(np.nanpercentile(values[:: -(-len(values) // 100)], 98)) * unit.factor
    colours, limits = (SLOW_TO_FAST, (0.2 * top, top)) if measure == "speed" else (BLUES, (0, top))
    names = corridor.locations["name"].iloc[corridor.places(measure)] if rows is None else rows
    cells = cells * unit.factor
    times = [clock(minute) for minute in starts]
    hover = [
        [f"{name}, {at}: {value:,.0f} {unit.label}" for at, value in zip(times, row, strict=True)]
        for name, row in zip(names, cells.tolist(), strict=True)
    ]
    label = measure_title(corridor, measure, system)
    return Heat(middles(corridor), y, cells, label, colours, limits, hover=hover)


def _road(corridor: Corridor, system: UnitSystem) -> tuple[np.ndarray, Axis]:
    return road_axis(corridor, corridor.places(road_measure(corridor)), system)


def _head(corridor: Corridor, y: np.ndarray, place: int) -> float:
    """The downstream edge of a location's row. A probe segment takes the nearest station's."""
    rows, along = corridor.places(road_measure(corridor)), corridor.locations["position_mi"]
    apart = np.nan_to_num(np.abs(along.to_numpy()[rows] - along.iloc[place]), nan=np.inf)
    return float(cell_edges(y)[1 + np.where(rows == place, -1, apart).argmin()])


def _bottlenecks(corridor: Corridor, congestion: Congestion, y: np.ndarray) -> list[Mark]:
    marks = list[Mark]()
    for rank, row in enumerate(congestion.bottlenecks.to_dict("records"), 1):
        at, times = _head(corridor, y, row["place"]), [row["onset"], row["end"]]
        words = f"Bottleneck {rank}, after {row['name']}: {clock(times[0])} to {clock(times[1])}"
        marks += [
            Line(times, [at, at], "Bottleneck, from onset to end", INK, 2.5, hover=[words] * 2),
            Points(times[:1], [at], "", INK, 18, hover=[words], labels=[str(rank)], badges=True),
        ]
    return marks


def _events(
    corridor: Corridor, congestion: Congestion | None, day: int, y: np.ndarray, system: UnitSystem
) -> list[Mark]:
    """Those of unknown place are drawn just short of the corridor's start."""
    scope, marks, edges = corridor.scope, list[Mark](), cell_edges(y)
    below = edges[0] - 0.04 * (edges[-1] - edges[0])
    to_scale = is_to_scale(corridor, corridor.places(road_measure(corridor)))
    felt = None if congestion is None else congestion.impacts.query("day == @day and seen")
    harmful = set() if felt is None else set(felt["event"])
    # One from before the period is marked at its start, if its queue stood on.
    data = day_data(corridor, day, LEAD_MINUTES)
    events = data.incidents
    events = events[(events["end"] > data.period_start) | events["event"].isin(harmful)]
    events = events.head(_MOST_EVENTS)
    at = shown_positions(corridor, events["position_mi"].to_numpy()) * distance_unit(system).factor
    for event, place in zip(events.to_dict("records"), at, strict=True):
        ends = [
            (event[side] - corridor.dates[day]).total_seconds() / 60 for side in ("start", "end")
        ]
        name = str(event["category"]).replace("_", " ").capitalize()
        judged = congestion and congestion.grid and event["category"] != "special_event"
        harmless = bool(judged) and event["event"] not in harmful
        name += ", no impact seen" * harmless
        place = place if to_scale and not np.isnan(place) else below
        hover = [f"{name}, {clock(ends[0])} to {clock(ends[1])}"] * 2
        span, dashed = np.clip(ends, scope.start, scope.end), event["category"] != "incident"
        colour, width = (MUTED, 2) if harmless else (INK, 4)
        marks.append(Line(span, [place] * 2, name, colour, width, dashed, True, hover=hover))
    for jam in [] if felt is None else felt[felt["event"] < 0].to_dict("records"):
        times, head = [jam["onset"], jam["end"]], _head(corridor, y, jam["place"])
        span = np.clip(times, scope.start, scope.end)
        hover = [f"Unexplained jam, {clock(times[0])} to {clock(times[1])}"] * 2
        marks.append(
            Line(span, [head] * 2, "Unexplained jam", CAUSE_COLOURS["unexplained"], 4, hover=hover)
        )
    return marks


def _weather(corridor: Corridor, day: int, y: np.ndarray, system: UnitSystem) -> list[Mark]:
    """Drawn just past the corridor's end."""
    edges, depth, marks = cell_edges(y), depth_unit(system), list[Mark]()
    when, per = (" that day", "") if corridor.weather_is_daily else ("", "/h")
    for name, fall, colour in (
        ("Rain", corridor.conditions.rain, ACCENT),
        ("Snow", corridor.conditions.snow, "#56b4e9"),
    ):
        if fall is not None and (wet := fall[day] > 0).any():
            above = edges[-1] + 0.04 * (len(marks) + 1) * (edges[-1] - edges[0])
            hover = [f"{name}: {r * depth.factor:.2f} {depth.label}{per}" for r in fall[day, wet]]
            x = middles(corridor)[wet]
            marks.append(
                Points(x, np.full(len(x), above), name + when, colour, 9, "diamond", hover=hover)
            )
    return marks
