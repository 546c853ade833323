"""One partition described: each cluster's name, day, typical diaries and persons."""

from collections.abc import Sequence

import numpy as np
from scenarist.analysis.activities.attributes import NOT_STATED
from scenarist.analysis.activities.results import (
    Cluster,
    Diaries,
    Distribution,
    FuzzyPartition,
    Patterns,
    Sweep,
)
from scenarist.analysis.activities.settings import ActivitySettings
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress
from scenarist.presentation.wording import clock, listed

TYPICAL = 5


def patterns_stage(
    diaries: Diaries, sweep: Sweep, *, settings: ActivitySettings, progress: Progress
) -> Patterns:
    partition = _chosen(sweep, settings.choice.k)
    rows, weights, k = sweep.rows[diaries.sequences], diaries.weights, partition.k
    memberships, row_labels = partition.memberships[rows], partition.labels
    labels = row_labels[rows]
    shares = np.bincount(labels, weights, k) / weights.sum()
    grouping = row_labels[sweep.rows], diaries.sequence_weights, k
    days = time_use(diaries.activities, len(diaries.activity_names), *grouping)
    whereabouts = time_use(diaries.places, len(diaries.place_names), *grouping)
    distributions = _distributions(diaries, memberships)
    first_diary = np.unique(rows, return_index=True)[1]
    clusters = []
    for index, name in enumerate(_names(diaries, days, shares)):
        own = labels == index
        fitted = np.flatnonzero((row_labels == index) & (sweep.fit_weights > 0))
        nearest = fitted[np.argsort(partition.to_own_cluster[fitted], kind="stable")[:TYPICAL]]
        widths = partition.widths[fitted]
        clusters.append(
            Cluster(
                number=index + 1,
                name=settings.choice.names.get(name, "").strip() or name,
                automatic_name=name,
                diaries=int(own.sum()),
                share=float(shares[index]),
                fuzzy_share=float(np.average(memberships[:, index], weights=weights)),
                mean_membership=float(np.average(memberships[own, index], weights=weights[own])),
                silhouette=float(np.average(widths, weights=sweep.fit_weights[fitted])),
                day=days[index],
                whereabouts=whereabouts[index],
                typical=first_diary[nearest],
                traits=_traits(distributions, index),
            )
        )
    return Patterns(partition, tuple(clusters), rows, distributions)


def time_use(
    sequences: np.ndarray, kinds: int, labels: np.ndarray, weights: np.ndarray, k: int
) -> np.ndarray:
    """Clusters by states by slices: the share of the cluster in that state at that time."""
    totals = np.column_stack(
        [np.bincount(labels * kinds + states, weights, k * kinds) for states in sequences.T]
    ).reshape(k, kinds, -1)
    return totals / totals.sum(axis=1, keepdims=True)


def _chosen(sweep: Sweep, k: int | None) -> FuzzyPartition:
    if k is None:
        return sweep.partitions[sweep.recommended]
    if k not in sweep.partitions:
        raise InputError(
            f"There cannot be {k} clusters: there are only {max(sweep.partitions)} distinct "
            "diaries. Ask for fewer."
        )
    partition = sweep.partitions[k]
    if partition.collapsed:
        raise InputError(
            f"With {k} clusters and a fuzziness exponent of {partition.exponent:g}, clusters "
            "collapse into one another, so the memberships would mean nothing. Lower the exponent, "
            f"or use k = {listed(sweep.usable, joiner='or')}."
        )
    return partition


def _distributions(diaries: Diaries, memberships: np.ndarray) -> tuple[Distribution, ...]:
    shares, k = diaries.weights / len(memberships), memberships.shape[1]
    parts, labels = memberships.T * shares, memberships.argmax(axis=1)
    return tuple(
        Distribution(
            attribute,
            np.column_stack([np.bincount(levels, part, len(attribute.levels)) for part in parts]),
            np.bincount(levels * k + labels, shares, len(attribute.levels) * k).reshape(-1, k),
        )
        for attribute, levels in zip(diaries.attributes, diaries.levels.T.astype(int), strict=True)
    )


def _traits(distributions: Sequence[Distribution], cluster: int) -> tuple[str, ...]:
    """The three levels that are commoner in the cluster than in the sample by the most."""
    found = []
    for each in distributions:
        own = each.fuzzy[:, cluster] / each.fuzzy[:, cluster].sum()
        overall = each.fuzzy.sum(axis=1)
        excess = np.where(np.array(each.attribute.levels) == NOT_STATED, 0, own - overall)
        level = excess.argmax()
        if each.attribute.recognised and excess[level] >= 0.05:
            words = f"{each.attribute.label}: {each.attribute.levels[level]}"
            shares = f"{own[level]:.0%}, against {overall[level]:.0%} of all"
            found.append((excess[level], f"{words} ({shares})"))
    return tuple(words for _, words in sorted(found, reverse=True)[:3])


def _names(diaries: Diaries, days: np.ndarray, shares: np.ndarray) -> list[str]:
    """After what the cluster does more of than others do, and when or for how long."""
    hours = days.sum(axis=2) * diaries.slice_minutes / 60
    overall = shares @ hours
    names: list[str] = []
    for day, own in zip(days, hours, strict=True):
        first = (own - overall).argmax()
        activity = diaries.activity_names[first]
        if len(activity) == 1 or activity.isdecimal():
            activity = f"Activity {activity}"
        if first == overall.argmax():
            name = f"{activity}, {own[first]:.0f} h"
        elif day[first].max() < 0.5:
            name = f"Mixed, led by: {activity}"
        else:
            start, end = _peak_period(day[first])
            when = f"{clock(diaries.edges[start])}–{clock(diaries.edges[end])}"
            name = f"{activity}, {'all day' if end - start == day.shape[1] else when}"
        names.append(f"{name} ({len(names) + 1})" if name in names else name)
    return names


def _peak_period(shares: np.ndarray) -> tuple[int, int]:
    """The slices that hold the peak, out to where the share last is half of it, past short dips."""
    high = np.flatnonzero(shares >= shares.max() / 2)
    stretches = np.split(high, np.flatnonzero(np.diff(high) > 1 + len(shares) // 12) + 1)
    longest = max(stretches, key=len)
    return longest[0], longest[-1] + 1
