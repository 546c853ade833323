"""Tidy tables whose values do not mean what they seem to: none may be misread in silence."""

import numpy as np
import pandas as pd
import pytest

RANDOM = np.random.default_rng(0)
TIMES = pd.date_range("2024-04-15", periods=96 * 7, freq="15min")
USUAL = 60 + 900 * np.sin(np.pi * np.arange(len(TIMES)) / 96) ** 4
COUNTS = pd.DataFrame({"time": TIMES, "station": "A1", "volume": RANDOM.poisson(USUAL)})
COUNTS["speed_mph"] = RANDOM.normal(62, 3, len(TIMES)).round(1)
HOURS = pd.date_range("2024-04-01", periods=24 * 90, freq="h")
SHOWERS = np.convolve(RANDOM.random(len(HOURS)) < 0.01, np.ones(4), "same")
RAIN = pd.Series(SHOWERS * RANDOM.integers(1, 15, len(HOURS)) / 100, HOURS)
STARTS = HOURS[0] + pd.to_timedelta(np.sort(RANDOM.integers(0, 60 * 1440, 90)), "m")
LOG = pd.DataFrame({"start": STARTS, "duration": RANDOM.integers(10, 90, 90), "type": "Crash"})


def confirmed(desk, name, rows):
    assert "--answer" in desk.problem({name: rows})
    return desk.read({name: rows}, answers={"confirm": "yes"})


@pytest.mark.parametrize(
    ("name", "factor"), [("flow (veh/min)", 1 / 15), ("Flow (Veh/5 Minutes)", 1 / 3)]
)
def test_a_rate_over_any_named_time_gives_the_counts(desk, name, factor):
    rows = COUNTS.assign(volume=COUNTS["volume"] * factor).rename(columns={"volume": name})
    read = confirmed(desk, "a.csv", rows).detectors
    assert read["volume"].tolist() == pytest.approx(COUNTS["volume"].tolist(), rel=1e-4)


@pytest.mark.parametrize("name", ["volume", "rolling_hour_volume"])
def test_rolling_sums_give_each_hour_once(desk, name):
    rolled = COUNTS["volume"].rolling(4, min_periods=1).sum()
    read = confirmed(desk, "a.csv", COUNTS.drop(columns="volume").assign(**{name: rolled}))
    hourly = COUNTS.resample("h", on="time")["volume"].sum()
    assert read.detectors.set_index("time")["volume"].to_dict() == hourly.to_dict()


@pytest.mark.parametrize("name", ["volume", "volume_15min"])
def test_plain_counts_and_rain_ask_nothing(desk, name):
    rain = RAIN.rename_axis("time").reset_index(name="rain_in")
    read = desk.read({"a.csv": COUNTS.rename(columns={"volume": name}), "rain.csv": rain})
    assert read.detectors["volume"].sum() == COUNTS["volume"].sum()


@pytest.mark.parametrize(
    ("name", "depths"),
    [
        ("rain_3h_in", RAIN.rolling(3, min_periods=1).sum()),
        ("precip_24hr_in", RAIN.rolling(24, min_periods=1).sum()),
        ("rain_in", RAIN.rolling(24, min_periods=1).sum()),
        ("rain_in", RAIN.groupby(HOURS.date).transform("sum")),
        ("rain_in", RAIN.resample("15min").ffill()),
    ],
)
def test_depths_that_repeat_or_overlap_fall_once(desk, name, depths):
    rows = depths.round(2).rename_axis("time").reset_index(name=name)
    read = confirmed(desk, "rain.csv", rows).weather
    daily = read.resample("D", on="start")["precipitation_in"].sum()
    assert daily.tolist() == pytest.approx(RAIN.resample("D").sum().tolist())


def test_forecasts_are_not_traffic(desk):
    both = [COUNTS.assign(type="forecast", volume=500), COUNTS.assign(type="observed")]
    read = confirmed(desk, "a.csv", pd.concat(both)).detectors
    assert read["volume"].tolist() == COUNTS["volume"].tolist()


