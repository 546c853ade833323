import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.calibration.simulated.reading import EXPORTED_TABLES
from scenarist.exports.simulators.day import model_day
from scenarist.exports.simulators.sumo import trips, write_sumo
from tests.analysis.scenarios.calibration.small_study import (
    clustered,
    own_readings,
    with_files,
    write_output,
)

LINKS = {"links.csv": "station,link,lanes\nA,-1#0,2\nB,middle,2\nC,last,2"}
JAMMED = 1  # the day with a crash and rain


def exported(folder, day=JAMMED, **study):
    run = with_files(folder, **study)
    return run, write_output(run, "simulators", folder) / "simulators" / run.targets.days[day].key


@pytest.fixture(scope="module")
def day_folder(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("day"), links=LINKS)[1]


def observed(station="A"):
    rows = own_readings(JAMMED).query("station == @station")
    return rows.set_index("time").between_time("06:30", "08:45")


def test_plain_files_hold_the_day_with_its_warm_up(day_folder):
    readings = pd.read_csv(day_folder / "readings.csv").query("location == 'B'")
    assert readings[["volume", "speed_mph"]].values == pytest.approx(
        observed("B")[["volume", "speed_mph"]].values
    )
    assert list(readings["warm_up"]) == [True] * 2 + [False] * 8
    (crash,) = pd.read_csv(day_folder / "incidents.csv").itertuples()
    assert (crash.link, crash.begin_s, crash.end_s) == ("middle", 4500, 6300)
    assert (crash.milepost_mi, crash.lanes_closed) == (1.05, 1)
    assert crash.description == '\'=HYPERLINK("x") <b>'
    assert list(pd.read_csv(day_folder / "weather.csv")["precipitation_in"]) == [0, 0, 0.1]
    assert {path.name for path in day_folder.rglob("*.csv")} == EXPORTED_TABLES


def test_vissim_has_hourly_rates_and_one_input(day_folder):
    (entry,) = ElementTree.parse(day_folder / "vissim/vehicle_inputs.inpx").iter("vehicleInput")
    volumes = list(entry.iter("timeIntervalVehVolume"))
    fed = pd.read_csv(day_folder / "demand.csv").query("location == 'A'")
    assert list(fed["count"]) == list(observed()["volume"])
    assert [float(v.get("volume")) for v in volumes] == pytest.approx(
        list(fed["demand"] * 4), abs=0.3
    )
    assert {"version", "vissimVersion"} == set(
        ElementTree.parse(day_folder / "vissim/vehicle_inputs.inpx").getroot().keys()
    )
    assert "'" not in (day_folder / "vissim/volumes.csv").read_text("utf-8")
    assert "\n-1#0," in (day_folder / "aimsun/real_data_set.csv").read_text("utf-8")
    assert (entry.get("link"), volumes[1].get("timeInt")) == ("-1#0", "1 900000")
    table = pd.read_csv(day_folder / "vissim/volumes.csv").query("link == 'last'")
    assert list(table["volume_vph"]) == list(observed("C")["volume"] * 4)
    assert list(table["precipitation_mm_h"]) == [0] * 6 + [2.54] * 4


def test_aimsun_has_both_ends_of_each_interval(tmp_path):
    _, folder = exported(tmp_path, settings={"units": "metric"})
    rows = pd.read_csv(folder / "aimsun/real_data_set.csv", parse_dates=["start", "end"])
    rows = rows.query("section == 'A'")
    assert list(rows["start"]) == list(observed().index)
    assert set(rows["end"] - rows["start"]) == {pd.Timedelta(minutes=15)}
    assert rows["speed_kmh"].values == pytest.approx(observed()["speed_mph"] * 1.609344, abs=0.01)


def test_ids_stay_text_in_xml_and_never_name_a_file(tmp_path):
    stations = ("0970", "=SUM(A1)", '<b>"007"</b>')
    renamed = {"edits": [{"action": "rename", "scenario": 2, "name": "../<up> & away"}]}
    _, folder = exported(tmp_path, study=clustered(stations), settings=renamed)
    interval = ElementTree.parse(folder / "sumo/counts.xml").find("interval")
    assert tuple(edge.get("id") for edge in interval) == (*stations[:2], "_b__007__/b_")
    assert "'=SUM(A1)" in set(pd.read_csv(folder / "readings.csv", dtype=str)["location"])
    assert sorted(path.name[:11] for path in folder.parent.iterdir()) == [
        "scenario-1_",
        "scenario-2_",
    ]


