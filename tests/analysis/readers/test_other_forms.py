"""Measures in a second unit, a multiple or a code, and rows that are not what they seem."""

import numpy as np
import pandas as pd
import pytest

from scenarist.workspace.migrations import from_format_3
from tests.analysis.readers.test_misleading_values import COUNTS, LOG, RAIN, TIMES, confirmed

KMH = 1.609344
RANDOM = np.random.default_rng(1)
ROAD = pd.concat([COUNTS, COUNTS.assign(station="B2")], ignore_index=True)
LATER = ROAD["time"] >= "2024-04-18 10:30"
SPEEDS = ROAD["speed_mph"]
VEHICLES = pd.concat([LOG, LOG[::5]]).assign(vehicle=lambda rows: np.arange(len(rows)) // len(LOG))


def with_speeds(speeds, name="speed_mph"):
    return ROAD.drop(columns="speed_mph").assign(**{name: speeds.round(2)})


@pytest.mark.parametrize("name", ["speed_mph", "speed", "speed (km/h)"])
@pytest.mark.parametrize("metric", [LATER, ~LATER], ids=["later", "earlier"])
def test_speeds_that_change_their_unit_are_brought_to_one(desk, name, metric):
    rows = with_speeds(SPEEDS.mask(metric, SPEEDS * KMH), name)
    assert "Around 2024-04-18 10:" in desk.problem({"a.csv": rows})
    read = confirmed(desk, "a.csv", rows).detectors
    assert read["speed_mph"].tolist() == pytest.approx(SPEEDS.tolist(), abs=0.01)


def test_an_unsteady_station_changes_its_unit_with_the_rest(desk):
    unsteady = COUNTS["speed_mph"] * np.where(TIMES.day % 2, 0.8, 1)
    road = pd.concat([ROAD, COUNTS.assign(station="C3", speed_mph=unsteady)], ignore_index=True)
    factor = np.where(road["time"] >= "2024-04-18", KMH, 1)
    read = confirmed(desk, "a.csv", road.assign(speed_mph=road["speed_mph"] * factor)).detectors
    assert read["speed_mph"].tolist() == pytest.approx(road["speed_mph"].tolist(), abs=0.01)


def test_days_too_fast_for_mph_are_in_kmh_whatever_the_step(desk):
    later = TIMES >= "2024-04-18"
    speeds = COUNTS["speed_mph"] + 9 * later
    rows = COUNTS.assign(speed_mph=speeds.mask(later, speeds * KMH))
    read = confirmed(desk, "a.csv", rows).detectors
    assert read["speed_mph"].tolist() == pytest.approx(speeds.tolist(), abs=0.01)


def test_one_station_in_kmh_is_named_and_converted(desk):
    rows = with_speeds(SPEEDS.mask(ROAD["station"] == "B2", SPEEDS * KMH))
    assert "Speeds at B2 are usually over 90" in desk.problem({"a.csv": rows})
    read = confirmed(desk, "a.csv", rows).detectors
    assert read["speed_mph"].tolist() == pytest.approx(SPEEDS.tolist(), abs=0.01)
    kept = desk.read({"a.csv": rows}, answers={"speed_mix": "as-written"}).detectors
    assert kept["speed_mph"].max() > 100


@pytest.mark.parametrize(
    "speeds",
    [
        SPEEDS + 23,
        SPEEDS + np.where(ROAD["station"] == "B2", 16, -14),
        SPEEDS + np.where(ROAD["station"] == "B2", -9, 23),
        SPEEDS.mask(ROAD["time"].dt.day.isin([17, 18]), SPEEDS / KMH),
        SPEEDS.mask(ROAD["time"].dt.hour.between(6, 18), SPEEDS / KMH),
    ],
    ids=["fast road", "HOV lane", "trucks", "snow", "queues"],
)
def test_real_differences_of_speed_ask_nothing(desk, speeds):
    read = desk.read({"a.csv": with_speeds(speeds)}).detectors
    assert read["speed_mph"].tolist() == pytest.approx(speeds.tolist(), abs=0.01)


def test_works_that_slow_one_station_are_proposed_as_written(desk):
    speeds = SPEEDS.mask(LATER & (ROAD["station"] == "B2"), SPEEDS / KMH)
    read = confirmed(desk, "a.csv", with_speeds(speeds)).detectors
    assert read["speed_mph"].tolist() == pytest.approx(speeds.tolist(), abs=0.01)


@pytest.mark.parametrize(("code", "volume"), [(100, 0), (70, 0), (100, 5), (110, 5)])
def test_a_round_code_for_no_speed_is_no_speed(desk, code, volume):
    rows = ROAD.assign(speed_mph=SPEEDS.clip(upper=69))
    rows.loc[rows.index % 96 % 5 == 2, ["volume", "speed_mph"]] = volume, code
    assert desk.read({"a.csv": rows}).detectors["speed_mph"].max() <= 69


def test_speeds_capped_at_a_limit_of_100_stand(desk):
    speeds = (SPEEDS * 1.58).clip(upper=100).mask(ROAD["station"] == "B2", SPEEDS * 1.7).round()
    data = desk.read({"a.csv": with_speeds(speeds, "speed_kmh")})
    assert (data.detectors["speed_mph"] * KMH).tolist() == pytest.approx(speeds.tolist())


@pytest.mark.parametrize(
    ("name", "speeds"),
    [("speed_mph", SPEEDS * 10), ("speed_mph", SPEEDS * 100), ("speed_sum", SPEEDS * ROAD.volume)],
)
def test_speeds_in_tenths_or_summed(desk, name, speeds):
    read = confirmed(desk, "a.csv", with_speeds(speeds, name)).detectors
    assert read["speed_mph"].tolist() == pytest.approx(SPEEDS.tolist(), abs=0.01)


@pytest.mark.parametrize(
    ("name", "size"), [("volume (hundreds)", 100), ("Vehicles ('000)", 1000), ("axle_count", 0.5)]
)
def test_counts_in_multiples(desk, name, size):
    rows = COUNTS.assign(volume=COUNTS["volume"] / size).rename(columns={"volume": name})
    read = confirmed(desk, "a.csv", rows).detectors
    assert read["volume"].tolist() == pytest.approx(COUNTS["volume"].tolist())


def test_an_axle_factor_may_be_given(desk):
    files = {"a.csv": COUNTS.rename(columns={"volume": "axle_count"})}
    read = desk.read(files, answers={"volume_factor": "0,45", "confirm": "yes"}).detectors
    assert read["volume"].sum() == pytest.approx(0.45 * COUNTS["volume"].sum())
    assert "is a number above 0" in desk.problem(files, answers={"volume_factor": "half"})


@pytest.mark.parametrize(
    ("other", "own"),
    [("adjusted_volume", "raw_volume"), ("Volume last year", "Volume this year"),
     ("Volume 2023", "Volume 2024")],
)  # fmt: skip
def test_another_version_of_the_counts_is_not_added(desk, other, own):
    rows = COUNTS.assign(**{other: COUNTS["volume"] + 9, own: COUNTS["volume"]})
    read = confirmed(desk, "a.csv", rows.drop(columns="volume")).detectors
    assert read["volume"].tolist() == COUNTS["volume"].tolist()


@pytest.mark.parametrize("columns", [COUNTS.columns, COUNTS.columns.drop("station")])
def test_tables_side_by_side(desk, columns):
    other = COUNTS.assign(station="B2", volume=COUNTS["volume"] + 5)[:-96]
    gap = pd.DataFrame({"": np.nan}, COUNTS.index)
    rows = pd.concat([COUNTS[columns], gap, other[columns]], axis=1)
    totals = confirmed(desk, "a.csv", rows).detectors.groupby("station")["volume"].sum()
    assert totals.tolist() == [COUNTS["volume"].sum(), other["volume"].sum()]


def test_directions_beside_one_speed(desk):
    volume = COUNTS["volume"]
    rows = COUNTS.drop(columns="volume").assign(NB=volume, SB=volume + 3, Both=2 * volume + 3)
    data = confirmed(desk, "a.csv", rows)
    assert data.stations["direction"].tolist() == ["N", "S"]
    assert data.detectors["volume"].tolist() == [*volume, *volume + 3]
    assert data.detectors["speed_mph"].tolist() == pytest.approx(SPEEDS.tolist())


@pytest.mark.parametrize("order", ["station", "time"])
def test_the_order_of_rows_gives_a_lost_am_and_pm(desk, order):
    rows = ROAD.sort_values(order, kind="stable")
    read = confirmed(desk, "a.csv", rows.assign(time=rows["time"].dt.strftime("%F %I:%M")))
    assert read.detectors["time"].tolist() == ROAD["time"].tolist()
    assert read.detectors["volume"].tolist() == ROAD["volume"].tolist()


@pytest.mark.parametrize("form", ["113/%m/%d", "113年%m月%d日", "%d/%m/2567", "%G-W%V-%u"])
def test_dates_in_other_calendars(desk, form):
    rows = COUNTS.assign(time=TIMES.strftime(f"{form} %H:%M"))
    assert desk.read({"a.csv": rows}).detectors["time"].tolist() == TIMES.tolist()


@pytest.mark.parametrize("day", ["%u", "%A"])
def test_a_week_and_its_day(desk, day):
    times = TIMES + (pd.Timestamp("2020-12-31") - TIMES[0])
    parts = {"year": "%G", "week": "%V", "day": day, "time": "%H:%M"}
    rows = COUNTS.assign(**{name: times.strftime(form) for name, form in parts.items()})
    assert confirmed(desk, "a.csv", rows).detectors["time"].tolist() == times.tolist()


@pytest.mark.parametrize(
    ("name", "per_inch"), [("precipitation_flux (kg m-2 s-1)", 25.4 / 3600), ("rain_tips", 127)]
)
def test_rain_as_a_flux_or_in_tips(desk, name, per_inch):
    rows = (RAIN * per_inch).rename_axis("time").reset_index(name=name)
    read = desk.read({"rain.csv": rows}, answers={"confirm": "yes"}).weather
    assert read["precipitation_in"].sum() == pytest.approx(RAIN.sum())


def test_a_yes_or_no_is_no_depth(desk):
    rows = (RAIN > 0).astype(int).rename_axis("time").reset_index(name="rain")
    assert "only whether it rained" in desk.problem({"weather.csv": rows})
    beside = desk.read({"a.csv": COUNTS.assign(rain=TIMES.hour // 20)})
    assert (len(beside.detectors), len(beside.weather)) == (len(COUNTS), 0)


def test_a_row_for_each_vehicle_is_one_event_at_its_worst(desk):
    log = VEHICLES.assign(severity=["Minor"] * len(LOG) + ["Fatal"] * 18)
    read = confirmed(desk, "incidents.csv", log).incidents
    assert read["severity_level"].tolist() == [3, 1, 1, 1, 1] * 18
    kept = desk.read({"incidents.csv": log}, answers={"same_start": "several"}).incidents
    assert len(kept) == 108


def test_a_busy_logs_chance_coincidences_are_separate_events(desk):
    starts = TIMES[0] + pd.to_timedelta(RANDOM.integers(0, 3 * 1440, 2000), "m")
    log = pd.DataFrame({"start": starts, "type": "Crash", "officer": RANDOM.random(2000)})
    assert len(desk.read({"incidents.csv": log}).incidents) == 2000


@pytest.mark.parametrize("ran", [True, False])
def test_a_format_3_study_is_asked_nothing_new(desk, ran):
    speeds = SPEEDS.mask(ROAD["station"] == "B2", SPEEDS * 1.5).mask(ROAD.index % 9 == 0, 110)
    files = {"a.csv": with_speeds(speeds), "incidents.csv": VEHICLES}
    data = desk.read(files, files=from_format_3({}, files, ran)["reading"]["files"])
    assert data.detectors["speed_mph"].tolist() == pytest.approx(speeds.tolist(), abs=0.01)
    assert len(data.incidents) == len(VEHICLES)
