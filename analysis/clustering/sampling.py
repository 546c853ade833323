"""Samples that keep what is rare, for the work that cannot be done on every row."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from scenarist.analysis.clustering.space import Space

# Every stratum gives this many rows, or all that it has, before the rest are shared out.
FLOOR = 50
RARE_LEVEL = 0.01
OUTLIERS = 25


@dataclass(frozen=True)
class Sample:
    rows: np.ndarray  # ascending
    weights: np.ndarray  # how many of the table's rows each stands for


def stratified_sample(strata: np.ndarray, size: int, seed: int) -> Sample:
    """About `size` rows, in proportion to the strata above a floor for each."""
    if len(strata) <= size:
        return Sample(np.arange(len(strata)), np.ones(len(strata)))
    _, strata, counts = np.unique(strata, return_inverse=True, return_counts=True)
    quotas = np.minimum(counts, max(1, min(FLOOR, size // (2 * len(counts)))))
    spare = counts - quotas
    quotas += spare * max(0, size - quotas.sum()) // max(1, spare.sum())
    rows = draw(strata, quotas, np.random.default_rng(seed))
    return Sample(rows, (counts / quotas)[strata[rows]])


def draw(groups: np.ndarray, quotas: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """`quotas[g]` random rows of each group g, ascending."""
    order = random.permutation(len(groups))
    order = order[np.argsort(groups[order], kind="stable")]
    ranked = groups[order]
    return np.sort(order[np.arange(len(order)) - np.searchsorted(ranked, ranked) < quotas[ranked]])


def event_patterns(events: Mapping[str, np.ndarray], rows: int) -> np.ndarray:
    """A number per row with a bit set for each event in it; 0 is a row with none."""
    patterns = np.zeros(rows, np.int64)
    for bit, mask in enumerate(events.values()):
        patterns |= np.asarray(mask, dtype=np.int64) << bit
    return patterns


def rare_strata(space: Space, events: Mapping[str, np.ndarray]) -> np.ndarray:
    """A stratum for each mix of events, each rare category, and the farthest outliers."""
    strata = event_patterns(events, len(space))
    for column in space.codes.T:
        rare = (np.bincount(column) < RARE_LEVEL * len(column))[column]
        strata[rare] = strata.max() + 1 + column[rare]
    if space.numeric:
        remoteness = ((space.numbers - space.numbers.mean(axis=0)) ** 2).sum(axis=1)
        strata[np.argsort(remoteness, kind="stable")[-OUTLIERS:]] = strata.max() + 1
    return strata


def cover_clusters(sample: Sample, labelings: list[np.ndarray], seed: int) -> Sample:
    """The sample, with rows added so that each cluster of each partition has two, if it can."""
    inside = np.zeros(len(labelings[0]), dtype=bool)
    inside[sample.rows] = True
    weights = np.ones(len(inside))
    weights[sample.rows] = sample.weights
    random = np.random.default_rng(seed)
    for labels in labelings if not inside.all() else ():
        lacking = 2 - np.bincount(labels[inside], minlength=labels.max() + 1)
        if (lacking > 0).any():
            outside = np.flatnonzero(~inside & (lacking > 0)[labels])
            inside[outside[draw(labels[outside], lacking, random)]] = True
    return Sample(np.flatnonzero(inside), weights[inside])
