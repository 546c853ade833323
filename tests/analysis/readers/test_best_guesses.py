"""What is proposed where a file's names mislead or say nothing. One confirmation must do."""

import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.readers.questions import reusable
from scenarist.presentation.messages import columns, corridor, units
from tests.analysis.readers.test_misleading_values import COUNTS, RAIN, TIMES, confirmed

KMH = 1.609344
VOLUME = COUNTS["volume"]
SPEEDS_ONLY = COUNTS.drop(columns="volume")


def road(**speeds):
    stations = (
        COUNTS.assign(station=name, speed_mph=COUNTS["speed_mph"] * mph / 62)
        for name, mph in speeds.items()
    )
    return pd.concat(stations, ignore_index=True).round({"speed_mph": 2})


@pytest.mark.parametrize(("name", "each"), [("axles", 2), ("observed", 1), ("No.", 1)])
def test_a_leftover_count_is_proposed_as_the_volume(desk, name, each):
    read = confirmed(desk, "a.csv", SPEEDS_ONLY.assign(**{name: VOLUME * each})).detectors
    assert read["volume"].tolist() == VOLUME.tolist()


def test_any_other_column_that_moves_as_traffic_does_is_named(desk):
    problem = desk.problem({"a.csv": SPEEDS_ONLY.assign(samples=VOLUME)})
    assert "Nothing was read from samples" in problem


