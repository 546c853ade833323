"""Fuzzy C-means, to steady the boundaries of K-means.

Where rows form a continuum, K-means has many optima that all but tie, and the loss of one row can
crown another. With every row pulling a little on every centre, most of them merge.
"""

import numpy as np

from scenarist.analysis.clustering.criteria import cluster_means

FUZZIFIER = 1.5
_ROUNDS = 500
_SETTLED = 1e-5  # of the rows' range


def fuzzy_centres(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Those that Bezdek's iteration reaches from `centres`."""
    origin, spread = points.mean(axis=0), np.ptp(points, axis=0).max() or 1.0
    points, centres = (points - origin) / spread, (centres - origin) / spread
    doubled, norms = -2 * points.T, (points**2).sum(axis=1)
    for _ in range(_ROUNDS):
        squares = centres @ doubled + norms + (centres**2).sum(axis=1, keepdims=True)
        nearness = np.maximum(squares, 1e-30) ** (-1 / (FUZZIFIER - 1))
        pull = (nearness / nearness.sum(axis=0)) ** FUZZIFIER
        before, centres = centres, pull @ points / pull.sum(axis=1, keepdims=True)
        if np.abs(centres - before).max() < _SETTLED:
            break
    return origin + spread * centres


def steadied(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each row's nearest fuzzy centre, unless that would empty a cluster."""
    centres = fuzzy_centres(points, cluster_means(points, labels))
    nearest = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
    return nearest if len(np.unique(nearest)) == len(centres) else labels
