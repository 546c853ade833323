import json

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist, squareform

from scenarist.analysis.clustering.fanny import (
    distinct_clusters,
    fanny,
    fuzzy_centres,
    weighted_sample,
)


def blobs(rows=60, spread=0.3, seed=0):
    random = np.random.default_rng(seed)
    groups = np.arange(rows) % 3
    points = 3 * np.eye(3)[groups] + random.normal(0, spread, (rows, 3))
    return cdist(points, points), groups


def objective(distances, memberships, exponent):
    pull = memberships**exponent
    return (np.einsum("iv,jv,ij->v", pull, pull, distances) / (2 * pull.sum(axis=0))).sum()


def matched(ours, theirs):
    return ours[:, linear_sum_assignment(cdist(theirs.T, ours.T))[1]]


@pytest.mark.parametrize("exponent", [2, 1.5, 1.2])
@pytest.mark.parametrize("name", ["euclidean", "alignment"])
def test_fits_equal_those_of_r(shared, name, exponent):
    folder = shared / "reference" / "fanny"
    points = pd.read_csv(folder / "input_numeric.csv")
    condensed = pd.read_csv(folder / "input_alignment_condensed.csv")["d"]
    distances = cdist(points, points) if name == "euclidean" else squareform(condensed)
    fits = fanny(distances, range(2, 6), exponent=exponent, tolerance=1e-9, seed=0)
    bettered = 0
    for case in json.loads((folder / "expected.json").read_text("utf-8"))[name]:
        if case["memb_exp"] != exponent:
            continue
        fit, theirs = fits[case["k"]], np.array(case["membership"])
        if objective(distances, fit.memberships, exponent) < case["objective"] - 1e-6:
            bettered += 1  # R tries one start, and stopped at a higher minimum
            continue
        assert fit.objective == pytest.approx(case["objective"], abs=1e-6)
        assert matched(fit.memberships, theirs) == pytest.approx(theirs, abs=1e-4)
        assert fit.normalised_dunn == pytest.approx(case["dunn_normalized"], abs=1e-5)
        assert distinct_clusters(fit.memberships) == case["distinct_columns"]
        assert fit.collapsed == (case["distinct_columns"] < case["k"])
    assert bettered <= ((name, exponent) == ("euclidean", 1.5))


def test_no_nearby_memberships_have_a_lower_objective():
    distances, _ = blobs(spread=1)
    fit = fanny(distances, [3], exponent=1.5, tolerance=1e-9, seed=0)[3]
    assert fit.objective == pytest.approx(objective(distances, fit.memberships, 1.5))
    random = np.random.default_rng(1)
    for _ in range(20):
        nearby = fit.memberships * random.uniform(0.99, 1.01, fit.memberships.shape)
        nearby /= nearby.sum(axis=1, keepdims=True)
        assert objective(distances, nearby, 1.5) > fit.objective


def test_weights_act_as_repeated_rows():
    distances, _ = blobs(spread=0.8)
    counts = np.random.default_rng(2).integers(1, 5, 60)
    rows = np.repeat(np.arange(60), counts)
    weighted = fanny(distances, [3], counts, tolerance=1e-9, seed=0)[3]
    repeated = fanny(distances[np.ix_(rows, rows)], [3], tolerance=1e-9, seed=0)[3]
    assert weighted.memberships[rows] == pytest.approx(repeated.memberships, abs=1e-6)
    assert (weighted.objective, weighted.dunn) == pytest.approx((repeated.objective, repeated.dunn))


def test_a_collapse_is_seen_and_the_default_exponent_avoids_it():
    points = np.random.default_rng(3).normal(size=(150, 40))
    distances = cdist(points, points)
    for exponent in (2, 1.2):
        assert fanny(distances, [3], exponent=exponent, seed=0)[3].collapsed
    fit = fanny(distances, [3], seed=0)[3]
    assert not fit.collapsed
    assert fit.exponent < 1.2


def test_many_rows_in_single_precision_find_the_planted_groups():
    distances, groups = blobs(1500)
    fit = fanny(distances.astype(np.float32), [3], starts=3, seed=0)[3]
    assert fit.converged
    assert len(set(zip(groups, fit.labels, strict=True))) == 3


def test_distances_that_break_the_triangle_inequality_still_converge():
    distances = squareform(np.random.default_rng(4).random(40 * 39 // 2) ** 4)
    for fit in fanny(distances, [2, 5], seed=0).values():
        assert fit.converged
        assert fit.memberships.min() >= 0
        assert fit.memberships.sum(axis=1) == pytest.approx(1)


def test_as_many_clusters_as_rows():
    fit = fanny(1 - np.eye(3), [3], np.array([1, 1000, 5]), seed=0)[3]
    assert fit.labels.tolist() == [2, 0, 1]


def test_centres_give_the_fitted_rows_their_own_memberships():
    distances, _ = blobs(spread=1)
    fit = fanny(distances, [3], tolerance=1e-9, seed=0)[3]
    centres = fuzzy_centres(distances, fit.memberships, np.ones(60), fit.exponent)
    assert centres.memberships(distances @ centres.shares) == pytest.approx(
        fit.memberships, abs=1e-7
    )


def test_a_sample_keeps_heavy_rows_and_the_total_weight():
    weights = np.append(5000.0, np.random.default_rng(5).lognormal(size=4000))
    rows, sampled = weighted_sample(weights, 1000, 0)
    assert (len(rows), rows[0], sampled[0]) == (1000, 0, 5000)
    assert sampled.sum() == pytest.approx(weights.sum(), rel=0.05)
