import numpy as np
import pytest
from scenarist.analysis.clustering.criteria import within_squares
from scenarist.analysis.time_of_day.merging import merge_short, pick_states
from scenarist.analysis.time_of_day.states import sweep_states
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from tests.analysis.time_of_day.made import COMMUTE


@pytest.mark.parametrize(("middle", "boundary"), [(30, 6), (70, 4)])
def test_a_short_period_joins_the_neighbour_nearer_in_mean(middle, boundary):
    labels = np.repeat([0, 1, 2], [4, 2, 4])
    profile = np.array([10.0, middle, 100])[labels, None]
    assert merge_short(profile, labels, 3) == (0, boundary)
    assert merge_short(profile, labels, 2) == (0, 4, 6)


def test_a_blip_leaves_no_boundary():
    labels = np.repeat([0, 1, 0], [5, 1, 5])
    assert merge_short(labels[:, None] * 50.0, labels, 2) == (0,)


def test_the_sweep_agrees_with_scikit_learn():
    profile = np.convolve(COMMUTE, np.hanning(9), "same")[:, None]
    profile += np.random.default_rng(0).normal(0, 10, profile.shape)
    sweep = sweep_states(profile, 8, 0)
    assert [states.k for states in sweep] == list(range(2, 9))
    for states in sweep:
        assert states.silhouette == pytest.approx(silhouette_score(profile, states.labels))
        rival = KMeans(states.k, n_init=10, random_state=0).fit(profile)
        assert within_squares(profile, states.labels) <= 1.01 * rival.inertia_


@pytest.mark.parametrize("periods", range(1, 7))
def test_the_rule_gives_the_periods_asked_for(periods):
    profile = COMMUTE[:, None]
    assert len(pick_states(profile, sweep_states(profile, 8, 0), None, periods)[1]) == periods


def test_without_a_number_the_best_silhouette_decides():
    profile = COMMUTE[:, None]
    states, schedule = pick_states(profile, sweep_states(profile, 8, 0), None, None)
    assert (states.k, schedule) == (5, (0, 24, 36, 60, 76, 88))
