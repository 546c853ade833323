import shutil
from pathlib import Path

import docx
import pandas as pd
import pytest

import scenarist as library
from scenarist.workspace.kinds.scenarios import KIND
from scenarist.workspace.local_run import LocalRun
from tests.analysis.scenarios.calibration.small_study import detectors, write_inputs

FLAGS = ["--period", "07:00-09:00", "--holidays", "none", "--method", "kmeans", "--no-documents"]


@pytest.fixture(scope="module")
def selected(tmp_path_factory):
    """`select`'s output, made with a links table, after its inputs have gone."""
    folder = tmp_path_factory.mktemp("selected")
    inputs = write_inputs(folder / "in")
    links = folder / "in" / "links.csv"
    links.write_text("station,link\nA,e1\nB,e2\nC,e3", encoding="utf-8")
    changes = {"scope.period": "07:00-09:00", "clustering.methods": ["kmeans"], "choice.k": 2}
    paths = {"files": [inputs], "links": [links]}
    LocalRun(KIND, KIND.settings().changed(changes), paths, folder).write(
        folder / "out", documents=False
    )
    shutil.rmtree(folder / "in")
    return folder / "out"


def filled(selected, path, factor=1):
    template = pd.read_csv(selected / "calibration_template.csv")
    template.assign(simulated=template["observed"] * factor).to_csv(path, index=False)
    return path


def test_the_template_filled_with_the_days_own_values_passes(scenarist, selected, tmp_path):
    done = scenarist("calibrate", selected, filled(selected, tmp_path / "mine.csv"))
    assert done.code == 0 and "calibrated on both representative days" in done.out
    criteria = pd.read_csv(selected / "calibration" / "criteria.csv")
    first = ["scenario", "measure", "location", "criterion", "value", "limit", "passed"]
    assert list(criteria.columns[:7]) == first
    assert criteria["passed"].all() and (criteria["measure"] != "queue").sum() == 2 * (10 * 4 + 3)
    annual = pd.read_csv(selected / "calibration" / "annual.csv")
    assert annual["value"].values == pytest.approx(annual["observed"].values)


def test_a_biased_model_fails_and_the_settings_repeat_the_run(scenarist, selected, tmp_path):
    mine, out = filled(selected, tmp_path / "mine.csv", 1.5), tmp_path / "out"
    flags = ["--scenario", "2", "--units", "metric", "--bottleneck", "c", "--documents"]
    done = scenarist("calibrate", selected, mine, "--out", out, *flags)
    criteria = pd.read_csv(out / "criteria.csv")
    assert done.code == 0 and "the model is 50% too fast" in done.out
    assert "with 1 failing and 1 left out by choice" in done.out
    assert set(criteria["scenario"]) == {2}
    assert not criteria.query("measure != 'queue'")["passed"].any()
    speed = criteria.query("measure == 'speed' and location == 'C' and criterion == 'III'").iloc[0]
    assert (speed["unit"], speed["value"]) == ("km/h", pytest.approx(49, abs=2))
    report = [p.text for p in docx.Document(out / "calibration.docx").paragraphs]
    assert "simulated data" in report[2] and "0 of 2" in report[3]

    scenarist("calibrate", selected, "--settings", out / "settings.toml", "--out", tmp_path / "2")
    assert (tmp_path / "2" / "criteria.csv").read_bytes() == (out / "criteria.csv").read_bytes()


def test_the_verb_takes_a_result_and_a_dataframe_and_gives_tables_and_charts(tmp_path):
    chosen = library.select(
        detectors(), period="07:00-09:00", method="kmeans", k=2, documents=False
    )
    runs = chosen.calibration_template.assign(simulated=lambda rows: rows["observed"])
    result = library.calibrate(chosen, runs)
    assert list(result.verdicts["verdict"]) == ["Calibrated"] * 2
    assert len(result.charts) == 2 * (2 + 3) and all(chart.data for chart in result.charts.values())

    out, folder = result.write(tmp_path / "out"), chosen.write(tmp_path / "study")
    assert result.tables.keys() == {path.stem for path in out.glob("*.csv")}
    again = library.calibrate(folder, settings=out / "settings.toml")
    pd.testing.assert_frame_equal(again.criteria, result.criteria)


