"""Reports laid out for the eye, nested JSON, and other countries' ways of writing."""

import json

import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.readers.questions import reusable
from scenarist.workspace.migrations import from_format_3
from tests.analysis.readers.test_misleading_values import COUNTS, LOG, RAIN, STARTS, confirmed

YES = {"confirm": "yes"}
PLAIN = COUNTS[["time", "volume"]]
HOURLY = PLAIN.resample("h", on="time").sum().reset_index()
DAILY = RAIN.resample("D").sum().round(2)


def in_sections(*headings):
    tables = (PLAIN.assign(volume=PLAIN["volume"] + n).to_csv(index=False) for n in range(9))
    return "Weekly report\n" + "\n".join(map("\n".join, zip(headings, tables, strict=False)))


@pytest.mark.parametrize(
    ("headings", "column", "names"),
    [
        (("Station: A 1", "Station: B 2"), "station", ["A 1", "B 2"]),
        (("Site,17\nCounted by,KL", "Site,18\nCounted by,KL"), "station", ["17", "18"]),
        (("Northbound", "Southbound"), "direction", ["N", "S"]),
    ],
)
def test_each_section_is_of_the_place_in_its_heading(desk, headings, column, names):
    data = confirmed(desk, "a.csv", in_sections(*headings))
    assert data.stations[column].tolist() == names
    assert data.detectors["volume"].tolist() == [*PLAIN["volume"], *PLAIN["volume"] + 1]


def test_each_section_is_of_the_day_in_its_heading(desk):
    text = "".join(
        f"* {day:%A %d %B %Y}\n{own.to_csv(index=False, date_format='%H%M')}07-19,9000\n\n"
        for day, own in PLAIN.groupby(PLAIN["time"].dt.date)
    )
    read = confirmed(desk, "a.csv", text).detectors
    assert read[["time", "volume"]].to_numpy().tolist() == PLAIN.to_numpy().tolist()


def test_pages_are_no_sections(desk):
    pages = (PLAIN[:300], PLAIN[300:])
    text = "".join(f"Page {n}\n{page.to_csv(index=False)}" for n, page in enumerate(pages, 1))
    assert desk.read({"a.csv": text}).detectors["volume"].tolist() == PLAIN["volume"].tolist()


def test_a_reports_mapping_fits_the_next_report(desk):
    reading = desk.settings(YES).reading
    (report,) = desk.read({"a.csv": in_sections("Site: 1", "Site: 2")}, answers=YES).files
    saved = {"weekly": reusable(report, reading).model_dump()}
    later = desk.read({"b.csv": in_sections("Site: 3", "Site: 4")}, files=saved)
    assert later.stations["station"].tolist() == ["3", "4"]


def test_a_saved_study_keeps_a_report_as_it_stood(desk):
    files = {"a.csv": in_sections("Northbound", "Southbound")}
    saved = from_format_3({}, files, True)["reading"]["files"]
    assert len(desk.read(files, files=saved).stations) == 1


def test_a_morning_beside_its_afternoon(desk):
    day = PLAIN[:96].assign(time=PLAIN["time"].dt.strftime("%I:%M"))
    halves = [
        day[at : at + 48].set_axis([f"{half} Period", "Volume"], axis=1).reset_index(drop=True)
        for half, at in (("AM", 0), ("PM", 48))
    ]
    text = "Date: 2024-04-15\n" + pd.concat(halves, axis=1).to_csv(index=False)
    read = confirmed(desk, "a.csv", text).detectors
    assert read[["time", "volume"]].to_numpy().tolist() == PLAIN[:96].to_numpy().tolist()


@pytest.mark.parametrize(
    ("rows", "across"),
    [({"Year": "%Y", "Month": "%m"}, "Day %d"), ({"Data": "01/%m/%Y"}, "Chuva%d"),
     ({"Day": "%d"}, "%b")],
)  # fmt: skip
def test_a_calendar_of_rain(desk, rows, across):
    days = DAILY.reindex(pd.date_range("2024-01-01", "2024-12-31"), fill_value=0)
    parts = {name: days.index.strftime(form) for name, form in (rows | {"": across}).items()}
    table = pd.DataFrame(parts).assign(depth=days.to_numpy())
    table = table.pivot_table("depth", list(rows), "", sort=False).reset_index()
    read = confirmed(desk, "rain_2024.csv", table).weather
    assert read["start"].tolist() == days.index.tolist()
    assert read["precipitation_in"].tolist() == pytest.approx(days.tolist())


def test_weather_with_a_row_for_each_element(desk):
    rain = pd.DataFrame({"time": RAIN.index, "element": "precipitation", "value": RAIN * 25.4})
    warmth = rain.assign(element="air_temperature", value=9.5, unit="degC")
    rows = pd.concat([warmth, rain.assign(unit="mm")]).sort_values("time", kind="stable")
    read = confirmed(desk, "a.csv", rows).weather
    assert read["precipitation_in"].tolist() == pytest.approx(RAIN.tolist())


