"""Principal components of a table of numbers and categories."""

import numpy as np

from scenarist.analysis.clustering.pca import Components, oriented, pca
from scenarist.analysis.clustering.space import Space


def pcamix(space: Space) -> Components:
    """PCA of the standardised numbers and of each category's indicator over its share's root."""
    spread = space.numbers.std(axis=0)
    standard = space.numbers / np.where(spread > 0, spread, 1)
    if not space.categorical:
        return pca(standard * np.sqrt(space.number_weights))
    import prince  # slow to import

    # prince.FAMD refuses weights, so the table is coded as FAMD would, for the PCA beneath it.
    indicators = np.hstack(space.indicators())
    shares = np.maximum(indicators.mean(axis=0), 1 / len(space))
    table = np.hstack([standard, indicators / np.sqrt(shares)])
    level_weights = space.code_weights.repeat([len(levels) for levels in space.levels])
    model = prince.PCA(rescale_with_std=False, n_components=min(table.shape), engine="scipy")
    model.fit(table, column_weight=np.concatenate([space.number_weights, level_weights]))
    return oriented(np.asarray(model.eigenvalues_), np.asarray(model.row_coordinates(table)))
