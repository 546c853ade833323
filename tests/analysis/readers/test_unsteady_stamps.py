"""A poller's stamps are seldom exact. Its counts must not move between intervals for that."""

import numpy as np
import pandas as pd
import pytest


def polled(seconds, jitter, shift=0):
    random = np.random.default_rng(seconds)
    beats = pd.date_range("2024-03-13", periods=2 * 86_400 // seconds, freq=f"{seconds}s")
    counts = random.poisson(seconds / 3, len(beats))
    off = shift + random.integers(-jitter, jitter + 1, len(beats))
    return pd.DataFrame({"time": beats + pd.to_timedelta(off, "s"), "volume": counts})


@pytest.mark.parametrize(
    ("seconds", "jitter", "shift"),
    # The last two are always late, and at the interval's last moment.
    [(30, 2, 0), (300, 40, 0), (600, 4, 0), (3600, 20, 0), (300, 3, 120), (900, 30, 870)],
)
def test_jitter_reads_as_exact_stamps_do(desk, seconds, jitter, shift):
    exact, jittered = (
        desk.read({"a.csv": rows}).detectors[["time", "volume"]]
        for rows in (polled(seconds, 0), polled(seconds, jitter, shift))
    )
    pd.testing.assert_frame_equal(jittered, exact)


@pytest.mark.parametrize(("name", "value"), [("volume", 100), ("vph", 1200)])
def test_polls_that_drift_make_no_sawtooth(desk, name, value):
    times = pd.date_range("2024-03-13", periods=500, freq="290s")
    rows = pd.DataFrame({"time": times, name: value + np.arange(500) % 2})
    volumes = desk.read({"a.csv": rows}).detectors["volume"][1:-1]
    assert volumes.to_numpy() == pytest.approx(305, rel=0.03)


@pytest.mark.parametrize("steps", [(300, 900), (900, 3600), (3600, 900), (900, 300), (60, 300)])
def test_a_counter_that_changes_its_interval_loses_no_vehicle(desk, steps):
    before, after = (polled(seconds, 0) for seconds in steps)
    rows = pd.concat([before, after.assign(time=after["time"] + pd.Timedelta(days=2))])
    read = desk.read({"a.csv": rows}).detectors.set_index("time")["volume"]
    expected = rows.set_index("time")["volume"].resample(f"{max(*steps, 900)}s").sum()
    assert read.to_dict() == expected.to_dict()


def test_quarter_hours_kept_once_an_hour_stay_quarter_hours(desk):
    rows = polled(900, 0)
    kept = rows[(rows.index < 144) | (rows.index % 4 == 0)]
    read = desk.read({"a.csv": kept}).detectors.set_index("time")["volume"]
    assert read[kept["time"]].tolist() == kept["volume"].tolist()


def held(seconds, times):
    rows = polled(seconds, 0)
    rows["volume"] += rows.index % 2 * seconds // 10  # one count for two hours would be stuck
    again = [rows.assign(time=rows["time"] + pd.Timedelta(seconds=s)) for s in times]
    return rows, pd.concat(again).sort_values("time")


@pytest.mark.parametrize(("seconds", "step"), [(900, 300), (300, 60), (3600, 900), (600, 300)])
def test_a_feed_polled_too_often_waits_and_then_counts_once(desk, seconds, step):
    rows, feed = held(seconds, range(0, seconds, step))
    assert f"stands in {seconds // step} rows" in desk.problem({"a.csv": feed})
    for answers, times in (({"confirm": "yes"}, 1), ({"held": "share"}, seconds // step)):
        read = desk.read({"a.csv": feed}, answers=answers).detectors
        assert read["volume"].sum() == pytest.approx(times * rows["volume"].sum(), rel=1e-5)


def test_a_count_that_was_shared_out_needs_no_answer(desk):
    rows, feed = held(3600, range(0, 3600, 900))
    read = desk.read({"a.csv": feed.assign(volume=feed["volume"] / 4)}).detectors
    assert read["volume"].sum() == rows["volume"].sum()


@pytest.mark.parametrize("stamp", ["00:00", "23:59", None])
def test_daily_totals_among_hourly_rain_add_none(desk, stamp):
    random, hours = np.random.default_rng(3), pd.date_range("2024-04-01", periods=960, freq="h")
    depths = random.integers(1, 30, 960) * (random.random(960) < 0.1) / 100
    rows = [pd.Series(depths, hours)]
    if stamp:
        rows.append(rows[0].resample("D").sum().round(2).shift(freq=pd.Timedelta(f"{stamp}:00")))
    rain = pd.concat(rows).sort_index().rename_axis("time").reset_index(name="rain_in")
    read = desk.read({"rain.csv": rain}).weather
    assert read["precipitation_in"].tolist() == pytest.approx(depths)
