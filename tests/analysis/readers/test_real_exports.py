"""`scenarist read` on agencies' own files, against values worked out independently of it."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx

MM = 25.4


@pytest.fixture
def read(scenarist, shared, tmp_path):
    """Reads samples, giving one output table and the first sample's known values."""
    facts = json.loads((shared / "formats" / "facts.json").read_text(encoding="utf-8"))

    def run(table, *patterns, flags=()):
        paths = [
            p for pattern in patterns for p in sorted((shared / "formats").glob(f"*/{pattern}"))
        ]
        finished = scenarist("read", *paths, "--out", tmp_path, *flags)
        assert finished.code == 0, finished.err
        frame = pd.read_csv(tmp_path / f"{table}.csv", dtype={"station": str, "site": str})
        return frame, facts[paths[0].relative_to(shared / "formats").as_posix()]["facts"]

    return run


@pytest.mark.parametrize(
    ("samples", "station", "time", "fact"),
    [
        (["pems_station_5min/a*"], "400000", "", "flow_400000"),
        (["pems_station_5min/b*"], "401211", "2018-04-04", "volume_401211_2018_04_04"),
        (["pems_web_timeseries/b*flow*"], "1201989", "2022-01-04", "volume_2022_01_04"),
        (["pems_web_timeseries/c*"], ".*", "2016-03-04", "volume_2016_03_04"),
        (["tmas_volume/*"], "000101", "2016-01-01", "volume_2016_01_01"),
        (["webtris/a*"], "M25/4915J", "2023-01-10", "volume_2023_01_10"),
        (["webtris/a*"], ".*", "2023-01-10 07", "volume_0700_to_0800_that_day"),
        (["webtris/b*"], ".*", "2014-03-04", "volume_2014_03_04"),
        (
            ["portal_loop/a*data*", "portal_loop/a*s.csv"],
            "1045",
            "",
            "volume_station_1045_detectors_1345_to_1348",
        ),
        (["portal_loop/b*"], ".*", "", "volume"),
        (["portal_loop/c*"], ".*", "", "volume"),
        (["turning_counts/*"], "1 .*", "2025-11-18", "volume_int_1_2025_11_18"),
        (["wide_day_by_hour/a*"], "2153( N)?", "2013-02-02", "volume_2153_NB_2013_02_02"),
        (["wide_day_by_hour/a*"], "2153( N)?", "2013-02-02 11", "volume_1100_to_noon_that_day"),
        (["wide_day_by_hour/a*"], "2153( N)?", "2013-02-02 23", "volume_2300_to_midnight_that_day"),
        (
            ["wide_day_by_hour/b*"],
            "0970 WARRIGAL_RD N.*",
            "2006-10-01",
            "volume_0970_WARRIGAL_RD_N_2006_10_01",
        ),
    ],
)
def test_volumes(read, samples, station, time, fact):
    table, facts = read("detectors", *samples)
    rows = table[table["station"].str.fullmatch(station) & table["time"].str.startswith(time)]
    assert rows["volume"].sum() == approx(facts[fact])


@pytest.mark.parametrize(
    ("sample", "time", "fact", "per_inch", "flags"),
    [
        ("lcd_v1/*", "2020-01-11", "precip_in_2020-01-11_FM15_only", 1, ()),
        ("lcd_v2/*", "2023-01-18", "precip_mm_2023-01-18_FM15_only", MM, ()),
        ("isd_csv/b*", "2019-01-04 22", "mm_in_24h_to_2019_01_05T22Z", MM, ()),
        ("ghcnh/*", "2025-01-01", "precip_mm_2025_01_01_UTC_FM15_only", MM, ()),
        ("ghcn_daily/a*", "2019", "precip_in_2019", 1, ()),
        (
            "ghcn_daily/b*",
            "2024-01",
            "seatac_precip_in_january",
            1,
            ("--answer", "gauge=USW00024233"),
        ),
        ("hpcp/*", "", "valid_total_raw_units", 100, ()),
        (
            "iem_asos/a_lga_2013.csv",
            "2013-06-07",
            "precip_in_2013-06-07_EST_max_per_hour_ending_51",
            1,
            ("--timezone", "Etc/GMT+5"),
        ),
        ("iem_asos/a*daily*", "2013-06-07", "precip_in_2013_06_07", 1, ()),
        ("iem_asos/c*", "", "precip_in_minute_51_rows", 1, ()),
        ("open_meteo/*", "", "total_precip", 1, ()),
        ("open_meteo/*", "2024-03-23", "precip_local_day_2024-03-23_hour_ending", 1, ()),
        ("meteostat/*", "", "precip_mm", MM, ()),
    ],
)
def test_precipitation(read, sample, time, fact, per_inch, flags):
    table, facts = read("weather", sample, flags=flags)
    total = table.loc[table["time"].str.startswith(time), "precipitation_in"].sum()
    assert total * per_inch == approx(facts[fact], abs=1e-3)


