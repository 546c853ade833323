import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.readers import findings

LCD = "STATION,DATE,REPORT_TYPE,HourlyPrecipitation,DailyPrecipitation,DailySnowfall\n"
TRAFFIC = (
    "timestamp,station,volume,lat,lon\n"
    "2024-07-01 07:00,A,10,40.0,-75.0\n"
    "2024-07-01 07:15,A,12,40.0,-75.0\n"
)


def lcd(*reports, day="2024-07-01"):
    return LCD + "".join(f"72219013874,{day}T{report}\n" for report in reports)


def depths(data):
    return dict(
        zip(
            data.weather["end"].dt.strftime("%H:%M"),
            data.weather["precipitation_in"].round(4),
            strict=True,
        )
    )


def hourly(values, name="precip_mm"):
    return pd.DataFrame(
        {"time": pd.date_range("2023-01-01", periods=len(values), freq="h"), name: values}
    )


def test_running_totals_count_once_and_a_trace_is_dry(desk):
    reports = [
        ("00:51", "T"),
        ("01:16", 0.18),
        ("01:49", 0.24),
        ("01:51", "M"),
        ("02:51", 0.0001),
        ("03:51", "M"),
        ("04:51", 0),
    ]
    text = "station,valid,p01i\n" + "".join(
        f"LGA,2024-07-01 {time},{depth}\n" for time, depth in reports
    )
    assert depths(desk.read({"a.csv": text})) == {"00:51": 0, "01:51": 0.24, "02:51": 0, "04:51": 0}


def test_standard_time_moves_to_the_summer_wall_clock(desk):
    files = {"lcd.csv": lcd("06:20:00,FM-16,0.05,,", "06:53:00,FM-15,0.10s,,"), "d.csv": TRAFFIC}
    assert "--timezone" in desk.problem(files)
    assert depths(desk.read(files, timezone="America/New_York")) == {"07:53": 0.1}


def test_the_zone_is_not_asked_when_it_is_not_needed_or_the_files_give_it(desk):
    winter = {"lcd.csv": lcd("06:53:00,FM-15,0.1,,", day="2024-01-10"), "d.csv": TRAFFIC}
    assert depths(desk.read(winter)) == {"06:53": 0.1}
    utc = "station,valid,p01i\nLGA,2024-07-01 11:51,0.2\n"
    assert desk.read({"w.csv": utc}).clock == "UTC"
    files = {"w.csv": utc, "d.csv": TRAFFIC.replace(",A", "-04:00,A")}
    assert "--answer clock=utc" in desk.problem(files)
    files["w.csv"] = "station,valid,p01i,metar\nLGA,2024-07-01 11:51,0.2,KLGA 011151Z 10SM\n"
    assert depths(desk.read(files)) == {"07:51": 0.2}


@pytest.mark.parametrize(("warmest", "asked"), [(20, False), (15, True)])
def test_warm_evenings_show_that_an_airports_clock_is_utc(desk, warmest, asked):
    time = pd.date_range("2024-07-01 00:51", periods=24 * 7, freq="h")
    warmth = 70 + 10 * np.cos((time.hour - warmest) * np.pi / 12)
    rows = pd.DataFrame({"station": "LGA", "valid": time, "tmpf": warmth, "p01i": 0.01})
    (report,) = desk.corridor({"w.csv": rows}, timezone="America/New_York").files
    assert bool(report.problem) == asked


def test_lcd_days_give_snow_and_a_check(desk):
    reports = (
        "01:53:00,FM-15,0.1,,",
        "02:53:00,FM-15,0.3,,",
        "03:53:00,FM-15,0,,",
        "23:59:00,SOD  ,,0.9,4.0",
    )
    data = desk.read({"a.csv": lcd(*reports, day="2024-01-10")})
    assert data.weather["snow_in"].tolist() == pytest.approx([1, 3, 0])
    assert desk.counts(data) == {findings.DAILY_DIFFERS: 1}


def test_isd_takes_one_length_of_period(desk):
    rows = [
        ("00:53", "FM-15", "01,0025,9,5"),
        ("01:20", "FM-16", "01,0010,3,1"),
        ("01:53", "FM-15", "01,0051,9,5"),
        ("02:53", "FM-15", "01,9999,9,9"),
        ("03:00", "FM-12", "06,0076,9,1"),
    ]
    text = "DATE,REPORT_TYPE,AA1\n" + "".join(
        f'2024-07-01T{t}:00,{kind},"{group}"\n' for t, kind, group in rows
    )
    assert depths(desk.read({"a.csv": text})) == {"00:53": 0.0984, "01:53": 0.2008}


