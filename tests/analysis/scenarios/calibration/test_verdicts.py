"""Models that are wrong in a known way, and what is said of them."""

import numpy as np
import pandas as pd
import pytest

import scenarist
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.calibration.runs import run_of
from scenarist.analysis.scenarios.calibration.verdicts import judge
from scenarist.presentation.calibration.charts import attempts_chart
from scenarist.presentation.calibration.faults import reason
from scenarist.presentation.calibration.findings import fhwa_sentence, headline, summary
from tests.analysis.scenarios.calibration.small_study import (
    clustered,
    detectors,
    own_values,
    with_files,
)

ANSWERS = "calibration", "reading", "files", "*", "answers"
SEEDS = {(*ANSWERS, "repeat"): "seed"}


def scaled(factor, measure="travel_time", **columns):
    rows = own_values()
    factors = np.where(rows["measure"] == measure, factor, 1)
    return rows.assign(simulated=rows["simulated"] * factors, **columns)


def verdicts(run):
    return {fit.verdict for fit in run.calibration.fits.values()}


@pytest.mark.parametrize(
    "names", [("model_v1.csv", "model_v2.csv"), ("v9.csv", "v10.csv"), ("out.csv", "out.csv")]
)
@pytest.mark.parametrize(("second", "verdict"), [(0.7, "failing"), (1, "calibrated")])
def test_the_latest_attempt_is_judged_and_never_averaged(tmp_path, names, second, verdict):
    drops = [{names[0]: scaled(1.3)}, {names[1]: scaled(second)}]
    ways = [drops] if names[0] == names[1] else [drops, drops[1] | drops[0]]
    for at, files in enumerate(ways):
        run = with_files(tmp_path / str(at), files)
        assert verdicts(run) == {verdict} and run.calibration.fits[0].run.attempt == 2
        assert list(attempts_chart(run).marks[0].y) == pytest.approx([0.3, 1 - second], abs=1e-5)


def test_the_order_of_drops_counts_and_not_that_of_names(tmp_path):
    run = with_files(tmp_path, [{"z_run1.csv": scaled(1)}, {"a.csv": scaled(1.3)}])
    assert verdicts(run) == {"failing"}


def test_seeds_either_side_of_the_day_do_not_pass_together(tmp_path):
    run = with_files(tmp_path, {"seed1.csv": scaled(1.25), "seed2.csv": scaled(0.75)})
    assert verdicts(run) == {"failing"} and "0 of 2 seeds pass" in summary(run)[1]


def test_a_lucky_seed_gives_the_verdict_only_when_it_is_named(tmp_path):
    runs = {"o.csv": pd.concat([scaled(f, seed=s) for s, f in ((1, 1.2), (2, 1), (3, 1.3))])}
    middle = with_files(tmp_path / "a", runs)
    assert verdicts(middle) == {"failing"} and "seed 1, 1 of 3 seeds pass" in summary(middle)[1]
    named = with_files(tmp_path / "b", runs, settings={"calibration.judged_seed": 2})
    assert verdicts(named) == {"calibrated"}


@pytest.mark.parametrize(
    ("drops", "settings", "seeds"),
    [
        ([["seed1.csv"], ["seed2.csv"]], {}, [2]),
        ([["run1.csv"], ["run2.csv"]], {}, [1, 1]),
        ([["v1_seed1.csv", "v1_seed2.csv"], ["v2_seed3.csv"]], {}, [2, 1]),
        ([["seed1_v1.csv", "seed1_v2.csv", "seed2_v1.csv", "seed2_v2.csv"]], {}, [2, 2]),
        ([["a.csv", "b.csv"], ["c.csv"]], SEEDS, [3]),
        ([["a.csv", "b.csv"]], {(*ANSWERS, "alternative"): "base"}, [2]),
    ],
)
def test_runs_are_seeds_only_where_the_files_or_the_analyst_say(tmp_path, drops, settings, seeds):
    factors = iter(np.linspace(1, 1.1, 5))
    files = [{name: scaled(next(factors)) for name in drop} for drop in drops]
    run = with_files(tmp_path, files, settings=settings)
    assert list(map(len, run.calibration.attempts[0])) == seeds