RECORDS = json.loads(HOURLY.to_json(orient="records", date_format="iso"))


@pytest.mark.parametrize(
    ("whole", "stations"),
    [
        ({"data": {"byHour": {"edges": [{"node": record} for record in RECORDS]}}}, 1),
        ({"hourly": {name: [record[name] for record in RECORDS] for name in HOURLY}}, 1),
        ([{"station": name, "readings": RECORDS} for name in "AB"], 2),
    ],
)
def test_records_deep_in_json(desk, whole, stations):
    read = desk.read({"a.json": json.dumps(whole)}).detectors
    assert read["volume"].tolist() == HOURLY["volume"].tolist() * stations


def test_a_winds_speed_in_json_is_not_the_traffics(desk):
    records = [
        {"time": str(time), "wind": {"speed": 3}, "rain": {"1h": depth}}
        for time, depth in RAIN.items()
    ]
    data = desk.read({"a.json": json.dumps(records)}, answers=YES)
    assert len(data.detectors) == 0
    assert data.weather["precipitation_in"].sum() == pytest.approx(RAIN.sum())


@pytest.mark.parametrize("form", ["%H:00 - %H:59 Uhr", "%Hh-%Hh59", "%Hh00-%Hh59", "%H時"])
def test_hours_as_written_abroad(desk, form):
    rows = HOURLY.assign(date=HOURLY["time"].dt.date, time=HOURLY["time"].dt.strftime(form))
    assert desk.read({"a.csv": rows}).detectors["time"].tolist() == HOURLY["time"].tolist()


@pytest.mark.parametrize(
    "form", ["113年%m月%d日 %H時%M分00秒", "%Y/%m/%d %p %I:%M", "%Y년 %m월 %d일 %H시 %M분"]
)
def test_east_asian_stamps(desk, form):
    written = STARTS.strftime(form).str.replace("AM", "上午").str.replace("PM", "下午")
    read = desk.read({"incidents.csv": LOG.assign(start=written)}).incidents
    assert read["start"].tolist() == STARTS.tolist()


@pytest.mark.parametrize(
    "parts",
    [
        {"發生年度": "113", "發生月": "%m", "發生日": "%d", "發生時": "%H", "發生分": "%M",
         "肇事地點": "北"},
        {"資料区分": "1", "発生日時 年": "%Y", "発生日時 月": "%m", "発生日時 日": "%d",
         "発生日時 時": "%H", "発生日時 分": "%M", "事故内容": "2"},
        {"datum": "%Y-%m-%d", "cas": "%H%M", "usmrceno_os": "0"},
    ],
)  # fmt: skip
def test_a_crashs_time_in_parts_under_foreign_names(desk, parts):
    log = pd.DataFrame({name: STARTS.strftime(form) for name, form in parts.items()})
    assert desk.read({"a.csv": log}, answers=YES).incidents["start"].tolist() == STARTS.tolist()


def test_motorways_are_no_grades_and_coordinates_have_other_names(desk):
    log = LOG.assign(adr=np.resize(["A1", "A3"], len(LOG)), latitud=40.4, longitud=-3.7)
    read = desk.read({"incidents.csv": log}).incidents
    assert (set(read["severity_level"]), set(read["latitude"])) == ({1}, {40.4})


def test_one_days_crashes_may_look_alike(desk):
    log = pd.DataFrame({"date": STARTS.date, "type": "Crash"})
    assert len(desk.read({"crashes.csv": log}).incidents) == len(log) > log["date"].nunique()


@pytest.mark.parametrize(("name", "more"), [("a_20240209.csv", {}), ("a.csv", {"dow": "Friday"})])
def test_a_name_or_a_weekday_proposes_the_order_of_dates(desk, name, more):
    log = pd.DataFrame({"start": ["09/02/2024 07:10", "09/02/2024 09:44"], "type": "Crash", **more})
    assert set(confirmed(desk, name, log).incidents["start"].dt.month) == {2}


def test_a_note_in_the_margin_costs_no_row(desk):
    lines = PLAIN.to_csv(index=False).splitlines()
    lines[0], lines[2] = f"{lines[0]},,", f"{lines[2]},,Checked on Monday"
    read = desk.read({"a.csv": "\n".join(lines)}).detectors
    assert read["volume"].tolist() == PLAIN["volume"].tolist()


def test_a_scripts_odd_polls_fall_in_their_own_hours(desk):
    times = HOURLY["time"][0] + pd.to_timedelta(np.arange(40) * 3150 + np.arange(40) % 5 * 90, "s")
    rows = pd.DataFrame({"time": times, "segment": "A", "travel_time_s": 600 + np.arange(40)})
    read = desk.read({"a.csv": rows}, answers=YES).travel_times
    assert set(read["time"]) == set(times.floor("h"))
