"""The parts, against scikit-learn, SciPy, kmodes and kmedoids on data made here."""

import kmedoids
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kmodes.kprototypes import KPrototypes
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn import metrics
from sklearn.cluster import KMeans

from harness.intervals import simulated_intervals
from scenarist.analysis.clustering import criteria, prototypes, trees
from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.clustering.gower import Gower
from scenarist.analysis.clustering.medoids import Medoids
from scenarist.analysis.clustering.pca import pca, principal_variances
from scenarist.analysis.clustering.pcamix import pcamix
from scenarist.analysis.clustering.prototypes import Prototypes
from scenarist.analysis.clustering.sampling import stratified_sample
from scenarist.analysis.clustering.scorecard import Spread
from scenarist.analysis.clustering.silhouettes import silhouettes
from scenarist.analysis.clustering.space import build_space
from scenarist.analysis.clustering.split import split_rows
from scenarist.analysis.clustering.trees import cut, link
from scenarist.analysis.errors import InputError

seeds = st.integers(0, 10_000)


def cloud(seed, rows=150, columns=5):
    random = np.random.default_rng(seed)
    return random.normal(size=(rows, columns)) + 3 * random.integers(0, 2, (rows, columns))


@given(seeds, st.integers(1, 9), st.integers(1, 9))
def test_kmeans_from_given_centres_is_lloyds_algorithm(seed, k, columns):
    points = cloud(seed, columns=columns) + 1e6
    theirs = KMeans(k, init=points[:k], n_init=1, tol=0).fit(points)
    ours = Prototypes(points).refine(points[:k])
    assert ours.tolist() == theirs.labels_.tolist()
    assert criteria.within_squares(points, ours) == pytest.approx(theirs.inertia_)


def test_kmeans_is_the_same_with_its_starts_on_threads(monkeypatch):
    table = Prototypes(cloud(2, 900))
    alone = table.search(20, seed=0)
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    monkeypatch.setattr(prototypes, "_THREADED_WORK", 0)
    assert table.search(20, seed=0).tolist() == alone.tolist()


@pytest.mark.parametrize("rows", [300, 7000])
def test_seeded_kmeans_is_as_good_as_ten_starts_of_scikit_learn(rows):
    points = cloud(1, rows, 3)
    cost = criteria.within_squares(points, Prototypes(points).search(8, seed=0))
    assert cost <= 1.002 * KMeans(8, n_init=10, random_state=0).fit(points).inertia_


@given(seeds)
def test_weights_are_repeated_rows(seed):
    points, repeats = cloud(seed, 40), np.random.default_rng(seed).integers(1, 4, 40)
    weighted = Prototypes(points, weights=repeats).refine(points[:3])
    repeated = Prototypes(points.repeat(repeats, axis=0)).refine(points[:3])
    assert weighted.repeat(repeats).tolist() == repeated.tolist()
    widths = silhouettes(squareform(pdist(points)), [weighted], repeats, repeats=True)[0]
    expected = metrics.silhouette_samples(points.repeat(repeats, axis=0), repeated)
    assert widths.repeat(repeats) == pytest.approx(expected, abs=1e-6)


def test_kprototypes_has_the_cost_of_kmodes_and_does_no_worse():
    space = build_space(simulated_intervals(150, 2))
    table = np.hstack([space.numbers, space.codes])
    theirs = KPrototypes(4, gamma=space.gamma, n_init=10, random_state=0)
    theirs.fit(table, categorical=[6, 7, 8])
    ours = Prototypes(space.numbers, space.codes, space.penalties).search(4, seed=0)
    assert Spread(space).within(theirs.labels_)[0] == pytest.approx(theirs.cost_)
    assert Spread(space).within(ours)[0] <= 1.002 * theirs.cost_


@given(seeds, st.integers(3, 8))
def test_medoids_are_those_of_pam(seed, k):
    distances = squareform(pdist(cloud(seed, 200)))
    found = Medoids(distances, k, seed).find(k)
    assert distances[found].min(axis=0).sum() == pytest.approx(kmedoids.pam(distances, k).loss)


def test_no_swap_improves_the_medoids_of_a_larger_table():
    distances = squareform(pdist(cloud(0, 900)))
    found = Medoids(distances, 6, seed=0).find(6)
    assert kmedoids.fasterpam(distances, found.astype(np.uintp), n_cpu=1).n_swap == 0


@given(seeds, st.integers(2, 12))
def test_cuts_and_their_scores(seed, k):
    points = cloud(seed, 40)
    tree = link(points, "ward")
    labels = cut(tree, k)
    assert labels.tolist() == cut_tree(tree, k).ravel().tolist()
    scores = criteria.tree_criteria(points, tree, [k]).iloc[0]
    assert scores["pseudo_f"] == pytest.approx(metrics.calinski_harabasz_score(points, labels))
    assert scores["wss"] == pytest.approx(criteria.within_squares(points, labels))
    assert cut(link(points, "centroid"), k).max() == k - 1


