"""The Patterns step: each cluster's day, and its most typical diaries."""

from dataclasses import replace
from typing import Any

from scenarist.analysis.activities.day_charts import cluster_day_chart, state_colours, typical_chart
from scenarist.analysis.activities.findings import patterns_finding
from scenarist.analysis.activities.results import Cluster, Diaries, Patterns
from scenarist.analysis.activities.tables import FORMATS, SHARES_NOTE, cluster_table, hours_table
from scenarist.components import controls
from scenarist.components.activities.clusters import k_picker
from scenarist.components.graph import graph
from scenarist.components.layout import (
    bullets,
    card,
    columns,
    fields,
    finding,
    folded,
    note,
    row,
    stack,
    swatch,
)
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table
from scenarist.presentation.palette import series_colour
from scenarist.presentation.wording import counted

_NEEDS = ("diaries", "patterns")


def cluster_swatches(patterns: Patterns) -> list[Any]:
    return [swatch(c.label, series_colour(c.number - 1)) for c in patterns.clusters]


def _finding(view: View) -> Any:
    return finding(*patterns_finding(view.study.diaries, view.study.patterns))


def _days(view: View) -> Any:
    diaries: Diaries = view.study.diaries
    patterns: Patterns = view.study.patterns
    places = view.options.get("dimension") == "places"
    colours = state_colours(diaries.place_names if places else diaries.activity_names)
    choices = {"activities": "Activities", "places": "Places"}
    inferred = " Places are inferred from the activities' names." * (
        places and not diaries.places_recorded
    )
    key = card(
        "Each cluster's day",
        row(*(swatch(name, colour) for name, colour in colours.items())),
        note=f"The height of each colour is the share of the cluster so occupied.{inferred}",
        tools=controls.select(
            view, "view.dimension", "Show", choices, default="activities", bare=True
        ),
    )
    return stack(key, *(_day(diaries, patterns, cluster, places) for cluster in patterns.clusters))


def _day(diaries: Diaries, patterns: Patterns, cluster: Cluster, places: bool) -> Any:
    day = replace(cluster_day_chart(diaries, cluster, places), legend=False, height=270)
    typical = stack(
        note("The most typical diaries: those most like the rest of the cluster."),
        graph(typical_chart(diaries, patterns, cluster, places)),
    )
    size = f"{cluster.share:.0%} of persons, {counted(cluster.diaries, 'diary', 'diaries')}."
    return card(
        cluster_swatches(patterns)[cluster.number - 1],
        columns(graph(day), typical),
        bullets(cluster.traits),
        note=size,
    )


def _tables(view: View) -> Any:
    patterns: Patterns = view.study.patterns
    names = [
        controls.text(
            view,
            ("choice", "names", cluster.automatic_name),
            f"Cluster {cluster.number}",
            placeholder=cluster.automatic_name,
        )
        for cluster in patterns.clusters
    ]
    return stack(
        card(
            "The clusters",
            table(cluster_table(patterns).assign(Cluster=cluster_swatches(patterns)), FORMATS),
            note=SHARES_NOTE,
        ),
        folded(
            "Hours a day in each activity",
            table(hours_table(view.study.diaries, patterns), FORMATS),
        ),
        folded("Rename the clusters", fields(*names)),
    )


STEP = Step(
    "patterns",
    "Patterns",
    (
        Panel(_finding),
        Panel(k_picker),
        Panel(_days),
        Panel(_tables),
    ),
    headline=True,
)
