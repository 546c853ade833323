"""Kaufman and Rousseeuw's fuzzy clustering of a dissimilarity matrix (FANNY), with weights.

With p = weight * membership ** exponent, it minimises the sum over clusters of

    sum_ij p_i p_j d_ij / (2 sum_j p_j)

so a row of weight 3 acts as three equal rows. All rows are updated at once, and every fit under
way shares one matrix product a step: their clusters are the columns of one array, side by side,
and `ks` says how many each fit has.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.threads import in_threads

# Tried in turn until the clusters are distinct. The customary 2 makes them coincide on diaries.
SAFE_EXPONENTS = (1.2, 1.1, 1.05, 1.02, 1.005, 1.001)
# The starts compete on this many rows, and only the best of each k goes on to all of them.
_TRIAL_ROWS = 1200
_MOST_STEPS = 1000
_BLOCK_ROWS = 1024
# Two clusters are one if no row's memberships of them differ by this much.
_SAME_CLUSTER = 0.05
# An exponent that was not asked for must also give at least this normalised Dunn coefficient.
_LEAST_CRISPNESS = 0.2


@dataclass(frozen=True)
class FuzzyFit:
    memberships: np.ndarray  # rows by clusters, the largest cluster first; each row sums to 1
    exponent: float
    objective: float
    dunn: float  # the mean sum of squared memberships: 1/k when all are equal, 1 when crisp
    converged: bool
    collapsed: bool  # some clusters coincide, or one is no row's first choice

    @property
    def k(self) -> int:
        return self.memberships.shape[1]

    @property
    def labels(self) -> np.ndarray:
        return self.memberships.argmax(axis=1)

    @property
    def normalised_dunn(self) -> float:
        return (self.k * self.dunn - 1) / (self.k - 1)


def distinct_clusters(memberships: np.ndarray) -> int:
    repeats = {
        second
        for first, second in combinations(range(memberships.shape[1]), 2)
        if np.abs(memberships[:, first] - memberships[:, second]).max() < _SAME_CLUSTER
    }
    return memberships.shape[1] - len(repeats)


def fanny(
    distances: np.ndarray,
    ks: Sequence[int],
    weights: np.ndarray | None = None,
    *,
    exponent: float | None = None,
    starts: int = 10,
    seed: int,
    tolerance: float = 1e-4,
    progress: Progress = silent,
) -> dict[int, FuzzyFit]:
    """A fit for each k. Without an exponent, each takes the first safe one that keeps k clusters.

    It stops when no membership moves by `tolerance` in a step. Check `collapsed` before use.
    """
    weights = np.ones(len(distances)) if weights is None else np.asarray(weights, float)
    fits: dict[int, FuzzyFit] = {}
    pending = list(ks)
    for attempt, power in enumerate(SAFE_EXPONENTS if exponent is None else (exponent,)):
        report = portion(progress, 1 - 0.2**attempt, 1 - 0.2 ** (attempt + 1))
        fits |= _fit(distances, np.array(pending), weights, power, starts, seed, tolerance, report)
        pending = [
            k for k in pending if fits[k].collapsed or fits[k].normalised_dunn < _LEAST_CRISPNESS
        ]
        if not pending:
            break
    return fits


@dataclass(frozen=True)
class FuzzyCentres:
    """A fit's clusters, enough to place any row whose distances to the fitted rows are known."""

    shares: np.ndarray  # each fitted row's part in each cluster; columns sum to 1
    spreads: np.ndarray  # half the mean dissimilarity within each cluster
    exponent: float

    def memberships(self, mean_distances: np.ndarray) -> np.ndarray:
        """For rows whose distances to the fitted rows, times `shares`, are `mean_distances`."""
        to_centres = mean_distances - self.spreads
        return _memberships(to_centres, np.array([len(self.spreads)]), self.exponent)


def fuzzy_centres(
    distances: np.ndarray, memberships: np.ndarray, weights: np.ndarray, exponent: float
) -> FuzzyCentres:
    shares, _ = _shares(memberships, weights, exponent)
    shares = shares.astype(distances.dtype)
    return FuzzyCentres(shares, (shares * (distances @ shares)).sum(axis=0) / 2, exponent)


