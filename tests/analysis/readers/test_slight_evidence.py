"""Tables that look plain and are not: each waits with the right proposal, or is refused."""

import pandas as pd
import pytest

from scenarist.workspace.migrations import for_these_files, from_format_1, from_format_2

YES = {"confirm": "yes"}
HOURS = pd.date_range("2024-03-13", periods=72, freq="h")
COUNTS = [50 + 37 * n % 101 for n in range(72)]
CRASHES = pd.Timestamp("2024-03-13") + pd.to_timedelta([n * n * 997 for n in range(20)], "s")


def test_month_first_dates_are_no_evidence_of_miles(desk):
    time = HOURS.strftime("%m/%d/%Y %H:%M")
    files = {"a.csv": pd.DataFrame({"time": time, "volume": COUNTS, "speed": 50})}
    assert "unit of speed" in desk.problem(files)
    assert desk.read(files, timezone="America/Chicago").detectors["speed_mph"][0] == 50


def test_a_legend_gives_the_clock_and_unit_of_a_weather_services_export(desk):
    rows = pd.DataFrame({"date": HOURS, "rain": [2.54 * (n == 20) for n in range(72)], "temp": 5})
    title = "Station: North\ndate: - Date and Time (utc)\nrain: - Amount in an hour (mm)\n\n"
    files, zone = {"a.csv": title + rows.to_csv(index=False)}, "America/Chicago"
    assert "confirm=yes" in desk.problem(files, timezone=zone)
    wet = desk.read(files, timezone=zone, answers=YES).weather.query("precipitation_in > 0")
    assert wet["precipitation_in"].tolist() == [pytest.approx(0.1)]
    assert wet["start"].tolist() == [pd.Timestamp("2024-03-13 14:00")]


def test_a_time_of_day_with_its_zone_and_no_colon(desk):
    rows = pd.DataFrame({"Data": HOURS.date, "Hora": HOURS.strftime("%H%M UTC"), "volume": COUNTS})
    read = desk.read({"a.csv": rows}, timezone="America/Sao_Paulo").detectors
    assert read["time"].tolist() == list(HOURS - pd.Timedelta(hours=3))


@pytest.mark.parametrize("form", ["%y%m%d", "%d%m%y", "%m%d%y"])
def test_six_digit_dates(desk, form):
    rows = pd.DataFrame({"Datum": HOURS.strftime(form), "hour": HOURS.hour, "volume": COUNTS})
    assert "digits of Datum" in desk.problem({"a.csv": rows})
    assert desk.read({"a.csv": rows}, answers=YES).detectors["time"].tolist() == list(HOURS)


def test_numbered_columns_of_counts_are_all_read(desk):
    rows = pd.DataFrame({"time": HOURS, "KFZ_R1": COUNTS, "KFZ_R2": COUNTS[::-1]})
    read = desk.read({"a.csv": rows}, answers=YES).detectors
    assert read.groupby("station", observed=True)["volume"].sum().tolist() == [sum(COUNTS)] * 2


def test_a_row_for_each_person_is_one_crash_with_the_worst_injury(desk):
    crashes = pd.DataFrame({"Report Number": range(700, 760, 3), "Crash Time": CRASHES})
    rows = pd.concat(crashes.assign(Severity=harm) for harm in ("Fatal", "No injury"))
    assert "Report Number" in desk.problem({"crashes.csv": rows})
    data = desk.read({"crashes.csv": rows}, answers=YES)
    assert data.incidents["severity_level"].tolist() == [3] * 20
    assert data.files[0].totals["incidents"] == 20


def test_spells_of_weather_are_not_incidents(desk):
    end = CRASHES + pd.Timedelta(hours=1)
    rows = pd.DataFrame({"Start": CRASHES, "End": end, "Type": "Rain", "Severity": "Light"})
    assert "spells of weather" in desk.problem({"events.csv": rows})


