import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.assembly.spans import minutes_of, overlap
from scenarist.analysis.scenarios.day_data import day_data
from scenarist.presentation.messages import sentences, worded
from tests.analysis.scenarios.made import (
    Run,
    corridor,
    excluded,
    hourly_rain,
    posted,
    readings,
    study_of,
)

STATIONS = posted(A=10, B=11, C=12).assign(
    road="I-95", direction="N", latitude=[26, 26.0145, 26.029], longitude=-80.0
)
LOGGED = {"scope.period": "07:00-09:00", "attributes.table": "logged"}
CRASH = {"start": "2024-03-04 07:10", "end": "2024-03-04 07:40", "lanes_blocked": 2}


def with_events(*events, **more):
    return corridor(detectors=readings(), stations=STATIONS, incidents=list(events), **more)


@given(st.lists(st.tuples(st.integers(0, 200), st.integers(1, 90), st.integers(0, 3)), min_size=1))
def test_overlap_equals_a_count_of_minutes(spans):
    start, length, rate = np.array(spans).T
    origin, by_minute = pd.Timestamp("2024-03-04"), np.zeros(300)
    for first, minutes, lanes in spans:
        by_minute[first : first + minutes] += lanes
    table = pd.DataFrame({"start": start, "end": start + length}) * pd.Timedelta("1min") + origin
    edges = minutes_of(pd.DatetimeIndex([origin]))[:, None] + np.arange(0, 301, 15)
    assert np.array_equal(overlap(table, rate, edges)[0], by_minute.reshape(-1, 15).sum(axis=1))


def test_an_incident_counts_by_the_minutes_it_shares_with_each_interval():
    now = study_of(with_events(CRASH | {"severity_level": 3})).conditions
    assert list(now.lane_minutes[0, :4]) == [10, 30, 20, 0]
    assert list(now.severity[0, :4]) == [3, 3, 3, 0]
    assert not now.severity[1:].any()


def test_an_incident_and_a_period_both_cross_midnight():
    late = {"start": "2024-03-04 23:50", "end": "2024-03-05 00:20", "lanes_blocked": 1}
    minutes = study_of(with_events(late), period="22:00-02:00").conditions.lane_minutes
    assert list(minutes[0, 7:10]) == [10, 15, 5]
    assert minutes.sum() == 30


@pytest.mark.parametrize("end", [None, "2024-03-04 06:00", "2024-03-04 07:15"])
def test_an_incident_without_a_usable_end_counts_at_its_start(end):
    severity = study_of(with_events({"start": "2024-03-04 07:15", "end": end})).conditions.severity
    assert np.argwhere(severity).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("where", "counts"),
    [
        ({"road": "Interstate 95", "direction": "N", "milepost_mi": 11.5}, True),
        ({"milepost_mi": 12.8}, True),
        ({"latitude": 26.02, "longitude": -80.001}, True),
        ({}, True),
        ({"road": "I-695 AT I-95"}, False),
        ({"direction": "S"}, False),
        ({"milepost_mi": 15}, False),
        ({"latitude": 26.02, "longitude": -80.03}, False),
        ({"latitude": 26.1, "longitude": -80.0}, False),
    ],
)
def test_incidents_count_only_on_the_road_direction_and_extent(where, counts):
    assert study_of(with_events(CRASH | where)).conditions.severity.any() == counts


def test_work_zones_and_special_events_are_attributes_of_their_own():
    works = {"start": "2024-03-05", "end": "2024-03-08", "category": "work_zone"}
    game = {"start": "2024-03-11 08:00", "end": "2024-03-11 12:00", "category": "special_event"}
    data = with_events(CRASH | {"category": "incident"}, works, game)
    table = Run(data, LOGGED).observations.dataset.table
    assert list(np.flatnonzero(table["work_zone"] == "yes")) == [1, 2, 3]
    assert list(np.flatnonzero(table["special_event"] == "yes")) == [5]
    assert list(np.flatnonzero(table["severity"] != "none")) == [0]
    assert study_of(data, ignore=["work_zones"]).conditions.work_zone_minutes is None


