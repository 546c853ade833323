import zipfile

import pandas as pd

from tests.analysis.scenarios.calibration.small_study import write_inputs


def test_an_analyst_calibrates_and_exports(analyst, tmp_path):
    analyst.new_study("scenarios").upload(write_inputs(tmp_path)).step("Calibrate")
    assert "throughput at B" in analyst.text()
    rows = pd.read_csv(analyst.download("Template to fill in")).query("scenario == 1")
    rows = rows.assign(simulated=rows["observed"], time=rows["time"].str[-5:])
    rows.loc[[0, 1], "simulated"] *= 3
    rows.drop(columns="scenario").to_csv(tmp_path / "run.csv", index=False)

    analyst.upload(tmp_path / "run.csv", file_set="simulated")
    assert "does not say which representative day" in analyst.errors()[0]
    analyst.field("Which scenario is it?").click()
    analyst.page.get_by_role("option").first.click()
    text = analyst.settle().unfold("Each test on this day").text()
    assert "Not calibrated" in text and "Outside the wide band at" in text
    assert "Criteria: Volume at C" in analyst.choose("Series", "Volume at C").text()

    (tmp_path / "links.csv").write_text("station,link\nA,e1\nB,e2\nC,e3", encoding="utf-8")
    analyst.step("Export").upload(tmp_path / "links.csv", file_set="links")
    with zipfile.ZipFile(analyst.download("Download simulator files")) as files:
        counts = next(name for name in files.namelist() if name.endswith("counts.xml"))
        assert b'id="e2"' in files.read(counts)
    assert analyst.errors() == []


def test_an_analyst_tries_again_and_values_an_alternative(analyst, tmp_path):
    analyst.new_study("scenarios").upload(write_inputs(tmp_path)).step("Calibrate")
    rows = pd.read_csv(analyst.download("Template to fill in")).query("measure != 'travel_time'")

    def drop(name, speed, file_set):
        factor = rows["measure"].map({"speed": speed, "volume": 1})
        runs = [rows.assign(simulated=rows["observed"] * factor, seed=seed) for seed in (1, 2)]
        pd.concat(runs).to_csv(tmp_path / name, index=False)
        return analyst.upload(tmp_path / name, file_set=file_set).text()

    assert "the model is 30% too slow" in drop("out.csv", 0.7, "simulated")
    text = drop("out.csv", 1, "simulated")
    assert "Calibrated\t2\t" in text and "Not calibrated" not in text
    analyst.step("Alternatives")
    assert "Widen saves" in drop("Widen.csv", 1.2, "alternative_runs")
    assert "times its cost" in analyst.type("Cost of Widen", 1000).text()
    assert analyst.errors() == []