def test_an_old_study_vouches_only_for_its_own_files(desk):
    rows = pd.DataFrame({"time": HOURS, "station": "A", "volume": COUNTS, "speed": 50})
    reading = for_these_files(from_format_1("table", {}), ["old.csv"])["reading"]
    files = desk.files({"old.csv": rows, "new.csv": rows.assign(station="B")})
    reports = desk.corridor(files, files=reading["files"]).files
    assert [report.name for report in reports if report.problem] == ["new.csv"]


@pytest.mark.parametrize(("confirmed", "hour"), [("", 1), ("stamps", 0)])
def test_a_format_2_study_keeps_its_rain_where_it_had_it(desk, confirmed, hour):
    rows = pd.DataFrame({"time": HOURS, "rr (mm)": 1.0, "temp": 9, "wind": 3})[1:]
    saved = {"reading": {"files": {"a.csv": {"answers": {"confirm": confirmed}}}}}
    files = from_format_2(saved, ["a.csv"])["reading"]["files"]
    assert desk.read({"a.csv": rows}, files=files).weather["start"][0] == HOURS[hour]


def test_a_severity_scale_whose_top_is_usual_runs_the_other_way(desk):
    files = {"crashes.csv": pd.DataFrame({"time": CRASHES, "severity": [1, 2, 2] + [3] * 17})}
    assert "highest number for severity" in desk.problem(files)
    levels = desk.read(files, answers=YES).incidents["severity_level"]
    assert levels.tolist() == [3, 2, 2] + [1] * 17


def test_single_vehicles_at_numbered_sites_are_not_merged(desk):
    time = HOURS[0] + pd.to_timedelta([n * 7 + n * n % 5 for n in range(400)], "s")
    rows = pd.DataFrame({"cosit": [997, 998] * 200, "time": time, "class": 2, "mph": 50})
    assert "cosit" in desk.problem({"a.csv": rows})
    assert len(desk.read({"a.csv": rows}, answers=YES).stations) == 2


def test_a_gauge_that_leaves_dry_hours_blank(desk):
    rain = [2.54 if n % 9 == 0 else None for n in range(72)]
    files = {"a.csv": pd.DataFrame({"time": HOURS, "rain_mm": rain})}
    assert "few or none are zero" in desk.problem(files)
    assert (desk.read(files, answers=YES).weather["precipitation_in"] == 0).sum() == 64


def test_a_number_of_vehicles_is_a_count_and_no_id(desk):
    rows = pd.DataFrame({"time": HOURS, "station": "A", "mph": 50, "NUMBER_OF_VEHICLES": COUNTS})
    assert desk.read({"a.csv": rows}, answers=YES).detectors["volume"].tolist() == COUNTS


def test_depths_that_would_be_floods_in_inches_are_proposed_as_millimetres(desk):
    days = pd.date_range("2024-03-13", periods=40)
    rows = pd.DataFrame({"date": days, "precip": [0, 0.137, 1.52, 6.35] * 10})
    depths = desk.read({"a.csv": rows}, answers=YES).weather["precipitation_in"]
    assert depths.max() == pytest.approx(0.25)


@pytest.mark.parametrize("dry", [None, -1])
def test_a_gauge_that_keeps_zero_for_a_trace(desk, dry):
    rain = [2.54 if n % 9 == 0 else 0 if n == 1 else dry for n in range(72)]
    files = {"a.csv": pd.DataFrame({"time": HOURS, "rain_mm": rain})}
    assert (desk.read(files, answers=YES).weather["precipitation_in"] == 0).sum() == 64


def test_degrees_show_a_weather_station_in_any_language(desk):
    rows = pd.DataFrame({"time": HOURS, "Lämpötila [°C]": 9, "Kastepiste [°C]": 4})
    rows = rows.assign(**{"Tuulen nopeus [m/s]": COUNTS, "Sade [mm]": [0, 0, 2.54] * 24})
    assert desk.read({"a.csv": rows}, answers=YES).files[0].totals["rain_in"] == pytest.approx(2.4)


def test_notes_under_a_short_table_hide_none_of_its_columns(desk):
    days = pd.date_range("2024-03-13", periods=30)
    rows = pd.DataFrame(
        {"年/Year": 2024, "月/Month": days.month, "日/Day": days.day, "rain_in": 0.1}
    )
    text = rows.to_csv(index=False) + "*** unavailable\n"
    assert desk.read({"a.csv": text}, answers=YES).weather["start"].tolist() == list(days)


