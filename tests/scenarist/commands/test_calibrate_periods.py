"""Output for a study of several periods."""

import pandas as pd
import pytest

import scenarist as library
from tests.analysis.scenarios.calibration.small_study import write_inputs

MORNING, LATER, EVENING = "07:00-09:00", "09:00-11:00", "16:00-18:00"
ASKED = {"method": "ward", "k": 2, "holidays": "none", "documents": False, "same_dates": True}


@pytest.fixture(scope="module")
def selected(tmp_path_factory):
    out = tmp_path_factory.mktemp("periods")
    library.select(
        write_inputs(tmp_path_factory.mktemp("in")),
        period=[MORNING, LATER, EVENING],
        out=out,
        **ASKED,
    )
    return out


def own(selected, period, slower=1.0):
    rows = pd.read_csv(selected / period.replace(":", "") / "calibration_template.csv")
    rows = rows.query("measure != 'travel_time'")
    factor = rows["measure"].eq("speed").map({True: 1 / slower, False: 1})
    return rows.assign(simulated=rows["observed"] * factor).drop(columns=["seed", "alternative"])


def in_seconds(rows, zero):
    times = pd.to_datetime(rows["time"])
    return rows.assign(time=(times - times.dt.normalize()).dt.seconds - zero * 3600)


def passed(result):
    verdicts = result.verdicts.assign(passed=result.verdicts["verdict"] == "Calibrated")
    return verdicts.groupby("period")["passed"].all().to_dict()


def test_each_period_is_judged_by_its_own_output(scenarist, selected, tmp_path):
    own(selected, MORNING).to_csv(tmp_path / "one.csv", index=False)
    own(selected, EVENING, 1.5).to_csv(tmp_path / "two.csv", index=False)
    done = scenarist("calibrate", selected, tmp_path)
    assert done.code == 0 and "Caution" not in done.out
    assert f"{LATER}:\nNo output is of this period." in done.out
    verdicts = pd.read_csv(selected / "calibration" / "verdicts.csv")
    assert set(zip(verdicts["period"], verdicts["verdict"], strict=True)) == {
        (MORNING, "Calibrated"),
        (EVENING, "Not calibrated"),
    }
    library.select(settings=selected / "settings.toml", documents=False, out=selected)
    assert not (selected / "calibration" / "OUT_OF_DATE.txt").exists()


@pytest.mark.parametrize("seconds", [False, True])
def test_a_warm_up_is_no_attempt_at_the_period_before(selected, seconds):
    morning = own(selected, MORNING, 2)
    rows = pd.concat([morning[morning["time"].str[-5:] >= "08:30"], own(selected, LATER)])
    assert passed(library.calibrate(selected, in_seconds(rows, 0) if seconds else rows)) == {
        LATER: True
    }


def test_a_run_in_its_own_seconds_must_name_its_period(selected, tmp_path):
    rows = in_seconds(own(selected, EVENING), 16)
    with pytest.raises(library.InputError, match="Which period is it"):
        library.calibrate(selected, rows)
    assert passed(library.calibrate(selected, rows, answer={"period": EVENING})) == {EVENING: True}
    rows.to_csv(tmp_path / "model_PM.csv", index=False)
    assert passed(library.calibrate(selected, tmp_path / "model_PM.csv")) == {EVENING: True}


def test_the_cost_is_set_against_all_the_periods(selected):
    def runs(name, slower, periods):
        rows = pd.concat(own(selected, period, slower) for period in periods)
        return pd.concat(rows.assign(alternative=name, seed=seed) for seed in (1, 2))

    periods = MORNING, LATER, EVENING
    output = [runs("base", 2, periods), runs("widen", 1.5, periods), runs("part", 1, periods[:2])]
    result = library.calibrate(selected, pd.concat(output), cost={"widen": 1e5})
    ratios = result.alternatives.query("measure == 'benefit_cost_ratio'")["value"]
    whole, part = result.study.project_benefits()
    assert len(ratios) == 3 and whole.ratio[0] == pytest.approx(ratios.sum(), abs=1e-5)
    assert part.lacking == (EVENING,) and "part has no total" in result.summary[-1]
    with pytest.raises(library.InputError, match=r"called 'wide'. The output has base, part and"):
        library.calibrate(selected, pd.concat(output), cost={"wide": 1e5})


def test_a_mistyped_column_or_answer_is_not_passed_over(selected):
    rows = own(selected, EVENING)
    with pytest.raises(library.InputError, match="No file has a column called 'simulted'"):
        library.calibrate(selected, rows, column={"value": "simulted"})
    result = library.calibrate(selected, rows, answer={"sped_unit": "kmh"}, seeds=True, year="base")
    assert result.summary[-1] == "No file had a use for the setting of sped_unit."