def test_hourly_precipitation_files_omit_dry_hours_but_not_missing_ones(desk):
    rows = [("01:00", 0, "g"), ("03:00", 25, ""), ("06:00", 99999, "["), ("09:00", 99999, "]")]
    text = "STATION,DATE,HPCP,Measurement Flag\n" + "".join(
        f"COOP:1,20100101 {t},{v},{flag}\n" for t, v, flag in rows
    )
    read = depths(desk.read({"a.csv": text}))
    assert len(read) == 20 and "07:00" not in read and (read["02:00"], read["03:00"]) == (0, 0.25)


def test_open_meteo_has_one_offset_all_year_and_a_daily_block(desk):
    text = (
        "latitude,longitude,utc_offset_seconds,timezone\n40.7,-74.0,-14400,America/New_York\n\n"
        "time,precipitation (mm),rain (mm),snowfall (cm)\n2024-01-05T08:00,25.4,1.0,2.54\n"
        "2024-01-05T09:00,0.0,0.0,0.0\n2024-01-05T10:00,0.0,0.0,0.0\n\ntime,"
        "precipitation_sum (mm)\n2024-01-05,25.4\n"
    )
    data = desk.read({"a.csv": text})
    assert depths(data) == {"07:00": 1, "08:00": 0, "09:00": 0}
    assert data.weather["snow_in"][0] == pytest.approx(1)


def test_a_bare_depth_is_asked_unless_it_can_only_be_millimetres(desk):
    files = {"a.csv": hourly([0, 0.25, 0.12], "rain")}
    assert "--answer precipitation_unit=" in desk.problem(files)
    assert (
        desk.read(files, answers={"precipitation_unit": "in"}).weather["precipitation_in"][1]
        == 0.25
    )
    assert desk.read({"a.csv": hourly([0, 12.7, 0.5], "rain")}).weather["precipitation_in"][
        1
    ] == pytest.approx(0.5)


def test_an_answer_for_every_file_yields_to_a_stated_unit(desk):
    data = desk.read({"a.csv": hourly([25.4, 0])}, answers={"precipitation_unit": "in"})
    assert data.weather["precipitation_in"][0] == pytest.approx(1)


def test_impossible_rain_and_a_year_of_zeros_are_unknown(desk):
    values = np.r_[1, 9831.3, 2, np.zeros(8760), 3, np.zeros(2000), 1]
    data = desk.read({"a.csv": hourly(values)})
    assert desk.counts(data) == {findings.IMPOSSIBLE: 1, findings.NOT_MEASURING: 8760}
    assert len(data.weather) == 2004


def test_gauges_are_chosen_and_never_summed(desk):
    rows = pd.concat(
        [
            hourly([n, n], "precip_in").assign(station=name, lat=lat, lon=-75)
            for n, name, lat in ((1, "far", 45), (2, "near", 40.1))
        ]
    )
    assert "gauge=far" in desk.problem({"w.csv": rows})
    assert desk.read({"w.csv": rows, "d.csv": TRAFFIC}).weather["precipitation_in"].tolist() == [
        2,
        2,
    ]


def test_overlapping_downloads_count_once_and_hours_beat_days(desk):
    rows = hourly(np.arange(48) / 10)
    daily = "date,precip_mm\n2023-01-01,99\n2023-01-02,99\n2023-01-03,99\n"
    data = desk.read({"a.csv": rows[:30], "b.csv": rows[20:], "c.csv": daily})
    np.testing.assert_allclose(data.weather["precipitation_in"] * 25.4, rows["precip_mm"])
    assert not data.weather_is_daily and desk.read({"c.csv": daily}).weather_is_daily


SIMULATED_EXPORTS = {
    "dwd": "STATIONS_ID;MESS_DATUM;R1;eor\n1;2024070105;0.0;eor\n1;2024070106;2.54;eor\n",
    "knmi": "# STN,YYYYMMDD,HH,RH\n1,20240701,5,-1\n1,20240701,6,25.4\n",
    "gsod": "DATE,PRCP,FRSHTT\n2024-07-01,0.10,010000\n2024-07-02,99.99,000000\n",
    "ghcn": 'DATE,PRCP,PRCP_ATTRIBUTES\n2024-07-01,0.1,",,W"\n2024-07-02,9.25,",G,W"\n',
}


@pytest.mark.parametrize("name", SIMULATED_EXPORTS)
def test_national_archives_codes_are_not_rain(desk, name):
    inches = {"precipitation_unit": "in"}  # unless the format says otherwise
    weather = desk.read({"w.csv": SIMULATED_EXPORTS[name]}, answers=inches).weather
    (wet,) = weather[weather["precipitation_in"].abs() > 0].itertuples()
    assert (wet.precipitation_in, wet.start.hour) == (pytest.approx(0.1), 7 * (name[0] != "g"))