def test_the_links_given_to_select_are_remembered(scenarist, selected, tmp_path):
    rows = detectors().replace({"station": {"A": "e1", "B": "e2", "C": "e3"}})
    rows.rename(columns={"station": "edge"}).to_csv(tmp_path / "all.csv", index=False)
    done = scenarist("calibrate", selected, tmp_path / "all.csv", "--out", tmp_path / "out")
    assert "calibrated on both" in done.out


def test_a_new_selection_marks_the_results_as_out_of_date(scenarist, tmp_path):
    inputs, out = write_inputs(tmp_path / "in"), tmp_path / "out"
    mark = out / "calibration" / "OUT_OF_DATE.txt"
    scenarist("select", inputs, "-k", 2, "--out", out, *FLAGS)
    scenarist("calibrate", out, filled(out, tmp_path / "m.csv"))
    scenarist("select", inputs, "-k", 2, "--out", out, *FLAGS)
    assert mark.parent.is_dir() and not mark.exists()
    scenarist("select", inputs, "-k", 3, "--out", out, *FLAGS)
    assert "out of date" in mark.read_text(encoding="utf-8")
    scenarist("calibrate", out, filled(out, tmp_path / "m.csv"))
    assert not mark.exists()


def test_alternatives_are_named_by_their_files_and_valued(scenarist, selected, tmp_path):
    template = pd.read_csv(selected / "calibration_template.csv")
    for name, speed in (("today", 1), ("Widen", 1.1)):
        (tmp_path / name).mkdir()
        for seed in (1, 2):
            factor = template["measure"].map({"speed": speed + seed / 1000, "volume": 1})
            rows = template.assign(simulated=template["observed"] * factor)
            rows.to_csv(tmp_path / name / f"seed{seed}.csv", index=False)
    flags = ["--cost", "Widen=1000", "--value-of-time", 10, "--occupancy", 2, "--days-a-year", 100]
    runs = [tmp_path / "today", "--alternatives", tmp_path / "Widen"]
    done = scenarist("calibrate", selected, *runs, *flags, "--out", tmp_path / "out", "--documents")
    assert done.code == 0 and "Widen saves" in done.out
    table = pd.read_csv(tmp_path / "out" / "alternatives.csv")
    assert list(table.columns[:6]) == ["alternative", "measure", "value", "change", "low", "high"]
    own = table[table["alternative"] == "Widen"].set_index("measure")
    benefit = -own.loc["delay_veh_h", "change"] * 10 * 2 * 100
    assert own.loc["annual_benefit", "value"] == pytest.approx(benefit, rel=1e-5)
    assert own.loc["benefit_cost_ratio", "value"] == pytest.approx(
        benefit * 10.594 / 1000, rel=1e-4
    )
    report = docx.Document(tmp_path / "out" / "calibration.docx")
    assert "Alternatives" in [paragraph.text for paragraph in report.paragraphs]


def test_folders_tell_seeds_and_alternatives_apart(scenarist, selected, tmp_path):
    paths = []
    for name, factor in (("now/run1", 0.99), ("now/run2", 1.01), ("build/run1", 0.9)):
        (tmp_path / name).mkdir(parents=True)
        paths.append(filled(selected, tmp_path / name / "out.csv", factor))
    flags = ["--answer", "build/*:alternative=Build", "--out", tmp_path / "out"]
    assert scenarist("calibrate", selected, *paths, *flags).code == 0
    runs = pd.read_csv(tmp_path / "out" / "runs.csv")
    assert dict(runs.groupby("alternative")["runs"].max()) == {"base": 2, "Build": 1}


