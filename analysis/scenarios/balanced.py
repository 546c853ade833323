"""Balanced days: a day for each scenario, chosen together so that they reproduce all days.

A mean, a day's response to an alternative, and the share of readings below a given value are all
linear in the days' weights. So the mismatch in all of them is a quadratic form, which a beam search
lowers quickly. The set that its best sets agree on is taken; or, with few days or no replay, the
one with the least errors in travel time.
"""

from functools import cached_property

import numpy as np

from scenarist.analysis.scenarios.distribution import (
    DayDistribution,
    distribution_of,
    relative,
    weighted_statistics,
)
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.scenarios.representative import Stratum

# What each error counts for, against 1 for the corridor's travel-time error.
DELAY_WEIGHT = 1
LOCATION_WEIGHT = 0.25
SHAPE_WEIGHT = 0.2
# And any error by location beyond that of the best-scoring days.
WORSE_BY_LOCATION_WEIGHT = 1

# What each part of the mismatch counts for.
DISTRIBUTION_WEIGHT = 1.5
RESPONSE_WEIGHT = 1.3
# The replay errs alike on days with like causes and demand, so matching those cancels part of that.
CAUSE_WEIGHT = 2.0
DEMAND_WEIGHT = 11.0
# A day's own distance from its scenario's mean. Without it, odd days that happen to cancel would
# win, and others would take their place at the least change in the data.
ODDNESS_WEIGHT = 0.4
# And its place by FHWA's score, from 0 to 1, which breaks near ties in a way that lasts.
RANK_WEIGHT = 0.005
# Sets within about this share of the least squared mismatch are as good as the best. Among them,
# this is how much it counts that a set's days are in many of the others.
AS_GOOD, AGREEMENT_WEIGHT = 0.2, 2.0

# With few days, or no replay, travel time comes first: any error in it beyond both half of the
# best-scoring days' and CLOSE_ENOUGH counts much more.
FEW_DAYS, CLOSE_ENOUGH, EXCESS_WEIGHT = 100, 0.01, 100

SHORT_RECORD = 30  # days
FEWEST_SETS = 100

_BEAM = 2000
_FINALISTS = 30
_MOST_OPTIONS = 100  # for one scenario
_LEVELS = np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.875, 0.95])
_LEVEL_STEP = 0.04


class AllDays:
    """The days that a few are to stand for. In format 1 only their travel times were matched."""

    def __init__(self, record: DayRecord, days: np.ndarray, format_1: bool = False) -> None:
        self.record, self.days, self.format_1 = record, days, format_1
        self.weights = record.weights[days] / record.weights[days].sum()
        self.distributions = [distribution_of(c, days, self.weights) for c in record.corridors]

    def shares(self, strata: list[Stratum]) -> np.ndarray:
        weights = np.array([self.record.weights[stratum.days].sum() for stratum in strata])
        return weights / weights.sum()

    @cached_property
    def responses(self) -> np.ndarray:
        """Day x each corridor's response to each alternative, as a share of the average day's.

        Any day is right about one that does nothing, which would only thin the mean error.
        """
        each = map(self.record.responses, range(len(self.distributions)))
        columns = [column for own in each for column in own.values() if column.any()]
        return np.reshape(columns, (-1, len(self.record.dates))).T

    def errors(self, days: np.ndarray, weights: np.ndarray) -> tuple[float, float, float]:
        """In travel time, delay and benefit, as shares, over every corridor. NaN if unknown."""
        found = np.abs([np.array(d.errors(days, weights))[:, 0] for d in self.distributions])
        benefit = np.abs(weights @ self.responses[days] - self.weights @ self.responses[self.days])
        return found[:, 0].mean(), _mean(found[:, 1]), _mean(benefit)

    def balance(self, strata: list[Stratum]) -> np.ndarray:
        """A day for each stratum."""
        options, weights = _options(strata, self.format_1), self.shares(strata)
        features = self._features
        # Measured from each stratum's own mean, so that a set is judged fairly while unfinished.
        means = [np.average(features[s.days], 0, self.record.weights[s.days]) for s in strata]
        pulls = [w * (features[d] - m) for w, d, m in zip(weights, options, means, strict=True)]
        if not self.format_1 and len(self.days) >= FEW_DAYS and self.responses.size:
            picks, mismatch = _beam_search(pulls, ODDNESS_WEIGHT, RANK_WEIGHT)
            agreed = picks[_consensus(picks, mismatch)]
            return np.array([days[pick] for days, pick in zip(options, agreed, strict=True)])

        oddness = 0 if self.format_1 else ODDNESS_WEIGHT
        picks, mismatch = _beam_search(pulls, oddness)
        picks = np.vstack([np.zeros_like(picks[0]), picks])  # the best-scoring days come first
        mismatch = np.append(_beam_search([pull[:1] for pull in pulls], oddness)[1], mismatch)
        sets = np.column_stack([days[pick] for days, pick in zip(options, picks.T, strict=True)])
        return self._best_by_travel_time(sets, weights, mismatch)

    def _best_by_travel_time(
        self, sets: np.ndarray, weights: np.ndarray, mismatch: np.ndarray
    ) -> np.ndarray:
        """The mismatch stays in the cost, so that no set wins on four statistics alone."""
        cost, delay = np.mean([_misses(each, sets, weights) for each in self.distributions], axis=0)
        if self.format_1:
            cost[cost > cost[0]] = np.inf
        else:
            cost += EXCESS_WEIGHT * (cost - max(cost[0] / 2, CLOSE_ENOUGH)).clip(min=0)
        cost += DELAY_WEIGHT * delay + (SHAPE_WEIGHT if self.format_1 else 1) * mismatch
        finalists = np.append(0, np.argsort(cost.round(12), kind="stable")[:_FINALISTS])
        local = np.array(
            [
                np.mean([whole.errors(days, weights)[0][1:].mean() for whole in self.distributions])
                for days in sets[finalists]
            ]
        )
        cost = cost[finalists] + LOCATION_WEIGHT * local
        cost += WORSE_BY_LOCATION_WEIGHT * (local - local[0]).clip(min=0)
        return sets[finalists[cost.round(12).argmin()]]

    @cached_property
    def _features(self) -> np.ndarray:
        columns = [_features(whole) for whole in self.distributions]
        if not self.format_1:
            columns = [DISTRIBUTION_WEIGHT * np.hstack(columns), RESPONSE_WEIGHT * self.responses]
            for effects, usual in zip(self.record.effects, self.record.usual_delays, strict=True):
                if effects.delay is not None and effects.changes:
                    parts = [effects.delay, *effects.causes.values()]
                    parts.append(effects.delay - sum(effects.causes.values()))
                    columns.append(CAUSE_WEIGHT * np.column_stack(parts) / usual)
                if effects.demand is not None:
                    columns.append(DEMAND_WEIGHT * effects.demand[:, None] / effects.demand.mean())
        return np.hstack(columns) / np.sqrt(len(self.distributions))


