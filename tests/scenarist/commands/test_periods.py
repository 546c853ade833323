"""A study of several periods."""

import pandas as pd
import pytest

import scenarist as library
from scenarist.components.scenarios.periods import PERIOD_ACTIONS, SWITCH
from scenarist.components.step import View
from tests.analysis.scenarios.made import Run, corridor, readings

MORNING, EVENING = "07:00-09:00", "16:00-18:30"
ASKED = {"method": "ward", "k": 2, "holidays": "none", "documents": False}


@pytest.fixture(scope="module")
def detectors():
    return readings(days=28, noise=0.1)


def test_each_period_gives_what_a_study_of_it_alone_gives(detectors):
    both = library.select(detectors, period=[EVENING, MORNING], **ASKED)
    alone = [library.select(detectors, period=each, **ASKED) for each in (MORNING, EVENING)]
    for table in ("scenarios", "days"):
        expected = pd.concat([getattr(each, table) for each in alone], ignore_index=True)
        pd.testing.assert_frame_equal(getattr(both, table), expected)
    assert both.scenarios["period"].unique().tolist() == [MORNING, EVENING]


def test_the_flag_repeats_and_each_period_has_a_folder_to_calibrate(detectors, scenarist, tmp_path):
    detectors.to_csv(tmp_path / "detectors.csv", index=False)
    flags = "--method=ward", "-k2", "--holidays=none", "--no-documents", "--out", tmp_path / "out"
    periods = "--period", MORNING, "--period", "4pm-6:30pm"
    assert scenarist("select", tmp_path / "detectors.csv", *periods, *flags).code == 0
    again = library.select(settings=tmp_path / "out" / "settings.toml")
    assert again.days["period"].unique().tolist() == [MORNING, EVENING]
    evening = tmp_path / "out" / "1600-1830"
    output = pd.read_csv(evening / "calibration_template.csv").eval("simulated = observed")
    assert output["time"].str[-5:].min() == "16:00"
    assert library.calibrate(evening, output).criteria["passed"].dropna().astype(bool).all()


def test_moving_between_periods_loses_no_edit(detectors):
    def press(study, action, target="", **options):
        apply = (PERIOD_ACTIONS | dict(SWITCH.actions))[action].apply
        saved = apply(View(study, options), target).model_dump(mode="json", exclude_none=True)
        return study.variant(type(study.settings).parse(saved))

    edit = {"action": "set_aside", "dates": ["2024-03-05"]}
    morning = Run(corridor(detectors=detectors), {"scope.period": MORNING, "edits": [edit]})
    evening = press(morning, "add_period", new_period="4pm to 6:30pm").changed({"choice.k": 3})
    assert (evening.settings.scope.period, evening.settings.edits) == (EVENING, ())
    back = press(evening, "show_period", MORNING)
    assert (back.settings.edits, back.settings.choice.k) == (morning.settings.edits, None)
    assert press(back, "show_period", EVENING).settings == evening.settings
    assert press(evening, "remove_period", EVENING).settings == morning.settings
    with pytest.raises(library.InputError, match="has that period already"):
        press(evening, "add_period", new_period="7am-9am")


def test_on_request_every_period_has_the_same_dates(detectors):
    both = library.select(detectors, period=[EVENING, MORNING], same_dates=True, **ASKED)
    by_period = both.scenarios.groupby("period")[["name", "representative_day"]].agg(list)
    assert by_period.loc[MORNING].tolist() == by_period.loc[EVENING].tolist()
