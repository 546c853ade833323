"""Principal components of a table of numbers and categories."""

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.pca import Components, oriented, pca
from scenarist.analysis.clustering.space import Space


def pcamix(space: Space) -> Components:
    """PCA of the standardised numbers and of each category's indicator over its share's root."""
    weights = np.concatenate([space.number_weights, space.code_weights])
    spread = space.numbers.std(axis=0)
    standard = space.numbers / np.where(spread > 0, spread, 1)
    if space.numeric and space.categorical and (weights == 1).all():
        return _by_prince(standard, space.codes)
    # prince takes neither weights nor a table of one kind of column.
    blocks = [standard * np.sqrt(space.number_weights)]
    for block, weight in zip(space.indicators(), space.code_weights, strict=True):
        blocks.append(block * np.sqrt(weight / np.maximum(block.mean(axis=0), 1 / len(space))))
    return pca(np.hstack(blocks))


def _by_prince(numbers: np.ndarray, codes: np.ndarray) -> Components:
    from prince import FAMD  # slow to import

    categories = pd.DataFrame(codes).add_prefix("code")
    table = pd.concat([pd.DataFrame(numbers).add_prefix("number"), categories], axis=1)
    rank = min(len(table), numbers.shape[1] + int((categories.nunique() - 1).sum()))
    model = FAMD(n_components=rank, engine="scipy", categorical_columns=list(categories)).fit(table)
    return oriented(np.asarray(model.eigenvalues_), model.row_coordinates(table).to_numpy())