def _consensus(picks: np.ndarray, mismatch: np.ndarray) -> int:
    """Which set is good, and made of days that many good sets share.

    The very best is one of many that all but tie, and any change in the data would crown another.
    """
    excess = (mismatch**2 / max(mismatch[0] ** 2, 1e-12) - 1).clip(min=0) / AS_GOOD
    votes = np.exp(-excess) / np.exp(-excess).sum()
    rarity = -sum(np.log(np.bincount(days, votes)[days] + 1e-12) for days in picks.T)
    return int(np.argmin(excess + AGREEMENT_WEIGHT * rarity))


def _mean(values: np.ndarray) -> float:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else np.nan


def _misses(whole: DayDistribution, sets: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each set's error in the corridor's travel time, and in its delay."""
    target = whole.statistics[0]
    misses = weighted_statistics(whole.series[:, 0][sets], weights) - target
    delay = np.nan_to_num(relative(misses[:, 0], target[0] - whole.free_flow[0]))
    return np.array([np.abs(relative(misses, target)).mean(axis=1), np.abs(delay)])


def _options(strata: list[Stratum], format_1: bool) -> list[np.ndarray]:
    """Those that score well; and the next, in a record so short that this is no choice."""
    counts = np.array([min(each.scoring_well(format_1), _MOST_OPTIONS) for each in strata])
    most = np.array([len(stratum.ranked) for stratum in strata])
    short = sum(len(stratum.days) for stratum in strata) < SHORT_RECORD
    while short and counts.prod(dtype=float) < FEWEST_SETS and (counts < most).any():
        counts[np.where(counts < most, counts, np.inf).argmin()] += 1
    return [stratum.ranked[:count] for stratum, count in zip(strata, counts, strict=True)]


def _beam_search(
    pulls: list[np.ndarray], own_weight: float = 0, rank_weight: float = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Sets of one row from each array whose sum is short, and those sums' lengths.

    Each row's own square is added in at `own_weight`, and its place in its array at `rank_weight`.
    """
    stacked = np.vstack(pulls)
    products, starts = stacked @ stacked.T, np.cumsum([0, *map(len, pulls)])
    ranks = np.concatenate([np.arange(len(pull)) / len(pull) for pull in pulls])
    products += np.diag(own_weight * products.diagonal() + rank_weight * ranks)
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
