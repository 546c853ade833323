import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from scenarist.analysis.activities.logit import (
    draw_clusters,
    fit_logit,
    probabilities,
    standard_errors,
)

TRUTH = np.array([[0, -0.5, 0.3], [0, 1.2, -0.7], [0, 0, 0.9]])


def survey(seed, rows=600):
    random = np.random.default_rng(seed)
    design = np.column_stack([np.ones(rows), random.integers(0, 2, (rows, 2))])
    chosen = np.eye(3)[draw_clusters(probabilities(design, TRUTH), seed + 1000)]
    return design, chosen, random.uniform(0.2, 3, rows)


def test_shares_fit_as_scikit_learn_fits_repeated_rows():
    design, chosen, weights = survey(0)
    shares = 0.8 * chosen + 0.2 * np.random.default_rng(1).dirichlet(np.ones(3), len(design))
    ours = probabilities(design, fit_logit(design, shares, weights, ridge=1e-9))
    peer = LogisticRegression(C=1e12, tol=1e-10, max_iter=500).fit(
        np.repeat(design[:, 1:], 3, axis=0),
        np.tile(np.arange(3), len(design)),
        sample_weight=(shares * weights[:, None]).ravel(),
    )
    assert ours == pytest.approx(peer.predict_proba(design[:, 1:]), abs=1e-5)


def test_standard_errors_match_the_spread_over_many_surveys():
    fits = np.array([fit_logit(*survey(seed)) for seed in range(200)])
    errors = standard_errors(*survey(0), fits[0], np.arange(600))
    assert fits.mean(axis=0) == pytest.approx(TRUTH, abs=0.06)
    assert errors[:, 1:] == pytest.approx(fits.std(axis=0)[:, 1:], rel=0.2)


def test_repeating_a_row_within_its_group_adds_no_certainty():
    design, chosen, weights = survey(0)
    fit, twice = fit_logit(design, chosen, weights), np.repeat(np.arange(600), 2)
    doubled = standard_errors(design[twice], chosen[twice], weights[twice] / 2, fit, twice)
    once = standard_errors(design, chosen, weights, fit, np.arange(600))
    assert doubled[:, 1:] == pytest.approx(once[:, 1:])


def test_a_category_that_decides_the_cluster_gives_finite_coefficients():
    design = np.column_stack([np.ones(40), np.arange(40) % 2])
    coefficients = fit_logit(design, np.eye(2)[np.arange(40) % 2], np.ones(40))
    assert 4 < coefficients[1, 1] < 20


def test_draws_follow_the_shares():
    drawn = draw_clusters(np.tile([0.7, 0, 0.3], (20_000, 1)), 0)
    assert np.bincount(drawn) / 20_000 == pytest.approx([0.7, 0, 0.3], abs=0.01)
    assert 1 not in drawn
