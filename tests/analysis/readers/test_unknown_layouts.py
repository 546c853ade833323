"""One simulated set of readings in many layouts: each reads rightly, at once or once confirmed."""

import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest

from scenarist.presentation.file_reports import totals_text

TIMES = pd.date_range("2024-03-13", periods=192, freq="15min")


def simulated():
    rng = np.random.default_rng(1)
    rows = pd.DataFrame([(t, s) for t in TIMES for s in (501, 517, 530)], columns=["t", "s"])
    busy = 220 - 180 * np.cos(rows["t"].dt.hour * np.pi / 12)
    return rows.assign(q=rng.poisson(busy), v=rng.normal(60, 4, len(rows)).round(1))


R = simulated()
DATE, CLOCK = R["t"].dt.strftime("%Y-%m-%d"), R["t"].dt.strftime("%H:%M")
FIRST = R[R["s"] == 501]


def named(*names, **more):
    return R.iloc[:, : len(names)].set_axis(names, axis=1).assign(**more)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, table in files.items():
            archive.writestr(name, table.to_csv(index=False))
    return packed.getvalue()


def workbook(sheets):
    packed = io.BytesIO()
    with pd.ExcelWriter(packed) as book:
        for name, table in sheets.items():
            table.to_excel(book, sheet_name=name)
    return packed.getvalue()


def across(rows, values, index, columns):
    table = rows.assign(date=DATE, clock=CLOCK)
    return table.pivot(index=index, columns=columns, values=values).rename_axis(columns=None)