def test_lanes_readings_beside_a_flag_of_crashes_are_no_log(desk):
    lanes = {f"lane{n}_volume": COUNTS for n in (1, 2)}
    rows = pd.DataFrame({"time": HOURS, **lanes, "crash_record": [0] * 71 + [1]})
    assert desk.read({"a.csv": rows}, answers=YES).detectors["volume"].sum() == 2 * sum(COUNTS)


def test_travel_times_by_class_are_one_segments(desk):
    rows = pd.DataFrame({"time": HOURS, "segment": "A", "travel_time_s": COUNTS})
    rows = pd.concat(rows.assign(vehicle_type=kind) for kind in (31, 32))
    assert len(desk.read({"a.csv": rows}).segments) == 1


def test_readings_beside_many_flags_of_events_are_no_log(desk):
    flags = dict.fromkeys(["IncidentOnLink", "IncidentDownstream", "LanesClosed"], [0] * 71 + [1])
    rows = pd.DataFrame({"time": HOURS, "volume": COUNTS, "speed_mph": 50, **flags})
    rows = rows.assign(station="A")
    assert desk.read({"a.csv": rows}).detectors["volume"].tolist() == COUNTS


def test_an_intervals_length_is_no_travel_time(desk):
    rows = pd.DataFrame({"time": HOURS, "duration_minutes": 60, "NB": COUNTS, "SB": COUNTS[::-1]})
    assert desk.read({"a.csv": rows}).detectors["volume"].sum() == 2 * sum(COUNTS)


def test_an_id_for_each_row_names_no_segment(desk):
    rows = pd.DataFrame({"id": range(72), "time": HOURS, "travel_time_s": COUNTS})
    assert len(desk.read({"a.csv": rows}).segments) == 1


def test_a_files_name_may_say_that_its_values_are_travel_times(desk):
    files = {"TravelTime_7.csv": pd.DataFrame({"time": HOURS, "value": COUNTS})}
    assert desk.read(files, answers=YES).travel_times["travel_time_s"].tolist() == COUNTS


def test_a_yes_or_no_for_heavy_vehicles_parts_a_count(desk):
    cars = pd.DataFrame({"time": HOURS, "Heavy Vehicle": "false", "volume": COUNTS})
    rows = pd.concat([cars, cars[::2].assign(**{"Heavy Vehicle": "true", "volume": 1})])
    assert desk.read({"a.csv": rows}).detectors["volume"].sum() == sum(COUNTS) + 36


