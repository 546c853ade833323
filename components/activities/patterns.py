"""The Patterns step: each cluster's day, and its most typical diaries."""

from dataclasses import replace
from typing import Any

from scenarist.analysis.activities.results import DayPattern
from scenarist.analysis.activities.study import ActivityStudy
from scenarist.components.activities.clusters import k_picker
from scenarist.components.blocks import show_block
from scenarist.components.graph import graph
from scenarist.components.layout import (
    bullets,
    card,
    fields,
    finding,
    folded,
    note,
    row,
    stack,
    swatch,
    tiles,
)
from scenarist.components.step import Step, View
from scenarist.components.tables import table
from scenarist.presentation.activities.day_charts import (
    cluster_day_chart,
    state_colours,
    typical_chart,
)
from scenarist.presentation.activities.findings import patterns_finding
from scenarist.presentation.activities.names import (
    automatic_names,
    cluster_labels,
    name_keys,
    over_represented,
)
from scenarist.presentation.activities.tables import FORMATS, cluster_table, hours_table
from scenarist.presentation.palette import series_colour
from scenarist.presentation.wording import counted, listed


def cluster_swatches(study: ActivityStudy) -> list[Any]:
    return [swatch(label, series_colour(c)) for c, label in enumerate(cluster_labels(study))]


def _finding(view: View[ActivityStudy]) -> Any:
    return finding(*patterns_finding(view.study))


def _days(view: View[ActivityStudy]) -> Any:
    diaries, patterns = view.study.diaries, view.study.patterns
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
        tools=view.select("view.dimension", "Show", choices, default="activities", bare=True),
    )
    titled = list(zip(cluster_swatches(view.study), patterns.clusters, strict=True))
    typical = folded(
        "The most typical diaries",
        note("Those most like the rest of their cluster."),
        tiles(
            *(card(title, graph(typical_chart(view.study, c, places))) for title, c in titled),
            width=520,
        ),
    )
    return stack(key, tiles(*(_day(view.study, *each, places) for each in titled)), typical)


def _day(study: ActivityStudy, title: Any, cluster: DayPattern, places: bool) -> Any:
    return card(
        title,
        graph(replace(cluster_day_chart(study, cluster, places), legend=False, height=210)),
        bullets(over_represented(study.patterns.distributions, cluster.number - 1)),
        note=f"{cluster.share:.0%} of persons, {counted(cluster.diaries, 'diary', 'diaries')}.",
    )


def _names(view: View[ActivityStudy]) -> Any:
    study, keys = view.study, name_keys(view.study)
    automatic = automatic_names(study.diaries, study.patterns.partition)
    names = [
        view.text(("choice", "names", key), f"Cluster {c + 1}", placeholder=automatic[c])
        for c, key in enumerate(keys)
    ]
    typed = study.settings.choice.names
    resting = listed(f"“{name}”" for key, name in typed.items() if key not in keys and name.strip())
    kept = f" Kept for patterns that these settings do not have: {resting}." * bool(resting)
    hint = note(f"A name follows its persons when the number of clusters changes.{kept}")
    return folded("Rename the clusters", fields(*names), hint)


def _tables(view: View[ActivityStudy]) -> Any:
    sizes = cluster_table(view.study)
    sizes.frame["Cluster"] = cluster_swatches(view.study)
    return stack(
        folded("Each cluster's size and firmness", show_block(sizes)),
        folded("Hours a day in each activity", table(hours_table(view.study), FORMATS)),
    )


STEP = Step("patterns", "Patterns", _finding, k_picker, _days, _names, _tables, headline=True)