@pytest.mark.parametrize("word", ["Cancelled", "False Alarm", "DUPLICATE", "Test", "Unfounded"])
def test_an_event_that_was_called_off_is_none(desk, word):
    log = LOG.assign(status=np.where(LOG.index % 3, "Closed", word))
    assert len(confirmed(desk, "incidents.csv", log).incidents) == 60
    assert len(desk.read({"incidents.csv": log}, answers={"void": "keep"}).incidents) == 90


def test_a_row_for_all_stations_is_no_station(desk):
    rows = pd.concat(COUNTS.assign(station=name) for name in ("A1", "All Saints", "All stations"))
    assert set(desk.read({"a.csv": rows}).detectors["station"]) == {"A1", "All Saints"}


def test_feet_a_second_are_read_and_mixed_units_refused(desk):
    rows = COUNTS.drop(columns="speed_mph")
    read = desk.read({"a.csv": rows.assign(**{"speed (ft/s)": COUNTS["speed_mph"] * 22 / 15})})
    assert read.detectors["speed_mph"].tolist() == pytest.approx(COUNTS["speed_mph"].tolist())
    mixed = rows.assign(speed=COUNTS["speed_mph"], unit=np.where(rows.index < 99, "mph", "km/h"))
    assert "more than one unit" in desk.problem({"a.csv": mixed})


def test_hours_that_have_lost_their_am_and_pm_are_named(desk):
    log = LOG.assign(start=LOG["start"].dt.strftime("%Y-%m-%d %I:%M"))
    assert "only from 1 to 12" in desk.problem({"incidents.csv": log})


def test_a_spreadsheets_durations_are_shares_of_a_day(desk):
    read = confirmed(desk, "incidents.csv", LOG.assign(duration=LOG["duration"] / 1440)).incidents
    minutes = (read["end"] - read["start"]).dt.total_seconds() / 60
    assert minutes.tolist() == pytest.approx(LOG["duration"].tolist(), abs=0.02)


@pytest.mark.parametrize(
    ("column", "sound", "void"),
    [("valid", 1, 0), ("is_error", "no", "yes"), ("status", "No error", "Comms error")],
)
def test_readings_that_the_file_marks_faulty_are_missing(desk, column, sound, void):
    marked = COUNTS.assign(**{column: np.where(COUNTS["time"].dt.day == 21, void, sound)})
    read = confirmed(desk, "a.csv", marked).detectors
    assert read["volume"].sum() == COUNTS["volume"][:-96].sum()


def test_a_code_for_no_speed_is_no_speed(desk):
    rows = COUNTS.assign(speed_mph=COUNTS["speed_mph"].mask(COUNTS.index % 7 == 3, 99))
    assert desk.read({"a.csv": rows}).detectors["speed_mph"].max() < 80


@pytest.mark.parametrize("names", [("401", "401.0"), ("NB1", "nb1")])
def test_a_station_is_one_however_it_is_spelled(desk, names):
    early, late = COUNTS[:300].assign(station=names[0]), COUNTS[300:].assign(station=names[1])
    by_turns = COUNTS.assign(station=np.resize(names, len(COUNTS)))
    for files in ({"a.csv": early, "b.csv": late}, {"a.csv": by_turns}):
        totals = desk.read(files).detectors.groupby("station")["volume"].sum()
        assert totals.to_dict() == {names[0]: COUNTS["volume"].sum()}


def test_a_station_named_once_has_the_rows_below_it(desk):
    rows = pd.concat(COUNTS.assign(station=np.where(COUNTS.index, "", n)) for n in ("A1", "B2"))
    read = desk.read({"a.csv": rows}, answers={"confirm": "yes"}).detectors
    totals = read.groupby("station")["volume"].sum().to_dict()
    assert totals == dict.fromkeys(("A1", "B2"), COUNTS["volume"].sum())