def dunn_coefficient(memberships: np.ndarray, weights: np.ndarray) -> float:
    return float(np.average((memberships**2).sum(axis=1), weights=weights))


def weighted_sample(weights: np.ndarray, size: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """`size` rows drawn in proportion to weight, and weights with which they stand for all rows.

    This is priority sampling: a heavy row is sure to be drawn, and keeps its own weight.
    """
    if len(weights) <= size:
        return np.arange(len(weights)), weights
    priority = weights / (1 - np.random.default_rng(seed).random(len(weights)))
    order = np.argsort(-priority, kind="stable")
    rows = np.sort(order[:size])
    return rows, np.maximum(weights[rows], priority[order[size]])


def _fit(
    distances: np.ndarray,
    ks: np.ndarray,
    weights: np.ndarray,
    exponent: float,
    starts: int,
    seed: int,
    tolerance: float,
    progress: Progress,
) -> dict[int, FuzzyFit]:
    rows, trial_weights = weighted_sample(weights, _TRIAL_ROWS, seed)
    among, trial_ks = distances[np.ix_(rows, rows)], ks.repeat(starts)
    seeds = np.concatenate([_spread_rows(among, trial_weights, k, starts, seed) for k in ks])
    start = _memberships(among[seeds].T, trial_ks, exponent)
    trials = _descend(
        start, trial_ks, among, trial_weights, exponent, 3e-3, portion(progress, 0, 0.3)
    )
    winners = [
        min(trials[first : first + starts], key=lambda end: end.objective).memberships
        for first in range(0, len(trials), starts)
    ]
    centres = fuzzy_centres(among, np.hstack(winners), trial_weights, exponent)
    start = _memberships(distances[rows].T @ centres.shares - centres.spreads, ks, exponent)
    finals = _descend(start, ks, distances, weights, exponent, tolerance, portion(progress, 0.3, 1))
    fits = {}
    for k, end in zip(ks.tolist(), finals, strict=True):
        sizes = np.bincount(end.memberships.argmax(axis=1), weights, minlength=k)
        memberships = end.memberships[:, np.argsort(-sizes, kind="stable")]
        dunn = dunn_coefficient(memberships, weights)
        collapsed = distinct_clusters(memberships) < k or not sizes.all()
        fits[k] = FuzzyFit(memberships, exponent, end.objective, dunn, end.converged, collapsed)
    return fits


class _End(NamedTuple):
    memberships: np.ndarray
    objective: float
    converged: bool


class _Descents:
    """Descents with momentum. `memberships` is the next point to try; `best` is the lowest yet."""

    def __init__(self, memberships: np.ndarray, ks: np.ndarray) -> None:
        self.memberships = self.best = memberships
        self.proposed = memberships  # the plain update of `best`
        self.ks, self.numbers = ks, np.arange(len(ks))
        self.objective, self.change = np.full(len(ks), np.inf), np.ones(len(ks))
        self.streak = np.full(len(ks), -1)

    def advance(self, objective: np.ndarray, update: np.ndarray, noise: float) -> None:
        ks, tried = self.ks, self.memberships
        step, drift = update - tried, update - self.proposed
        turned = _by_fit(np.add, np.einsum("ik,ik->k", step, drift), ks) < 0
        streak = np.where(turned, 0, self.streak + 1)
        ahead = _normalised(np.maximum(update + (streak / (streak + 3)).repeat(ks) * drift, 0), ks)
        change = _by_fit(np.maximum, np.abs(step).max(axis=0), ks)
        for fit in np.flatnonzero(objective > self.objective * (1 + noise)):
            # Momentum overshot; or a plain step did, as it can where distances are not Euclidean.
            own = np.s_[:, self._columns(fit)]
            best, proposed = self.best[own], self.proposed[own]
            ahead[own] = proposed if self.streak[fit] else (best + tried[own]) / 2
            change[fit] = min(self.change[fit], np.abs(ahead[own] - best).max())
            tried[own], update[own] = best, proposed
            objective[fit], streak[fit] = self.objective[fit], 0
        self.memberships, self.best, self.proposed = ahead, tried, update
        self.objective, self.streak, self.change = objective, streak, change

    def stop(self, ended: np.ndarray, tolerance: float) -> dict[int, _End]:
        """Take these out, and give each by the number that it began with."""
        ends = {
            self.numbers[fit]: _End(
                self.best[:, self._columns(fit)].copy(),
                float(self.objective[fit]),
                bool(self.change[fit] < tolerance),
            )
            for fit in np.flatnonzero(ended)
        }
        columns = ~ended.repeat(self.ks)
        for name, values in vars(self).items():
            vars(self)[name] = values.compress(columns if values.ndim > 1 else ~ended, axis=-1)
        return ends

    def _columns(self, fit: int | np.integer) -> slice:
        first = self.ks[:fit].sum()
        return slice(first, first + self.ks[fit])


def _descend(
    memberships: np.ndarray,
    ks: np.ndarray,
    distances: np.ndarray,
    weights: np.ndarray,
    exponent: float,
    tolerance: float,
    progress: Progress,
) -> list[_End]:
    noise = 10 * np.finfo(distances.dtype).eps
    active, ends = _Descents(memberships, ks), dict[int, _End]()
    for step in range(1, _MOST_STEPS + 1):
        progress(1 - 0.97**step, note("progress.fuzzy"))
        shares, mass = _shares(active.memberships, weights, exponent)
        means = _product(distances, shares.astype(distances.dtype))
        spreads = np.einsum("ik,ik->k", shares, means) / 2
        update = _memberships(means - spreads, active.ks, exponent)
        active.advance(_by_fit(np.add, mass * spreads, active.ks), update, noise)
        if (ended := (active.change < tolerance) | (step == _MOST_STEPS)).any():
            ends |= active.stop(ended, tolerance)
        if len(ends) == len(ks):
            break
    return [ends[number] for number in range(len(ks))]


def _product(distances: np.ndarray, columns: np.ndarray) -> np.ndarray:
    if len(distances) <= 2 * _BLOCK_ROWS:
        return distances @ columns
    starts = range(0, len(distances), _BLOCK_ROWS)
    return np.vstack(in_threads(lambda at: distances[at : at + _BLOCK_ROWS] @ columns, starts))


def _shares(
    memberships: np.ndarray, weights: np.ndarray, exponent: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's part in each cluster, and each cluster's mass."""
    # The floor keeps products out of the denormal range, where they are many times slower.
    pull = weights[:, None] * np.maximum(memberships, 1e-14 ** (1 / exponent)) ** exponent
    mass = pull.sum(axis=0)
    return pull / mass, mass


def _by_fit(combine: np.ufunc, values: np.ndarray, ks: np.ndarray) -> np.ndarray:
    return combine.reduceat(values, ks.cumsum() - ks, axis=-1)


def _normalised(values: np.ndarray, ks: np.ndarray) -> np.ndarray:
    return values / _by_fit(np.add, values, ks).repeat(ks, axis=1)


def _memberships(to_centres: np.ndarray, ks: np.ndarray, exponent: float) -> np.ndarray:
    # Where distances are not Euclidean a row can come out nearer than 0: it belongs outright.
    positive = np.maximum(to_centres, 1e-30, dtype=float, order="C")
    nearest = _by_fit(np.minimum, positive, ks).repeat(ks, axis=1)
    return _normalised((nearest / positive) ** (1 / (exponent - 1)), ks)


def _spread_rows(
    distances: np.ndarray, weights: np.ndarray, k: int, starts: int, seed: int
) -> np.ndarray:
    """k rows for each start, each drawn by its weight and its distance from those before."""
    draws = np.array([np.random.default_rng([seed, k, n]).random(k) for n in range(starts)])
    chosen, nearest = np.empty((starts, k), int), np.ones((starts, len(weights)))
    for turn in range(k):
        odds = (weights * nearest + 1e-300).cumsum(axis=1)
        chosen[:, turn] = (odds / odds[:, -1:] <= draws[:, turn, None]).sum(axis=1)
        nearest = distances[chosen[:, : turn + 1]].min(axis=1)
    return chosen.ravel()
