"""Ramps, trucks and weather words: what the files say beside their main measures."""

import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.readers.sources.weather_words import said_in


def test_ramps_are_told_apart_and_keep_their_counts(desk):
    kinds = ["ML", "OR", "FR", "HV", "On Ramp", "off-ramp", "Fwy-Fwy"]
    rows = pd.DataFrame(
        {"time": "2024-03-04 07:00", "station": range(7), "type": kinds, "volume": 50}
    )
    data = desk.read({"a.csv": rows})
    assert data.stations["ramp"].tolist() == ["", "on", "off", "", "on", "off", ""]
    assert data.stations["mainline"].sum() == 1 and data.detectors["volume"].sum() == 350


@pytest.mark.parametrize(
    "classes",
    [
        {"trucks": [10, 60, 0]},
        {"Truck %": [10, 20, 0]},
        {"hgv_share": [0.1, 0.2, 0]},
        {"0 - 520 cm": [80, 200, 90], "521 - 660 cm": [10, 40, 10], "661 - 1160 cm": [4, 20, 0]}
        | {"1160+ cm": [6, 40, 0]},
        {f"Class {n}": {2: [90, 240, 100], 9: [10, 60, 0]}.get(n, 0) for n in range(1, 14)},
    ],
)
def test_the_share_of_trucks_is_weighted_by_volume(desk, classes):
    time = pd.date_range("2024-03-04", periods=3, freq="5min")
    rows = pd.DataFrame({"time": time, "station": "A", "volume": [100, 300, 100], **classes})
    assert desk.read({"a.csv": rows}).detectors["truck_pct"].tolist() == [pytest.approx(14)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("-FZRA BR", ["rain", "ice"]),
        ("-SN:03 FZFG:2 |SN |", ["snow", "fog"]),
        ("VCFG MIFG", []),
        ("Snow light rain and snow", ["rain", "snow"]),
        ("Mist", []),
        ("Clear, nice", []),
    ],
)
def test_weather_words(text, said):
    found = said_in(pd.Series([text]), False)
    assert [kind[5:] for kind, values in found.items() if values[0]] == said


def test_snow_and_words_outlast_a_gauge_that_is_not_measuring(desk):
    time = pd.date_range("2024-01-01", periods=24 * 40, freq="h")
    rows = pd.DataFrame({"time": time, "rain_mm": 0.0, "snow_mm": 0.0, "weather_main": "Clear"})
    rows.loc[:30, "weather_main"], rows.loc[50, "weather_main"] = "Rain", "Fog"
    rows.loc[100, "snow_mm"] = 25.4
    weather = desk.read({"a.csv": rows}).weather
    assert np.isnan(weather["precipitation_in"]).all()
    assert weather[["snow_in", "said_fog", "said_rain"]].sum().round(9).tolist() == [1, 1, 31]
    assert desk.read({"a.csv": rows}, weather_words=False).weather.empty
