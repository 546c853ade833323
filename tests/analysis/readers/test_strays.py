"""One bad row must not rewrite a study."""

import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.readers import findings
from scenarist.presentation.messages import sentences

HOURS = pd.date_range("2024-03-01", periods=240, freq="h")
LOG = pd.DataFrame({"start": HOURS[::20], "end": HOURS[1::20], "type": "Crash", "severity": 2})


@pytest.mark.parametrize("date", ["1900-01-01", "2023-03-05", "2042-03-05"])
@pytest.mark.parametrize("measure", ["volume", "rain_mm"])
def test_a_reading_dated_far_off_is_set_aside_and_named(desk, date, measure):
    rows = pd.DataFrame({"time": [*HOURS, pd.Timestamp(date)], measure: np.arange(241) % 7})
    data = desk.read({"a.csv": rows})
    times = data.detectors["time"] if measure == "volume" else data.weather["start"]
    assert times.tolist() == list(HOURS) and desk.counts(data) == {findings.STRAY: 1}
    assert date in " ".join(sentences(data.files[0].notes))


def test_short_counts_months_apart_are_kept(desk):
    time = [*HOURS, *(HOURS[:8] + pd.Timedelta(days=200))]
    rows = pd.DataFrame({"time": time, "volume": np.arange(248) % 7})
    assert len(desk.read({"a.csv": rows}).detectors) == 248


def test_an_incident_that_lasts_years_is_set_aside_but_works_that_last_months_are_not(desk):
    log = LOG.copy()
    log.loc[12] = HOURS[5], pd.Timestamp("2027-03-01"), "Crash", 3
    log.loc[13] = HOURS[6], pd.Timestamp("2024-09-01"), "Roadwork", 1
    data = desk.read({"a.csv": log})
    assert len(data.incidents) == 13 and desk.counts(data) == {findings.OVERLONG: 1}
    assert "2024-03-01 05:00 to 2027-03-01 00:00" in " ".join(sentences(data.files[0].notes))
    assert len(desk.read({"a.csv": log}, answers={"strays": "keep"}).incidents) == 14


def test_a_code_for_unknown_does_not_set_the_scale_of_severity(desk):
    levels = desk.read({"a.csv": LOG.assign(severity=[3] * 11 + [99])}).incidents["severity_level"]
    assert levels[:11].tolist() == [3] * 11