def test_files_that_add_to_each_other_are_one_run(tmp_path):
    counts, speeds = (own_values().query("measure == @m") for m in ("volume", "speed"))
    files = {"counts1.csv": counts.assign(simulated=1), "speeds1.csv": speeds.assign(simulated=9)}
    run = with_files(tmp_path, [files | {"counts2.csv": counts}, {"speeds2.csv": speeds}])
    assert verdicts(run) == {"calibrated"} and len(run.calibration.attempts[0]) == 2


def test_files_that_came_together_in_no_order_are_asked_about(tmp_path):
    files = {"today.csv": scaled(1), "widened.csv": scaled(0.9)}
    with pytest.raises(InputError, match="came together"):
        _ = with_files(tmp_path / "a", files).calibration
    named = {"today.csv": scaled(1), "alt-Widen.csv": scaled(0.9), "option2.csv": scaled(0.8)}
    runs = with_files(tmp_path / "b", named).simulation.runs
    assert {run.alternative for run in runs} == {"base", "Widen", "2"}


def test_geh_and_other_series_decide_only_when_asked(tmp_path):
    rows = own_values()
    rows.loc[(rows["measure"] == "volume") & (rows["location"] != "B"), "simulated"] *= 1.3
    asked = ({}, {"calibration.geh_decides": True}, {"calibration.deciding": ["volume:C"]})
    runs = [with_files(tmp_path / str(n), {"o.csv": rows}, None, s) for n, s in enumerate(asked)]
    assert list(map(verdicts, runs)) == [{"calibrated"}, {"failing"}, {"failing"}]


def jammed(change, **about):
    """The jammed day of a five-station corridor, whose queues have their heads at B and E."""
    study = clustered(tuple("ABCDE"))
    targets, day = study.targets, int(np.argmax([d.observed[0].max() for d in study.targets.days]))
    observed = targets.days[day].observed
    readings = {m: observed[targets.along(m, 0)].copy() for m in ("volume", "speed")}
    change(readings["volume"], readings["speed"])
    run = run_of(targets, day, readings, **about)
    return study, run, observed


def never_slow(volume, speed):
    speed[:], volume[4] = 62, volume[4] * 1.09


def late(_, speed):
    speed[:] = np.hstack([np.full((5, 3), 62), speed[:, :-3]])


def longer(_, speed):
    speed[2:4] = speed[4]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (never_slow, "No queue forms at E: the bottleneck passes 9% too much."),
        (late, "forms 45 minutes too late"),
        (longer, "The queue at E is"),
    ],
)
def test_a_wrong_queue_fails_though_the_key_series_are_exact(change, words):
    study, run, observed = jammed(change)
    run.values[0] = observed[0]
    fit = judge(study.targets, run, study.settings.calibration)
    assert fit.verdict == "failing" and words in reason(study, fit, None)


def test_a_queue_on_a_calm_day_is_one_too_many(tmp_path):
    rows = own_values().query("scenario == 1")
    rows.loc[(rows["measure"] == "speed") & (rows["location"] == "C"), "simulated"] = 20
    run = with_files(tmp_path, {"o.csv": rows})
    assert "A queue forms at C, where the day had none" in reason(run, run.calibration.fits[0])
    assert "Meets I to IV, but fails extra queue" in reason(run, run.calibration.fits[0])
    assert "met on 1 day, of which 1 fails a further test" in fhwa_sentence(run)


def test_mirrored_speeds_put_the_queue_in_the_wrong_place(tmp_path):
    study = clustered(tuple("ABCDEFG"), slowing=(0, 0, 0, 0, 30, 38, 2))
    rows = own_values(study).query("measure != 'travel_time'")
    speeds = rows["measure"] == "speed"
    rows.loc[speeds, "location"] = rows["location"].map(
        dict(zip("ABCDEFG", "GFEDCBA", strict=True))
    )
    run = with_files(tmp_path, {"o.csv": rows}, study=study)
    (fit,) = (fit for fit in run.calibration.fits.values() if fit.verdict == "failing")
    assert fit.checks.query("decides")["passed"].all()
    assert "its head is at C, and not at F" in reason(run, fit)


