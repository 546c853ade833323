"""Second-level clustering of one cluster's rows, light enough for a web request."""

import numpy as np

from scenarist.analysis.clustering.criteria import cluster_means, largest_first
from scenarist.analysis.clustering.sampling import rare_strata, stratified_sample
from scenarist.analysis.clustering.space import Space
from scenarist.analysis.clustering.trees import cut, link
from scenarist.analysis.errors import InputError

LINKED_ROWS = 1200


def split_rows(space: Space, rows: np.ndarray, parts: int = 2) -> np.ndarray:
    """A part from 0, largest first, for each of `rows` (positions or a mask), by Ward's method.

    Of many rows a fixed sample is linked, and every row then joins the nearest part.
    """
    subset = space.take(rows)
    if (distinct := subset.distinct_rows(parts)) < parts:
        raise InputError("clustering.cannot_split", parts=parts, n=distinct)
    points = subset.embedded()
    linked = stratified_sample(rare_strata(subset, {}), LINKED_ROWS, seed=0).rows
    labels = cut(link(points[linked], "ward"), parts)
    if len(linked) < len(points):
        means = cluster_means(points[linked], labels)
        labels = ((means**2).sum(axis=1) - 2 * points @ means.T).argmin(axis=1)
    return largest_first(labels)