@pytest.mark.parametrize("counted", ["Entries", "volume"])
def test_readings_beside_their_day_hour_and_week_keep_their_own_interval(desk, counted):
    blocks = pd.date_range("2024-03-13", periods=72 * 4, freq="15min")
    coarser = {"Toll Date": blocks.date, "Toll Hour": blocks.floor("h"), "Hour of Day": blocks.hour}
    counts = [count**2 // 30 for count in COUNTS] * 4
    own = {"Toll 15 Minute Block": blocks, "Toll Week": "2024-03-10", counted: counts}
    read = desk.read({"a.csv": pd.DataFrame(coarser | own)}, answers=YES).detectors
    assert read["time"].tolist() == list(blocks) and read["volume"].tolist() == counts


def test_counts_under_stations_names_name_no_station(desk):
    few = [min(count % 7, count % 5, 3) + count % 2 * (count > 140) for count in COUNTS]
    many = [count**2 // 30 for count in COUNTS]
    rows = pd.DataFrame({"time": HOURS, "Sensor 1 left": few, "Sensor 2 right": many})
    read = desk.read({"a.csv": rows}, answers=YES).detectors
    assert read.groupby("station")["volume"].sum().tolist() == [sum(few), sum(many)]


@pytest.mark.parametrize(("lanes", "stations"), [((1, 2, 3), 1), ((5310, 5311, 7702), 3)])
def test_lanes_with_ids_of_their_own_are_not_added(desk, lanes, stations):
    rows = pd.concat(pd.DataFrame({"time": HOURS, "lane_id": n, "volume": COUNTS}) for n in lanes)
    read = desk.read({"a.csv": rows}, answers=YES).detectors
    assert (read["station"].nunique(), read["volume"].sum()) == (stations, 3 * sum(COUNTS))


@pytest.mark.parametrize(("name", "form"), [("JJMMTT", "%y%m%d"), ("JJMMAA", "%d%m%y")])
def test_six_digit_dates_under_their_own_pattern(desk, name, form):
    rows = pd.DataFrame({name: HOURS.strftime(form), "hour": HOURS.hour, "volume": COUNTS})
    assert desk.read({"a.csv": rows}, answers=YES).detectors["time"].tolist() == list(HOURS)


def test_a_signal_controllers_log_counts_each_time_a_detector_comes_on(desk):
    times = pd.date_range("2024-03-13 07:00", periods=360, freq="10100ms")
    rows = pd.DataFrame({"SignalID": 7, "Timestamp": times, "EventCode": [82, 81, 1] * 120})
    read = desk.read({"a.csv": rows.assign(EventParam=[2, 2, 2, 5, 5, 5] * 60)}).detectors
    assert read.groupby("station")["volume"].sum().tolist() == [60, 60]


def test_bands_of_speed_written_with_underscores_add_up(desk):
    bands = dict.fromkeys(["vol_1_19kph", "vol_20_25kph", "vol_26_160kph"], COUNTS)
    read = desk.read({"a.csv": pd.DataFrame({"time": HOURS, **bands})}).detectors
    assert read["volume"].tolist() == [3 * count for count in COUNTS]


def test_counts_that_number_their_rows_and_give_their_place_are_no_station_list(desk):
    rows = pd.DataFrame({"id": range(72), "time": HOURS, "latitude": 52.3, "road": "M1"})
    rows = rows.assign(all_motor_vehicles=COUNTS)
    assert desk.read({"a.csv": rows}, answers=YES).detectors["volume"].tolist() == COUNTS


def test_a_station_list_may_have_its_ids_under_any_name(desk):
    counts = pd.DataFrame({"time": HOURS, "station": "AID2", "volume": COUNTS})
    listed = pd.DataFrame({"AID_ID_Number": ["AID1", "AID2"], "milepost": [3.5, 4.5]})
    read = desk.read({"a.csv": counts, "b.csv": listed}, answers=YES)
    assert read.stations.set_index("station")["milepost_mi"]["AID2"] == 4.5


def test_a_log_whose_time_is_in_parts_is_not_taken_as_polled(desk):
    times = pd.Timestamp("2024-03-13") + pd.to_timedelta([n * n * 997 for n in range(72)], "s")
    parts = {part: getattr(times, part) for part in ("year", "month", "day", "hour", "minute")}
    rows = pd.DataFrame({f"発生 {n}": v for n, v in zip("年月日時分", parts.values(), strict=True)})
    read = desk.read({"a.csv": rows.assign(事故内容=COUNTS)}, answers=YES)
    assert len(read.incidents) == 72


@pytest.mark.parametrize(("code", "times", "lost"), [(255, 9, 9), (9999, 9, 9), (255, 2, 0)])
def test_a_code_for_no_count_is_no_count(desk, code, times, lost):
    counts = [code if n % 8 == 4 and n < 8 * times else 2 * c for n, c in enumerate(COUNTS)]
    read = desk.read({"a.csv": pd.DataFrame({"time": HOURS, "volume": counts})})
    assert desk.counts(read).get("quality.flagged", 0) == lost
    assert (read.detectors["volume"] == code).sum() == times - lost


@pytest.mark.parametrize("code", [99.9, 255])
def test_a_code_for_no_depth_is_no_storm(desk, code):
    depths = [code if n % 20 == 4 else 2.54 * (n % 9 == 0) for n in range(72)]
    read = desk.read({"a.csv": pd.DataFrame({"time": HOURS, "rain_mm": depths})}).weather
    assert read["precipitation_in"].sum() == pytest.approx(0.8)