def test_a_list_of_planned_events_covers_its_whole_year_and_no_other():
    game = {"start": "2024-01-02 08:00", "end": "2024-01-02 12:00", "category": "special_event"}
    span = {"source": "special_event", "start": "2024-01-02", "end": "2024-01-03"}
    data = corridor(detectors=readings(start="2023-12-28"), incidents=[game], log_spans=[span])
    study = study_of(data, holidays="US")
    assert list(study.dates.day) == [2, 3, 4, 5, 8, 9, 10]
    assert excluded(study).iloc[0] == "Not covered by the special event log"


def test_time_that_a_source_does_not_cover_is_left_out_unless_the_source_is_dropped():
    rain = hourly_rain(days=11)
    rain.loc[rain["start"] == "2024-03-05 08:00", "precipitation_in"] = np.nan
    spans = {"start": ["2024-03-04"], "end": ["2024-03-14"]}
    data = with_events(CRASH, weather=rain, log_spans=spans)
    reasons = excluded(study_of(data))
    assert reasons["2024-03-05"] == "Not covered by the weather data"
    assert reasons["2024-03-14"] == "Not covered by the incident log"
    assert reasons["2024-03-15"] == "Not covered by the incident log or the weather data"
    assert len(study_of(data, ignore=["weather", "incidents"]).dates) == 10


def test_weather_for_another_year_is_an_error_and_not_a_dry_year():
    with pytest.raises(InputError, match="not covered by the weather data"):
        study_of(corridor(detectors=readings(), weather=hourly_rain(start="2020-01-01")))


def test_rain_classes_change_at_their_limits():
    depths = [0, 0.01, 0.099, 2.54 / 25.4, 0.299, 0.3]
    rain = hourly_rain({f"2024-03-04 0{hour}:00": depth for hour, depth in enumerate(depths)})
    settings = {"scope.period": "00:00-06:00", "attributes.unit": "interval"}
    table = Run(corridor(detectors=readings(), weather=rain), settings).observations.dataset.table
    assert list(table["precipitation_class"].cat.codes[:24:4]) == [0, 1, 1, 2, 2, 3]


def test_a_report_off_the_hour_is_shared_by_the_minute():
    rain = hourly_rain({"2024-03-04 07:00": 0.6})
    rain[["start", "end"]] -= pd.Timedelta(minutes=7)
    run = Run(corridor(detectors=readings(), weather=rain), LOGGED)
    assert run.observations.dataset.table["precipitation_in"][0] == pytest.approx(0.53)


def test_daily_rain_is_labelled_daily_and_snow_is_its_own_attribute():
    days = pd.date_range("2024-03-04", periods=15)
    weather = pd.DataFrame({"start": days[:-1], "end": days[1:], "precipitation_in": 0.0})
    weather.loc[1, ["precipitation_in", "snow_in"]] = 0.5, 4
    run = Run(corridor(daily=True, detectors=readings(), weather=weather), LOGGED)
    dataset = run.observations.dataset
    assert worded(dataset.label("daily_precipitation_in")) == "Daily precipitation (in)"
    assert list(dataset.table["daily_precipitation_in"][:3]) == [0, 0.5, 0]
    assert list(dataset.table["snow"][:3]) == ["no", "yes", "no"]
    assert any("daily totals" in note for note in sentences(run.corridor.notes))


def test_a_days_data_comes_with_its_warm_up_even_from_the_evening_before():
    table = readings().assign(volume=lambda t: t["time"].dt.day)
    late = {"start": "2024-03-04 23:35", "end": "2024-03-04 23:40"}
    study = study_of(corridor(detectors=table, incidents=[late]), period="00:00-01:00")
    day = day_data(study, 1, warm_up_minutes=20)
    assert day.start == pd.Timestamp("2024-03-04 23:30")
    first = day.readings[day.readings["location"] == "A"]
    assert list(first["volume"]) == [4, 4, 5, 5, 5, 5]
    assert list(first["warm_up"]) == [True] * 2 + [False] * 4
    assert (len(day.incidents), len(day_data(study, 1).incidents)) == (1, 0)
    assert day_data(study, 0, 15).readings["volume"][:3].isna().all()