def test_hours_warmth_and_density_are_no_counts(desk):
    rows = SPEEDS_ONLY.assign(hour=TIMES.hour, temp=VOLUME // 40, density=VOLUME // 15)
    assert desk.read({"a.csv": rows}).detectors["volume"].isna().all()


def test_a_level_is_no_volume(desk):
    level = 5200 + np.random.default_rng(0).integers(-2, 3, len(TIMES)).cumsum()
    rows = pd.DataFrame({"Datum": TIMES, "Pegel": level})
    assert "what does this file hold?" in desk.problem({"a.csv": rows})
    read = confirmed(desk, "a.csv", rows.assign(Pegel=VOLUME)).detectors
    assert read["volume"].sum() == VOLUME.sum()


def test_a_station_in_kmh_is_found_on_a_slow_road(desk):
    rows = road(A=48, B=50 * KMH, C=52)
    assert "Speeds at B are 1.6 times" in desk.problem({"a.csv": rows})
    read = confirmed(desk, "a.csv", rows).detectors
    assert read["speed_mph"].tolist() == pytest.approx(
        road(A=48, B=50, C=52)["speed_mph"].tolist(), abs=0.02
    )


@pytest.mark.parametrize(
    "rows",
    [
        road(A=44, HOV=70, C=43),
        road(A=44, B=70, C=43).assign(type=lambda r: np.where(r["station"] == "B", "HV", "ML")),
        road(on_ramp=40, B=64, off_ramp=39),
        road(trucks_1=44, B=70, trucks_2=43),
        road(A=40, B=64, C=55),
    ],
    ids=["HOV by name", "HOV by type", "ramps", "trucks", "no gap"],
)
def test_a_station_that_is_truly_faster_asks_nothing(desk, rows):
    read = desk.read({"a.csv": rows}).detectors
    assert read["speed_mph"].mean() == pytest.approx(rows["speed_mph"].mean(), abs=0.01)


@pytest.mark.parametrize("total", [{}, {"TV": VOLUME + VOLUME // 9}])
def test_french_classes_are_one_station(desk, total):
    rows = pd.DataFrame({"date": TIMES, **total, "VL": VOLUME, "PL": VOLUME // 9})
    read = confirmed(desk, "a.csv", rows).detectors
    assert read["volume"].tolist() == (VOLUME + VOLUME // 9).tolist()
    assert read["truck_pct"].median() == pytest.approx(10, abs=0.5)


def test_a_place_is_no_lorry(desk):
    rows = pd.DataFrame({"time": TIMES, "Elm Pl": VOLUME, "Oak Pl": VOLUME + 3})
    assert confirmed(desk, "a.csv", rows).stations["station"].tolist() == ["Elm Pl", "Oak Pl"]


@pytest.mark.parametrize(
    ("shares", "stations"), [([99, 1, 4, 90, 40, 70, 99, 80, 9], 1), ([2, 1, 3, 2, 1, 2, 3], 7)]
)
def test_codes_are_classes_only_where_cars_outnumber_the_rest(desk, shares, stations):
    counts = COUNTS[["time"]]
    rows = pd.concat(counts.assign(code=n, volume=VOLUME // s) for n, s in enumerate(shares, 1))
    read = desk.read({"a.csv": rows}, answers={"confirm": "yes"})
    assert len(read.stations) == stations
    assert read.detectors["volume"].sum() == rows["volume"].sum()


def test_a_last_letter_tells_a_detectors_count_from_its_occupancy(desk):
    cells = {"D11Z": VOLUME, "D11B": VOLUME // 30, "D12Z": VOLUME + 5, "D12B": VOLUME // 25}
    rows = pd.DataFrame({"Zeit": TIMES, **cells})
    assert "D11Z was taken as the volume and D11B" in desk.problem({"a.csv": rows})
    read = confirmed(desk, "a.csv", rows).detectors.query("station == 'D11'")
    assert read["volume"].tolist() == VOLUME.tolist()
    assert read["occupancy_pct"].tolist() == (VOLUME // 30).tolist()
    ways = rows.set_axis(["Zeit", "11N", "11S", "12N", "12S"], axis=1)
    assert len(confirmed(desk, "a.csv", ways).stations) == 4


@pytest.mark.parametrize("marks", [("1-", "1="), ("AM", "PM")])
def test_rows_of_twelve_hours_make_whole_days(desk, marks):
    hourly = COUNTS.resample("h", on="time")["volume"].sum()
    rows = pd.DataFrame(hourly.to_numpy().reshape(-1, 12)).rename(columns=lambda n: f"HOR{n + 1}")
    rows = rows.assign(FDIA=hourly.index[::12].date, FSEN=marks * 7)
    read = confirmed(desk, "a.csv", rows).detectors
    assert read.set_index("time")["volume"].to_dict() == hourly.to_dict()


@pytest.mark.parametrize(
    ("form", "name", "month"),
    [
        ("4/5/2024 %H:%M", "volume", 4),
        ("04/05/2024 %I:%M %p", "volume", 4),
        ("04/05/2024 %H:%M", "volume", 5),
        ("4/5/2024 %H:%M", "débit", 5),
    ],
)
def test_one_days_date_order_is_proposed_by_how_it_is_written(desk, form, name, month):
    rows = pd.DataFrame({"time": TIMES[:96].strftime(form), name: VOLUME[:96]})
    assert set(confirmed(desk, "a.csv", rows).detectors["time"].dt.month) == {month}


def test_the_fullest_gauge_is_proposed_with_the_files_other_guesses(desk):
    rain = RAIN.rename_axis("time").reset_index(name="precipitation")
    rows = pd.concat([rain[:500].assign(station="Hill"), rain.assign(station="Vale")])
    problem = desk.problem({"rain.csv": rows})
    assert "Taken as: Vale" in problem and "Taken as: inches" in problem
    read = confirmed(desk, "rain.csv", rows)
    assert read.weather["precipitation_in"].sum() == pytest.approx(RAIN.sum())
    mapping = reusable(read.files[0], desk.settings().reading)
    assert mapping.answers["confirm"] == "precipitation_unit"  # the next file has other gauges


@pytest.mark.parametrize("form", ["(%d/%m)%H:%M Crash", "%m/%d %H:%M", "%d-%b %H:%M"])
def test_dates_with_no_year_are_refused_for_that(desk, form):
    rows = COUNTS.assign(time=TIMES.strftime(form))
    assert "have no year" in desk.problem({"a.csv": rows})


def test_every_choice_fits_its_field():
    questions = [labels for area in (columns, corridor, units) for labels in area.CHOICES.values()]
    assert [label for labels in questions for label in labels.values() if len(label) > 16] == []
