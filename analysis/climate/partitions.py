"""The stations divided by each method, and how well each division does."""

import numpy as np
import pandas as pd
from scenarist.analysis.climate.tree import Tree
from scenarist.analysis.clustering import criteria
from scenarist.analysis.clustering.prototypes import kmeans
from scenarist.analysis.clustering.sampling import cover_clusters, stratified_sample
from scenarist.analysis.clustering.silhouettes import (
    NEIGHBOURS,
    connectivity,
    nearest_neighbours,
    silhouettes,
)
from scenarist.analysis.clustering.space import scale_columns
from scenarist.analysis.clustering.trees import cut, link
from scipy.spatial.distance import pdist, squareform

SCORED_STATIONS = 2500


def partition(points: np.ndarray, tree: Tree, method: str, k: int, seed: int) -> np.ndarray:
    if method == "kmeans":
        return kmeans(points, k, seed=seed).labels
    if not method.startswith("average"):
        return cut(link(points, method), k)
    labels = cut(tree.merges, k)
    if method == "average":
        return labels
    return kmeans(points, k, centres=criteria.cluster_means(points, labels)).labels


def score_methods(
    points: np.ndarray, tree: Tree, labelings: dict[str, np.ndarray], seed: int
) -> pd.DataFrame:
    """Silhouette and connectivity are on Gower distances, as in the other studies."""
    everyone = stratified_sample(np.zeros(len(points), int), SCORED_STATIONS, seed)
    sample = cover_clusters(everyone, list(labelings.values()), seed)
    spans = scale_columns(points, "minmax")[sample.rows]
    distances = squareform(pdist(spans, "cityblock")) / points.shape[1]
    neighbours = nearest_neighbours(distances, NEIGHBOURS)
    sampled = [labels[sample.rows] for labels in labelings.values()]
    widths = silhouettes(distances, sampled, sample.weights)
    scores, rows = tree.components.scores, []
    for at, (method, labels) in enumerate(labelings.items()):
        k, explained = int(labels.max()) + 1, _explained(points, labels)
        eigenvalues = tree.components.eigenvalues
        rows.append(
            {
                "method": method,
                "k": k,
                "wss": criteria.within_squares(points, labels),
                "silhouette": np.average(widths[at], weights=sample.weights),
                "connectivity": connectivity(neighbours, sampled[at]),
                "largest_share": np.bincount(labels).max() / len(labels),
                "r_squared": explained,
                "pseudo_f": criteria.pseudo_f(explained, len(points), k),
                "ccc": criteria.cubic_clustering_criterion(explained, eigenvalues, len(points), k),
                "r_squared_2_components": _explained(scores[:, :2], labels),
                "r_squared_3_components": _explained(scores, labels),
            }
        )
    return pd.DataFrame(rows)


def _explained(points: np.ndarray, labels: np.ndarray) -> float:
    whole = criteria.within_squares(points, np.zeros_like(labels))
    return 1 - criteria.within_squares(points, labels) / whole
