"""The study's maps. Lines of one colour are one mark, so thousands of trips stay smooth."""

from collections.abc import Iterable, Sequence

import numpy as np

from scenarist.analysis.extent import Extent, fitted_extent
from scenarist.analysis.trajectories.results import (
    Corridors,
    Groups,
    Overview,
    TripClusters,
    WholeTrips,
)
from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.presentation.charts import Axis, Chart, Line, Points
from scenarist.presentation.clicks import Sets
from scenarist.presentation.maps import map_chart
from scenarist.presentation.palette import ACCENT, MUTED, series_colour
from scenarist.presentation.trajectories.ink import by_style, without_overdraw
from scenarist.presentation.trajectories.wording import cluster_name, noun

MAP_HEIGHT = 480
_MOST_DRAWN = 60  # clusters; the rest are a click away
_MOST_LABELLED = 20
_CELLS_ACROSS = 400  # about a pixel and a half each
_LINE_POINTS = 80
_LAYERS = 10
_BACKGROUND = "#d9dfe5"


def trips_map(study: TrajectoryStudy) -> Chart:
    sketch = study.overview.sketch
    opacity = float(np.clip(8 / np.sqrt(sketch.shown), 0.2, 0.8))
    # One mark fades as a whole, so busy roads only show darker through several.
    layers = [sketch.points[sketch.trip % _LAYERS == n] for n in range(_LAYERS)]
    layers = [without_overdraw(points, _cell(sketch.extent)) for points in layers]
    marks = [_line(points, ACCENT, 1, opacity) for points in layers if len(points)]
    return _map(study, "The trips", marks, sketch.extent)


