"""Each vehicle counts once, and each figure is read as what it is."""

import pandas as pd
import pytest

from scenarist.presentation.messages import worded

YES = {"confirm": "yes"}
HOURS = pd.date_range("2024-05-13", periods=72, freq="h")
COUNTS = pd.Series([50 + 37 * n % 101 for n in range(72)])
CRASHES = pd.Timestamp("2024-03-13") + pd.to_timedelta([n * n * 997 for n in range(20)], "s")


def stacked(column, shares):
    rows = pd.DataFrame({"time": HOURS})
    return pd.concat(rows.assign(**{column: k}, volume=COUNTS * n) for k, n in shares.items())


def vehicles(data):
    return data.detectors["volume"].sum() / COUNTS.sum()


def log(desk, **columns):
    return desk.read({"crashes.csv": pd.DataFrame({"start": CRASHES, **columns})})


@pytest.mark.parametrize(
    ("column", "whole"), [("direction", "2-Way"), ("direction", "Both"), ("station", "Total")]
)
def test_a_row_named_for_the_whole_is_not_added(desk, column, whole):
    assert vehicles(desk.read({"a.csv": stacked(column, {"NB": 1, "SB": 2, whole: 3})})) == 3


@pytest.mark.parametrize("column", ["lane", "direction"])
def test_nor_is_one_that_equals_the_others_together(desk, column):
    files = {"a.csv": stacked(column, {0: 3, 1: 1, 2: 2})}
    assert f"In {column}, 0 equals the others together" in desk.problem(files)
    assert vehicles(desk.read(files, answers=YES)) == 3


def test_a_station_may_carry_the_traffic_of_two_others(desk):
    assert vehicles(desk.read({"a.csv": stacked("station", {"A": 3, "B": 1, "C": 2})})) == 6


def test_people_on_foot_or_cycling_are_not_vehicles(desk):
    shares = {"car": 4, "pedestrian": 2, "cyclist": 3, "bus": 1}
    assert vehicles(desk.read({"a.csv": stacked("class", shares)})) == 5
    across = pd.DataFrame({"time": HOURS, **{name: COUNTS * n for name, n in shares.items()}})
    assert vehicles(desk.read({"a.csv": across}, answers=YES)) == 5


def test_detectors_of_one_lane_each_are_gathered_into_their_place(desk):
    rows = stacked("detector", {10: 1, 11: 2, 12: 4})
    rows["lane"] = rows["detector"].map({10: "in", 11: "out", 12: "in"})
    rows["location name"] = rows["detector"].map({10: "Elm", 11: "Elm", 12: "Oak"})
    read = desk.read({"a.csv": rows}, answers=YES).detectors
    assert read.groupby("station", observed=True)["volume"].first().to_dict() == {
        "Elm": 150,
        "Oak": 200,
    }


def test_a_position_may_be_all_that_names_a_station(desk):
    assert len(desk.read({"a.csv": stacked("lat", {40.7: 1, 40.8: 2})}, answers=YES).stations) == 2


def test_the_movements_of_two_intersections_stay_apart(desk):
    rows = stacked("location", {"Elm": 1, "Oak": 2}).rename(columns={"volume": "NBLT"})
    assert len(desk.read({"a.csv": rows.assign(NBRT=7)}).stations) == 4


def test_a_measure_that_cannot_be_read_is_not_passed_over(desk):
    rows = pd.DataFrame({"time": HOURS, "volume": COUNTS, "speed_mph": "fast"})
    assert "unreadable" in desk.problem({"a.csv": rows})


@pytest.mark.parametrize("cell", ["65:00", "1:05:00", "1 hour 5 mins"])
def test_travel_times_as_a_clock_or_in_words(desk, cell):
    rows = pd.DataFrame({"time": HOURS, "route": "A", "travel time": cell})
    assert set(desk.read({"a.csv": rows}, answers=YES).travel_times["travel_time_s"]) == {3900}


@pytest.mark.parametrize("heading", ["I-5 {} (min)", "{} travel time (min)"])
def test_a_column_of_travel_times_for_each_segment(desk, heading):
    rows = pd.DataFrame(
        {"time": HOURS, heading.format("NB"): COUNTS, heading.format("SB"): COUNTS + 1}
    )
    read = desk.read({"travel times.csv": rows}, answers=YES).travel_times
    assert read.groupby("segment", observed=True)["travel_time_s"].first().tolist() == [3000, 3060]


def test_a_time_that_changes_over_a_fixed_length_is_a_travel_time(desk):
    rows = pd.DataFrame({"seen": HOURS, "miles": 2, "UsualTime": 90, "CurrentTime": COUNTS})
    read = desk.read({"a.csv": rows}, answers=YES).travel_times
    assert read["travel_time_s"].tolist() == COUNTS.tolist()


