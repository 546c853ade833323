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
    spread = np.ptp(points, axis=0).max() or 1.0
    for _ in range(_ROUNDS):
        squares = ((points[:, None] - centres) ** 2).sum(axis=2) / spread**2
        nearness = squares.clip(min=1e-30) ** (-1 / (FUZZIFIER - 1))
        pull = (nearness / nearness.sum(axis=1, keepdims=True)) ** FUZZIFIER
        before, centres = centres, pull.T @ points / pull.sum(axis=0)[:, None]
        if np.abs(centres - before).max() < _SETTLED * spread:
            break
    return centres


def steadied(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each row's nearest fuzzy centre, unless that would empty a cluster."""
    centres = fuzzy_centres(points, cluster_means(points, labels))
    nearest = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
    return nearest if len(np.unique(nearest)) == len(centres) else labels
