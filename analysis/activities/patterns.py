"""One partition described: each cluster's day, typical diaries and persons."""

import numpy as np

from scenarist.analysis.activities.results import (
    DayPattern,
    Diaries,
    Distribution,
    FuzzyPartition,
    FuzzySweep,
    Patterns,
)
from scenarist.analysis.activities.settings import PatternChoice
from scenarist.analysis.errors import InputError

TYPICAL = 5


def describe_patterns(diaries: Diaries, sweep: FuzzySweep, choice: PatternChoice) -> Patterns:
    partition = _chosen(sweep, choice.k or sweep.suggested(choice.rule))
    rows, weights, k = sweep.rows[diaries.sequences], diaries.weights, partition.k
    memberships, row_labels = partition.memberships[rows], partition.labels
    labels = row_labels[rows]
    grouping = row_labels[sweep.rows], diaries.sequence_weights, k
    whereabouts = time_use(diaries.places, len(diaries.place_names), *grouping)
    first_diary = np.unique(rows, return_index=True)[1]
    clusters = []
    for index in range(k):
        own = labels == index
        fitted = np.flatnonzero((row_labels == index) & (sweep.fit_weights > 0))
        nearest = fitted[np.argsort(partition.to_own_cluster[fitted], kind="stable")[:TYPICAL]]
        clusters.append(
            DayPattern(
                number=index + 1,
                diaries=int(own.sum()),
                share=float(partition.shares[index]),
                fuzzy_share=float(np.average(memberships[:, index], weights=weights)),
                mean_membership=float(np.average(memberships[own, index], weights=weights[own])),
                silhouette=float(partition.silhouettes[index]),
                day=partition.days[index],
                whereabouts=whereabouts[index],
                typical=first_diary[nearest],
            )
        )
    return Patterns(partition, tuple(clusters), rows, _distributions(diaries, memberships))


def time_use(
    sequences: np.ndarray, kinds: int, labels: np.ndarray, weights: np.ndarray, k: int
) -> np.ndarray:
    """Clusters by states by slices: the share of the cluster in that state at that time."""
    totals = np.column_stack(
        [np.bincount(labels * kinds + states, weights, k * kinds) for states in sequences.T]
    ).reshape(k, kinds, -1)
    return totals / np.maximum(totals.sum(axis=1, keepdims=True), 1e-300)


def _chosen(sweep: FuzzySweep, k: int) -> FuzzyPartition:
    if k not in sweep.partitions:
        raise InputError(
            "activities.k_too_large", setting="choice.k", k=k, distinct=max(sweep.partitions)
        )
    partition = sweep.partitions[k]
    if partition.collapsed:
        raise InputError(
            "activities.k_collapses",
            setting="choice.k",
            k=k,
            exponent=partition.exponent,
            usable=sweep.usable,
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