@pytest.mark.parametrize("shape", [(60, 4), (5, 9)])
def test_pca(shape):
    points = cloud(0, *shape)
    ours = pca(points)
    variances = np.linalg.eigvalsh(np.cov(points.T, bias=True))[::-1][: len(ours.eigenvalues)]
    assert ours.eigenvalues == pytest.approx(variances)
    assert principal_variances(points)[: len(variances)] == pytest.approx(variances)
    assert pdist(ours.scores) == pytest.approx(pdist(points))


def test_in_pcamix_a_weight_of_two_is_the_column_given_twice():
    numbers = pd.DataFrame(cloud(0, 30, 2), columns=["x", "y"])
    table = numbers.assign(c=list("abc") * 10, d=list("aabbb") * 6)
    weighted = pcamix(build_space(Dataset(table, ("c", "d"), weights={"x": 2, "c": 2})))
    twice = pcamix(build_space(Dataset(table.assign(x2=table.x, c2=table.c), ("c", "d", "c2"))))
    assert weighted.eigenvalues == pytest.approx(twice.eigenvalues)
    assert weighted.scores == pytest.approx(twice.scores)


def test_elbow():
    assert criteria.elbow(range(2, 9), [100, 60, 20, 18, 16, 14, 12]) == 4
    assert criteria.elbow(range(2, 6), [4, 3, 2, 1]) is None


def test_gower_by_hand():
    table = pd.DataFrame(
        {"t": [-20, -15, -10, np.nan], "c": ["a", "b", None, "a"], "o": [1, 2, 3, 3]}
    )
    dataset = Dataset(table, ("c",), ("o",), weights={"t": 2})
    distances = Gower(build_space(dataset, "zscore")).among(np.arange(4))
    assert squareform(distances) == pytest.approx([2.5 / 4, 1, 1 / 2, 1.5 / 3, 1.5 / 2, 0])


def test_a_missing_number_is_estimated_from_its_row():
    speeds = np.r_[np.linspace(58, 62, 40), np.linspace(18, 22, 10)]
    table = pd.DataFrame({"a": speeds, "b": speeds + 1, "c": np.r_[speeds[:-1], np.nan]})
    assert build_space(Dataset(table), "none").numbers[-1, 2] == pytest.approx(22, abs=4)


def test_a_sample_keeps_rare_strata_and_stands_for_every_row():
    strata = np.repeat([0, 1, 2], [20_000, 400, 3])
    sample = stratified_sample(strata, 1000, seed=0)
    assert 990 <= len(sample.rows) <= 1000
    assert np.bincount(strata[sample.rows])[1:].min() == 3
    assert np.bincount(strata[sample.rows], sample.weights) == pytest.approx([20_000, 400, 3])


@pytest.mark.parametrize("rows", [30, 3000])
def test_split(rows):
    groups = np.arange(rows) % 3
    space = build_space(Dataset(pd.DataFrame({"x": groups + np.linspace(0, 0.1, rows)})))
    assert metrics.adjusted_rand_score(split_rows(space, groups > 0), groups[groups > 0]) == 1
    with pytest.raises(InputError, match="only 1 distinct member"):
        split_rows(space, np.array([4]))


def test_the_average_link_of_squares_equals_scipys_and_joins_equal_points_at_zero():
    points = np.random.default_rng(0).normal(1e3, 1, (600, 9))
    points[[300, 599]] = points[7]
    expected = linkage(pdist(points, "sqeuclidean"), "average")
    tree = link(points, "average-squared")
    assert tree[:, 2] ** 2 == pytest.approx(expected[:, 2]) and not tree[:2, 2].any()
    assert (tree[2:, 3] == expected[2:, 3]).all()


@pytest.mark.parametrize("seed", range(5))
def test_the_average_link_of_squares_joins_a_closest_pair_at_every_step_despite_ties(seed):
    points = np.random.default_rng(seed).integers(0, 4, (60, 3)).astype(float)
    squares = ((points[:, None] - points) ** 2).sum(axis=2)
    members = {row: [row] for row in range(len(points))}
    for node, (a, b, height, size) in enumerate(link(points, "average-squared"), len(points)):
        apart = {
            (i, j): squares[np.ix_(members[i], members[j])].mean()
            for i in members
            for j in members
            if i < j
        }
        assert height**2 == pytest.approx(apart[a, b]) == pytest.approx(min(apart.values()))
        members[node] = members.pop(a) + members.pop(b)
        assert size == len(members[node])


def test_distances_by_matrix_products_are_scipys(monkeypatch):
    points = np.random.default_rng(0).normal(1000, 3, (600, 20))
    points[7] = points[300]
    monkeypatch.setattr(trees, "_EXACT_WORK", 0)
    assert trees.pair_distances(points) == pytest.approx(pdist(points), rel=1e-10, abs=1e-6)
