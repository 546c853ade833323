"""Layouts of real exports that were once misread, with the right result for each."""

import pandas as pd
import pytest
from pytest import approx


@pytest.fixture
def case(desk, shared):
    def read(name, asked=False, timezone=None, **answers):
        files = desk.at(shared / "cases" / "reading" / name)
        assert not asked or "--answer confirm=yes" in desk.problem(files)
        return desk.read(files, answers={"confirm": "yes"} if asked else answers, timezone=timezone)

    return read


@pytest.mark.parametrize(
    ("name", "asked", "stations", "first"),
    [
        ("device_and_detector_merged", False, 6, 21),
        ("two_counts_added", True, 1, 100),
        ("row_number_as_station", False, 2, 50),
        ("foreign_columns_as_stations", True, 1, 200),
        ("folder_per_station", False, 2, 306),
        ("per_vehicle_no_volume", False, 1, 25),
        ("time_by_date_sheets", False, 1, 4006),
        ("date_in_corner_cell", False, 4, 20),
        ("tmas_pipe_noheader", False, 2, 121),
        ("tmas_two_states", False, 2, 62),
    ],
)
def test_detectors(case, name, asked, stations, first):
    data = case(name, asked)
    assert (len(data.stations), data.detectors["volume"][0]) == (stations, first)


def test_paris_counts_wait_for_which_hour_their_times_stand_for(case):
    """The publisher stamps each hour's end."""
    ends = case("foreign_columns_as_stations", asked=True).detectors.iloc[0]
    starts = case("foreign_columns_as_stations", stamps="start").detectors.iloc[0]
    assert (ends["time"].hour, starts["time"].hour, starts["volume"]) == (23, 0, 200)


def test_a_tmas_station_record(case):
    place = case("tmas_fixed").stations.iloc[0]
    assert (place["latitude"], place["longitude"]) == approx((38.512345, -77.312345))


def test_logs(case):
    assert len(case("incident_log_as_detectors").incidents) == 20
    assert len(case("incident_log_asked_measure").incidents) == 20
    assert case("lane_number_as_count").incidents["lanes_blocked"].tolist() == [1, 1, 1, 2, 1, 2]
    assert case("event_words").incidents["lanes_blocked"].tolist()[:4] == [0, 1, 3, 0]
    first = case("incident_log_status_date", timezone="America/Chicago").incidents.iloc[0]
    assert f"{first['start']:%H:%M} {first['end']:%H:%M}" == "08:10 08:50"
    assert (
        case("wzdx_geojson", timezone="America/Chicago").incidents["end"].dt.hour.tolist()
        == [15] * 2
    )


def test_weather(case):
    assert case("gsod_as_ghcn_mm").weather["precipitation_in"].sum() == approx(1.89)
    assert pd.Timestamp("2024-01-04") not in set(case("ghcn_attr").weather["start"])
    for name in ("dwd_hourly", "knmi_hourly"):
        (wet,) = case(name).weather.query("precipitation_in > 0").itertuples()
        assert (wet.start.hour, wet.precipitation_in) == (7, approx(0.2, abs=0.001))
