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
