import pandas as pd

from scenarist.analysis.activities.spelling import usual_spellings


def test_case_spacing_and_a_full_stop_make_no_new_activity():
    usual = usual_spellings(pd.Series(["Eat out", "Eat out", "EAT  out", "Eat out.", "Eat"]))
    assert set(usual.values()) == {"Eat out", "Eat"}
