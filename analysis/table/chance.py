"""Whether a table has groups at all. Every method finds clusters, even in noise."""

from dataclasses import replace

import numpy as np

from scenarist.analysis.clustering.prototypes import Prototypes
from scenarist.analysis.clustering.recommend import DISTINCT_GROUPS
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.clustering.sampling import stratified_sample
from scenarist.analysis.clustering.scorecard import Spread
from scenarist.analysis.clustering.space import Space

SAMPLED_ROWS = 600
SHUFFLES = 30
CLUSTERS = 4  # enough to show any tie between columns
BEYOND_CHANCE = 3  # standard deviations
BINS = 10
CLEAN_CUT = 0.9  # of a column's variance. Halving an even spread explains 0.75.


def beats_chance(comparison: Comparison) -> bool:
    """Its columns go together, or one of them falls into groups by itself."""
    space = comparison.space
    if space.categorical:
        plain = len(space.categorical) == 1 and not space.numeric
    else:
        sound = comparison.scorecard.query("flaw == ''")
        plain = (sound["silhouette"] >= DISTINCT_GROUPS).any()
    measured = (
        column[~unknown] for column, unknown in zip(space.numbers.T, space.unknown.T, strict=True)
    )
    # Categories that mean nothing can hide groups among the numbers.
    views = (
        [space, Space.of_points(space.numbers)] if space.categorical and space.numeric else [space]
    )
    return (
        bool(plain)
        or any(map(_has_a_valley, measured))
        or any(_beats_shuffles(view, comparison.seed) for view in views)
    )


def _has_a_valley(values: np.ndarray) -> bool:
    """One cut explains nearly all of it, or its histogram falls by half and rises again."""
    levels, counts = np.unique(values, return_counts=True)
    centred, below = np.sort(values) - values.mean(), np.arange(1, len(values))
    between = centred.cumsum()[:-1] ** 2 * len(values) / below / below[::-1]
    if len(levels) > 3 and between.max() > CLEAN_CUT * (centred @ centred):
        return True
    if len(levels) > BINS:
        counts = np.histogram(values, BINS, tuple(np.quantile(values, [0.01, 0.99])))[0]
    sides = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
    return bool(
        ((2 * counts < sides) & (sides - counts > BEYOND_CHANCE * np.sqrt(sides + counts))).any()
    )


def _beats_shuffles(space: Space, seed: int) -> bool:
    """Shuffling each column keeps its values, and breaks its ties to the others."""
    space = space.take(stratified_sample(np.zeros(len(space), int), SAMPLED_ROWS, seed).rows)
    random = np.random.default_rng(seed)

    def cost(table: Space) -> float:
        fit = Prototypes(table.numbers, table.codes, table.penalties, few_starts=True)
        return Spread(table).within(fit.search(table.distinct_rows(CLUSTERS), seed))[0]

    def shuffled() -> Space:
        numbers, codes = (random.permuted(part, axis=0) for part in (space.numbers, space.codes))
        return replace(space, numbers=numbers, codes=codes)

    by_chance = np.array([cost(shuffled()) for _ in range(SHUFFLES)])
    return cost(space) < by_chance.mean() * (1 - 1e-6) - BEYOND_CHANCE * by_chance.std(ddof=1)
