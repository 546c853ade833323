from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarist.analysis.time_of_day.exact import best_schedules, suggest_periods
from scenarist.analysis.time_of_day.schedule import lengths, profile_sse
from scenarist.analysis.time_of_day.states import sweep_states
from tests.analysis.time_of_day.made import COMMUTE, steps


def plain_sse(profile, starts):
    twice, ends = np.vstack([profile, profile]), [*starts[1:], starts[0] + len(profile)]
    return sum(twice[a:b].var(axis=0).sum() * (b - a) for a, b in zip(starts, ends, strict=True))


@given(st.integers(0, 999), st.integers(4, 12), st.integers(1, 3), st.integers(1, 3), st.booleans())
def test_it_equals_brute_force(seed, count, streams, shortest, wrap):
    profile = np.random.default_rng(seed).integers(0, 9, (count, streams)).astype(float)
    found = best_schedules(profile, shortest, 5, wrap)
    assert list(found) == list(range(1, min(5, count // shortest) + 1))
    for periods, schedule in found.items():
        allowed = [
            starts
            for starts in combinations(range(count), periods)
            if min(np.diff([*starts, starts[0] + count])) >= shortest and (wrap or starts[0] == 0)
        ]
        assert schedule in allowed
        least = min(plain_sse(profile, starts) for starts in allowed)
        assert plain_sse(profile, schedule) == pytest.approx(least, abs=1e-9)
        assert profile_sse(profile, schedule) == pytest.approx(least, abs=1e-9)


def test_it_equals_brute_force_on_a_whole_day_of_large_volumes():
    profile = 1e6 + 1e3 * np.random.default_rng(1).normal(size=(96, 1)).cumsum(axis=0)
    sums = np.r_[0, np.tile(profile[:, 0] - profile.mean(), 2).cumsum()]
    starts = np.array(list(combinations(range(96), 3)))
    edges = np.c_[starts, starts[:, 0] + 96]
    explained = (np.diff(sums[edges]) ** 2 / np.diff(edges)).sum(axis=1)
    best = starts[np.where(np.diff(edges).min(axis=1) >= 8, explained, 0).argmax()]
    assert best_schedules(profile, 8, 3)[3] == tuple(best)


@given(st.integers(0, 999), st.sampled_from([4, 6, 8]), st.integers(1, 3), st.booleans())
def test_it_is_never_worse_than_the_kmeans_rule(seed, shortest, streams, wrap):
    profile = np.random.default_rng(seed).normal(size=(96, streams)).cumsum(axis=0)
    exact = best_schedules(profile, shortest, 24, wrap)
    for states in sweep_states(profile, shortest, seed):
        assert lengths(states.schedule, 96).min() >= shortest
        rival = exact[len(states.schedule)]
        assert profile_sse(profile, rival) <= profile_sse(profile, states.schedule) + 1e-9


def test_the_night_runs_past_midnight_unless_it_may_not():
    profile = steps({6: 100, 22: 10})[:, None]
    assert best_schedules(profile, 8, 2)[2] == (24, 88)
    assert best_schedules(profile, 8, 3, wrap=False)[3] == (0, 24, 88)


@pytest.mark.parametrize(
    ("day", "periods"),
    [(COMMUTE, 5), (steps({0: 50}), 1), (steps({6: 100, 11: 150, 14: 100, 22: 10}), 4)],
)
def test_it_suggests_the_periods_that_there_are(day, periods):
    profile = day[:, None] ** 0.5
    assert suggest_periods(profile, best_schedules(profile, 8, 12)) == periods


@pytest.mark.parametrize("turn", [0, 40])
def test_a_modest_evening_peak_is_parted_from_midday(turn):
    day = steps({6: 1000, 10: 750, 16: 900, 18.5: 750, 20: 400, 23: 60})
    profile = np.roll(day, turn)[:, None]
    schedules = best_schedules(profile, 8, 12)
    evening = (64 + turn) % 96
    assert evening not in schedules[suggest_periods(profile, schedules, part_peaks=False)]
    assert evening in schedules[suggest_periods(profile, schedules)]


@pytest.mark.parametrize("seed", range(10))
def test_the_ripples_of_one_days_counts_are_not_peaks(seed):
    profile = np.random.default_rng(seed).poisson(steps({6: 25, 22: 2}))[:, None].astype(float)
    schedules = best_schedules(profile, 8, 12)
    assert suggest_periods(profile, schedules) == suggest_periods(profile, schedules, False)
