"""Exports that abbreviate their headings, or leave out what their publisher takes as understood."""

import numpy as np
import pandas as pd
import pytest

from scenarist.workspace.migrations import from_format_3
from tests.analysis.readers.test_misleading_values import COUNTS, LOG, STARTS, TIMES, confirmed

MINUTES = pd.date_range("2024-04-15", periods=2880, freq="min")
TURNS = pd.DataFrame({"time": MINUTES, "volume": np.random.default_rng(2).poisson(0.8, 2880)})
DAYS = pd.date_range("2024-01-10", periods=20)


def test_minutes_with_no_row_had_no_vehicles(desk):
    read = confirmed(desk, "a.csv", TURNS[TURNS["volume"] > 0]).detectors
    assert read["volume"].tolist() == TURNS.resample("15min", on="time")["volume"].sum().tolist()


def test_gaps_among_counts_that_have_their_zeros_ask_nothing(desk):
    read = desk.read({"a.csv": TURNS[MINUTES.minute % 15 > 2]}).detectors
    assert read["volume"].sum() == pytest.approx(TURNS["volume"].sum(), rel=0.05)


def test_a_saved_study_still_takes_absent_rows_as_unknown(desk):
    files = {"a.csv": TURNS[TURNS["volume"] > 0]}
    saved = desk.read(files, **from_format_3({}, files, ran=True)["reading"]).detectors
    assert saved.equals(desk.read(files, answers={"absent": "missing", "confirm": "yes"}).detectors)


def test_a_date_in_columns_named_by_initials(desk):
    parts = {"M": TIMES.month, "D": TIMES.day, "Yr": TIMES.year, "HH": TIMES.hour}
    rows = pd.DataFrame({**parts, "MM": TIMES.minute, "Vol": COUNTS["volume"]})
    read = desk.read({"a.csv": rows}).detectors
    assert read.set_index("time")["volume"].equals(
        COUNTS.set_index("time")["volume"].astype(read["volume"].dtype)
    )


@pytest.mark.parametrize("form", ["%I:%M %p on %B %d, %Y", "%H:%M:%S %d/%m/%Y", "%H:%M, %Y-%m-%d"])
def test_a_time_before_its_date(desk, form):
    read = desk.read({"a.csv": COUNTS.assign(time=TIMES.strftime(form))}).detectors
    assert read["time"].tolist() == TIMES.tolist()


def test_speeds_in_millimetres_a_second(desk):
    rows = COUNTS.drop(columns="speed_mph").assign(AvgSpeed=(COUNTS["speed_mph"] * 447.04).round())
    read = confirmed(desk, "a.csv", rows).detectors
    assert read["speed_mph"].tolist() == pytest.approx(COUNTS["speed_mph"].tolist(), abs=0.01)


@pytest.mark.parametrize(("name", "inches"), [("snow", 0), ("snow_in", 10)])
def test_a_flag_of_snow_is_no_depth(desk, name, inches):
    rows = pd.DataFrame({"date": DAYS, "precip_in": 0.12, name: DAYS.day % 2})
    assert desk.read({"weather.csv": rows}).weather["snow_in"].sum() == inches


def test_an_hour_and_a_minute_named_like_their_date(desk):
    parts = {"Date": STARTS.date, "Hour": STARTS.hour, "Min": STARTS.minute}
    rows = pd.DataFrame(parts).add_prefix("Published")
    rows = rows.assign(type="Crash", StatusDate=STARTS + pd.Timedelta(minutes=40))
    read = desk.read({"incidents.csv": rows}, answers={"confirm": "yes"}).incidents
    assert read["start"].tolist() == STARTS.tolist()


@pytest.mark.parametrize(("mark", "hours"), [("Z", 5), ("", 0)])
def test_a_start_is_proposed_on_the_clock_of_its_end(desk, mark, hours):
    ends = (STARTS + pd.Timedelta(minutes=40)).strftime(f"%Y-%m-%dT%H:%M:%S{mark}")
    files = {"incidents.csv": pd.DataFrame({"start": STARTS, "end": ends, "type": "Crash"})}
    read = desk.read(files, answers={"confirm": "yes"} if mark else {}, timezone="America/Chicago")
    assert read.incidents["start"].tolist() == (STARTS - pd.Timedelta(hours=hours)).tolist()


def test_ways_to_pay_a_toll_are_no_stations(desk):
    kinds = [(size, paid) for size in ("Car", "Truck") for paid in ("Cash", "Tag")]
    rows = pd.concat(COUNTS.assign(vehicle_class=size, payment_type=paid) for size, paid in kinds)
    read = desk.read({"a.csv": rows}).detectors
    assert read["volume"].tolist() == (4 * COUNTS["volume"]).tolist()


def test_injuries_give_a_severity_with_no_column_of_deaths(desk):
    hurt = np.arange(len(LOG)) % 3 == 0
    read = desk.read({"incidents.csv": LOG.assign(Injury=np.where(hurt, "Yes", "No"))}).incidents
    assert (read["severity_level"] == 2).tolist() == hurt.tolist()


@pytest.mark.parametrize(
    ("x", "y", "placed"), [(-71.07, 42.3, True), (772136.2, 2934954.4, False), (41.7, -72.6, False)]
)
def test_x_and_y_are_a_position_only_in_degrees(desk, x, y, placed):
    read = desk.read({"incidents.csv": LOG.assign(X=x, Y=y)}).incidents
    assert read["latitude"].fillna(0).tolist() == pytest.approx([y * placed] * len(LOG))
