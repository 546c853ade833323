"""What Vissim and SUMO really write, and many files at once."""

import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.calibration.simulated import batches, vissim
from scenarist.presentation.calibration.faults import reason
from scenarist.presentation.calibration.findings import cautions
from tests.analysis.scenarios.calibration.small_study import own_readings, with_files
from tests.analysis.scenarios.calibration.test_simulated import FIRST, in_period, is_exact


def results(runs=(1,), unit="mph", factor=1, comments=0, warm_up=30, stopped=()):
    rows = own_readings()
    seconds = (rows.time - rows.time.dt.normalize()).dt.total_seconds() - (420 - warm_up) * 60
    rows = rows.assign(s=seconds.astype(int))[seconds.between(0, 8999)]
    lines = [
        f"{run};{row.s}-{row.s + 900};{row.station};7;"
        + ("0;" if run in stopped and row.s > 4000 else f"{row.volume};{row.speed_mph * factor}")
        for run in runs
        for row in rows.itertuples()
    ]
    top = ["$VISION", "* Table: Data Collection Results", *["* X: Y, a; b (c)"] * comments]
    top.append(f"* SPEEDAVGARITH(ALL): SpeedAvgArith(All), Speed (All) [{unit}]")
    head = "$DATACOLLECTIONMEASUREMENTEVALUATION:SIMRUN;TIMEINT;DATACOLLECTIONMEASUREMENT"
    return "\r\n".join([*top, f"{head};VEHS(10);VEHS(ALL);SPEEDAVGARITH(ALL)", *lines])


QUEUES = "$VISION\n* Table: Queue Results\n$QUEUECOUNTEREVALUATION:SIMRUN;TIMEINT;QLEN\n1;0-900;0"
VISSIM = {
    "long comments": (lambda: {"a.att": results(comments=300)}, ["1"]),
    "only the mean": (lambda: {"a.att": results(["AVG", "STDDEV"])}, ["AVG"]),
    "saved after each run": (
        lambda: {f"a_00{n}.att": results(range(1, n + 1)) for n in (1, 2, 3)},
        ["1", "2", "3"],
    ),
    "a stopped run": (lambda: {"a.att": results((1, 2), stopped=[1])}, ["2"]),
    "km/h": (lambda: {"a.att": results(unit="km/h", factor=1.609344)}, ["1"]),
    "other lists": (lambda: {"a.att": results(), "q.att": QUEUES}, ["1"]),
}


@pytest.mark.parametrize("case", VISSIM)
def test_vissim_results_give_their_runs(tmp_path, case):
    files, seeds = VISSIM[case]
    run = with_files(tmp_path, files(), settings=FIRST)
    assert is_exact(run) and [each.seed for each in run.simulation.runs] == seeds
    assert bool(cautions(run, "page")) == (case in ("only the mean", "a stopped run"))


def test_a_slow_model_in_kmh_is_called_slow(tmp_path):
    run = with_files(tmp_path, {"a.att": results(unit="km/h", factor=0.8 * 1.609344)}, None, FIRST)
    assert "the model is 20% too slow" in reason(run, run.calibration.fits[0])


def test_a_lone_stopped_run_fails_and_says_so(tmp_path):
    run = with_files(tmp_path, {"a.att": results(stopped=[1])}, None, FIRST)
    assert "No traffic moves from 07:45" in reason(run, run.calibration.fits[0])


def test_a_run_that_fits_from_another_start_is_asked_about(tmp_path):
    files = {"a.att": results(warm_up=15)}
    with pytest.raises(InputError, match="far better from 06:45"):
        _ = with_files(tmp_path / "a", files, None, FIRST).calibration
    said = {("calibration", "reading", "files", "*", "answers", "run_starts"): "06:45"}
    assert is_exact(with_files(tmp_path / "b", files, None, FIRST | said))


def test_vissims_latent_demand_is_unserved(tmp_path):
    head = "$VEHICLENETWORKPERFORMANCEMEASUREMENTEVALUATION:SIMRUN;TIMEINT;DEMANDLATENT"
    network = f"$VISION\n{head}\n1;0-900;5.00\n1;900-1800;600.00\nAVG;900-1800;600.00"
    run = with_files(tmp_path, {"a_data.att": results(), "a_net.att": network}, None, FIRST)
    assert run.calibration.fits[0].run.unserved == 600


def test_mesoscopic_loops_repeat_their_edge_and_keep_the_counts_of_edge_data(tmp_path):
    rows = in_period(own_readings(), 420).query("s >= 25200")
    spans = [(f'begin="{r.s}" end="{r.s + 900}"', r) for r in rows.itertuples()]
    values = 'speed="{0}" departed="0" entered="{1}"'.format
    loops = "".join(
        f'<interval {span} id="e1_{r.station}_{lane}" {values(r.speed_mph * 0.44704, r.volume)}/>'
        for span, r in spans
        for lane in (0, 1, 2)
    )
    edges = "".join(
        f'<interval {span}><edge id="{r.station}" {values(9, 9)}/></interval>' for span, r in spans
    )
    files = {"edges.xml": f"<meandata>{edges}</meandata>", "l.xml": f"<detector>{loops}</detector>"}
    run = with_files(tmp_path, files, settings=FIRST)
    assert is_exact(run) and len(run.simulation.runs) == 1


@pytest.mark.parametrize("odd_one", [None, "km/h", "blank line", "stale"])
def test_files_read_together_give_what_they_give_alone(tmp_path, monkeypatch, odd_one):
    random, files = np.random.default_rng(0), {}
    for seed in range(8):
        rows = own_readings(seed % 2).rename(columns={"speed_mph": "speed"})
        rows["speed"] *= random.normal(1, 0.01, len(rows)) * (
            1.609 if odd_one == "km/h" and not seed else 1
        )
        rows["time"] -= pd.Timedelta(days=500 * (odd_one == "stale" and not seed))
        text = rows.to_csv(index=False)
        files[f"seed{seed}.csv"] = (
            text.replace("\n", "\n\n", 3) if odd_one == "blank line" else text
        )
    together = with_files(tmp_path / "a", files).simulation
    monkeypatch.setattr(batches, "_FEWEST_TOGETHER", 99)
    alone = with_files(tmp_path / "b", files).simulation
    assert len(together.runs) == len(alone.runs) == 8 - (odd_one in ("km/h", "stale"))
    for one, other in zip(together.runs, alone.runs, strict=True):
        assert (one.name, one.day, one.seed) == (other.name, other.day, other.seed)
        np.testing.assert_array_equal(one.values, other.values)
    assert [r.problem for r in together.files] == [r.problem for r in alone.files]


def test_the_header_and_units_of_a_real_vissim_file_are_found(shared):
    content = (shared / "cases/vissim/real_header/Node Results.att").read_bytes()
    (found,) = vissim.result_lists(content)
    assert found.title == "Node Results" and found.table.startswith(b"$MOVEMENTEVALUATION:SIMRUN;")
