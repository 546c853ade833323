import numpy as np
from scipy.optimize import minimize

from scenarist.analysis.clustering.fuzzy_means import FUZZIFIER, fuzzy_centres, steadied


def test_the_centres_are_those_that_a_general_optimiser_finds():
    points = np.random.default_rng(0).normal(size=(80, 2)) * [3, 1]
    start = np.array([[-2.0, 0], [0, 0], [2, 0]])

    def objective(flat):  # with the best memberships put in, as Hathaway and Bezdek do
        squares = ((points[:, None] - flat.reshape(3, 2)) ** 2).sum(axis=2)
        return ((squares ** (1 / (1 - FUZZIFIER))).sum(axis=1) ** (1 - FUZZIFIER)).sum()

    best = minimize(objective, start.ravel()).x.reshape(3, 2)
    assert np.allclose(fuzzy_centres(points, start), best, atol=0.01)


def test_distinct_groups_and_lone_rows_are_left_as_they_are():
    points = np.array([[0.0], [0], [0.1], [5], [5.2], [40]])
    labels = np.array([0, 0, 0, 1, 1, 2])
    assert steadied(points, labels).tolist() == labels.tolist()
