"""Classical scaling: the plane on which points lie most nearly at their dissimilarities."""

import numpy as np
from scipy.linalg import eigh

from scenarist.analysis.activities.results import Projection
from scenarist.analysis.clustering.fanny import weighted_sample

DRAWN = 1000


def project(distances: np.ndarray, weights: np.ndarray, seed: int) -> Projection:
    rows, drawn_weights = weighted_sample(weights, DRAWN, seed)
    shares = drawn_weights / drawn_weights.sum()
    squares = distances[np.ix_(rows, rows)].astype(float) ** 2
    means = squares @ shares
    products = (means[:, None] + means - squares - means @ shares) / 2
    roots = np.sqrt(shares)
    values, vectors = eigh(
        roots[:, None] * products * roots, subset_by_index=(len(rows) - 2, len(rows) - 1)
    )
    values, vectors = np.maximum(values[::-1], 0), vectors[:, ::-1]
    points = vectors / roots[:, None] * np.sqrt(values)
    points *= np.where(shares @ points**3 < 0, -1, 1)  # the long tail to the right and to the top
    total = shares @ np.diag(products)
    explained = min(values.sum() / total, 1) if total > 0 else 0
    return Projection(rows, drawn_weights, points.astype(np.float32), float(explained))
