"""Charts of one partition. Labels count from 0 and index `names` and `colours`."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.results import Comparison, Partition
from scenarist.analysis.clustering.sampling import stratified_sample
from scenarist.analysis.clustering.space import BLANK, level_name
from scenarist.presentation.charts import (
    Axis,
    Band,
    Bars,
    Boxes,
    Chart,
    Mark,
    Points,
    Rule,
    Values,
    box_percentiles,
)
from scenarist.presentation.palette import BLUES, FAINT, series_colour

SCATTERED_ROWS = 1500
SILHOUETTE_STEPS = 60
LEVELS_SHOWN = 8


def box_chart(
    values: Values,
    labels: np.ndarray,
    names: Sequence[str],
    title: str,
    axis: str = "",
    colours: Sequence[str] | None = None,
) -> Chart:
    numbers = np.asarray(values, dtype=float)
    rows = [box_percentiles(numbers[labels == cluster]) for cluster in range(len(names))]
    return Chart(
        title,
        [Boxes(list(names), np.array(rows), _colours(names, colours))],
        Axis(axis or title),
        note="Whiskers: 10th and 90th percentiles. Box: the middle half. Line: the median.",
        height=_height(names),
    )


def makeup_chart(values: Values, labels: np.ndarray, names: Sequence[str], title: str) -> Chart:
    """The share of each category in each cluster."""
    codes, found = pd.factorize(pd.Series(values), sort=True)
    levels = [*map(level_name, found), BLANK]
    codes = np.where(codes < 0, len(found), codes)
    counts = np.array(
        [np.bincount(codes[labels == c], minlength=len(levels)) for c in range(len(names))]
    )
    shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    totals = counts.sum(axis=0)
    shown = [i for i in np.argsort(-totals, kind="stable")[:LEVELS_SHOWN] if totals[i]]
    if not pd.api.types.is_string_dtype(found.dtype):  # words have no order: commonest first
        shown.sort()
    # Shades of one hue, so that a category is never taken for a cluster.
    ends = np.array([list(bytes.fromhex(colour[1:])) for colour in (BLUES[1], BLUES[-1])])
    shades = [
        "#" + bytes(row).hex() for row in np.linspace(ends[0], ends[1], len(shown)).astype(np.uint8)
    ]
    marks = [
        Bars(list(names), shares[:, i], levels[i], shade, horizontal=True)
        for i, shade in zip(shown, shades, strict=True)
    ]
    if (rest := 1 - shares[:, shown].sum(axis=1)).max() > 1e-9:
        marks.append(Bars(list(names), rest, "All others", FAINT, horizontal=True))
    return Chart(
        title,
        marks,
        Axis("Share of the cluster", limits=(0, 1), percent=True),
        Axis(reverse=True),
        "Each bar shows how one cluster divides among the categories.",
        stacked=True,
        height=_height(names),
    )


def silhouette_chart(
    comparison: Comparison,
    partition: Partition,
    names: Sequence[str],
    colours: Sequence[str] | None = None,
    labels: np.ndarray | None = None,
) -> Chart:
    """The partition's widths, falling within each cluster. `labels` may regroup or renumber it."""
    grouped = (partition.labels if labels is None else labels)[comparison.scored_rows]
    weights, noun = comparison.scored_weights, comparison.dataset.noun
    return shadow_chart(partition.silhouettes, grouped, weights, names, noun, colours)


def shadow_chart(
    widths: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    names: Sequence[str],
    noun: str,
    colours: Sequence[str] | None = None,
) -> Chart:
    """A silhouette plot from a width, a label and a weight per row."""
    marks: list[Mark] = []
    start, space = 0.0, 0.012
    for cluster, (name, colour) in enumerate(zip(names, _colours(names, colours), strict=True)):
        if (inside := labels == cluster).any():
            share = max(space / 2, weights[inside].sum() / weights.sum())
            steps = np.linspace(0, 1, SILHOUETTE_STEPS)
            falling = np.quantile(
                widths[inside], 1 - steps, weights=weights[inside], method="inverted_cdf"
            )
            marks.append(Band(start + steps * share, steps * 0, falling, name, colour, 0.9))
            start += share + space
    mean = float(np.average(widths, weights=weights))
    return Chart(
        "Silhouette plot",
        [*marks, Rule("y", mean, f"Mean {mean:.2f}")],
        Axis(f"Every {noun}, best placed first in each cluster", ticks={}, grid=False),
        Axis("Silhouette"),
        f"Near 1, the {noun} sits well inside its cluster; below 0, it is nearer another.",
        height=_height_with_legend(names),
    )


def scatter_chart(
    comparison: Comparison,
    labels: np.ndarray,
    names: Sequence[str],
    colours: Sequence[str] | None = None,
    hover: Values = None,
) -> Chart:
    """The rows on the first two components. `hover` names each row."""
    components, noun = comparison.components, comparison.dataset.noun
    shares = np.diff(components.cumulative[:2], prepend=0)
    axes = [Axis(f"Component {i + 1} ({share:.0%})") for i, share in enumerate(shares)]
    scores = components.scores
    if len(axes) < 2:  # a single column: spread the clusters out instead
        scores, axes = np.column_stack([scores[:, 0], labels]), [*axes, Axis(hidden=True)]
    rows = stratified_sample(labels, SCATTERED_ROWS, seed=0).rows
    marks = []
    for cluster, (name, colour) in enumerate(zip(names, _colours(names, colours), strict=True)):
        shown = rows[labels[rows] == cluster]
        texts = (
            True if hover is None else [f"{text}: {name}" for text in pd.Series(hover).iloc[shown]]
        )
        size = 7 if len(rows) < 400 else 5
        marks.append(
            Points(
                scores[shown, 0], scores[shown, 1], name, colour, size, opacity=0.75, hover=texts
            )
        )
    thinned = f" {len(rows):,} of {len(labels):,} are drawn." if len(rows) < len(labels) else ""
    note = f"Alike {noun}s lie close together. Each axis has its share of the variance.{thinned}"
    return Chart(
        "Component scatter", marks, axes[0], axes[1], note, height=_height_with_legend(names)
    )


def _colours(names: Sequence[str], colours: Sequence[str] | None) -> list[str]:
    return list(colours) if colours else [series_colour(i) for i in range(len(names))]


def _height(names: Sequence[str]) -> int:
    return max(240, 100 + 32 * len(names))


def _height_with_legend(names: Sequence[str]) -> int:
    """Half a page wide, the legend has as many columns as its longest name allows."""
    across = max(1, 76 // (max(map(len, names)) + 6))
    return 320 + 20 * -(-len(names) // across)