def split(column, labels):
    """Each reading as two rows, or two columns, that add up to it."""
    parts = (R["q"] // 4, R["q"] - R["q"] // 4)
    base = named("time", "station")
    if column is None:
        return base.assign(**dict(zip(labels, parts, strict=True)))
    return pd.concat(
        base.assign(**{column: k}, volume=p) for k, p in zip(labels, parts, strict=True)
    )


def one_station(station):
    return R[R["s"] == station].rename(columns={"t": "time", "q": "volume"})[["time", "volume"]]


AT_ONCE = {
    "a loosely named speed": lambda: named("time", "station", "volume", "AVG_SPD_MPH"),
    "a total under a device": lambda: named("TimeStamp", "DeviceId", "Total", Detector=1),
    "a station by another name": lambda: named("time", "Sensor_Ref", "volume"),
    "context beside": lambda: named("time", "station", "volume", "temp_c", n=range(len(R))),
    "rows by class": lambda: split("vehicle class", ("HGV", "Car")),
    "bands of speed": lambda: split(None, ("1-30 mph", "31-60 mph")).assign(**{"61+ mph": 0}),
    "hours under any name": lambda: named("Datum", "station", "volume").assign(
        Datum=DATE, Stunde=R["t"].dt.hour, minute=R["t"].dt.minute
    ),
    "numbered lanes across": lambda: split(None, ("vol1", "vol2")),
    "rows by lane": lambda: split("LN_NO", (1, 2)),
    "a row for each measure": lambda: named("time", "station", "Flow", "Speed (mph)").melt(
        ["time", "station"]
    ),
    "numbered intervals": lambda: named("date", "station", "volume").assign(
        date=DATE, interval=R.index // 3 % 96 + 1
    ),
    "dates across": lambda: {
        "counts.csv": across(R, "q", ["s", "clock"], "date")
        .rename_axis(["site", "at"])
        .reset_index()
    },
    "a sheet for each day": lambda: {
        "volumes.xlsx": workbook({d: across(own, "q", "clock", "s") for d, own in R.groupby(DATE)})
    },
    "a sheet for each measure": lambda: {
        f"{s}.xlsx": workbook(
            {
                "Volume": across(own, "q", "clock", "date"),
                "Speed (mph)": across(own, "v", "clock", "date"),
                "Volume per lane": across(own, "q", "clock", "date") // 3,
            }
        )
        for s, own in R.groupby("s")
    },
    "a folder for each station": lambda: {
        "all.zip": zipped(
            {
                f"{s}/{n}.csv": one_station(s)[96 * n : 96 * n + 96]
                for s in set(R["s"])
                for n in (0, 1)
            }
        )
    },
    "a row for each vehicle": lambda: (
        named("time", "station", axles=2)
        .loc[R.index.repeat(R["q"])]
        .pipe(
            lambda v: v.assign(time=v["time"] + pd.to_timedelta(np.arange(len(v)) * 37 % 900, "s"))
        )
    ),
    "JSON": lambda: {
        "a.json": named("time", "site", "count").astype(str).to_json(orient="records")
    },
}
CONFIRMED = {
    "abbreviations": lambda: named(
        "RDG_TS", "LOOP_REF", "VEH_CNT5", "AVG_SPD", HEADING_CD="NB", POST=R["s"] / 10
    ),
    "names that say nothing": lambda: named("a", "b", "c", "d"),
    "German": lambda: named("Zeitpunkt", "Zählstelle", "Anzahl_Kfz"),
    "a station in two columns": lambda: named("time", "station", "volume").assign(
        station=R["s"] % 2, region=R["s"] // 10
    ),
    "columns by class": lambda: split(None, ("trucks", "cars")),
    "columns by station": lambda: across(R, "q", "t", "s").add_prefix("P").reset_index(),
    "two columns of counts": lambda: split(None, ("Vehicles by tag", "Vehicles by cash")),
    "stations known only by their road": lambda: named("time", "street", "volume"),
    "a column that could be a measure": lambda: named("time", "station", "volume", "flow_adj"),
    "the date in the file's name": lambda: {
        f"volumes_{d}.csv": across(own, "q", "clock", "s").add_prefix("P").reset_index()
        for d, own in R.groupby(DATE)
    },
}


@pytest.mark.parametrize("layout", [*AT_ONCE, *CONFIRMED])
def test_every_layout_gives_the_same_counts(desk, layout):
    made = (AT_ONCE | CONFIRMED)[layout]()
    files = desk.files(made if isinstance(made, dict) else {"a.csv": made})
    if layout in CONFIRMED:
        waiting = desk.corridor(files)
        assert {report.problem.code for report in waiting.files} == {"columns.unconfirmed"}
        assert waiting.detectors.empty
    table = desk.read(files, answers={"confirm": "yes"} if layout in CONFIRMED else {}).detectors
    read = sorted(own["volume"].tolist() for _, own in table.groupby("station"))
    assert read == sorted(own["q"].tolist() for _, own in R.groupby("s"))
    assert table["time"].tolist() == [*TIMES] * 3


def test_the_proposed_reading_is_shown_with_totals_to_check(desk):
    files = {"a.csv": CONFIRMED["abbreviations"]()}
    speed = np.average(R["v"], weights=R["q"])
    totals = f"3 stations, 2 days, {R['q'].sum():,} vehicles, mean speed {speed:.1f} mph"
    assert totals in desk.problem(files) and "LOOP_REF was taken as the station" in desk.problem(
        files
    )
    data = desk.read(files, answers={"confirm": "yes"})
    assert totals_text(data.files[0]).startswith(totals)
    assert data.stations[["direction", "milepost_mi"]].iloc[0].tolist() == ["N", 50.1]


def test_two_counts_of_one_place_are_not_added(desk):
    rows = named("time", "station", "volume", survey_id=1)
    files = {"a.csv": pd.concat([rows, rows.assign(survey_id=2, volume=rows["volume"] + 2)])}
    assert "survey_id" in desk.problem(files)
    assert desk.read(files, answers={"confirm": "yes"}).detectors["volume"].sum() == R["q"].sum()


def test_places_counted_at_different_times_are_not_one_station(desk):
    halves = {"Elm.csv": one_station(501)[:96], "Oak.csv": one_station(517)[96:]}
    assert all(report.problem for report in desk.corridor(halves).files)
    assert len(desk.read(halves, answers={"confirm": "yes"}).stations) == 2
    assert len(desk.read(halves, answers={"station_from": "one"}).stations) == 1
    both = pd.concat(rows.assign(where=name) for name, rows in halves.items())
    assert "where was taken as the station" in desk.problem({"a.csv": both})


def test_a_counters_running_total_is_not_taken_for_counts(desk):
    files = {"a.csv": one_station(501).assign(volume=FIRST["q"].cumsum())}
    assert "running total" in desk.problem(files)
    table = desk.read(files, answers={"confirm": "yes"}).detectors.dropna(subset="volume")
    assert table["volume"].tolist() == FIRST["q"].tolist()[1:]
    assert table["time"].iloc[0] == TIMES[0]


def test_a_lull_between_vehicles_is_zero(desk):
    text = "time,class,speed_mph\n" + "".join(
        f"2024-03-13 {clock},2,{speed}\n"
        for clock, speed in (("07:00:03", 30), ("07:03:10", 40), ("07:04:55", 50), ("07:50:01", 20))
    )
    table = desk.read({"a.csv": text}).detectors
    assert table["volume"].tolist() == [3, 0, 0, 1] and table["speed_mph"][0] == 40


def test_names_that_differ_only_in_unicode_are_one(desk):
    names = ["Café 1", "Cafe\u0301\u00a01", "Ｃａｆé １", "Café 1\u200b"]
    rows = one_station(501).assign(station=names * 48, direction=["NB", "ＮＢ"] * 96)
    listed = pd.DataFrame({"station": [names[2]], "milepost": [3.5]})
    data = desk.read({"a.csv": rows, "list.csv": listed})
    assert data.stations[["station", "direction", "milepost_mi"]].to_numpy().tolist() == [
        ["Café 1", "N", 3.5]
    ]
    assert data.detectors["volume"].tolist() == FIRST["q"].tolist()


ODD_TIMES = TIMES[::9] + pd.to_timedelta(np.arange(22) ** 2 * 7, "s")
LOGS = {
    "Crashes.csv": {"when": ODD_TIMES, "Count": 1, "Location": range(22)},
    "a.csv": {"t": ODD_TIMES, "what": "minor collision", "x": np.linspace(25, 26, 22)},
    "b.csv": {"time": ODD_TIMES, "Severity": 2, "speed": 55, "precip_in": 0.1, "info": "Crash"},
}


@pytest.mark.parametrize("name", LOGS)
def test_a_log_is_known_by_its_name_its_columns_and_its_values(desk, name):
    data = desk.read({name: pd.DataFrame(LOGS[name])})
    assert (len(data.incidents), len(data.stations), len(data.weather)) == (22, 0, 0)


def test_a_gauges_running_total_is_not_added_up(desk):
    rain = np.tile([0, 0.1, 0.2, 0, 0, 0, 0.3, 0], 24)
    total = pd.Series(rain).groupby(TIMES.day).cumsum().round(1)
    files = {"a.csv": pd.DataFrame({"time": TIMES, "rain_mm": total})}
    assert "totals=accumulated" in desk.problem(files)
    weather = desk.read(files, answers={"confirm": "yes"}).weather
    assert weather["precipitation_in"].sum() * 25.4 == pytest.approx(rain.sum())


def test_cells_can_say_that_a_table_of_values_is_rain(desk):
    rows = pd.DataFrame({"time": TIMES, "parameter": "rainfall", "value": [0, 0.2, 0, 2.4] * 48})
    weather = desk.read({"a.csv": rows}, answers={"confirm": "yes"}).weather
    assert weather["precipitation_in"].sum() * 25.4 == pytest.approx(2.6 * 48)


def test_an_unclear_file_is_first_asked_what_it_holds(desk):
    files = {"a.csv": pd.DataFrame({"t": ODD_TIMES, "code": "XK"})}
    assert "What does this file hold?" in desk.problem(files)


def test_a_work_zone_feed(desk):
    about = {"event_type": "work-zone", "road_names": ["I-80"], "direction": "westbound"}
    times = {"start_date": "2024-07-01T13:00:00Z", "end_date": "2024-07-01T15:00:00Z"}
    feature = {
        "type": "Feature",
        "properties": {"core_details": about, **times, "vehicle_impact": "all-lanes-closed"},
        "geometry": {"type": "LineString", "coordinates": [[-93.5, 41.5], [-93.6, 41.5]]},
    }
    feed = {"w.geojson": json.dumps({"type": "FeatureCollection", "features": [feature]})}
    (zone,) = desk.read(feed, timezone="America/Chicago").incidents.itertuples()
    assert (zone.category, zone.road, zone.direction, zone.start.hour) == (
        "work_zone",
        "I-80",
        "W",
        8,
    )
    assert zone.all_lanes and zone.longitude == -93.5
