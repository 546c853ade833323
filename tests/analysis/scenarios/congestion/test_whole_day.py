"""Queues, the default period and discordant stations, on arrays of day x station x time."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarist.analysis.scenarios.congestion.period import peak_periods
from scenarist.analysis.scenarios.congestion.queues import find_queues, free_speeds, known_quantile
from scenarist.analysis.scenarios.congestion.stations import discordant_stations
from scenarist.presentation.messages import worded

MILES = np.arange(6.0)


def speeds(*queues, days=40):
    speed = np.random.default_rng(0).normal(65, 1, (days, 6, 96))
    for start, end, mph in queues:
        speed[:, 1:4, np.arange(start * 4, end * 4) % 96] = mph
    return speed


def hours(speed, volume=None):
    peaks = peak_periods(speed, volume, MILES, 15)
    assert all(worded(peak.note).startswith("The period is") for peak in peaks)
    return [(peak.start / 60, peak.end / 60, peak.note.code.split("period_")[1]) for peak in peaks]


@given(st.integers(0, 1000), st.floats(0, 1))
def test_quantiles_of_what_is_known_agree_with_numpy(seed, share):
    values = np.random.default_rng(seed).random((5, 9))
    values[:, 1:][values[:, 1:] < 0.4] = np.nan
    assert known_quantile(values, share, 1) == pytest.approx(np.nanquantile(values, share, 1))


def test_free_speed_is_found_though_most_of_the_day_is_queued():
    assert free_speeds(speeds((2, 22, 20))) == pytest.approx(65, abs=1)


@given(st.integers(0, 1000))
def test_each_queued_cell_belongs_to_the_last_station_of_its_run(seed):
    queues = find_queues(np.random.default_rng(seed).uniform(0.4, 1, (2, 6, 8)), MILES, 15)
    for day, place, interval in np.argwhere(queues.queued):
        run = [*queues.queued[day, place:, interval], False].index(False)
        assert queues.head[day, place, interval] == place + run - 1


def test_a_blip_and_a_lone_station_are_no_queue_and_a_fast_station_does_not_split_one():
    speed = np.ones((3, 6, 8))
    speed[0, 1:4, 2] = speed[1, 3, 1:7] = speed[2, [1, 2, 4], 1:7] = 0.3
    queues = find_queues(speed, MILES / 4, 15)
    assert not queues.queued[:2].any()
    assert queues.doubted[1, 3, 1:7].all()
    assert list(np.flatnonzero(queues.heads[2].any(axis=1))) == [4]


def test_the_period_holds_nine_days_in_ten():
    speed = speeds((15, 19, 20))
    speed[:4, 1:4, 76:88] = 20
    assert hours(speed) == [(14.5, 19.5, "queue")]
    speed[4, 1:4, 76:80] = 20
    assert hours(speed) == [(14.5, 20.5, "queue")]


def test_two_peaks_come_worst_first_and_one_may_cross_midnight():
    assert hours(speeds((7, 9, 30), (22, 25, 15))) == [(21.5, 25.5, "queue"), (6.5, 9.5, "queue")]


def test_the_period_goes_only_as_far_as_the_data():
    speed = speeds((15, 22, 20))
    speed[..., :28] = speed[..., 80:] = np.nan
    assert hours(speed) == [(14.5, 20, "cut")]
    speed[..., :64] = np.nan
    assert hours(speed) == [(16, 20, "all")]


def test_with_no_queue_or_no_speeds_the_period_is_the_busiest():
    volume = np.full((40, 6, 96), 100.0)
    volume[..., 64:76] = 200
    assert hours(speeds(), volume) == [(16, 19, "no_queue")]
    assert hours(None, volume) == [(16, 19, "no_speeds")]


def test_only_a_station_that_always_disagrees_with_both_neighbours_is_set_aside():
    speed, volume = speeds((7, 9, 20)), np.full((40, 6, 96), 100.0)
    volume[:, 3] /= 2  # between an exit and an entry
    speed[:, 4, 24:40] = 30
    assert discordant_stations(speed, volume, MILES) == {}
    speed[:, 1] *= 0.7
    volume[:, 3] /= 3
    found = discordant_stations(speed, volume, MILES)
    assert {place: note.code for place, note in found.items()} == {
        1: "congestion.station_speed",
        3: "congestion.station_count",
    }


def test_a_sound_station_between_two_bad_ones_stays():
    speed = speeds()
    speed[:, [1, 3]] *= 0.6
    assert list(discordant_stations(speed, None, MILES)) == [1, 3]
