from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarist.analysis.scenarios.balanced import _beam_search
from scenarist.analysis.scenarios.distribution import weighted_statistics
from scenarist.analysis.scenarios.editing import assign_days
from scenarist.analysis.scenarios.representative import day_scores, stratum_of
from scenarist.presentation.messages import worded
from scenarist.workspace.kinds.scenarios import KIND
from tests.analysis.scenarios.made import (
    Run,
    corridor,
    hourly_rain,
    posted,
    readings,
    study_of,
)


def test_scores_equal_the_formula_worked_on_the_tidy_table():
    table = readings(noise=0.2)
    table.loc[table["time"].dt.strftime("%H:%M") == "07:15", "volume"] = 0
    study = study_of(corridor(detectors=table, stations=posted(A=0, B=1, C=2)))
    rows = table[table["time"].dt.hour.isin([7, 8]) & (table["time"].dt.day_of_week < 5)]
    rows = rows.assign(minutes=60 / rows["speed_mph"], slot=rows["time"].dt.time)
    long = rows.melt(["station", "time", "slot"], ["volume", "minutes"])
    mean = long.groupby(["variable", "station", "slot"])["value"].transform("mean")
    misses = ((long["value"] - mean).abs() / mean)[mean > 0]
    expected = misses.groupby(long["time"].dt.date).mean()
    assert day_scores(study, np.arange(10)) == pytest.approx(expected.to_numpy())


def test_the_earliest_day_wins_a_tie():
    study = study_of(corridor(detectors=readings(noise=0.2)))
    for first in range(9):  # two days are always equally far from their mean
        assert stratum_of(study, np.array([first, first + 1])).ranked[0] == first


def test_a_short_spell_in_a_rare_scenario_claims_the_day():
    rows = np.ones((5, 10), int)
    rows[2, 4:7] = 2
    assert list(assign_days(np.repeat(range(5), 10), rows.ravel(), 5)) == [1, 1, 2, 1, 1]