@pytest.mark.parametrize("order", ["station", "time"])
def test_one_stations_direction_is_not_given_to_those_that_have_none(desk, order):
    rows = pd.concat(COUNTS.assign(station=f"S{n}", direction="NB" * (n == 0)) for n in range(8))
    read = desk.read({"a.csv": rows.sort_values(order, kind="stable")})
    assert read.stations["direction"].tolist() == ["N", *[""] * 7]


@pytest.mark.parametrize(("name", "minutes"), [("hour", 60), ("minute_of_day", 1)])
def test_a_time_of_day_may_be_a_plain_number(desk, name, minutes):
    clock = (TIMES.hour * 60 + TIMES.minute) / minutes
    rows = COUNTS.drop(columns="time").assign(date=TIMES.date, **{name: clock.map("{:g}".format)})
    assert desk.read({"a.csv": rows}).detectors["time"].tolist() == TIMES.tolist()


def test_a_road_is_closed_before_it_is_opened(desk):
    times = {"Road closed": STARTS, "Road opened": STARTS + pd.Timedelta("40min")}
    read = confirmed(desk, "incidents.csv", pd.DataFrame({**times, "type": "Crash"})).incidents
    assert read["start"].tolist() == STARTS.tolist()
    assert set(read["end"] - read["start"]) == {pd.Timedelta("40min")}


def test_rain_in_metres_is_no_trace(desk):
    rows = (RAIN * 0.0254).round(7).rename_axis("time").reset_index(name="total_precipitation")
    read = confirmed(desk, "rain.csv", rows).weather
    assert read["precipitation_in"].sum() == pytest.approx(RAIN.sum(), rel=1e-3)


def test_a_day_that_runs_past_24_starts_its_intervals(desk):
    clock = [f"{(time.hour - 3) % 24 + 3:02}:{time.minute:02}" for time in TIMES]
    rows = COUNTS.assign(date=(TIMES - pd.Timedelta("3h")).date, time=clock)
    assert desk.read({"a.csv": rows}).detectors["time"].tolist() == TIMES.tolist()


def test_pasted_files_whose_columns_differ_in_order_are_refused(desk):
    parts = COUNTS[:300], COUNTS[300:][["time", "station", "speed_mph", "volume"]]
    text = "".join(part.to_csv(index=False) for part in parts)
    assert "change places" in desk.problem({"a.csv": text})


@pytest.mark.parametrize(
    ("column", "road", "other"),
    [("lane", "Lane 1", "Bike"), ("lane", "ML1", "On-ramp"), ("mode", "Vehicle", "Pedestrian")],
)
def test_what_passes_beside_the_road_is_not_its_traffic(desk, column, road, other):
    both = [COUNTS.assign(**{column: road}), COUNTS.assign(**{column: other}, volume=TIMES.hour)]
    assert desk.read({"a.csv": pd.concat(both)}).detectors["volume"].sum() == COUNTS["volume"].sum()


@pytest.mark.parametrize(
    ("unit", "written"),
    [("hhmm", "135"), ("h.mm", "1.35"), ("mm:ss", "95:00"), ("hh:mm:ss", "1:35:00"),
     ("hh:mm", "1:35"), ("ms", "5700000")],
)  # fmt: skip
def test_a_duration_is_read_as_its_name_says(desk, unit, written):
    log = LOG.drop(columns="duration").assign(**{f"duration ({unit})": written})
    read = desk.read({"incidents.csv": log}).incidents
    assert set(read["end"] - read["start"]) == {pd.Timedelta("95min")}


def test_a_planned_closure_is_no_incident(desk):
    log = LOG.assign(type="Lane closure", planned=np.where(LOG.index % 3, "N", "Y"))
    read = desk.read({"incidents.csv": log}).incidents
    assert read["category"].value_counts()[["incident", "work_zone"]].tolist() == [60, 30]
