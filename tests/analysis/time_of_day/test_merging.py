import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from scenarist.analysis.clustering.criteria import within_squares
from scenarist.analysis.time_of_day.merging import merge_short, pick_states
from scenarist.analysis.time_of_day.states import restart, sweep_states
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


@pytest.mark.parametrize(("streams", "slack"), [(1, 1 + 1e-9), (3, 1.03)])
def test_the_sweep_agrees_with_scikit_learn(streams, slack):
    noise = np.random.default_rng(0).normal(0, 10, (96, streams))
    profile = np.convolve(COMMUTE, np.hanning(9), "same")[:, None] + noise
    sweep = sweep_states(profile, 8, 0)
    assert [states.k for states in sweep] == list(range(2, 9))
    for states in sweep:
        assert states.silhouette == pytest.approx(silhouette_score(profile, states.labels))
        rival = KMeans(states.k, n_init=10, random_state=0).fit(profile)
        assert within_squares(profile, states.labels) <= slack * rival.inertia_


@pytest.mark.parametrize("periods", range(1, 7))
def test_the_rule_gives_the_periods_asked_for(periods):
    profile = COMMUTE[:, None]
    assert len(pick_states(profile, sweep_states(profile, 8, 0), None, periods)[1]) == periods


def test_without_a_number_the_best_silhouette_decides():
    profile = COMMUTE[:, None]
    states, schedule = pick_states(profile, sweep_states(profile, 8, 0), None, None)
    assert (states.k, schedule) == (5, (0, 24, 36, 60, 76, 88))


def test_single_descents_agree_with_scikit_learn():
    profile = COMMUTE[:, None] + np.random.default_rng(1).normal(0, 40, (96, 2))
    widths = []
    for seed in range(8):
        start = np.random.default_rng(seed).choice(profile, 4, replace=False)
        widths.append(silhouette_score(profile, KMeans(4, init=start, tol=0).fit_predict(profile)))
    found = restart(profile, 4, 8, range(8), searching=False).silhouettes
    assert np.sort(found) == pytest.approx(np.sort(widths))