@given(st.lists(st.integers(1, 9), min_size=1, max_size=6), st.integers(0, 99))
def test_weighted_statistics_equal_those_of_repeated_days(counts, seed):
    days = np.random.default_rng(seed).random((len(counts), 10))
    repeated = np.sort(days.repeat(counts, axis=0).ravel())
    ranks = [-(-len(repeated) * percent // 100) - 1 for percent in (50, 80, 95)]
    found = weighted_statistics(days[None], np.array(counts, float))[0]
    assert found == pytest.approx([repeated.mean(), *repeated[ranks]])


@given(st.lists(st.integers(1, 5), min_size=1, max_size=4), st.integers(0, 99))
def test_the_search_finds_the_best_set_of_a_small_problem(sizes, seed):
    pulls = [
        np.random.default_rng([seed, n]).normal(size=(size, 6)) for n, size in enumerate(sizes)
    ]
    picks, lengths = _beam_search(pulls)
    best = min(np.linalg.norm(sum(rows)) for rows in product(*pulls))
    assert lengths[0] == pytest.approx(best)
    assert np.linalg.norm(sum(map(np.ndarray.__getitem__, pulls, picks[0]))) == pytest.approx(best)


def test_weights_add_up_and_each_day_is_its_scenarios_best(year):
    selection = year.changed({"day_rule": "fhwa"}).selection
    assert sum(day.weight for _, day in selection.representatives) == pytest.approx(1)
    for scenario, day in selection.representatives:
        assert day.score == scenario.scores[scenario.eligible].min()
        assert year.corridor.filled_share[day.day] == 0
        assert day.weight == pytest.approx(year.day_weights[scenario.days].sum())
        assert day.rank == 1 + (scenario.scores < day.score).sum()


def test_balanced_days_keep_the_scenarios_and_cut_the_errors(year):
    by_fhwa = year.changed({"day_rule": "fhwa"})
    assert np.array_equal(by_fhwa.selection.day_scenarios, year.selection.day_scenarios)
    ours, fhwa = year.fidelity.in_use, by_fhwa.fidelity.in_use
    assert (ours.key, fhwa.key) == ("balanced", "fhwa")
    assert ours.errors[0] < fhwa.errors[0]
    assert abs(ours.delay_errors[0]) < abs(fhwa.delay_errors[0]) / 2
    assert ours.benefit_error < fhwa.benefit_error / 2


def test_fidelity_equals_a_direct_reckoning(year):
    times, approach = year.corridor.travel_time, year.fidelity.in_use
    everyone = np.arange(len(times)), year.day_weights
    chosen = approach.days, approach.weights

    def statistics(days, weights):
        values, shares = times[days].ravel(), weights.repeat(times.shape[1])
        ranks = np.percentile(values, [50, 80, 95], method="inverted_cdf", weights=shares)
        return np.append(np.average(values, weights=shares), ranks)

    ours, whole = statistics(*chosen), statistics(*everyone)
    free = np.percentile(year.corridor.values("travel_time"), 5, axis=(0, 2)).sum()
    assert approach.errors[0] == pytest.approx(abs(ours / whole - 1).mean())
    assert approach.delay_errors[0] == pytest.approx((ours[0] - free) / (whole[0] - free) - 1)
    for name, screened in year.screened.items():
        expected = screened.change_pct(year.day_weights)
        assert year.fidelity.whole.benefits[name].change_pct == pytest.approx(expected)


def test_the_curve_runs_from_one_day_through_the_selection(year):
    curve, count = year.day_curve, len(year.selection.scenarios)
    errors = curve.points.query("approach == 'balanced'").set_index("days")["error"]
    assert list(errors.index) == list(range(1, count + 5))
    assert errors[count] == pytest.approx(year.fidelity.in_use.errors[0])
    more = year.changed({"edits": [{"action": "take_days", "scenario": curve.widest, "count": 2}]})
    assert errors[count + 1] == pytest.approx(more.fidelity.in_use.errors[0])
    assert curve.held_out["all"] < curve.held_out["typical"]


def test_volumes_alone_run_to_balanced_days():
    table = readings("A", days=42, noise=0.1).drop(columns="speed_mph")
    run = Run(corridor(detectors=table), {"day_rule": "balanced"})
    assert run.fidelity.measure == "volume"
    assert run.fidelity.in_use.errors[0] <= run.fidelity.approaches[1].errors[0]
    assert "Volume error" in KIND.summary(run)[-1]


def test_intervals_give_a_representative_interval_and_every_day_a_scenario():
    table = readings(noise=0.02)
    table.loc[table["time"].between("2024-03-06 07:30", "2024-03-06 08:00"), "speed_mph"] = 15
    settings = {"scope.period": "07:00-09:00", "attributes.unit": "interval", "choice.k": 2}
    selection = Run(corridor(detectors=table), settings | {"choice.method": "kmeans"}).selection
    jam = selection.scenarios[1]
    assert jam.representatives[0].date == pd.Timestamp("2024-03-06")
    assert jam.representative_interval in [(2, 2), (2, 3), (2, 4)]
    assert [scenario.weight for scenario in selection.scenarios] == [0.9, 0.1]


def test_a_scenario_that_gets_no_day_says_so():
    table = readings(noise=0.001)
    table.loc[table["time"] == "2024-03-06 07:30", "speed_mph"] = 15
    table.loc[table["time"] == "2024-03-06 08:30", "volume"] = 10
    choice = {"attributes.unit": "interval", "choice": {"method": "ward", "k": 3}}
    run = Run(corridor(detectors=table), {"scope.period": "07:00-09:00", **choice})
    empty = run.selection.scenarios[2]
    assert (empty.weight, empty.representatives) == (0, ())
    assert any("has no day" in line for line in KIND.summary(run))


@pytest.mark.parametrize("format_1", [False, True])
@pytest.mark.parametrize("rule", ["fhwa", "balanced"])
def test_a_day_without_the_event_that_names_its_scenario_is_passed_over(rule, format_1):
    table = readings(days=28, noise=0.02)
    slow = table["time"].dt.day.isin([5, 12, 19, 26])
    table.loc[slow, "speed_mph"] *= table["time"].dt.day.map({5: 0.3, 12: 0.35, 19: 0.4, 26: 0.33})
    wet = {f"2024-03-{day:02} 07:00": 0.02 for day in (5, 12, 19)}
    table.loc[table["time"].dt.day == 12, "volume"] *= 1.1
    settings = {"scope.period": "07:00-09:00", "choice": {"method": "kmeans", "k": 2}}
    settings |= {"attributes.table": "logged", "day_rule": rule, "clustering.format_1": format_1}
    data = corridor(detectors=table, weather=hourly_rain(wet, days=28))
    rainy = Run(data, settings).selection.scenarios[1]
    day = rainy.representatives[0]
    assert rainy.name.startswith("Rain") and day.date.day in (5, 12, 19)
    assert day.fhwa_day == rainy.days[-1]
    if format_1 and rule == "fhwa":
        assert "2024-03-26, which had no rain" in worded(rainy.notes[0])
