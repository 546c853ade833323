"""SUMO on a tiny simulated corridor, whose middle station queues on every third day."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import psutil
import pytest

import scenarist
from scenarist.analysis.errors import Cancelled, InputError
from scenarist.analysis.progress import silent
from scenarist.analysis.scenarios.modelling.building import first_model
from scenarist.analysis.scenarios.modelling.edge_ids import edge_ids
from scenarist.analysis.scenarios.modelling.fitting import run_all
from scenarist.analysis.scenarios.modelling.model import SeenEvent
from scenarist.analysis.scenarios.modelling.schemes import changed
from scenarist.analysis.scenarios.modelling.trials import Trial, with_breakdowns
from scenarist.analysis.scenarios.simulator_settings import Scheme
from scenarist.exports.simulators.installation import program, sumo_home
from scenarist.workspace.sumo import engine
from tests.analysis.scenarios.calibration.small_study import detectors

pytestmark = pytest.mark.skipif(
    not sumo_home() and not os.environ.get("CI"), reason="SUMO is not installed"
)
STATIONS = ("Site 1 (a&b)", "=B|2", '--"<x>";rm')
WIDER = "Capacity +30% at the main bottleneck"


@pytest.fixture(scope="module")
def selected():
    return scenarist.select(
        detectors(STATIONS),
        period="07:00-09:00",
        holidays="none",
        method="kmeans",
        k=2,
        days="fhwa",
    )


@pytest.fixture(scope="module")
def simulated(selected, tmp_path_factory):
    out = tmp_path_factory.mktemp("simulated")
    return scenarist.simulate(selected, alternative="wider_bottleneck=30", out=out), out


@pytest.fixture(scope="module")
def model(selected):
    (survey,) = selected.study.surveys.each
    return first_model(survey, max(survey.days, key=lambda day: day.hours.sum()))


def test_the_fit_follows_the_day_within_its_bounds(simulated):
    result, _ = simulated
    assert (result.fits["error_pct"] < 8).all()
    assert ((result.fits["verdict"] == "calibrated") == (result.fits["reason"] == "")).all()
    values = result.parameters.dropna(subset="low")
    assert values["fitted"].between(values["low"] - 0.01, values["high"] + 0.01).all()
    assert (values["fitted"] != values["start"]).any()
    assert len({day.best[0].road.queue_vpm.tobytes() for day in result.study.fitted}) == 1


def test_more_capacity_cuts_the_queue_so_nothing_was_imposed(simulated):
    result, _ = simulated
    times = {}
    for (_, name, _), seeds in result.study.simulation.latest.items():
        assert len(seeds) >= 4
        times[name] = max(times.get(name, 0), seeds[0].values[0].max())
    assert times[WIDER] < 0.85 * times["base"]
    assert WIDER in set(result.alternatives["alternative"])


def test_select_alone_gives_the_models_and_the_alternative(selected, simulated):
    scope = {"period": "07:00-09:00", "holidays": "none", "method": "kmeans", "days": "fhwa"}
    whole = scenarist.select(
        detectors(STATIONS), k=2, try_alternative="wider_bottleneck=30", **scope
    )
    assert whole.alternatives["value"].equals(simulated[0].alternatives["value"])
    assert any("saves" in line for line in whole.summary)


def test_the_files_run_alone_and_calibrate_reads_the_same_day(selected, simulated):
    result, out = simulated
    folder = out / "models" / result.study.targets.days[1].key
    subprocess.run([program(sumo_home(), "sumo"), "-c", "day.sumocfg"], cwd=folder, check=True)
    again = scenarist.calibrate(selected, folder).study.calibration.fits[1]
    assert again.simulated[0] == pytest.approx(
        result.study.fitted[1].attempts[-1].simulated[0], rel=0.01
    )


def test_a_gate_passes_its_capacity_and_a_meter_its_rate(model, selected, tmp_path):
    sumo, usual = engine.Sumo(tmp_path, silent), np.full_like(model.usual_vph, 9000)
    usual[0] = 300
    tight = replace(
        model,
        usual_vph=usual,
        variation=1 + 0 * usual,
        event_loss=0 * usual,
        leaving=0 * model.leaving,
        joining=2 * model.joining,
    )
    (metered,) = changed(
        selected.study.surveys.each,
        [tight],
        Scheme(kind="ramp_metering", size=0, first=STATIONS[2], meter_vph=200),
    )
    assert sumo(metered, 1).flow[2].mean() == pytest.approx(500, rel=0.02)


def steady(model, demand_vph, exit_vph):
    """No ramps, and no gate that limits but the exit."""
    usual, joining = np.full_like(model.usual_vph, 9000), 0 * model.joining
    usual[-1], joining[0] = exit_vph, demand_vph
    plain = {"variation": 1 + 0 * usual, "event_loss": 0 * usual, "leaving": 0 * joining}
    return replace(model, usual_vph=usual, joining=joining, **plain)


@pytest.mark.parametrize(("density", "trucks"), [(200, 0), (230, 0), (230, 0.15)])
def test_a_standing_queue_has_each_links_density(model, tmp_path, density, trucks):
    values = {"lanes": 3, "capacity_vph": 6000, "queue_vph": 4500, "queue_vpm": density}
    road = replace(model.road, **{name: np.full(3, float(v)) for name, v in values.items()})
    queued = steady(replace(model, road=road, trucks=trucks), 5200, 4500)
    run = engine.Sumo(tmp_path, silent)(queued, 1)
    assert run.flow[:, -1] == pytest.approx(4500, rel=0.01)
    assert (run.flow / run.speed_mph)[:, -1] == pytest.approx(density, rel=0.04)


def bottleneck(model, demand_vph, queued=slice(0)):
    """Its first gate has a capacity of 1,000 and discharges 900."""
    plain, flowing = steady(model, demand_vph, 9000), np.zeros_like(model.flowing)
    plain.usual_vph[0], flowing[0], flowing[0, queued] = 900, 1, 0
    road = replace(plain.road, capacity_vph=np.full(3, 2000.0), queue_vpm=np.full(3, 100.0))
    recurs = flowing.any(axis=1)
    return replace(plain, road=road, drop=0.1 * recurs, recurs=recurs, flowing=flowing)


def settled(sumo, *models):
    trials = [Trial(0, str(at), "base", [own]) for at, own in enumerate(models)]
    return [trial.models[0] for trial in with_breakdowns(trials, sumo, 1, silent)]


def test_an_alternative_that_overloads_a_bottleneck_breaks_it_down(model, tmp_path):
    sumo, light = engine.Sumo(tmp_path, silent), bottleneck(model, 980)
    heavy = replace(light, joining=1.1 * light.joining)
    before, after = (sumo(own, 1) for own in settled(sumo, light, heavy))
    assert before.passing[light.gates[0], -1] == pytest.approx(980, rel=0.02)
    assert after.passing[light.gates[0], -1] == pytest.approx(900, rel=0.02)


def test_a_breakdown_grows_likelier_with_the_load_and_never_jumps(model, tmp_path):
    loads = [bottleneck(model, demand) for demand in (940, 970, 1000, 1100)]
    held = [own.flowing[0, 1] for own in settled(engine.Sumo(tmp_path, silent), *loads)]
    assert held[0] == 1 > held[1] > held[2] > held[3] == 0


def test_more_capacity_puts_off_a_breakdown_until_arrivals_outgrow_it(model, tmp_path):
    demand = model.warmed(np.array([750, 750, 930, 930, 1010, 1010, 750, 750]))
    wet = replace(bottleneck(model, demand, slice(2, None)), weather_capacity=np.full(8, 0.9))
    dried = [changed([], [wet], Scheme(kind="weather_response", size=n))[0] for n in (10, 100)]
    _, damp, dry = (own.flowing[0] for own in settled(engine.Sumo(tmp_path, silent), wet, *dried))
    assert damp[3] < 0.3 < 0.7 < dry[3]
    assert dry[5] < dry[3]


@pytest.mark.parametrize(("demand", "queued"), [(1020, slice(0)), (850, slice(2, 5))])
def test_an_alternative_that_changes_nothing_leaves_the_day_as_it_was(
    model, tmp_path, demand, queued
):
    """Even a day that held above the usual capacity, or broke down below it."""
    day = bottleneck(model, demand, queued)
    day.variation[0] = max(demand / 1000, 1)
    for same in settled(engine.Sumo(tmp_path, silent), day, day):
        assert (same.gate_vph == day.gate_vph).all()


def test_the_warm_up_rises_as_the_counts_usually_do(selected):
    (survey,) = selected.study.surveys.each
    seen = replace(survey.days[0], queued=survey.days[0].queued & False)
    level, rising = (
        first_model(replace(survey, rise=np.array(rise)), seen) for rise in ([1.0], [0.8, 1])
    )
    shares = rising.joining[0] / level.joining[0]
    assert shares == pytest.approx([0.8] * level.warm_up + [1] * 8)


def test_no_lane_relieves_a_blockage_beyond_the_last_station(model, selected):
    loss = np.zeros_like(model.event_loss)
    loss[-1, 2:4] = 0.4
    blocked, lane = replace(model, event_loss=loss), Scheme(kind="added_lane", first=STATIONS[2])
    (wider,) = changed(selected.study.surveys.each, [blocked], lane)
    assert wider.gate_vph[-1, 2:4] == pytest.approx(blocked.gate_vph[-1, 2:4])
    assert wider.gate_vph[-1, 0] > blocked.gate_vph[-1, 0]


def test_an_incident_cleared_sooner_loses_its_end(model):
    loss = np.zeros_like(model.event_loss)
    loss[0, 2:6] = 0.5
    blocked = replace(
        model, event_loss=loss, events=(SeenEvent("incidents", model.gates[0], 450, 510),)
    )
    (cleared,) = changed([], [blocked], Scheme(kind="faster_clearance"))
    assert cleared.event_loss[0, 2:6] == pytest.approx([0.5, 0.5, 0.4, 0])


@pytest.mark.parametrize(
    ("outside", "kept"),
    [({"earlier": 120}, [1, 1, 1, 1, 0, 0, 0, 0]), ({"later": 120}, [1] * 8)],
)
def test_an_incident_is_shortened_by_a_share_of_its_whole_time(model, outside, kept):
    loss = np.zeros_like(model.event_loss)
    loss[0] = 0.5
    events = (SeenEvent("incidents", model.gates[0], 420, 540, **outside),)
    blocked = replace(model, event_loss=loss, events=events)
    (cleared,) = changed([], [blocked], Scheme(kind="faster_clearance", size=25))
    assert cleared.event_loss[0] == pytest.approx(0.5 * np.array(kept))


def test_a_head_beside_an_incident_is_that_incidents_and_goes_with_it(selected):
    (survey,) = selected.study.surveys.each
    survey, road = replace(survey, bottlenecks=()), survey.road
    jam = np.zeros((3, 8), bool)
    jam[:2, 2:6] = True
    flow = np.where(jam[0], 0.4, 0.8) * np.full((3, 1), road.discharge_vph.min())
    seen = replace(
        survey.days[0],
        hours=(road.length_mi / road.free_mph)[:, None] * np.where(jam, 5, 1),
        entering=flow,
        passing=flow,
        queued=jam,
        heads=(1,),
        events=(SeenEvent("incidents", 0, 450, 510),),
    )
    blocked = first_model(survey, seen)
    (cleared,) = changed([], [blocked], Scheme(kind="faster_clearance", size=100))
    assert blocked.gate_vph[1, 2:6] == pytest.approx(flow[1, 2:6])
    assert (cleared.gate_vph > 1.5 * flow[1, 2]).all()


def test_a_gate_that_an_incident_starved_is_no_limit_once_that_is_cleared(model):
    loss, variation = np.zeros_like(model.event_loss), np.ones_like(model.variation)
    loss[0, 2:6], variation[1, 2:] = 0.5, 0.8
    events = (SeenEvent("incidents", model.gates[0], 450, 495),)
    blocked = replace(model, event_loss=loss, variation=variation, events=events)
    (cleared,) = changed([], [blocked], Scheme(kind="faster_clearance", size=50))
    assert cleared.variation[1, 2:] == pytest.approx([0.8, 0.8, 1, 1, 0.8, 0.8])


def test_ids_that_sumo_accepts_are_kept_and_the_rest_stay_apart():
    assert edge_ids(["-4711#0", "a b", "a_b", "a;b", "gate.1"]) == [
        "-4711#0",
        "a_b_",
        "a_b",
        "a_b__",
        "gate.1_",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("tunnel", "not an alternative"), ("added_lane=9", "from 1 to 3"), ("added_lane@Q", "has Q")],
)
def test_a_faulty_alternative_is_refused(selected, text, cause):
    with pytest.raises(InputError, match=cause):
        scenarist.simulate(selected, alternative=text)


def test_without_sumo_it_says_how_to_get_it(selected, monkeypatch):
    monkeypatch.setattr(engine, "sumo_home", lambda: None)
    with pytest.raises(InputError, match=r"scenarist\[sumo\]"):
        scenarist.simulate(selected)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("sleep 60", "had not finished"),
        ("echo Error: no memory; exit 3", "no memory"),
        ("true", "without writing"),
        ("sleep 60", None),
    ],
)
def test_a_sumo_that_hangs_dies_or_is_cancelled_leaves_no_process(
    model, tmp_path, monkeypatch, script, cause
):
    (tmp_path / "bin").mkdir()
    for name in ("sumo", "netconvert"):
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o700)
    monkeypatch.setenv("SUMO_HOME", str(tmp_path))
    monkeypatch.setattr(engine, "PATIENCE_SECONDS", 1 if cause == "had not finished" else 30)
    before, started = set(psutil.Process().children(recursive=True)), set()

    def watch(*_):
        started.update(set(psutil.Process().children(recursive=True)) - before)
        if len(started) > 1 and not cause:
            raise Cancelled

    sumo = engine.Sumo(tmp_path, watch)
    with pytest.raises(InputError if cause else Cancelled, match=cause):
        run_all(sumo, [([model], 1)], lambda share: sumo.progress(share, ""))
    alive = psutil.wait_procs(started, timeout=1)[1]
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
