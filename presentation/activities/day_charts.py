"""Charts of what people do through the day."""

import numpy as np

from scenarist.analysis.activities.patterns import time_use
from scenarist.analysis.activities.results import DayPattern, Diaries
from scenarist.analysis.activities.study import ActivityStudy
from scenarist.analysis.times import clock
from scenarist.presentation.activities.names import cluster_labels
from scenarist.presentation.charts import Axis, Band, Chart, Heat, clock_axis
from scenarist.presentation.palette import MUTED, series_colour

SHOWN = 12
# The commonest state is a backdrop. The others skip the colours that the first clusters have.
_BACKDROP = "#e4e9ee"
_FIRST_COLOUR = 6


def state_colours(names: tuple[str, ...]) -> dict[str, str]:
    """For the states that take the most time, then one for all the rest."""
    shown = names if len(names) <= SHOWN else names[: SHOWN - 1]
    colours = {name: series_colour(_FIRST_COLOUR + i) for i, name in enumerate(shown[1:])}
    rest = {f"{len(names) - len(shown)} others": MUTED} if len(shown) < len(names) else {}
    return {shown[0]: _BACKDROP, **colours, **rest}


def survey_day_chart(diaries: Diaries) -> Chart:
    everyone = np.zeros(len(diaries.activities), int)
    shares = time_use(
        diaries.activities, len(diaries.activity_names), everyone, diaries.sequence_weights, 1
    )
    return _stacked_day("The day of all persons", shares[0], diaries.activity_names, diaries, 370)


def cluster_day_chart(study: ActivityStudy, cluster: DayPattern, places: bool = False) -> Chart:
    diaries, label = study.diaries, cluster_labels(study)[cluster.number - 1]
    shares = cluster.whereabouts if places else cluster.day
    names = diaries.place_names if places else diaries.activity_names
    return _stacked_day(f"The day of cluster {label}", shares, names, diaries, 460)


def typical_chart(study: ActivityStudy, cluster: DayPattern, places: bool = False) -> Chart:
    diaries, label = study.diaries, cluster_labels(study)[cluster.number - 1]
    names = diaries.place_names if places else diaries.activity_names
    states = (diaries.places if places else diaries.activities)[diaries.sequences[cluster.typical]]
    colours, edges = state_colours(names), diaries.edges
    rows = diaries.table.iloc[cluster.typical]
    copies = np.bincount(study.patterns.rows)[study.patterns.rows[cluster.typical]]
    if diaries.table["person"].is_unique:
        rows = rows.assign(day="")
    labels = [
        f"{person:.24} {day}".strip() + (f" and {count - 1:,} more" if count > 1 else "")
        for person, day, count in zip(rows["person"], rows["day"], copies, strict=True)
    ]
    strips = Heat(
        (edges[:-1] + edges[1:]) / 2,
        np.arange(len(states)),
        np.minimum(states, len(colours) - 1),
        colours=list(colours.values()),
        classes=list(colours),
        hover=[
            [f"{clock(at)} {names[s]}" for at, s in zip(edges, day, strict=False)] for day in states
        ],
    )
    # A blank row between diaries keeps their strips apart.
    gaps = [
        Band(edges[[0, -1]], [row + 0.38] * 2, [row + 0.62] * 2, colour="#ffffff", opacity=1)
        for row in range(len(states) - 1)
    ]
    return Chart(
        f"The most typical diaries of cluster {label}",
        [strips, *gaps],
        _time_axis(diaries),
        Axis(
            ticks=dict(enumerate(labels)),
            limits=(-0.5, len(states) - 0.5),
            reverse=True,
            grid=False,
        ),
        "Single diaries, in order of their mean dissimilarity to the rest of the cluster.",
        legend=False,
        height=70 + 26 * len(states),
    )


def _stacked_day(
    title: str, shares: np.ndarray, names: tuple[str, ...], diaries: Diaries, height: int
) -> Chart:
    colours = state_colours(names)
    grouped = np.add.reduceat(shares, np.arange(len(colours)), axis=0)
    # The backdrop goes on top, so that the activities that differ stand on the axis.
    order = [*range(1, len(colours)), 0]
    tops = np.repeat(grouped[order].cumsum(axis=0), 2, axis=1)
    lows, times = np.vstack([tops[:1] * 0, tops[:-1]]), np.repeat(diaries.edges, 2)[1:-1]
    named = list(colours.items())
    bands = [
        Band(times, low, top, *named[state], opacity=1)
        for state, low, top in zip(order, lows, tops, strict=True)
        if grouped[state].any()
    ]
    return Chart(
        title,
        bands,
        _time_axis(diaries),
        Axis("Share of persons", limits=(0, 1), percent=True, grid=False),
        "The height of each colour is the share of persons so occupied at that time.",
        height=height,
    )


def _time_axis(diaries: Diaries) -> Axis:
    start, end = diaries.edges[[0, -1]].tolist()
    axis = clock_axis(start, end)
    return Axis(axis.title, (start, end), axis.ticks, grid=False)
