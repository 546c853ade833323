"""The charts beside the maps."""

from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.trajectories.results import (
    Corridors,
    Overview,
    RoundResult,
    TripClusters,
    WholeTrips,
)
from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.analysis.trajectories.tracks import Frame
from scenarist.analysis.units import UnitSystem
from scenarist.presentation.charts import Axis, Band, Bars, Chart, Line, Mark, Points, Rule
from scenarist.presentation.palette import BAD, FAINT, INK, series_colour
from scenarist.presentation.trajectories.maps import MAP_HEIGHT
from scenarist.presentation.trajectories.wording import cluster_name, noun, setting, time_unit

_PLOT_COLUMNS = 1500
_TIMELINE_ROWS = 15


def lengths_chart(study: TrajectoryStudy) -> Chart:
    lengths = study.overview.table["length"]
    longest = lengths.quantile(0.99)
    unit = study.overview.frame.unit(study.settings.units, longest)
    counts, edges = np.histogram(np.minimum(lengths, longest) * unit.factor, 24)
    return Chart(
        "Trip lengths",
        [Bars((edges[1:] + edges[:-1]) / 2, counts)],
        Axis(f"Length ({unit.label})"),
        Axis("Trips"),
        note="The last bar takes in the longest hundredth.",
        height=220,
    )


def departures_chart(overview: Overview) -> Chart | None:
    """By time of day or, for trips that last days, by month."""
    if not overview.frame.dated:
        return None
    table = overview.table
    clock = overview.frame.clock(table["start"].to_numpy()).dt
    if (table["end"] - table["start"]).median() > 86_400:
        months = pd.date_range("2000-01", periods=12, freq="MS").strftime("%b")
        bars, axis = Bars(list(months), np.bincount(clock.month - 1, minlength=12)), Axis("Month")
    else:
        counts = np.bincount(2 * clock.hour + clock.minute // 30, minlength=48)
        hover = [f"{count:,} trips" for count in counts]
        bars = Bars(30 * np.arange(48) + 15, counts, hover=hover)
        zone = overview.frame.zone
        ticks = {60.0 * hour: f"{hour:02d}:00" for hour in range(0, 24, 6)}
        axis = Axis(f"Time of day ({zone})" if zone else "Time of day", ticks=ticks)
    return Chart("When trips start", [bars], axis, Axis("Trips"), height=220)


def method_chart(
    study: TrajectoryStudy, of_round: int = -1, cluster: int | None = None
) -> Chart | None:
    """What lies behind the clusters; or behind the parts of `cluster`, if it is split."""
    clusters, frame, units = study.clusters, study.overview.frame, study.settings.units
    if isinstance(clusters.detail, WholeTrips):
        if split := clusters.detail.split_of(cluster):
            chart = _reachability(split[1], clusters, frame, units)
            return replace(
                chart, title=f"{chart.title} of {cluster_name(clusters, split[1].parent)}"
            )
        return _reachability(clusters.detail.rounds[of_round], clusters, frame, units)
    if isinstance(clusters.detail, Corridors):
        return _entropy(clusters.detail, frame, units)
    return _timeline(clusters, frame)


def _reachability(
    done: RoundResult, clusters: TripClusters, frame: Frame, units: UnitSystem
) -> Chart:
    eps = done.settings.eps or done.ceiling
    top = min(1.2 * done.ceiling, 4 * eps)
    unit = frame.unit(units, eps)
    own = clusters.labels_among(done.clusters)[done.trips]
    height = np.minimum(done.reachability, top) * unit.factor
    # A long plot keeps the highest of each stretch, so that no wall between valleys is lost.
    every = len(own) // _PLOT_COLUMNS + 1
    starts = np.flatnonzero((np.arange(len(own)) % every == 0) | (np.diff(own, prepend=-2) != 0))
    x = np.repeat(np.r_[starts, len(own)], 2)[1:-1]
    y = np.repeat(np.maximum.reduceat(height, starts) if len(own) else height, 2)
    colours = np.repeat([series_colour(c) if c >= 0 else "" for c in own[starts]], 2)
    marks: list[Mark] = [Band(x, 0 * y, y, colour=FAINT, opacity=1)]
    for colour in dict.fromkeys(filter(None, colours.tolist())):
        mine = colours == colour
        near = np.convolve(mine, [1, 1, 1])[1:-1] > 0
        marks.append(Band(x[near], 0 * y[near], (y * mine)[near], colour=colour, opacity=1))
    marks.append(Rule("y", eps * unit.factor, f"Eps {setting(eps, frame, units)}", INK))
    return Chart(
        "Reachability plot",
        marks,
        Axis("Trips, in the order that OPTICS visits them", grid=False),
        Axis(f"Reachability ({unit.label})", limits=(0, top * unit.factor)),
        note="Each valley under the line is a cluster; the deeper it is, the more alike its trips.",
        legend=False,
        height=MAP_HEIGHT,
    )


def _entropy(corridors: Corridors, frame: Frame, units: UnitSystem) -> Chart:
    curve, eps = corridors.curve, corridors.settings.eps or 0
    unit = frame.unit(units, corridors.suggested_eps)
    dot = curve[curve["eps"] == corridors.suggested_eps]
    hover = [
        f"Eps {setting(row.eps, frame, units)}: {row.neighbours:.1f} neighbours on average"
        for row in curve.itertuples()
    ]
    marks: list[Mark] = [
        Line(curve["eps"] * unit.factor, curve["entropy"], hover=hover),
        Points(dot["eps"] * unit.factor, dot["entropy"], colour=BAD, size=9, hover=False),
        Rule("x", eps * unit.factor, f"Eps {setting(eps, frame, units)}"),
    ]
    return Chart(
        "Entropy against eps",
        marks,
        Axis(f"Eps ({unit.label})"),
        Axis("Entropy (bits)"),
        note="Where entropy is low, busy corridors stand out most. The dot is the suggested eps: "
        "where the valley's floor begins or, if corridors lie apart, where they are whole.",
        height=MAP_HEIGHT,
    )


def _timeline(clusters: TripClusters, frame: Frame) -> Chart | None:
    """When the first groups form and part."""
    table = clusters.table.head(_TIMELINE_ROWS)
    if table.empty:
        return None
    clock = frame.clock(table["start"].to_numpy())
    label, length = time_unit((table["start"] + table["seconds"]).max() - table["start"].min())
    bars = Bars(
        [cluster_name(clusters, c) for c in table.index],
        table["seconds"] / length,
        colour=[series_colour(c) for c in table.index],
        horizontal=True,
        starts=(table["start"] - table["start"].min()) / length,
        hover=[
            f"{trips} trips from {start}"
            for trips, start in zip(table["trips"], clock, strict=True)
        ],
    )
    return Chart(
        f"When the first {noun(clusters)}s are together",
        [bars],
        Axis(f"Time after {clock.min()} ({label})"),
        Axis(reverse=True),
        height=min(110 + 30 * len(table), MAP_HEIGHT),
    )