def clusters_map(study: TrajectoryStudy, only: int | None = None) -> Chart:
    """Every cluster over the trips or, with `only`, one cluster with its own trips in colour."""
    overview, clusters = study.overview, study.clusters
    sketch, detail = overview.sketch, clusters.detail
    split = detail.split_of(only) if isinstance(detail, WholeTrips) else None
    drawn = list(range(min(clusters.count, _MOST_DRAWN))) if only is None else [only]
    if split and split[1].clusters:
        drawn = list(split[1].clusters[:_MOST_DRAWN])
    dotted = {c: ends for c in drawn if (ends := shared_ends(overview, clusters, c)) is not None}
    coloured = drawn if only is not None else [c for c in drawn if c not in dotted]
    owner = clusters.labels_among(
        coloured if only is not None or isinstance(detail, WholeTrips) else []
    )
    owner = owner[sketch.trip]
    own = sketch.points[owner >= 0] if isinstance(detail, WholeTrips) else np.empty((0, 2))
    shown = np.vstack([own, *(dotted.get(c, clusters.lines[c]) for c in drawn)])
    view = _around(shown, sketch.extent) if drawn else sketch.extent

    def painted(points: np.ndarray, colour: str, width: float, opacity: float = 1) -> Line:
        return _line(without_overdraw(points, _cell(view)), colour, width, opacity)

    lines = [painted(sketch.points[owner < 0], _BACKGROUND, 1)]
    if split:
        rest = (clusters.labels_among([split[1].parent])[sketch.trip] >= 0) & (owner < 0)
        lines.append(painted(sketch.points[rest], MUTED, 1, 0.4))
    faint = 0.45 if isinstance(detail, WholeTrips | Groups) else 0.15
    for c in np.unique(owner[owner >= 0]):
        lines.append(painted(sketch.points[owner == c], series_colour(c), 1.2, faint))
    if isinstance(detail, Corridors):
        lines += [painted(_segments(detail, c), series_colour(c), 1, 0.3) for c in drawn]
    lined = [c for c in drawn if c not in dotted]
    arrows = {c: _arrow(clusters.lines[c], view, overview.frame.geographic) for c in lined}
    lines.append(_line(_joined(arrows.values()), "#ffffff", 5.5))
    lines += [_line(arrows[c], series_colour(c), 3) for c in reversed(lined)]
    marks: list[Line | Points] = [*by_style([line for line in lines if len(line.x)])]
    for c, ends in dotted.items():
        # Dots that hide one another are drawn once.
        x, y = ends[np.unique(ends // (2 * _cell(view)), axis=0, return_index=True)[1]].T
        marks.append(Points(x, y, colour=series_colour(c), size=7, hover=False))
    marks.append(_labels(clusters, drawn[:_MOST_LABELLED], dotted, view))
    title = f"{noun(clusters).capitalize()}s" if only is None else cluster_name(clusters, only)
    cut = only is None and clusters.count > _MOST_DRAWN
    more = f"The first {_MOST_DRAWN} are drawn." if cut else ""
    if split:
        title, more = f"{title} and its parts", "Its trips in no part are dark grey."
    key = _key(clusters, bool(dotted), bool(lined)) * bool(drawn)
    return _map(study, title, [mark for mark in marks if len(mark.x)], view, key, more)


def _key(clusters: TripClusters, dots: bool, lines: bool) -> str:
    if isinstance(clusters.detail, Corridors):
        return "Arrows are representative trajectories; thin coloured lines are their segments."
    if isinstance(clusters.detail, Groups):
        return "An arrow follows a group's centre while it is together."
    keys = ["Dots are the ends that a cluster's trips share."] * dots
    return " ".join(keys + ["An arrow is a cluster's most typical trip."] * lines)


def shared_ends(overview: Overview, clusters: TripClusters, cluster: int) -> np.ndarray | None:
    """The origins or destinations of a cluster that was found by those alone."""
    if not isinstance(clusters.detail, WholeTrips):
        return None
    distance = clusters.detail.clusters[cluster].distances[-1]
    ends = {"destination": overview.destinations, "origin": overview.origins}.get(distance)
    return None if ends is None else ends[clusters.detail.clusters[cluster].trips]


def _segments(corridors: Corridors, cluster: int) -> np.ndarray:
    ends = corridors.ends[corridors.segments["cluster"].to_numpy() == cluster]
    return np.hstack([ends, np.full((len(ends), 2), np.nan)]).reshape(-1, 2)


def _cell(view: Extent) -> float:
    return max(view.east - view.west, view.north - view.south) / _CELLS_ACROSS


def _labels(
    clusters: TripClusters, wanted: Sequence[int], dotted: dict[int, np.ndarray], view: Extent
) -> Points:
    """Numbered badges, but none that would cover an earlier cluster's."""
    room = max(view.east - view.west, view.north - view.south) / 28
    places: dict[int, np.ndarray] = {}
    for c in wanted:
        place = np.median(dotted[c], axis=0) if c in dotted else _middle(clusters.lines[c])
        if c in dotted:  # above the dots, which it would hide
            place[1] += 0.7 * room
        if all(np.hypot(*(place - other)) > room for other in places.values()):
            places[c] = place
    drawn, (x, y) = list(places), np.reshape(list(places.values()), (-1, 2)).T
    return Points(
        x,
        y,
        colour=[series_colour(c) for c in drawn],
        size=17,
        badges=True,
        hover=[f"{cluster_name(clusters, c)}: {clusters.table['trips'][c]:,} trips" for c in drawn],
        labels=[clusters.table["label"][c] for c in drawn],
        clicks=[Sets({"view.cluster": clusters.table["key"][c]}) for c in drawn],
    )


def _middle(line: np.ndarray) -> np.ndarray:
    along = np.r_[0, np.cumsum(np.hypot(*np.diff(line, axis=0).T))]
    return np.array([np.interp(along[-1] / 2, along, axis) for axis in line.T])


def _arrow(line: np.ndarray, view: Extent, geographic: bool) -> np.ndarray:
    """The line, with two barbs at its end."""
    line = line[np.unique(np.linspace(0, len(line) - 1, _LINE_POINTS).astype(int))]
    squeeze = np.array([np.cos(np.radians(line[-1, 1])) if geographic else 1, 1])
    size = max((view.east - view.west) * squeeze[0], view.north - view.south) / 55
    back = ((line[::-1] - line[-1]) * squeeze) @ np.array([1, 1j])
    tail = back[(np.abs(back) >= min(size, np.abs(back).max())).argmax()]
    barbs = size * np.exp(1j * (np.angle(tail) + np.array([0.45, -0.45])))
    left, right = line[-1] + np.column_stack([barbs.real, barbs.imag]) / squeeze
    return _joined([line, np.array([left, line[-1], right])])


def _joined(lines: Iterable[np.ndarray]) -> np.ndarray:
    gap = np.full((1, 2), np.nan)
    return np.vstack([gap[:0], *(part for line in lines for part in (line, gap))])


def _around(points: np.ndarray, whole: Extent) -> Extent:
    """A view of the points that still shows where they are."""
    near = fitted_extent(points[:, 0], points[:, 1], trim=0.002)
    x, y = (whole.east - whole.west) / 25, (whole.north - whole.south) / 25
    return Extent(near.west - x, near.east + x, near.south - y, near.north + y)


def _line(points: np.ndarray, colour: str, width: float, opacity: float = 1) -> Line:
    return Line(
        points[:, 0], points[:, 1], colour=colour, width=width, opacity=opacity, hover=False
    )


def _map(
    study: TrajectoryStudy, title: str, marks: Sequence[Line | Points], view: Extent, *notes: str
) -> Chart:
    shown, total = study.overview.sketch.shown, len(study.overview.table)
    sampled = f"A random {shown:,} of the {total:,} trips are drawn." * (shown < total)
    note, units = " ".join(filter(None, [*notes, sampled])), study.settings.units
    if study.overview.frame.geographic:
        return map_chart(
            title, marks, note=note, units=units, view=view, height=MAP_HEIGHT, legend=False
        )
    x = Axis("x (the file's units)", limits=(view.west, view.east), grid=False)
    y = Axis("y (the file's units)", limits=(view.south, view.north), grid=False)
    return Chart(title, marks, x, y, note, aspect=1, legend=False, height=MAP_HEIGHT)
