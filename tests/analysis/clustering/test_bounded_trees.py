import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist

from scenarist.analysis.clustering import trees
from scenarist.analysis.clustering.bounded_trees import link_by_floors

METHODS = ("ward", "centroid", "complete", "average-squared", "single")


def near_few_axes(seed, columns):
    random = np.random.default_rng(seed)
    latent = random.normal(size=(700, 3)) + 4 * random.integers(0, 3, (700, 3))
    return 100 + latent @ random.normal(size=(3, columns)) + random.normal(0, 0.7, (700, columns))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("columns", [1, 3, 30])
def test_the_tree_is_scipys(method, columns):
    points = near_few_axes(columns, columns)
    points[5] = points[600]
    if method == "average-squared":
        expected = linkage(pdist(points, "sqeuclidean"), "average")
        expected[:, 2] **= 0.5
    else:
        expected = linkage(points, method)
    assert link_by_floors(points, method) == pytest.approx(expected)


@pytest.mark.parametrize("method", METHODS)
def test_ties_are_broken_the_same_way_however_many_points_there_are(method, monkeypatch):
    points = near_few_axes(0, 2).round()
    expected = trees.link(points, method)
    monkeypatch.setattr(trees, "_MANY_POINTS", 0)
    assert (trees.link(points, method) == expected).all()


def test_points_that_fill_their_space_are_left_to_the_matrix():
    assert link_by_floors(np.random.default_rng(0).normal(size=(200, 30)), "ward") is None
