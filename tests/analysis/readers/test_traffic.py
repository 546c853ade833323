"""Detector and probe readings, on data made here."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarist.analysis.readers import corridor_files, findings, limits
from scenarist.analysis.readers.grids import text as text_grids
from scenarist.analysis.readers.read_corridor import read_corridor
from scenarist.analysis.readers.sources import records


def readings(periods=288, step="5min", start="2024-03-04", stations=("A",), lanes=None, seed=0):
    levels = {"timestamp": pd.date_range(start, periods=periods, freq=step), "station": stations}
    levels |= {"lane": range(1, lanes + 1)} if lanes else {}
    rows = pd.MultiIndex.from_product(levels.values(), names=levels).to_frame(index=False)
    random, most = np.random.default_rng(seed), pd.Timedelta(step).seconds // 3
    volume = random.integers(most // 2, most, len(rows), endpoint=True)
    return rows.assign(volume=volume, speed_mph=random.integers(20, 70, len(rows)))


def by_pandas(rows):
    rows = rows.assign(
        time=rows["timestamp"].dt.floor("15min"), miles=rows["volume"] * rows["speed_mph"]
    )
    sums = rows.groupby(["station", "time"])[["volume", "miles"]].sum()
    return np.c_[sums["volume"], sums["miles"] / sums["volume"]]


def assert_reads_as(data, rows):
    np.testing.assert_allclose(data.detectors[["volume", "speed_mph"]], by_pandas(rows), atol=1e-3)


@given(
    step=st.sampled_from(["20s", "30s", "1min", "5min", "15min"]),
    lanes=st.sampled_from([None, 1, 3]),
    seed=st.integers(0, 99),
    cuts=st.tuples(st.floats(0.5, 0.9), st.floats(0.1, 0.5)),
)
def test_order_overlap_and_division_of_files_change_nothing(desk, step, lanes, seed, cuts):
    rows = readings(
        3 * 3600 // pd.Timedelta(step).seconds, step, stations=("0970", "B"), lanes=lanes, seed=seed
    )
    first, second = rows[: int(cuts[0] * len(rows))], rows[int(cuts[1] * len(rows)) :]
    shuffled = pd.concat([second, second[:7]]).sample(frac=1, random_state=seed)
    assert_reads_as(desk.read({"a.csv": first, "b.csv": shuffled}), rows)


@pytest.mark.parametrize("order", [["timestamp"], ["station", "lane"], ["speed_mph"]])
def test_a_file_dealt_into_piles_reads_as_a_small_one(desk, monkeypatch, order):
    monkeypatch.setattr(text_grids, "BLOCK_BYTES", 20_000)
    monkeypatch.setattr(records, "PILE_BYTES", 60_000)
    rows = readings(288 * 4, stations=("A", "B"), lanes=3)
    messy = pd.concat([rows, rows[100:900]]).sort_values(order, kind="stable")
    data = desk.read({"a.csv": messy})
    assert_reads_as(data, rows)
    assert desk.counts(data) == {findings.REPEATED: 800}


def test_measures_in_separate_files_are_weighted_together(desk):
    rows = readings()
    files = {"flow.csv": rows.drop(columns="speed_mph"), "speed.csv": rows.drop(columns="volume")}
    assert_reads_as(desk.read(files), rows)


def test_rows_that_differ_at_every_stamp_are_added_only_on_evidence(desk):
    rows = readings(lanes=3)
    files = {"a.csv": rows.drop(columns="lane")}
    assert "--answer repeats=add" in desk.problem(files)
    assert_reads_as(desk.read(files, answers={"confirm": "yes"}), rows)
    assert_reads_as(desk.read({"a.csv": files["a.csv"].assign(lanes=3)}), rows)


def test_rows_that_differ_now_and_then_are_asked_about(desk):
    rows = readings()
    files = {"a.csv": pd.concat([rows, readings(30, seed=1)])}
    assert "--answer repeats=add" in desk.problem(files)
    assert_reads_as(desk.read(files, answers={"repeats": "first"}), rows)


def test_the_hour_that_repeats_is_not_doubled(desk):
    rows = readings(start="2024-11-03")
    data = desk.read(
        {"a.csv": pd.concat([rows[:24], readings(12, start="2024-11-03 01:00", seed=1), rows[24:]])}
    )
    assert_reads_as(data, rows)
    assert desk.counts(data) == {findings.CLOCKS_BACK: 12}


@pytest.mark.parametrize("zone", [None, "America/Chicago"])
def test_offsets_across_the_autumn_change(desk, zone):
    rows = readings(300, start=pd.Timestamp("2024-11-03", tz="America/Chicago"))
    local = rows.assign(timestamp=rows["timestamp"].dt.tz_localize(None))
    assert_reads_as(desk.read({"a.csv": rows}, timezone=zone), local.drop_duplicates("timestamp"))


def test_utc_readings_need_the_zone(desk):
    rows = readings(start="2024-07-01")
    files = {"a.csv": rows.rename(columns={"timestamp": "time_utc"})}
    assert "--timezone" in desk.problem(files)
    assert desk.read(files, any_clock=True).clock == "UTC"
    assert desk.read(files, timezone="america/denver").detectors["time"][0] == pd.Timestamp(
        "2024-06-30 18:00"
    )


def test_end_stamps_hourly_rates_and_metric_speeds(desk):
    rows = readings()
    other = {
        "Station": rows["station"],
        "Interval End": rows["timestamp"] + pd.Timedelta("5min"),
        "Flow (veh/h)": rows["volume"] * 12,
        "Speed [km/h]": rows["speed_mph"] * 1.609344,
    }
    assert_reads_as(desk.read({"a.csv": pd.DataFrame(other)}), rows)


@pytest.mark.parametrize(
    ("speed", "more", "zone", "unit"),
    [
        (65, {}, None, None),
        (105, {}, None, "kmh"),
        (65, {"milepost": 3}, None, "mph"),
        (84, {"milepost": 3}, None, None),
        (65, {"road": "I-5"}, None, "mph"),
        (65, {"lat": 42.4, "lon": -83.2}, None, "mph"),  # Detroit
        (65, {"lat": 43.7, "lon": -79.4}, None, None),  # Toronto
        (65, {"km": 3}, None, "kmh"),
        (65, {}, "America/Denver", "mph"),
        (65, {}, "Europe/Paris", None),
    ],
)
def test_a_bare_speed_takes_its_unit_from_evidence_or_is_asked(desk, speed, more, zone, unit):
    rows = readings(12).drop(columns="speed_mph").assign(speed=speed, **more)
    (report,) = desk.corridor({"a.csv": rows}, timezone=zone).files
    answer = {q.key: q.answer for q in report.questions}["speed_unit"]
    assert (None if report.problem else answer) == unit


def test_intervals_that_are_not_a_quarter_hour(desk):
    hourly, tens = readings(48, "1h"), readings(6, "10min")
    data = desk.read({"a.csv": hourly})
    assert (
        data.detector_minutes == 60
        and data.detectors["volume"].tolist() == hourly["volume"].tolist()
    )
    volumes = desk.read({"a.csv": tens}).detectors["volume"]
    assert (
        volumes[0] == tens["volume"][0] + tens["volume"][1] / 2
        and volumes.sum() == tens["volume"].sum()
    )


def test_missing_readings_are_never_zeros(desk):
    rows = readings()
    data = desk.read({"a.csv": rows.drop([4, *range(30, 36), *range(90, 120)])})
    table = data.detectors.set_index("time")
    assert table["volume"].iloc[1] == 1.5 * (rows["volume"][3] + rows["volume"][5])
    around = table["volume"].iloc[[9, 12]].to_numpy()
    np.testing.assert_allclose(table["volume"].iloc[10:12], np.linspace(*around, 4)[1:3], atol=1e-3)
    assert np.flatnonzero(table["filled"]).tolist() == [1, 10, 11]
    assert table["2024-03-04 07:30":"2024-03-04 09:45"].empty


def test_a_missing_lane_does_not_pass_for_light_traffic(desk):
    rows = readings(lanes=3)
    table = desk.read(
        {"a.csv": rows[(rows["lane"] != 2) | (rows["timestamp"].dt.hour < 12)]}
    ).detectors
    assert table["filled"].tolist() == [False] * 48 + [True] * 48
    assert table["volume"][48:].sum() == pytest.approx(by_pandas(rows)[48:, 0].sum(), rel=0.03)


def test_faults_are_treated_as_missing_and_counted(desk):
    rows = readings(96 * 15, "15min").assign(pct_observed=100)
    rows.loc[100:129, "volume"] = 0
    rows.loc[200:219, "volume"] = 321
    rows.loc[300:309, "pct_observed"] = 0
    rows.loc[[400, 410], "volume"] = [-1, 99999]
    rows.loc[420, "speed_mph"] = 255
    rows.loc[430, ["volume", "speed_mph"]] = 0
    data = desk.read({"a.csv": rows.to_csv(index=False) + "soon,A,1,50,100\n2024-03-20 00:00,A,1"})
    assert desk.counts(data) == {
        findings.DEAD: 30,
        findings.STUCK: 20,
        findings.IMPUTED: 10,
        findings.IMPOSSIBLE: 3,
        findings.DROPOUT: 1,
        findings.INTERPOLATED: 4,
        findings.UNREAD: 2,
    }
    assert data.detectors["volume"].isna().sum() == 60


def test_quiet_nights_and_made_up_constants_are_not_faults(desk):
    rows = readings(96 * 7, "15min")
    rows.loc[rows["timestamp"].dt.hour < 5, ["volume", "speed_mph"]] = 0
    assert desk.read({"a.csv": rows}).detectors["volume"].tolist() == rows["volume"].tolist()
    assert desk.read({"a.csv": rows.assign(volume=100, speed_mph=60)}).findings.empty


def test_tables_by_station_and_by_slot(desk):
    rows = readings(48, "1h", stations=("101", "102"))
    wide = rows.pivot(index="timestamp", columns="station", values="volume").reset_index()
    slots = rows.assign(
        date=rows["timestamp"].dt.date, slot=rows["timestamp"].dt.strftime("%I:%M %p")
    )
    slots = slots.pivot(index=["station", "date"], columns="slot", values="volume").reset_index()
    assert "measure=volume" in desk.problem({"a.csv": wide})
    for files in ({"volumes.csv": wide}, {"a.csv": slots}):
        np.testing.assert_array_equal(desk.read(files).detectors["volume"], by_pandas(rows)[:, 0])


def test_files_without_a_station_are_one_unless_they_disagree(desk):
    rows, other = (readings(seed=seed).drop(columns="station") for seed in (0, 1))
    assert len(desk.read({"part1.csv": rows[:200], "part2.csv": rows[100:]}).stations) == 1
    assert desk.read({"Elm 2024.csv": rows, "Oak 2024.csv": other}).stations[
        "station"
    ].tolist() == ["Elm", "Oak"]


def test_ritis_lanes_with_their_inventory(desk):
    rows = readings(60, "1min", pd.Timestamp("2024-07-01", tz="America/New_York"), ("7",), 2)
    names = {
        "timestamp": "measurement_start",
        "station": "zone_id",
        "lane": "lane_number",
        "speed_mph": "speed",
    }
    inventory = (
        "zone_id,display_name,timezone,road,direction,latitude,longitude\n"
        "7,Elm,America/New_York,I 95,North,28.5,-81.5\n"
    )
    data = desk.read({"lanes.csv": rows.rename(columns=names), "inventory.csv": inventory})
    assert_reads_as(data, rows)
    assert data.stations.loc[0, ["name", "road", "direction", "latitude"]].tolist() == [
        "Elm",
        "I-95",
        "N",
        28.5,
    ]


def test_pems_clearinghouse_can_keep_one_road(desk):
    lines = [
        f"03/04/2024 00:{minute:02d}:00,{station},7,{road},N,{kind},.5,20,100,30,.05,60"
        for minute in (0, 5, 10)
        for station, road, kind in ((1, 5, "ML"), (2, 5, "OR"), (3, 405, "ML"))
    ]
    data = desk.read({"d07.txt": "\n".join(lines)}, answers={"roads": "I-5"})
    assert data.detectors[["volume", "occupancy_pct"]].to_numpy().tolist() == [[90, 5]] * 2
    assert data.stations["mainline"].tolist() == [True, False]


def test_tmas_totals_are_never_added_to_their_parts(desk):
    names = "Station_Id|Travel_Dir|Travel_Lane|Year_Record|Month_Record|Day_Record|Restrictions"
    lines = [names + "".join(f"|Hour_{hour:02d}" for hour in range(24))] + [
        f"0012|{way}|{lane}|2023|5|{day}|{fault}|" + "".join(f"{base + h}|" for h in range(24))
        for way, lane, day, fault, base in (
            (1, 0, 1, 0, 30),
            (1, 1, 1, 0, 10),
            (1, 2, 1, 0, 20),
            (9, 0, 1, 0, 90),
            (1, 0, 2, 2, 5),
        )
    ]
    table = desk.read({"a.VOL": "\n".join(lines)}).detectors
    assert set(table["station"]) == {"0012"}
    assert table["volume"].dropna().tolist() == list(range(30, 54))


def test_probe_speeds_become_times_once_lengths_are_known(desk):
    stamps = pd.date_range("2024-03-04", periods=3, freq="5min")
    rows = pd.DataFrame(
        {
            "xd_id": 9,
            "measurement_tstamp": stamps,
            "speed": [60, 20, 65],
            "confidence_score": [30, 30, 10],
        }
    )
    assert "identification" in desk.problem({"xd.csv": rows})
    data = desk.read({"xd.csv": rows, "id.csv": "xd,road-name,bearing,miles\n9,I-70,E,0.5\n"})
    assert data.travel_times["travel_time_s"].tolist() == [60]
    assert data.segments.loc[0, ["road", "direction"]].tolist() == ["I-70", "E"]


def test_counts_alone_have_no_estimates(desk):
    rows = readings()
    data = read_corridor(
        desk.files({"a.csv": rows.drop(4)}), desk.settings().reading, counts_only=True
    )
    expected = by_pandas(rows)[:, 0]
    expected[1] = np.nan
    np.testing.assert_array_equal(data.detectors["volume"], expected)


def test_a_file_is_read_again_only_when_its_mapping_changes(desk, monkeypatch):
    files = desk.files({"a.csv": readings(), "b.csv": readings(stations=("B",))})
    desk.corridor(files)
    read, opened = corridor_files.read_member, []
    monkeypatch.setattr(
        corridor_files,
        "read_member",
        lambda member, *rest: opened.append(member.name) or read(member, *rest),
    )
    desk.corridor(files, timezone="Europe/Paris")
    assert opened == []
    settings = desk.settings().changed({("reading", "files", "b.csv", "answers", "stamps"): "end"})
    read_corridor(files, settings.reading)
    assert opened == ["b.csv"]


def test_too_many_intervals_are_refused(desk, monkeypatch):
    monkeypatch.setattr(limits, "INTERVALS", 50)
    assert "roads=" in desk.problem({"a.csv": readings()})
