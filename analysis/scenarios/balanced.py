"""Balanced days: a day for each scenario, chosen together so that they reproduce all days.

A mean, and the share of readings below a given value, are both linear in the days' weights. So
the mismatch of the whole distribution is a quadratic form, which a beam search lowers quickly.
Its best sets are then ranked on the errors themselves, with that mismatch kept in the cost so
that a set cannot win by hitting four statistics and missing everything between them.
"""

import numpy as np
from scenarist.analysis.scenarios.distribution import DayDistribution, relative, weighted_statistics
from scenarist.analysis.scenarios.representative import Stratum

# What each error counts for, against 1 for the corridor's travel-time error.
DELAY_WEIGHT = 1
LOCATION_WEIGHT = 0.25
SHAPE_WEIGHT = 0.2
# And any error by location beyond that of the best-scoring days.
WORSE_BY_LOCATION_WEIGHT = 1

SHORT_RECORD = 30  # days
FEWEST_SETS = 100

_BEAM = 2000
_FINALISTS = 30
_MOST_OPTIONS = 100  # for one scenario
_LEVELS = np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.875, 0.95])
_LEVEL_STEP = 0.04


def balance(whole: DayDistribution, strata: list[Stratum]) -> np.ndarray:
    """A day for each stratum."""
    options = _options(strata)
    weights = np.array([len(stratum.days) for stratum in strata]) / len(whole.days)
    features = _features(whole)
    # Measured from each stratum's own mean, so that a set is judged fairly while still unfinished.
    pulls = [
        weight * (features[days] - features[stratum.days].mean(axis=0))
        for weight, days, stratum in zip(weights, options, strata, strict=True)
    ]
    picks, mismatch = _beam_search(pulls)
    picks = np.vstack([np.zeros_like(picks[0]), picks])
    mismatch = np.append(np.linalg.norm(sum(pull[0] for pull in pulls)), mismatch)
    sets = np.column_stack([days[pick] for days, pick in zip(options, picks.T, strict=True)])

    target = whole.statistics[0]
    misses = weighted_statistics(whole.series[:, 0][sets], weights) - target
    delay = np.nan_to_num(relative(misses[:, 0], target[0] - whole.free_flow[0]))
    cost = np.abs(relative(misses, target)).mean(axis=1)
    cost[cost > cost[0]] = np.inf  # never worse than the best-scoring days, which come first
    cost += DELAY_WEIGHT * np.abs(delay) + SHAPE_WEIGHT * mismatch
    finalists = np.append(0, np.argsort(cost.round(12), kind="stable")[:_FINALISTS])
    local = np.array([whole.errors(days, weights)[0][1:].mean() for days in sets[finalists]])
    cost = cost[finalists] + LOCATION_WEIGHT * local
    cost += WORSE_BY_LOCATION_WEIGHT * (local - local[0]).clip(min=0)
    return sets[finalists[cost.round(12).argmin()]]


def _options(strata: list[Stratum]) -> list[np.ndarray]:
    """Each stratum's better half; and the next, in a record so short that this is no choice."""
    counts = np.array([min(stratum.better_half, _MOST_OPTIONS) for stratum in strata])
    most = np.array([len(stratum.ranked) for stratum in strata])
    short = sum(len(stratum.days) for stratum in strata) < SHORT_RECORD
    while short and counts.prod(dtype=float) < FEWEST_SETS and (counts < most).any():
        counts[np.where(counts < most, counts, np.inf).argmin()] += 1
    return [stratum.ranked[:count] for stratum, count in zip(strata, counts, strict=True)]


def _beam_search(pulls: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Sets of one row from each array whose sum is short, and those sums' lengths."""
    stacked = np.vstack(pulls)
    products, starts = stacked @ stacked.T, np.cumsum([0, *map(len, pulls)])
    # Those with few options go first, and the rest make up for them.
    order = np.argsort(np.diff(starts), kind="stable")
    rows, squares = np.zeros((1, 0), int), np.zeros(1)
    for stratum in order:
        own = np.arange(starts[stratum], starts[stratum + 1])
        grown = squares[:, None] + products[own, own] + 2 * products[:, own][rows].sum(axis=1)
        grown = grown.ravel().round(14)
        best = np.flatnonzero(grown <= np.partition(grown, min(_BEAM, len(grown)) - 1)[:_BEAM][-1])
        best = best[np.argsort(grown[best], kind="stable")[:_BEAM]]
        rows, squares = np.column_stack([rows[best // len(own)], own[best % len(own)]]), grown[best]
    return rows[:, np.argsort(order)] - starts[:-1], np.sqrt(squares.clip(min=0))


def _features(whole: DayDistribution) -> np.ndarray:
    """A row per day, scaled so that a difference in any column is a relative error."""

    def quantiles(levels: np.ndarray) -> np.ndarray:
        return whole.ordered[:, (levels * (whole.ordered.shape[1] - 1)).round().astype(int)]

    cuts = quantiles(_LEVELS)
    # How far a quantile moves when the share of readings below it is off.
    rise = quantiles(_LEVELS + _LEVEL_STEP) - quantiles(_LEVELS - _LEVEL_STEP)
    slopes = relative(rise, cuts) / (2 * _LEVEL_STEP) / np.sqrt(len(_LEVELS))
    shares = [(whole.series <= cut[:, None]).mean(axis=2) for cut in cuts.T]
    means = whole.series.mean(axis=2)
    columns = np.dstack([np.dstack(shares) * slopes, relative(means, whole.statistics[:, 0]) / 2])
    columns[:, 1:] *= np.sqrt(LOCATION_WEIGHT / (columns.shape[1] - 1))
    delay = np.nan_to_num(relative(means[:, 0], whole.statistics[0, 0] - whole.free_flow[0]))
    return np.column_stack([columns.reshape(len(means), -1), DELAY_WEIGHT * delay])