def test_bad_input_gets_one_message_and_no_output(scenarist, selected, tmp_path):
    mine, damaged = filled(selected, tmp_path / "mine.csv"), tmp_path / "damaged"
    damaged.mkdir()
    (damaged / "calibration_targets.json").write_text("{}", encoding="utf-8")
    for arguments, cause in (
        ([tmp_path, mine], "has no calibration_targets.json"),
        ([damaged, mine], "is damaged"),
        ([selected], "No simulation output"),
        ([selected, tmp_path / "gone.csv"], "gone.csv does not exist"),
        ([selected, selected / "calibration_template.csv"], "has no simulated values"),
        ([selected, selected / "simulators"], "is output that can be judged"),
        ([selected, mine, "--scenario", "9"], "is called '9'"),
        ([selected, mine, "--deciding", "speed:Q"], "No series is called speed:Q"),
        ([selected, mine, "--bottleneck", "Q"], "'Q' is not in this study"),
    ):
        done = scenarist("calibrate", *arguments, "--out", tmp_path / "out")
        assert (done.code, done.err.count("\n")) == (2, 1) and cause in done.err
        assert not (tmp_path / "out").exists()


def test_select_again_leaves_a_folder_for_each_day_and_no_other(scenarist, tmp_path):
    inputs, out = write_inputs(tmp_path / "in"), tmp_path / "out"
    for k in (4, 2):
        assert scenarist("select", inputs, "-k", k, "--out", out, *FLAGS).code == 0
    days = pd.read_csv(out / "scenarios.csv")
    expected = {f"scenario-{day.scenario}_{day.representative_day}" for day in days.itertuples()}
    assert {path.name for path in (out / "simulators").iterdir()} == expected
    assert list(pd.read_csv(out / "links_template.csv")["link"]) == ["A", "B", "C"]
    assert not list(out.glob("*.docx")) + list(out.glob("*.xlsx"))

    study = (out / "settings.toml").read_bytes()
    assert scenarist("calibrate", out, filled(out, tmp_path / "m.csv"), "--out", out).code == 0
    assert (out / "settings.toml").read_bytes() == study and (out / "criteria.csv").exists()


def test_the_commands_agree_with_the_reference_from_files_to_criteria(scenarist, shared, tmp_path):
    reference = shared / "reference" / "fhwa"
    observed = pd.read_csv(reference / "observed.csv", index_col="time")
    # Three far slower days make the second scenario, and leave the twelve to the first.
    days = [*observed.T.to_numpy(), *(observed["day1"].to_numpy() * f for f in (3, 3.1, 3.2))]
    dates = pd.bdate_range("2024-03-04", periods=len(days))
    pd.concat(
        pd.DataFrame({"segment": "A", "time": f"{date:%F} " + observed.index, "travel_time_min": v})
        for date, v in zip(dates, days, strict=True)
    ).to_csv(tmp_path / "times.csv", index=False)
    flags = ["--period=06:00-10:15", "--holidays=none", "--method=kmeans", "-k2", "--no-documents"]
    flags.append("--days=fhwa")
    assert scenarist("select", tmp_path / "times.csv", *flags, "--out", tmp_path / "out").code == 0

    for case in pd.read_csv(reference / "expected.csv").itertuples():
        chosen = ["--scenario=1", f"--column=value={case.case}"]
        done = scenarist("calibrate", tmp_path / "out", reference / "simulated.csv", *chosen)
        assert done.code == 0, done.err
        rows = pd.read_csv(tmp_path / "out/calibration/criteria.csv")
        assert set(rows["representative_day"]) == {f"{dates[case.rep_day - 1]:%F}"}
        assert list(rows["passed"]) == [case.I, case.II, case.III, case.IV]
        values = [case.outside_2sigma, case.inside_1sigma, case.mae, abs(case.mean_error)]
        assert list(rows["value"]) == pytest.approx(values, abs=1e-4)
        assert rows["limit"][2] == pytest.approx(case.bdae_threshold, abs=1e-4)


def test_a_folder_from_the_first_release_still_calibrates(tmp_path):
    """That release's `select` wrote these files, from the simulated corridor of small_study."""
    folder = Path(__file__).with_name("selected-format-1")
    exact = library.calibrate(folder, filled(folder, tmp_path / "exact.csv"))
    assert list(exact.verdicts["verdict"]) == ["Calibrated"] * 2
    slow = library.calibrate(folder, filled(folder, tmp_path / "high.csv", 1.5), units="metric")
    assert not slow.criteria["passed"].any() and "km/h" in set(slow.criteria["unit"])
