import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.time_of_day.plan import HELD_OUT, OVERALL
from scenarist.analysis.time_of_day.statistics import period_table
from scenarist.presentation.messages import worded
from scenarist.presentation.time_of_day.findings import edit_finding
from scenarist.presentation.time_of_day.tables import day_plan_table, rival_table
from tests.analysis.time_of_day.made import COMMUTE, counts, schedules, steps, study, working_week

WEEK = counts({"A": working_week, "B": lambda date: working_week(date) / 2})
ALL = {"scope.day_groups": "all"}


def squared_errors(table, starts, streams, timed_for=None):
    """Row by row, each volume against the mean of its period and stream."""
    rows = table.groupby(["timestamp", *streams], as_index=False)["volume"].sum()
    slot = rows["timestamp"].dt.hour * 4 + rows["timestamp"].dt.minute // 15
    period = np.searchsorted(starts, slot, "right") % len(starts)
    fitted = rows["volume"].where(timed_for(rows["timestamp"])) if timed_for else rows["volume"]
    level = fitted.groupby([period, *(rows[name] for name in streams)]).transform("mean")
    return ((rows["volume"] - level) ** 2).set_axis(rows["timestamp"])


@pytest.mark.parametrize(("basis", "streams"), [("total", []), ("approach", ["detector"])])
def test_scores_equal_a_row_by_row_sum(tmp_path, basis, streams):
    plan = study(tmp_path, WEEK, {**ALL, "scope.basis": basis}).study.plan
    for prefix, starts in (("", plan.groups[0].schedule), ("baseline_", (0, 28, 76))):
        errors = squared_errors(WEEK, starts, streams)
        weekend = errors.index.day_of_week >= 5
        parts = {OVERALL: errors, "weekday": errors[~weekend], "weekend": errors[weekend]}
        for name, part in parts.items():
            assert plan.scores.loc[name, f"{prefix}sse"] == pytest.approx(part.sum())
            assert plan.scores.loc[name, f"{prefix}rmse"] == pytest.approx(part.mean() ** 0.5)


def test_held_out_days_are_not_used_to_fit(tmp_path):
    def odd(times):
        return pd.DatetimeIndex(times).isocalendar().week.to_numpy() % 2 == 1

    early, late = steps({4: 300, 12: 20}), steps({14: 300, 22: 20})
    table = counts({"A": lambda date: early if odd([date])[0] else late})
    scores = study(tmp_path, table, {**ALL, "choice.periods": 2}).study.plan.scores
    on_even = squared_errors(table, (16, 48), [], odd)
    on_odd = squared_errors(table, (56, 88), [], lambda times: ~odd(times))
    expected = on_even[~odd(on_even.index)].sum() + on_odd[odd(on_odd.index)].sum()
    assert scores.loc[HELD_OUT, "sse"] == pytest.approx(expected)
    assert scores.loc[HELD_OUT, "gain"] < 0 < scores.loc[OVERALL, "gain"]


def test_one_day_has_nothing_to_hold_out(tmp_path):
    run = study(tmp_path, counts({"A": COMMUTE}, days=1))
    assert HELD_OUT not in run.study.plan.scores.index
    assert any("too few days" in line for line in run.summary())


def test_a_plan_recurs_only_where_every_detector_agrees(tmp_path):
    inbound = steps({6: 400, 9: 150, 15: 200, 19: 150, 22: 10})
    outbound = steps({6: 200, 9: 150, 15: 400, 19: 150, 22: 10})
    table = counts({"in": inbound, "out": outbound}, days=7)
    morning, midday, evening, late, night = study(tmp_path, table).study.plan.groups[0].plans
    assert midday == late
    assert len({morning, midday, evening, night}) == 4
    assert study(tmp_path, table, {"edits.share_within_pct": 0}).study.plan.plan_count == 5


def test_the_day_plan_starts_at_midnight_with_the_night_plan(tmp_path):
    plan = study(tmp_path, WEEK).study.plan
    weekend = day_plan_table(plan).query("Days == 'Weekends'")
    assert weekend["Time"].tolist() == ["00:00", "09:00", "20:00"]
    assert weekend["Plan"].iloc[0] == weekend["Plan"].iloc[-1] == plan.groups[0].plans[-1] + 1
    night = period_table(plan.groups[1], 15).iloc[-1]
    assert (night["start"], night["end"], night["minutes"]) == ("20:00", "09:00", 780)
    assert night["mean_vph"] == pytest.approx(120, rel=0.03)


def test_a_moved_boundary_changes_the_score_and_nothing_else(tmp_path):
    fitted = study(tmp_path, WEEK)
    run = study(tmp_path, WEEK, {"edits.boundaries": {"Sat+Sun": "9:15, 8pm, 9pm", "fri": "7"}})
    plan = run.study.plan
    assert schedules(run) == {**schedules(fitted), "weekend": "09:15, 20:00, 21:00"}
    assert plan.scores.loc["weekend", "sse"] > fitted.study.plan.scores.loc["weekend", "sse"]
    assert "more squared error" in edit_finding(plan.groups[1])
    assert rival_table(plan, plan.groups[1])["method"].iloc[-1] == "Your schedule"
    assert "for fri are not used" in worded(plan.notes[0])
    assert "60 minutes is under the minimum of 120" in worded(plan.notes[1])


def test_of_more_periods_than_fit_the_most_that_do_are_used(tmp_path):
    plan = study(tmp_path, WEEK, {"choice.periods": 7, "rules.min_minutes": 240}).study.plan
    assert [len(group.schedule) for group in plan.groups] == [6, 6]
    assert "Ask for 6 or fewer" in worded(plan.notes[0])


def test_the_fitted_starts_as_todays_plans_make_no_difference(tmp_path):
    fitted = schedules(study(tmp_path, WEEK, ALL))["all"]
    run = study(tmp_path, WEEK, {**ALL, "baseline.times": fitted})
    assert not fitted.startswith("00:00")
    assert (run.study.plan.scores["gain"].drop(HELD_OUT) == 0).all()
    assert any("no difference from the current schedule" in line for line in run.summary())


def test_a_group_may_have_its_own_number_of_periods(tmp_path):
    choice = {"periods": 3, "group_periods": {"weekend": 2}}
    plan = study(tmp_path, WEEK, {"choice": choice}).study.plan
    assert [len(group.schedule) for group in plan.groups] == [3, 2]


def test_the_checks_find_a_short_peak_and_a_shifted_season(tmp_path):
    def day(date):
        return steps({6 if date.month == 5 else 8: 200, 12: 600, 13: 200, 20: 20})

    table = counts({"A": day}, 28, "2024-05-18")
    checks = study(tmp_path, table, {**ALL, "choice.periods": 4}).study.checks
    exact = checks.sensitivity.query("k == 0").set_index("min_minutes")
    assert list(exact.index) == [60, 90, 120]
    assert "12:00, 13:00" in exact.loc[60, "boundaries"]
    assert exact["rmse"].is_monotonic_increasing
    assert checks.seasons["boundaries"].str[:5].tolist() == ["06:00", "08:00"]
    assert checks.seasons["extra_explained"].max() > 0.05
    as_used = checks.stability.iloc[0]
    assert (as_used["seeds"], as_used["same_boundaries"], as_used["silhouette_sd"]) == (50, 50, 0)
