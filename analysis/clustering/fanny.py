"""Kaufman and Rousseeuw's fuzzy clustering of a dissimilarity matrix (FANNY), with weights.

With p = weight * membership ** exponent, it minimises the sum over clusters of

    sum_ij p_i p_j d_ij / (2 sum_j p_j)

so a row of weight 3 acts as three equal rows. All rows are updated at once, and every fit under
way shares one matrix product a step.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
from threadpoolctl import threadpool_limits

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
    seed: int = 0,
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
        # BLAS's own threads wait by spinning, which is ruinous on a busy machine.
        with threadpool_limits(1):
            fits |= _fit(distances, pending, weights, power, starts, seed, tolerance, report)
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
        return _memberships(mean_distances - self.spreads, self.exponent)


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


@dataclass
class _Run:
    """One descent. `memberships` is the next point to try; `best` is the lowest so far."""

    memberships: np.ndarray
    best: np.ndarray = field(init=False)
    proposed: np.ndarray = field(init=False)  # the plain update of `best`
    objective: float = np.inf
    streak: int = 0
    change: float = 1.0

    def advance(self, objective: float, update: np.ndarray, noise: float) -> None:
        if objective > self.objective * (1 + noise):
            # Momentum overshot; or a plain step did, as it can where distances are not Euclidean.
            self.memberships = self.proposed if self.streak else (self.best + self.memberships) / 2
            self.change = min(self.change, np.abs(self.memberships - self.best).max())
            self.streak = 0
            return
        ahead = update
        if np.isfinite(self.objective):
            self.streak += 1
            if np.vdot(update - self.memberships, update - self.proposed) < 0:
                self.streak = 0
            ahead = np.maximum(
                update + self.streak / (self.streak + 3) * (update - self.proposed), 0
            )
        self.change = np.abs(update - self.memberships).max()
        self.best, self.proposed, self.objective = self.memberships, update, objective
        self.memberships = ahead / ahead.sum(axis=1, keepdims=True)


def _fit(
    distances: np.ndarray,
    ks: Sequence[int],
    weights: np.ndarray,
    exponent: float,
    starts: int,
    seed: int,
    tolerance: float,
    progress: Progress,
) -> dict[int, FuzzyFit]:
    rows, trial_weights = weighted_sample(weights, _TRIAL_ROWS, seed)
    among = distances[np.ix_(rows, rows)]
    trials = {
        k: [
            _Run(_spread_start(among, trial_weights, k, exponent, [seed, k, start]))
            for start in range(starts)
        ]
        for k in ks
    }
    everyone = [run for runs in trials.values() for run in runs]
    _descend(everyone, among, trial_weights, exponent, 3e-3, portion(progress, 0, 0.3))
    to_trial_rows = distances[rows].T
    finals = []
    for runs in trials.values():
        winner = min(runs, key=lambda run: run.objective)
        centres = fuzzy_centres(among, winner.best, trial_weights, exponent)
        finals.append(_Run(centres.memberships(to_trial_rows @ centres.shares)))
    _descend(finals, distances, weights, exponent, tolerance, portion(progress, 0.3, 1))
    fits = {}
    for k, run in zip(ks, finals, strict=True):
        sizes = np.bincount(run.best.argmax(axis=1), weights, minlength=k)
        memberships = run.best[:, np.argsort(-sizes, kind="stable")]
        dunn = dunn_coefficient(memberships, weights)
        converged = bool(run.change < tolerance)
        collapsed = distinct_clusters(memberships) < k or not sizes.all()
        fits[k] = FuzzyFit(memberships, exponent, run.objective, dunn, converged, collapsed)
    return fits


def _descend(
    runs: Sequence[_Run],
    distances: np.ndarray,
    weights: np.ndarray,
    exponent: float,
    tolerance: float,
    progress: Progress,
) -> None:
    noise = 10 * np.finfo(distances.dtype).eps
    active = list(runs)
    for step in range(_MOST_STEPS):
        progress(1 - 0.97**step, "Finding fuzzy clusters")
        parts = [_shares(run.memberships, weights, exponent) for run in active]
        means = _product(
            distances, np.hstack([shares for shares, _ in parts], dtype=distances.dtype)
        )
        ends = np.cumsum([len(mass) for _, mass in parts])
        for run, (shares, mass), end in zip(active, parts, ends, strict=True):
            mean = means[:, end - len(mass) : end]
            spreads = np.einsum("ik,ik->k", shares, mean) / 2
            run.advance(float(mass @ spreads), _memberships(mean - spreads, exponent), noise)
        active = [run for run in active if run.change >= tolerance]
        if not active:
            return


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


def _memberships(to_centres: np.ndarray, exponent: float) -> np.ndarray:
    # Where distances are not Euclidean a row can come out nearer than 0: it belongs outright.
    positive = np.maximum(to_centres, 1e-30, dtype=float)
    closeness = (positive.min(axis=1, keepdims=True) / positive) ** (1 / (exponent - 1))
    return closeness / closeness.sum(axis=1, keepdims=True)


def _spread_start(
    distances: np.ndarray, weights: np.ndarray, k: int, exponent: float, seed: list[int]
) -> np.ndarray:
    """Memberships around k rows, each drawn by its weight and its distance from those before."""
    random = np.random.default_rng(seed)
    chosen: list[int] = []
    for _ in range(k):
        odds = weights * (distances[chosen].min(axis=0) if chosen else 1) + 1e-300
        chosen.append(random.choice(len(odds), p=odds / odds.sum()))
    return _memberships(distances[chosen].T, exponent)