@pytest.mark.parametrize(("unit", "inches"), [("0.1 mm", 1), ("1/10 mm", 1), ("0.01 in", 2.54)])
def test_depths_in_fractions_of_a_unit(desk, unit, inches):
    rows = pd.DataFrame({"time": HOURS, f"rain ({unit})": [254 * (n == 8) for n in range(72)]})
    assert desk.read({"a.csv": rows}).weather["precipitation_in"].sum() == pytest.approx(inches)


def test_a_roads_lanes_are_not_lanes_blocked(desk):
    assert log(desk, lanes=[2, 4] * 10).incidents["lanes_blocked"].isna().all()
    assert log(desk, lanes=[0, 1, 1, 2] * 5).incidents["lanes_blocked"].sum() == 20
    assert log(desk, lanes=4, blocked="1 of 4").incidents["lanes_blocked"].sum() == 20


def test_an_update_that_reopens_the_lanes_does_not_erase_the_blockage(desk):
    rows = pd.DataFrame({"id": range(100, 120), "start": CRASHES})
    updates = pd.concat(rows.assign(lanes_closed=n) for n in (2, 0))
    assert desk.read({"crashes.csv": updates}).incidents["lanes_blocked"].tolist() == [2] * 20


def test_the_way_from_a_cross_street_is_not_the_direction_of_travel(desk):
    assert set(log(desk, distance=150, direction=[*"NSEW"] * 5).incidents["direction"]) == {""}


@pytest.mark.parametrize(
    "columns",
    [
        {"mortos": [0, 1] * 10, "feridos": [1, 0] * 10},
        {"Fatal": ["N", "Y"] * 10, "Injury": ["Y", "N"] * 10},
        {"severity": ["s3", "s1"] * 10, "severity_en": ["Light injuries", "Fatalities"] * 10},
        {"gravité": ["Blessé léger", "Mortel"] * 10},
        {"severity": ["Ｍｏｄｅｒａｔｅ", "Ｍａｊｏｒ"] * 10},
    ],
)
def test_severity_however_it_is_logged(desk, columns):
    assert log(desk, **columns).incidents["severity_level"].tolist() == [2, 3] * 10


def test_unknown_codes_of_severity_are_named(desk):
    (caution,) = log(desk, severity="s3").cautions
    assert "give no severity, such as 's3'" in worded(caution, "command")


def test_a_durations_unit_is_proposed(desk):
    files = {"crashes.csv": pd.DataFrame({"start": CRASHES, "duration": 1800})}
    assert "Taken as: seconds" in desk.problem(files)


def test_a_figure_that_never_changes_yields_to_one_that_does(desk):
    rows = pd.DataFrame({"time": HOURS, "speed": 65, "radar_speed_mph": COUNTS / 2})
    assert desk.read({"a.csv": rows}, answers=YES).detectors["speed_mph"][0] == 25


def test_classes_across_for_each_direction(desk):
    across = {"NB cars": COUNTS, "NB trucks": 5, "SB cars": COUNTS * 2, "SB trucks": 7}
    data = desk.read({"a.csv": pd.DataFrame({"time": HOURS, **across})}, answers=YES)
    assert data.stations["direction"].tolist() == ["N", "S"]
    assert data.detectors.groupby("station", observed=True)["volume"].first().tolist() == [55, 107]


def test_rows_of_measures_that_are_not_needed(desk):
    rows = stacked("metric", {"volume": 1, "headway": 3}).rename(columns={"volume": "value"})
    assert vehicles(desk.read({"a.csv": rows})) == 1


def test_a_flag_of_rain_is_no_depth(desk):
    wet = COUNTS > 140
    rows = pd.DataFrame({"time": HOURS, "rain": wet * 1, "precip_amt_mm": wet * 2.54})
    inches = desk.read({"a.csv": rows}, answers=YES).weather["precipitation_in"].sum()
    assert inches == pytest.approx(wet.sum() / 10)


def test_lanes_listed_by_number(desk):
    assert log(desk, lanes_affected=["3", "1,2"] * 10).incidents["lanes_blocked"].sum() == 30


def test_the_time_to_respond_is_not_an_incidents_duration(desk):
    read = log(desk, response_duration=6, whole_duration=45).incidents
    assert set(read["end"] - read["start"]) == {pd.Timedelta(minutes=45)}


def test_none_injured_is_no_injury(desk):
    assert set(log(desk, severity="Damage only (none injured)").incidents["severity_level"]) == {1}


def test_all_vehicles_beside_the_heavy_ones_alone(desk):
    data = desk.read({"a.csv": stacked("class", {"All vehicles": 10, "Heavy vehicles": 1})})
    assert vehicles(data) == 10 and data.detectors["truck_pct"].mean() == pytest.approx(10)