def test_the_design_year_compounds_each_entrys_growth(tmp_path):
    growth = {"growth.design_year": 2034, "growth.rate_pct": 1, "growth.entry_pct": {"C": 3}}
    _, folder = exported(tmp_path, settings=growth)
    later = folder.with_name(f"{folder.name}_design-year-2034")
    now, then = (
        pd.read_csv(f / "vissim/volumes.csv").groupby("link")[["demand_vph", "joining_vph"]].sum()
        for f in (folder, later)
    )
    assert then["joining_vph"].values == pytest.approx(
        now["joining_vph"].values * [1.01**10, 1.01**10, 1.03**10], abs=0.1
    )
    assert then["demand_vph"]["C"] > now["demand_vph"]["C"] * 1.01**10
    assert not (later / "readings.csv").exists()
    with pytest.raises(InputError, match="No traffic joins at Q"):
        exported(tmp_path, settings={**growth, "growth.entry_pct": {"Q": 1}})


def test_measured_losses_trucks_and_weather_reach_sumo(tmp_path):
    run = with_files(tmp_path)
    corridor, found, target = run.corridor, run.congestion, run.targets.days[JAMMED]
    day = corridor.dates.get_loc(pd.Timestamp(target.date))
    lead = corridor.lead.volume.copy()
    lead[day, 0, -1] = 5  # an outage
    corridor = replace(
        corridor,
        incidents=corridor.incidents.assign(lanes_blocked=np.nan),
        truck_pct=np.full(corridor.readings.volume.shape, 10.0),
        lead=replace(corridor.lead, volume=lead),
    )
    seen = {"seen": True, "place": 2, "onset": 480, "end": 510, "capacity_lost_pct": 45.0}
    wet = np.full_like(found.speed_left, 0.9)
    impacts = found.impacts.query("event >= 0").assign(**seen)
    found = replace(found, impacts=impacts, speed_left=wet, capacity_left=wet)
    modelled = model_day(corridor, found, target, run.link_table.links, 30)
    assert list(modelled.incidents["capacity_lost_pct"]) == [45]
    assert modelled.demand[0, 1] == pytest.approx(observed()["volume"].iloc[1], rel=0.1)
    write_sumo(modelled, 23_400, tmp_path / "sumo")
    (closure,) = ElementTree.parse(tmp_path / "sumo/incidents.add.xml").iter("interval")
    assert (closure.get("begin"), closure.get("end"), closure[0].get("id")) == (
        "28800",
        "30600",
        "C_0",
    )
    routes = ElementTree.parse(tmp_path / "sumo/demand.rou.xml")
    assert {(k.get("speedFactor"), float(k.get("tau")) > 1.1) for k in routes.iter("vType")} == {
        ("0.9", True)
    }
    flows = [(int(f.get("number")), "truck" in f.get("type")) for f in routes.iter("flow")]
    assert sum(n * truck for n, truck in flows) == pytest.approx(
        0.1 * sum(n for n, _ in flows), abs=1
    )


def test_a_warm_up_before_midnight_keeps_sumos_clock_positive(tmp_path):
    _, folder = exported(tmp_path, study=clustered(period="00:00-24:00"))
    time = ElementTree.parse(folder / "sumo/day.sumocfg").find("time")
    assert [int(end.get("value")) for end in time] == [84_600, 172_800]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("station,link\nA,x\nA,y", "gives A twice"),
        ("station,link\nQ,x\nR,y", "none of the study's stations"),
        ("station,link,lanes\nA,x,0", "gives A 0 lanes"),
        ("station,lanes\nA,2", "no column for link"),
    ],
)
def test_a_faulty_links_table_is_refused(tmp_path, table, cause):
    with pytest.raises(InputError, match=f"mine.csv.*{cause}"):
        exported(tmp_path, links={"mine.csv": table})


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 20)), min_size=1, max_size=12))
def test_trips_give_back_the_counts_and_the_ramps(links):
    (counts, ramps), (passing, joined) = np.array(links).T, np.zeros((2, len(links)), int)
    for first, last, number in trips(counts, ramps):
        passing[first : last + 1] += number
        joined[first] += number
    assert list(passing) == list(counts)
    assert (joined >= np.minimum(ramps, counts)).all()


