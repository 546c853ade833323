"""A multinomial logit fitted to shares (memberships) rather than to single choices."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.special import softmax

# Keeps a coefficient finite where a category never falls in some cluster.
RIDGE = 0.1


def probabilities(design: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    # Clusters by rows, because NumPy is slow along an axis as short as theirs.
    return softmax(coefficients.T @ design.T, axis=0).T


def log_likelihood(shares: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> float:
    return float((weights @ (shares * np.log(np.maximum(predicted, 1e-300)))).sum())


def fit_logit(
    design: np.ndarray,
    shares: np.ndarray,
    weights: np.ndarray,
    start: np.ndarray | None = None,
    ridge: float = RIDGE,
    curvature: np.ndarray | None = None,
    tolerance: float = 1e-11,
) -> np.ndarray:
    """Coefficients, terms by clusters, by Newton's method. The first cluster's are 0.

    The design's first column is the constant, which the ridge leaves alone. `curvature` is the
    `information` of a fit near this one.
    """
    penalty = _penalty(design, ridge)[:, None]
    coefficients = np.zeros((design.shape[1], shares.shape[1])) if start is None else start

    factor = None if curvature is None else cho_factor(curvature)

    def tried(trial: np.ndarray) -> tuple[float, np.ndarray]:
        predicted = probabilities(design, trial)
        return log_likelihood(shares, predicted, weights) - (
            penalty * trial**2
        ).sum() / 2, predicted

    (best, predicted), gain = tried(coefficients), np.inf
    for _ in range(100):
        slope = design.T @ (weights[:, None] * (shares - predicted)) - penalty * coefficients
        factor = factor or cho_factor(information(design, predicted, weights, ridge))
        step = np.zeros_like(coefficients)
        step[:, 1:] = cho_solve(factor, slope[:, 1:].T.ravel()).reshape(-1, len(step)).T
        before, gain = gain, np.vdot(slope, step)
        if gain < tolerance * weights.sum():
            return coefficients + step
        # The second derivatives cost as much as many steps, so they are kept while they serve.
        if gain > before / 4:
            factor = None
        while (reached := tried(coefficients + step))[0] < best:
            step /= 2
        coefficients, (best, predicted) = coefficients + step, reached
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
    influence = by_group @ np.linalg.inv(information(design, predicted, weights))
    errors = np.full(coefficients.shape, np.nan)
    errors[:, 1:] = np.sqrt((influence**2).sum(axis=0)).reshape(-1, design.shape[1]).T
    return errors


def draw_clusters(shares: np.ndarray, seed: int) -> np.ndarray:
    """One cluster for each row, drawn with its shares as the odds."""
    draws = np.random.default_rng(seed).random((len(shares), 1))
    return (draws >= shares.cumsum(axis=1)[:, :-1]).sum(axis=1)


def _penalty(design: np.ndarray, ridge: float) -> np.ndarray:
    return np.append(1e-9, np.full(design.shape[1] - 1, ridge))


def information(
    design: np.ndarray, predicted: np.ndarray, weights: np.ndarray, ridge: float = RIDGE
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
