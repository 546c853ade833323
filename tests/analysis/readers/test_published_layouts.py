"""Habits of agencies' and weather services' exports, on simulated rows."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

YES = {"confirm": "yes"}
HOURS = pd.date_range("2024-03-13", periods=24 * 10, freq="h")
BUSY = (60 + 900 * np.exp(-(((HOURS.hour - 14) / 5) ** 2))).astype(int) + np.arange(240) % 7
WARMTH = np.round(9 + 5 * np.cos((HOURS.hour - 15) / 24 * 2 * np.pi), 1)
RAIN = np.where(np.isin(np.arange(240) % 60, (9, 10, 11)), np.arange(240) % 7 + 0.4, 0)
CRASHES = pd.Timestamp("2024-03-13 07:54") + pd.to_timedelta(np.arange(30) * 1013, "min")
LATER = CRASHES + pd.Timedelta(minutes=45)


def read(desk, name, columns, **reading):
    return desk.read({name: pd.DataFrame(columns)}, answers=YES, **reading)


@pytest.mark.parametrize(
    "columns",
    [
        {"POLICE_NOTIFIED": LATER, "CRASH_DATE": CRASHES},
        {
            "Date Reported": (CRASHES + pd.Timedelta(days=2)).date,
            "Date Occurred": CRASHES.date,
            "Time Occurred": CRASHES.hour * 100 + CRASHES.minute,
        },
        {
            "PROC_DATE": (CRASHES + pd.Timedelta(days=9)).strftime("%Y%m%d"),
            "COLL_DATE": CRASHES.strftime("%Y%m%d"),
            "COLL_TIME": CRASHES.strftime("%H%M"),
        },
        {"INCDATE": CRASHES.strftime("%Y/%m/%d 00:00:00+00"), "INCDTTM": CRASHES},
        {"DAY_OF": CRASHES.strftime("%Y/%m/%d 04:00:00+00"), "TIMESTR": CRASHES.time},
        {"Date": CRASHES.date, "Time": CRASHES.strftime("1899-12-30 %H:%M:%S")},
        {"jour": CRASHES.day, "mois": CRASHES.month, "an": 2024, "hrmn": CRASHES.time},
        {"when": CRASHES.strftime("%d%b%Y:%H:%M:%S")},
    ],
)
def test_a_crash_starts_when_it_happened(desk, columns):
    events = read(desk, "crashes.csv", columns).incidents
    assert list(events["start"]) == list(events["end"]) == list(CRASHES)


def test_a_crash_log_with_no_times_of_day_waits_if_a_column_could_hold_them(desk):
    log = pd.DataFrame({"date": CRASHES.date, "type": "Crash"})
    assert "whole days" in desk.problem({"crashes.csv": log.assign(at=CRASHES.hour * 60)})
    assert len(desk.read({"log.csv": log.drop_duplicates()}).incidents) == 21


def test_the_end_is_the_last_step_of_the_response(desk):
    steps = {"Received": CRASHES, "On Scene": CRASHES + pd.Timedelta(minutes=8), "Free": LATER}
    events = read(desk, "crashes.csv", steps | {"Closed": "true"}).incidents
    assert list(events["end"]) == list(LATER)


def test_the_killed_and_injured_outrank_a_code_with_no_order(desk):
    harm = {"SEVERITY": [0, 4, 1] * 10, "KILLED": [0, 0, 1] * 10, "INJURED": [0, 2, 0] * 10}
    events = read(desk, "crashes.csv", {"time": CRASHES} | harm).incidents
    assert list(events["severity_level"]) == [1, 2, 3] * 10


def test_rows_for_each_person_count_once_under_any_name(desk):
    people = {"expediente": [f"2024S{n // 2:04}" for n in range(60)], "time": CRASHES.repeat(2)}
    assert len(read(desk, "crashes.csv", people | {"age": range(60)}).incidents) == 30


def test_a_log_of_daily_crashes_is_no_count_of_vehicles(desk):
    when = {"CRASH_DT": CRASHES.date, "CRASH_TM": CRASHES.strftime("%H%M")}
    log = when | {"CRASH_SEVERITY": "O", "VEH_COUNT": [1, 2, 3] * 10}
    assert list(read(desk, "export.csv", log).incidents["start"]) == list(CRASHES)


def first_rain(data):
    return data.weather.query("precipitation_in > 0")["start"].min()


def test_a_weather_station_reports_the_hour_before(desk):
    own = {"time": HOURS, "temp": WARMTH, "wind": 3, "rain (mm)": RAIN}
    record = own | {"humidity": 80, "pressure": 1013, "dew point": 4}
    assert "interval's end" in desk.problem({"a.csv": pd.DataFrame(record)})
    assert first_rain(read(desk, "a.csv", record)) == HOURS[8]
    assert first_rain(desk.read({"a.csv": pd.DataFrame(own)})) == HOURS[9]
    in_utc = {"a.csv": pd.DataFrame({"time_utc": HOURS, "rain (mm)": RAIN})}
    assert first_rain(desk.read(in_utc, timezone="America/Phoenix")) == HOURS[2]


@pytest.mark.parametrize(
    "depths",
    [
        {"precip_24_hour (mm)": RAIN * 5, "precip_one_hour (mm)": RAIN},
        {"Total Rain": RAIN.cumsum(), "Rain Intensity": RAIN * 2, "Interval Rain": RAIN},
        {"precip (mm/day)": RAIN * 24},
        {"tre200h0": WARMTH, "rre150h0": RAIN},
        {"temp": WARMTH, "precip": RAIN + (RAIN > 0) * 0.001},
    ],
)
def test_the_depth_is_that_of_the_rows_own_interval(desk, depths):
    data = read(desk, "a.csv", {"time": HOURS} | depths, timezone="Europe/Zurich")
    assert data.weather["precipitation_in"].sum() == approx(RAIN.sum() / 25.4, rel=0.01)


def test_weather_with_dates_or_hours_across(desk):
    by_day = pd.DataFrame(RAIN.reshape(10, 24), HOURS[::24].date, [f"{h}:00" for h in range(24)])
    for table in (by_day.rename_axis("date"), by_day.T.rename_axis("time")):
        data = desk.read({"rain_mm.csv": table.to_csv()}, answers=YES)
        assert first_rain(data) == HOURS[9]
        assert data.weather["precipitation_in"].sum() == approx(RAIN.sum() / 25.4)


def test_a_day_that_peaks_at_night_is_proposed_as_utc(desk):
    late = HOURS + pd.Timedelta(hours=7)
    zone = {"timezone": "America/Phoenix"}
    assert (
        read(desk, "a.csv", {"time": late, "volume": BUSY}, **zone).detectors["time"][0] == HOURS[0]
    )
    record = {"time": late, "temp": WARMTH, "rain (mm)": RAIN}
    assert first_rain(read(desk, "a.csv", record, **zone)) == HOURS[8]


def by_label(column, shares):
    rows = [{"time": HOURS, column: label, "volume": BUSY * n} for label, n in shares.items()]
    return pd.concat(map(pd.DataFrame, rows))


@pytest.mark.parametrize(
    ("columns", "times", "stations"),
    [
        (by_label("classification", {1: 10, 2: 9, 3: 1}), 10, 1),
        (by_label("lane", {"1": 1, "2": 2, "Total to A": 1, "Total to B": 2, "Total": 3}), 3, 1),
        (by_label("lane", {1: 1, 2: 2}).assign(flowDirection=lambda rows: rows["lane"]), 3, 2),
        ({"time": HOURS, "Sum_Volume": BUSY, "Avg_Volume": BUSY // 12}, 1, 1),
        ({"time": HOURS, "speed_mph": 50, "S_Volume": BUSY, "L_Volume": BUSY * 2}, 3, 1),
        ({"time": HOURS, "car": BUSY * 2, "car_l": BUSY, "car_r": BUSY, "heavy": BUSY}, 3, 1),
        ({"time": HOURS, "NB Lane 1": BUSY, "NB Lane 2": BUSY, "SB Lane 1": BUSY}, 3, 2),
        ({"time": HOURS, "Volume (NB)": BUSY, "Volume (SB)": BUSY * 2}, 3, 2),
        ({"time": HOURS, "site": "A", "Pos Dir": BUSY, "Neg Dir": BUSY * 2}, 3, 2),
        ({"time": HOURS, "5th Eastbound Left": BUSY, "Elm Southbound Thru": BUSY}, 2, 2),
        ({"COUNT_DATE": HOURS.date, "COUNT_HOUR": HOURS.hour, "CURRENT_COUNT": BUSY}, 1, 1),
        ({"Date": HOURS.date, "Interval Beginning Time": HOURS.hour * 100, "count": BUSY}, 1, 1),
        ({"D": HOURS.strftime("%Y%m%d"), "OBS_TIME_L": HOURS.hour * 100, "count": BUSY}, 1, 1),
        ({"time": HOURS, "Total Count": 15, "Volume (VPH)": BUSY}, 1, 1),
        (by_label("KLASSE", {2: 1, 3: 3}), 4, 1),
        ({"year": 2024, "yday": HOURS.day_of_year, "hour": HOURS.hour, "count": BUSY}, 1, 1),
    ],
)
def test_each_vehicle_is_counted_once(desk, columns, times, stations):
    data = read(desk, "a.csv", columns)
    assert len(data.stations) == stations and data.detectors["time"].max() == HOURS[-1]
    assert data.detectors["volume"].sum() == times * BUSY.to_numpy().sum()


def test_a_station_with_only_the_class_of_all_vehicles_keeps_it(desk):
    classed = by_label("class", {"All": 3, "Car": 2, "Truck": 1}).assign(station="A")
    rows = pd.concat([classed, by_label("class", {"All": 3}).assign(station="B")])
    volumes = read(desk, "a.csv", rows).detectors.groupby("station")["volume"].sum()
    assert list(volumes) == [3 * BUSY.to_numpy().sum()] * 2


@pytest.mark.parametrize("name", ["{0:02}_{1:02}", "H{0:02}00", "{0}시"])
def test_hours_across(desk, name):
    names = [name.format(hour, hour + 1) for hour in range(24)]
    days = pd.DataFrame(BUSY.to_numpy().reshape(10, 24), columns=names).assign(
        date=HOURS[::24].date
    )
    assert list(desk.read({"a.csv": days}).detectors["volume"]) == list(BUSY)


def test_a_count_beside_travel_times_is_no_volume(desk):
    data = read(
        desk, "a.csv", {"time": HOURS, "travel_time_s": 90 + BUSY // 9, "count": BUSY // 50}
    )
    assert data.detectors.empty and len(data.travel_times) == len(HOURS)


def test_no_one_drives_a_long_route_in_seconds(desk):
    data = read(desk, "a.csv", {"time": HOURS, "segment": "A", "miles": 26, "travel_time": 31})
    assert data.travel_times["travel_time_s"].mean() == 31 * 60


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ({"time": HOURS.strftime("%m/%d/%Y %I:%M %p"), "speed": 55}, "unit"),
        ({"time": HOURS, "speed_mph": 17_000 + BUSY}, "impossible"),
    ],
)
def test_speeds_in_doubt_wait(desk, columns, said):
    assert said in desk.problem({"a.csv": pd.DataFrame(columns | {"volume": BUSY})})


@pytest.mark.parametrize(
    "more",
    [
        {"speed_kmh": (65 - BUSY / 50) * 1.609},
        {"median_speed": 66 - BUSY / 50},
        {"flow": BUSY * 4},
        {"small_count": BUSY - BUSY // 9, "other_count": BUSY // 9},
        {"Long Volume": BUSY // 9},
        {"Daily Total": 9000 + HOURS.day, "total_axles": BUSY * 2 + 1},
    ],
)
def test_a_column_that_restates_a_measure_needs_no_answer(desk, more):
    rows = pd.DataFrame({"time": HOURS, "volume": BUSY, "speed_mph": 65 - BUSY / 50} | more)
    assert desk.read({"a.csv": rows}).detectors["volume"].sum() == sum(BUSY)


def test_another_places_counts_are_still_asked_about(desk):
    rows = pd.DataFrame({"time": HOURS, "volume": BUSY, "ramp volume": BUSY[::-1] // 3})
    assert "ramp volume" in desk.problem({"a.csv": rows})


def test_classes_named_for_their_axles_are_all_added(desk):
    light = {"Cars": BUSY, "2 Axle Long": BUSY // 4, "Campers": BUSY // 50}
    heavy = {"2 Axle 6 Tire": BUSY // 9, "<5 Axl Double": BUSY // 20}
    rows = read(desk, "a.csv", {"time": HOURS} | light | heavy | {"Not Classed": 1}).detectors
    whole = sum(light.values()) + sum(heavy.values()) + 1
    assert list(rows["volume"]) == list(whole)
    assert list(rows["truck_pct"]) == approx(list(100 * sum(heavy.values()) / whole), abs=0.01)


def test_an_approach_with_no_counts_is_no_station(desk):
    columns = {"time": HOURS, "Northbound": BUSY, "Southbound": BUSY[::-1], "Eastbound": None}
    assert sorted(read(desk, "a.csv", columns).stations["direction"]) == ["N", "S"]


def test_a_unit_may_stand_in_the_cells(desk):
    rain = pd.DataFrame({"time": HOURS, "rain": [f"{depth:.2f} IN" for depth in RAIN / 10]})
    speeds = pd.DataFrame({"time": HOURS, "speed": [f"{70 - n // 50} km/h" for n in BUSY]})
    data = desk.read({"rain.csv": rain, "speeds.csv": speeds})
    assert data.weather["precipitation_in"].sum() == approx(RAIN.sum() / 10)
    assert data.detectors["speed_mph"][0] == approx(69 / 1.609344)


def test_dry_may_be_said_in_words(desk):
    depths = [depth or "No precipitation" for depth in RAIN]
    weather = read(desk, "weather.csv", {"time": HOURS, "RRR": depths}).weather
    assert weather["precipitation_in"].notna().all()
    assert weather["precipitation_in"].sum() == approx(RAIN.sum() / 25.4)


def test_trips_timed_at_odd_moments_are_not_incidents(desk):
    trips = {"time": CRASHES, "duration_static_sec": 600, "duration_sec": 700 + CRASHES.minute}
    data = read(desk, "a.csv", trips | {"distance_m": 9000})
    assert data.incidents.empty
    assert data.travel_times["travel_time_s"].mean() == approx(700 + np.mean(CRASHES.minute))


def test_closures_are_works_or_incidents_by_their_words_and_times(desk):
    log = {"start": CRASHES, "end": LATER, "closure": "partial"}
    assert set(desk.read({"log.csv": pd.DataFrame(log)}).incidents["category"]) == {"incident"}
    works = log | {"reason": ["CONSTRUCTION", "CONSTRUCTION", "BRIDGE"] * 10, "incident id": None}
    assert set(read(desk, "log.csv", works).incidents["category"]) == {"work_zone"}


def test_a_streets_prefix_is_no_direction_of_travel(desk):
    events = read(desk, "crashes.csv", {"time": CRASHES, "StreetDir": "N"}).incidents
    assert set(events["direction"]) == {""}


def test_dates_with_dots_are_proposed_as_day_first(desk):
    day = {"time": HOURS[:24].strftime("01.06.%Y %H:%M"), "volume": BUSY[:24]}
    assert "day first" in desk.problem({"a.csv": pd.DataFrame(day)})
    assert read(desk, "a.csv", day).detectors["time"][0] == pd.Timestamp("2024-06-01")


def test_only_slow_single_vehicles_with_us_stamps_are_in_mph(desk):
    times = (HOURS[7] + pd.to_timedelta(np.arange(60) ** 2, "s")).strftime("%m/%d/%Y %I:%M:%S %p")
    cars = pd.DataFrame({"time": times, "class": 2, "speed": 30 + np.arange(60) % 9})
    assert desk.read({"a.csv": cars}).detectors["volume"].sum() == 60
    assert "unit of speed" in desk.problem({"a.csv": cars.assign(speed=cars["speed"] + 20)})


def test_a_nul_in_a_cell_changes_nothing(desk):
    rows = "time,station,volume\n2024-03-13 07:00,A\0,10\0\n2024-03-13 07:15,A,12\n\0\0"
    readings = desk.read({"a.csv": rows}).detectors
    assert (list(readings["station"]), list(readings["volume"])) == (["A", "A"], [10, 12])


def test_bands_of_speed_are_one_station(desk):
    bands = {">0 to 15": BUSY // 9, ">15 to 20.5": BUSY, ">20.5 to 25": BUSY // 2, ">25": 1}
    data = desk.read({"speed_count.txt": pd.DataFrame({"time": HOURS} | bands)})
    assert list(data.detectors["volume"]) == list(sum(bands.values()))


def test_a_severity_is_known_by_its_words(desk):
    log = {"time": CRASHES, "outcome": ["Fatal", "Injury", "PDO"] * 10, "type": "Angle"}
    assert list(read(desk, "crashes.csv", log).incidents["severity_level"]) == [3, 2, 1] * 10


def test_a_flag_of_closures_does_not_make_travel_times_a_log(desk):
    probes = {"current_speed": 60 - BUSY // 50, "current_travel_time": 60 + BUSY // 9}
    data = read(desk, "a.csv", {"date": HOURS} | probes | {"road_closure": False})
    assert list(data.travel_times["travel_time_s"]) == list(60 + BUSY // 9)


def test_parts_of_a_date_under_longer_foreign_names(desk):
    parts = {"NK_Any": 2024, "Mes_any": CRASHES.month, "Dia_mes": CRASHES.day}
    log = parts | {"Hora_dia": CRASHES.hour, "Numero_victimes": [0, 1, 2] * 10}
    assert list(read(desk, "a.csv", log).incidents["start"]) == list(CRASHES.floor("h"))
