"""Charts of the clusters: how many, how far apart, who is in them, and how predictably."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scenarist.analysis.activities.results import (
    WEAK_SILHOUETTE,
    Accuracy,
    Distribution,
    FuzzySweep,
    Importance,
)
from scenarist.analysis.activities.study import ActivityStudy
from scenarist.presentation.charts import Axis, Bars, Chart, Line, Mark, Points, Rule
from scenarist.presentation.clicks import Sets
from scenarist.presentation.clustering.charts import score_against_k
from scenarist.presentation.clustering.cluster_charts import shadow_chart
from scenarist.presentation.palette import ACCENT, FAINT, series_colour

# The radius, in standard deviations, that holds 90% of a normal cloud on a plane.
_NINETY_PERCENT = 2.146


def silhouette_by_k(sweep: FuzzySweep, chosen: int | None) -> Chart:
    scores = [sweep.partitions[k].silhouette for k in sweep.usable]
    chart = score_against_k(
        "Average silhouette",
        Axis("Average silhouette", from_zero=True),
        {"Average silhouette": (sweep.usable, scores)},
        chosen=chosen,
        suggested={"Highest": sweep.highest_silhouette},
        note="How much nearer diaries are to their own cluster than to the next. Higher is better.",
        picks=_pick_k,
        height=280,
    )
    return replace(chart, marks=[*chart.marks, Rule("y", WEAK_SILHOUETTE, "Weak below 0.25")])


def dunn_by_k(sweep: FuzzySweep, chosen: int | None) -> Chart:
    ks = sweep.usable
    return score_against_k(
        "Dunn's coefficient",
        Axis("Dunn's coefficient", limits=(0, 1.05)),
        {
            "Dunn's coefficient": (ks, [sweep.partitions[k].dunn for k in ks]),
            "Equal memberships (1/k)": (ks, [1 / k for k in ks]),
        },
        chosen=chosen,
        highlight="Dunn's coefficient",
        colours={"Equal memberships (1/k)": FAINT},
        note="How decided the memberships are: 1 if each diary is wholly in one cluster.",
        picks=_pick_k,
        height=280,
    )


def shadow_plot(sweep: FuzzySweep, k: int, title: str = "Shadow plot") -> Chart:
    partition, fitted = sweep.partitions[k], sweep.fit_weights > 0
    chart = shadow_chart(
        partition.widths[fitted],
        partition.labels[fitted],
        sweep.fit_weights[fitted],
        _numbers(k),
        "diary",
    )
    return replace(chart, title=title)


def cluster_plot(sweep: FuzzySweep, k: int, title: str = "Cluster plot") -> Chart:
    plane = sweep.projection
    memberships = sweep.partitions[k].memberships[plane.rows]
    marks: list[Mark] = []
    for cluster, name in enumerate(_numbers(k)):
        own = memberships.argmax(axis=1) == cluster
        points, colour = plane.points[own], series_colour(cluster)
        hover = [f"{name}, membership {share:.2f}" for share in memberships[own, cluster]]
        size = 7 if len(plane.rows) < 300 else 5
        marks.append(
            Points(points[:, 0], points[:, 1], name, colour, size, opacity=0.6, hover=hover)
        )
        if len(points) > 2:
            outline = _ellipse(points, plane.weights[own])
            marks.append(Line(outline[:, 0], outline[:, 1], name, colour, width=1.2, hover=False))
    drawn = np.count_nonzero(sweep.fit_weights) > len(plane.rows)
    return Chart(
        title,
        marks,
        Axis("First direction of difference"),
        Axis("Second direction"),
        f"Alike diaries lie close; this view keeps {plane.explained:.0%} of their differences. "
        "An ellipse holds most of its cluster."
        + (f" {len(plane.rows):,} diaries are drawn." if drawn else ""),
        height=360,
    )


def strength_chart(study: ActivityStudy) -> Chart:
    sweep, partition = study.sweep, study.patterns.partition
    fitted = sweep.fit_weights > 0
    highest, labels = partition.memberships[fitted].max(axis=1), partition.labels[fitted]
    shares = sweep.fit_weights[fitted] / sweep.fit_weights.sum()
    lowest = int(10 / partition.k)
    tenths = np.clip((highest * 10).astype(int), lowest, 9)
    bands = [f"{tenth / 10:.1f}–{(tenth + 1) / 10:.1f}" for tenth in range(lowest, 10)]
    counts = [np.bincount(tenths, shares * (labels == c), 10)[lowest:] for c in range(partition.k)]
    return Chart(
        "How firmly persons belong",
        _bars(bands, np.array(counts).T),
        Axis("Highest membership"),
        Axis("Share of persons", percent=True),
        "A person whose highest membership is low has a day between two or more patterns.",
        stacked=True,
        height=280,
    )


def distribution_chart(distribution: Distribution, crisp: bool, by_level: bool = False) -> Chart:
    """Each cluster's make-up; or with `by_level`, how each level divides among the clusters."""
    parts = distribution.crisp if crisp else distribution.fuzzy
    totals = parts.sum(axis=1 if by_level else 0, keepdims=True)
    shares = parts / np.where(totals > 0, totals, 1)
    levels, k = list(distribution.attribute.levels), parts.shape[1]
    counted = "each person in one cluster" if crisp else "persons counted by their memberships"
    return Chart(
        f"{distribution.attribute.label}, {'crisp' if crisp else 'fuzzy-weighted'}",
        _bars(levels, shares, horizontal=True),
        Axis(f"Share of the {'group' if by_level else 'cluster'}", percent=True),
        Axis(reverse=True),
        f"{'A group' if by_level else 'A cluster'}'s bars add up to 100%, with {counted}.",
        stacked=by_level,
        height=int(np.clip(110 + len(levels) * (26 if by_level else 10 + 8 * k), 220, 640)),
    )