@pytest.mark.parametrize("seed", range(5))
def test_noise_in_the_speeds_moves_no_queue(seed):
    def noisy(_, speed):
        speed += np.random.default_rng(seed).normal(0, 2, speed.shape)

    study, run, _ = jammed(noisy)
    checks = judge(study.targets, run, study.settings.calibration).queue_checks
    assert len(checks) == 8 and all(check.passed for check in checks)


def test_a_queue_that_cannot_be_tested_is_said_to_be_untested(tmp_path):
    run = with_files(tmp_path, {"o.csv": own_values().query("location in ('corridor', 'B')")})
    assert "but the queue's place is untested on 1" in headline(run)


STATISTICS = '<statistics><vehicles loaded="16616" inserted="14804" waiting="1812"/></statistics>'
SUMMARY = (
    '<summary><step inserted="1" waiting="0"/><step inserted="14804" waiting="1812"/></summary>'
)


@pytest.mark.parametrize("totals", [STATISTICS, SUMMARY])
def test_demand_that_never_entered_is_named_and_fails(tmp_path, totals):
    days = {f"scenario-{n}_out.csv": own_values().query("scenario == @n") for n in (1, 2)}
    run = with_files(tmp_path, days | {"scenario-1_stats.xml": totals})
    first, second = run.calibration.fits.values()
    assert (first.verdict, second.verdict) == ("failing", "calibrated")
    assert reason(run, first).startswith("11% of demand never entered: 1,812 of 16,616")


def test_a_table_can_give_the_unserved_demand(tmp_path):
    run = with_files(tmp_path, {"o.csv": own_values().assign(unserved=400)})
    assert verdicts(run) == {"failing"} and run.calibration.fits[0].run.unserved == 400


def test_a_shortfall_at_the_entry_is_named_though_no_file_gives_the_unserved(tmp_path):
    rows = own_values()
    rows.loc[(rows["measure"] == "volume") & (rows["location"] == "A"), "simulated"] *= 0.89
    run = with_files(tmp_path, {"o.csv": rows})
    assert "11% too little traffic passes the first station" in summary(run)[1]


def test_an_alternative_under_the_bases_file_name_is_told_from_it(tmp_path):
    said = {
        ("calibration", "reading", "files", "alternatives/out.csv", "answers", "alternative"): "W"
    }
    run = with_files(tmp_path, {"out.csv": scaled(1)}, None, said, None, {"out.csv": scaled(0.5)})
    assert verdicts(run) == {"calibrated"} and [c.name for c in run.outcomes.proposals] == ["W"]


def test_each_roadway_and_named_route_decides(tmp_path):
    north = detectors().assign(direction="N")
    south = north.assign(
        direction="S", station=north["station"] + "2", milepost=2 - north["milepost"]
    )
    (settings := tmp_path / "settings.toml").write_text(
        '[scope.routes.Middle]\nfirst = "C2"\nlast = "B2"', encoding="utf-8"
    )
    chosen = scenarist.select(
        pd.concat([north, south]),
        direction="both",
        period="07:00-09:00",
        k=2,
        method="kmeans",
        settings=settings,
        documents=False,
    )
    rows = chosen.calibration_template.assign(simulated=lambda rows: rows["observed"])
    exact = scenarist.calibrate(chosen, rows.query("measure != 'travel_time'"))
    assert set(exact.verdicts["verdict"]) == {"Calibrated"}
    deciding = exact.criteria.query("key_series")[["roadway", "location"]].drop_duplicates()
    assert sorted(map(tuple, deciding.to_numpy())) == [
        ("N", "B"),
        ("N", "corridor N"),
        ("S", "B2"),
        ("S", "Middle"),
        ("S", "corridor S"),
    ]
    rows.loc[rows["location"] == "Middle", "simulated"] *= 1.3
    slow = scenarist.calibrate(chosen, rows).verdicts
    assert slow["why"].str.contains("Travel time along Middle is 30% too long").all()
