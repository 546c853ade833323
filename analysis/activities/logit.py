"""A multinomial logit fitted to shares (memberships) rather than to single choices."""

import numpy as np
from scipy.special import softmax

# Keeps a coefficient finite where a category never falls in some cluster.
RIDGE = 0.1


def probabilities(design: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    return softmax(design @ coefficients, axis=1)


def log_likelihood(shares: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> float:
    return float(weights @ (shares * np.log(np.maximum(predicted, 1e-300))).sum(axis=1))


def fit_logit(
    design: np.ndarray,
    shares: np.ndarray,
    weights: np.ndarray,
    start: np.ndarray | None = None,
    ridge: float = RIDGE,
) -> np.ndarray:
    """Coefficients, terms by clusters, by Newton's method. The first cluster's are 0.

    The design's first column is the constant, which the ridge leaves alone.
    """
    penalty = _penalty(design, ridge)[:, None]
    coefficients = np.zeros((design.shape[1], shares.shape[1])) if start is None else start

    def worth(trial: np.ndarray) -> float:
        fit = log_likelihood(shares, probabilities(design, trial), weights)
        return fit - (penalty * trial**2).sum() / 2

    best = worth(coefficients)
    for _ in range(60):
        predicted = probabilities(design, coefficients)
        slope = design.T @ (weights[:, None] * (shares - predicted)) - penalty * coefficients
        curvature = _information(design, predicted, weights, ridge)
        step = np.zeros_like(coefficients)
        step[:, 1:] = np.linalg.solve(curvature, slope[:, 1:].T.ravel()).reshape(-1, len(step)).T
        if np.vdot(slope, step) < 1e-8 * weights.sum():
            return coefficients + step
        while (reached := worth(coefficients + step)) < best:
            step /= 2
        coefficients, best = coefficients + step, reached
    return coefficients


def standard_errors(
    design: np.ndarray,
    shares: np.ndarray,
    weights: np.ndarray,
    coefficients: np.ndarray,
    groups: np.ndarray,
) -> np.ndarray:
    """Sandwich errors, which allow for the weights and for rows of one group being alike."""
    predicted = probabilities(design, coefficients)
    residuals = weights[:, None] * (shares - predicted)
    by_group = np.column_stack(
        [np.bincount(groups, term * left) for left in residuals.T[1:] for term in design.T]
    )
    influence = by_group @ np.linalg.inv(_information(design, predicted, weights, RIDGE))
    errors = np.full(coefficients.shape, np.nan)
    errors[:, 1:] = np.sqrt((influence**2).sum(axis=0)).reshape(-1, design.shape[1]).T
    return errors


def draw_clusters(shares: np.ndarray, seed: int) -> np.ndarray:
    """One cluster for each row, drawn with its shares as the odds."""
    draws = np.random.default_rng(seed).random((len(shares), 1))
    return (draws >= shares.cumsum(axis=1)[:, :-1]).sum(axis=1)


def _penalty(design: np.ndarray, ridge: float) -> np.ndarray:
    return np.append(1e-9, np.full(design.shape[1] - 1, ridge))


def _information(
    design: np.ndarray, predicted: np.ndarray, weights: np.ndarray, ridge: float
) -> np.ndarray:
    """Minus the second derivatives, in blocks of terms for each cluster after the first."""
    terms, others = design.shape[1], predicted.shape[1] - 1
    matrix = np.diag(np.tile(_penalty(design, ridge), others))
    for start in range(0, len(design), 4096):
        rows = slice(start, start + 4096)
        rooted = design[rows] * np.sqrt(weights[rows, None])
        spread = predicted[rows, 1:, None] * rooted[:, None, :]
        flat = spread.reshape(len(rooted), -1)
        matrix -= flat.T @ flat
        for cluster in range(others):
            block = slice(cluster * terms, (cluster + 1) * terms)
            matrix[block, block] += spread[:, cluster].T @ rooted
    return matrix