@pytest.mark.parametrize(
    ("sample", "table", "fact"),
    [
        ("ritis_inventory/*", "stations", "zones"),
        ("pems_station_meta/*", "stations", "stations"),
        ("pems_web_stations/*", "stations", "stations"),
        ("portal_loop/a*stations*", "stations", "stations"),
        ("webtris/a*", "detectors", "rows"),
        ("npmrds/a_R*", "travel_times", "rows"),
        ("npmrds/a_T*", "segments", "tmcs"),
        ("ritis_mdd_tmc/c*", "segments", "tmcs"),
        ("pems_chp_clearinghouse/*", "incidents", "incidents"),
        ("pems_chp_web/*", "incidents", "incidents"),
    ],
)
def test_rows(read, sample, table, fact):
    rows, facts = read(table, sample)
    assert len(rows) == facts[fact]
    if "mainline" in facts:
        assert rows["mainline"].sum() == facts["mainline"]
    if "northbound_zones" in facts:
        assert (rows["direction"] == "N").sum() == facts["northbound_zones"]
    if "miles_latest_row_per_tmc" in facts:
        assert rows["length_mi"].sum() == approx(facts["miles_latest_row_per_tmc"], abs=1e-3)
    if "I5_N" in facts:
        assert ((rows["road"] == "I-5") & (rows["direction"] == "N")).sum() == facts["I5_N"]


def test_means(read):
    table, facts = read("travel_times", "ritis_mdd_tmc/a*")
    mean = table.loc[table["segment"] == "107-13366", "travel_time_s"].mean()
    assert mean == approx(facts["mean_travel_time_s_107-13366"], abs=1e-3)
    table, facts = read("detectors", "pems_station_5min/b*")
    own = table[table["station"] == "401211"]
    speed = np.average(own["speed_mph"], weights=own["volume"])
    assert speed == approx(facts["flow_weighted_speed_mph_401211"], abs=1e-3)
    for sample, column in (("occ", "occupancy_pct"), ("speed", "speed_mph")):
        table, facts = read("detectors", f"pems_web_timeseries/b*{sample}*")
        mean = table.loc[table["time"].str.startswith("2022-01-04"), column].mean()
        assert mean == approx(facts["plain_mean_2022_01_04"], abs=1e-3)


def test_a_gauge_that_never_measures_gives_no_dry_hours(read):
    assert read("weather", "iem_asos/d*")[0].empty


@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        ("wide_time_by_detector/*", "no column of dates and times"),
        ("isd_csv/a*", "no column of precipitation"),
        ("ghcn_daily/b*", "141 weather stations"),
    ],
)
def test_samples_that_cannot_be_read_say_why(scenarist, shared, tmp_path, sample, cause):
    (path,) = (shared / "formats").glob(f"*/{sample}")
    finished = scenarist("read", path, "--out", tmp_path / "out")
    assert finished.code == 2 and cause in finished.err and path.name in finished.err
    assert not (tmp_path / "out").exists()


def test_pems_exports_agree_with_the_tidy_table_wherever_observed(desk, shared):
    folder = shared / "data" / "corridors" / "california_sr57"
    data = desk.read(desk.at(folder / "pems_exports.zip", folder / "stations.xlsx"))
    rows = pd.read_csv(
        folder / "expected_detectors.csv.gz", dtype={"station": str}, parse_dates=[0]
    )
    rows = rows.assign(
        time=rows["timestamp"].dt.floor("15min"), miles=rows["volume"] * rows["speed_mph"]
    )
    bins = rows.groupby(["station", "time"])
    sums, observed = bins[["volume", "miles", "occupancy_pct"]].sum(), bins["pct_observed"]
    expected = np.c_[sums["volume"], sums["miles"] / sums["volume"], sums["occupancy_pct"] / 3]
    ours = data.detectors[["volume", "speed_mph", "occupancy_pct"]].to_numpy()
    compared = (observed.min() > 0).to_numpy()[:, None] & ~np.isnan(expected)
    np.testing.assert_allclose(ours[compared], expected[compared], atol=1e-3)
    assert data.detectors["counted"][observed.max().to_numpy() == 0].isna().all()
    assert set(data.stations["road"] + data.stations["direction"]) == {"SR-57S"}


def test_the_other_corridors(desk, shared):
    taiwan, england, minnesota = (
        desk.read(desk.at(shared / "data" / "corridors" / name))
        for name in ("taiwan_freeway_1", "england_m25", "minnesota_i94")
    )
    assert taiwan.log_spans.astype(str).to_numpy().tolist() == [
        ["incident", "2024-01-01", "2024-03-01"]
    ]
    assert (len(taiwan.incidents), taiwan.weather["precipitation_in"].sum() * MM) == (
        222,
        approx(109.5),
    )
    assert england.detectors["volume"].sum() == approx(26_992_779.75, abs=0.1)
    assert england.weather_is_daily and england.weather["precipitation_in"].sum() * MM == approx(
        864
    )
    assert minnesota.detectors.set_index("time").loc["2018-04-14", "volume"].sum() == 27_454
    assert minnesota.weather["snow_in"].sum() * MM == approx(4.75, abs=0.02)
    measured = minnesota.weather.dropna(subset="precipitation_in")
    assert set(measured["start"].dt.year) == {2013, 2014, 2015, 2016, 2018}
    assert minnesota.weather["precipitation_in"].max() < 3


def test_a_file_with_no_header_is_recognised_whichever_row_comes_first(desk, shared):
    (path,) = (shared / "formats").glob("*/pems_chp_clearinghouse/*")
    lines = path.read_bytes().splitlines(keepends=True)
    for first in range(0, 60, 3):
        data = desk.read({"day.txt": b"".join(lines[first : first + 30])})
        assert len(data.incidents) == 30