def confusion_chart(accuracy: Accuracy) -> Chart:
    names = _numbers(len(accuracy.confusion))
    shares = accuracy.confusion / accuracy.confusion.sum(axis=1, keepdims=True)
    return Chart(
        "Where the model puts each cluster's persons",
        [
            Bars(names, shares[:, c], f"Put in {c + 1}", series_colour(c), horizontal=True)
            for c in range(len(names))
        ],
        Axis("Share of the cluster's persons", limits=(0, 1), percent=True),
        Axis(reverse=True),
        "The likeliest cluster for persons whose households the model was not fitted to.",
        stacked=True,
        height=max(240, 110 + 30 * len(names)),
    )


def importance_chart(ranked: Sequence[Importance]) -> Chart | None:
    labels = [each.attribute.label for each in ranked]
    lost, alone = np.maximum([[e.loss for e in ranked], [e.alone for e in ranked]], 0)
    chart = Chart(
        "Which attributes matter",
        [
            Bars(labels, lost.round(4), "Lost without it", ACCENT, horizontal=True),
            Bars(labels, alone.round(4), "Explained by it alone", FAINT, horizontal=True),
        ],
        Axis("Explained on other households (rho-squared)", from_zero=True),
        Axis(reverse=True),
        "Little is lost without an attribute that others stand in for, whatever it explains alone.",
        height=max(240, 110 + 24 * len(ranked)),
    )
    return chart if ranked else None


def _pick_k(curve: str, k: int) -> Sets:
    return Sets({"choice.k": k})


def _bars(names: list[str], shares: np.ndarray, horizontal: bool = False) -> list[Mark]:
    """A series for each cluster's column."""
    return [
        Bars(names, shares[:, c], name, series_colour(c), horizontal=horizontal)
        for c, name in enumerate(_numbers(shares.shape[1]))
    ]


def _numbers(k: int) -> list[str]:
    return [f"Cluster {number}" for number in range(1, k + 1)]


def _ellipse(points: np.ndarray, weights: np.ndarray) -> np.ndarray:
    variances, axes = np.linalg.eigh(np.cov(points.T, aweights=weights, ddof=0))
    turn = np.linspace(0, 2 * np.pi, 60)
    circle = np.column_stack([np.cos(turn), np.sin(turn)]) * _NINETY_PERCENT
    centre = np.average(points, axis=0, weights=weights)
    return centre + (circle * np.sqrt(np.maximum(variances, 0))) @ axes.T
