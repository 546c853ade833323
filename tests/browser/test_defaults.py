"""A field that is left to the data shows the value in use."""

import pytest


@pytest.mark.parametrize(
    ("kind", "step", "shown"),
    [
        ("activities", "Diaries", {"The day starts at": "04:00", "Time slice": "15 minutes"}),
        ("climate", "Scope", {"Years": "1980-1996"}),
        ("time-of-day", "Traffic", {"Day groups": "Weekdays; Saturdays; Sundays"}),
        ("trajectories", "Trips", {"Split at gaps over (min)": "5"}),
    ],
)
def test_it_is_shown_and_not_saved(analyst, kind, step, shown):
    analyst.example(kind).step(step)
    assert {label: analyst.field(label).input_value() for label in shown} == shown
    assert analyst.page.get_by_role("button", name="Undo").is_disabled()


def test_it_returns_when_the_field_is_emptied(analyst):
    gamma = "Weight of categories (gamma)"
    analyst.example("table").step("Compare").unfold("Comparison settings")
    worked_out = analyst.field(gamma).input_value()
    assert float(worked_out) > 0
    assert analyst.type(gamma, 9).field(gamma).input_value() == "9"
    assert analyst.type(gamma, "").field(gamma).input_value() == worked_out