@pytest.fixture(scope="module")
def sumo(day_folder):
    """Runs one of SUMO's programs in the exported folder, on its sketch of the 1.5-mile road."""
    if os.environ.get("CI"):
        import sumo
    else:
        sumo = pytest.importorskip("sumo", reason="the eclipse-sumo package is not installed")
    folder, home = day_folder / "sumo", Path(sumo.SUMO_HOME)

    def run(program, *arguments):
        tool = program.endswith(".py")
        start = [sys.executable, home / "tools" / program] if tool else [home / "bin" / program]
        done = subprocess.run([*start, *arguments], cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0 and "Error" not in done.stderr, done.stderr
        return folder

    run("netconvert", "-n", "sketch.nod.xml", "-e", "sketch.edg.xml", "-o", "net.xml")
    return run


def test_a_day_goes_through_sumo_and_is_scored(sumo, tmp_path):
    extras = "incidents.add.xml,output.add.xml,loops.add.xml,exit_speed.add.xml"
    for seed in "12":
        options = ["--seed", seed, "--output-prefix", f"{seed}_"]
        folder = sumo("sumo", "-c", "day.sumocfg", "-n", "net.xml", "-a", extras, *options)
    fits = []
    for kind in ("edges", "loops"):
        files = {p.name: p.read_text(encoding="utf-8") for p in folder.glob(f"*.{kind}.xml")}
        run = with_files(tmp_path / kind, files, LINKS)
        assert [each.seed for each in run.simulation.runs] == ["1", "2"]
        assert list(run.calibration.fits) == [JAMMED]
        fits.append(run.calibration.fits[JAMMED])
    target, flow = run.targets.days[JAMMED], run.targets.key_series[1]
    for fit in fits:
        assert fit.geh_share == 1
        assert fit.simulated[flow] == pytest.approx(target.observed[flow], rel=0.1)
        assert 1.4 < fit.simulated[0].mean() < 2  # minutes for 1.5 miles
        # Nothing in this model makes the observed queue, and the criteria say so.
        assert fit.verdict == "failing"
        assert not fit.series_passed[0]


def test_the_incident_closes_its_lane_in_sumo(sumo):
    output = "incidents.add.xml,loops.add.xml"
    folder = sumo(
        "sumo",
        "-c",
        "day.sumocfg",
        "-n",
        "net.xml",
        "-a",
        output,
        "--output-prefix",
        "x",
        "-e",
        "30600",
    )
    (path,) = folder.glob("x*.loops.xml")
    kerb = ElementTree.parse(path).iterfind("interval[@id='e1_middle_0']")
    counts = {float(i.get("begin")) / 3600: int(i.get("nVehContrib")) for i in kerb}
    path.unlink()
    assert counts[8] == 0 and counts[7.5] > 30 and counts[8.25] > 30


def test_sumos_own_routing_tools_read_the_counts(sumo):
    total = observed()["volume"].sum()
    routes = '<routes><route id="a" edges="-1#0 middle last"/><route id="b" edges="last"/></routes>'
    (sumo("sumo", "--version") / "choice.rou.xml").write_text(routes, encoding="utf-8")
    folder = sumo("routeSampler.py", "-r", "choice.rou.xml", "-d", "counts.xml", "-o", "s.rou.xml")
    sampled = [r.get("edges") for r in ElementTree.parse(folder / "s.rou.xml").iter("route")]
    assert sum(edges.startswith("-1#0") for edges in sampled) == pytest.approx(total, rel=0.03)

    inputs = ["-n", "net.xml", "-d", "dfrouter_detectors.xml", "-f", "dfrouter_flows.csv"]
    sumo("dfrouter", *inputs, "--time-step", "900", "-o", "d.rou.xml", "--emitters-output", "d.xml")
    assert len(list(ElementTree.parse(folder / "d.xml").iter("vehicle"))) == total
    sumo("detector/flowrouter.py", *inputs, "-o", "f.rou.xml", "-e", "f.xml", "-i", "15")
    flows = ElementTree.parse(folder / "f.xml").iter("flow")
    assert sum(int(flow.get("number")) for flow in flows) >= 0.95 * total
