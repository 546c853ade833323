"""The alternatives' figures, against a calculation made apart from the product."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from scenarist.analysis.scenarios.alternatives import intervals
from scenarist.exports.calibration.alternatives import alternatives_files
from scenarist.presentation.alternatives import findings
from scenarist.presentation.alternatives.charts import sources_chart
from scenarist.presentation.alternatives.report import alternatives_section
from tests.analysis.scenarios.calibration.small_study import clustered, own_readings, with_files

SEEDS = (1, 2, 3, 4)


def runs(**gains):
    """Each alternative wins back that share of the speed lost, with noise from seed to seed."""
    random, tables = np.random.default_rng(0), []
    for name, gain in {"base": 0, **gains}.items():
        for day in (0, 1):
            rows = own_readings(day).query("7 <= time.dt.hour < 9")
            for seed in SEEDS:
                speed = (rows.speed_mph + gain * (62 - rows.speed_mph)) * random.normal(1, 0.004)
                tables.append(rows.assign(speed_mph=speed, alternative=name, seed=seed, day=day))
    return pd.concat(tables, ignore_index=True)


def compared(folder, rows, settings=None):
    run = with_files(folder, {"o.csv": rows.drop(columns="day")}, settings=settings)
    return run, alternatives_files(run)["alternatives.csv"].set_index(["alternative", "measure"])


def test_the_figures_agree_with_a_plain_calculation(tmp_path):
    rows, targets = runs(Widen=0.5), clustered().targets
    asked = {"value_of_time": 18, "occupancy": 1.5, "days_a_year": 240, "costs": {"widen": 2e5}}
    _, table = compared(
        tmp_path, rows, {"alternatives": asked | {"life_years": 10, "discount_pct": 4}}
    )
    miles = rows.station.map({place.id: place.length_mi for place in targets.places})
    free = rows.station.map({place.id: place.free_mph for place in targets.places})
    rows = rows.assign(
        delay_veh_h=(rows.volume * (miles / rows.speed_mph - miles / free)).clip(lower=0),
        vehicle_miles=rows.volume * miles,
        throughput_veh=rows.volume * (rows.station == "B"),
        minutes=60 * miles / rows.speed_mph,
        weight=rows.day.map(lambda day: targets.days[day].weight) / len(SEEDS),
    )
    expected = {}
    for name, own in rows.groupby("alternative"):
        figures = {
            m: (own[m] * own.weight).sum()
            for m in ("delay_veh_h", "vehicle_miles", "throughput_veh")
        }
        trips = own.groupby(["time", "seed"]).agg({"minutes": "sum", "weight": "first"})
        mean = np.average(trips.minutes, weights=trips.weight)
        p80, p95 = np.quantile(
            trips.minutes, [0.8, 0.95], weights=trips.weight, method="inverted_cdf"
        )
        expected[name] = pd.Series(
            {
                **figures,
                "mean_travel_time_min": mean,
                "p80_travel_time_min": p80,
                "p95_travel_time_min": p95,
                "planning_time_index": p95
                / (60 * miles / free).groupby(rows.station).first().sum(),
                "buffer_index": (p95 - mean) / mean,
            }
        )
        found = table.loc[name].loc[expected[name].index, "value"]
        assert found.to_numpy() == pytest.approx(expected[name].to_numpy(), abs=1e-5)
    change, own = expected["Widen"] - expected["base"], table.loc["Widen"]
    assert own.loc[change.index, "change"].to_numpy() == pytest.approx(change.to_numpy(), abs=1e-5)
    benefit = -change["delay_veh_h"] * 18 * 1.5 * 240
    assert own.loc["annual_benefit", "value"] == pytest.approx(benefit)
    worth = sum(benefit / 1.04**year for year in range(1, 11))
    assert own.loc["benefit_cost_ratio", "value"] == pytest.approx(worth / 2e5, abs=1e-6)
    assert own.loc["delay_veh_h", "significant"] and not own.loc["vehicle_miles", "significant"]


def test_the_seeds_part_is_a_paired_or_a_welch_interval():
    one, other = np.random.default_rng(0).normal(5, [[1], [3]], (2, 6))
    paired = stats.ttest_rel(one, other).confidence_interval()
    assert intervals.seed_margin(one, other, True) == pytest.approx(np.ptp(paired) / 2)
    welch = np.ptp(stats.ttest_ind(one, other[:4], equal_var=False).confidence_interval()) / 2
    assert welch <= intervals.seed_margin(one, other[:4], False) < 1.16 * welch


def test_an_alternative_that_does_nothing_is_seldom_significant():
    random, weights, wrong = np.random.default_rng(0), np.array([0.6, 0.3, 0.1]), 0
    for _ in range(400):
        base, same = random.normal([[100], [300], [900]], [[5], [30], [90]], (2, 3, 4))
        parts = weights * (same - base).mean(axis=1)
        seeds = intervals.seed_margin(weights @ same, weights @ base, True)
        below, above = intervals.margins(parts, np.full(3, 0.3), seeds)
        wrong += not -above <= parts.sum() <= below
    assert wrong <= 400 / 20


def test_the_range_covers_the_choice_of_days_though_the_seeds_agree(tmp_path):
    first = runs(Widen=0.5).query("seed == 1")
    _, table = compared(tmp_path, pd.concat([first, first.assign(seed=2)]))
    low, change, high = table.loc[("Widen", "delay_veh_h"), ["low", "change", "high"]]
    assert low < 1.02 * change < 0.98 * change < high < 0


def test_the_better_alternative_is_named_and_its_scenarios_add_up(tmp_path):
    run, table = compared(tmp_path / "a", runs(Widen=0.5, Meter=0.2))
    assert findings.headline(run).startswith("Widen does best")
    saved = sum(bars.lengths[0] for bars in sources_chart(run).marks)
    assert saved == pytest.approx(table.loc[("Widen", "annual_delay_saved_veh_h"), "value"])
    costs = {"alternatives.costs": {"Widen": 1e7, "Meter": 1e3}}
    run, _ = compared(tmp_path / "b", runs(Widen=0.5, Meter=0.2), costs)
    assert findings.headline(run).startswith("Meter does best") and alternatives_section(run, 1)


@pytest.mark.parametrize(
    ("gone", "words"),
    [
        ("alternative == 'Widen' and day == 1", "has not been run"),
        ("alternative == 'Widen' and day == 1 and seed == 3", "lacks seed 3"),
        ("alternative == 'Widen' and day == 1 and seed == 3 and station == 'C'", "speed:C"),
        ("alternative == 'base' and day == 0 and seed == 2", "its base is not whole"),
    ],
)
def test_with_anything_missing_there_is_no_annual_figure(tmp_path, gone, words):
    run, table = compared(tmp_path, runs(Widen=0.5).query(f"not ({gone})"))
    assert table.loc["Widen", "change"].isna().all() and not run.appraisal.benefits
    assert words in table.loc[("Widen", "annual_benefit"), "missing"]
    assert words in " ".join(findings.cautions(run)) and alternatives_section(run, 1)


def test_the_design_year_has_its_own_base_and_is_not_calibrated_against(tmp_path):
    rows = runs(Widen=0.5).drop(columns="day")
    future = rows.assign(speed_mph=rows.speed_mph * 0.7)
    files = {
        f"{name} {year}.csv": own.drop(columns="alternative")
        for year, table in (("2024", rows), ("2045", future))
        for name, own in table.replace("base", "No-Build").groupby("alternative")
    }
    run = with_files(tmp_path, alternatives=files)
    today, later = run.appraisal.benefits
    assert (later.case.year, later.case.base.year, later.case.base.name) == (
        "design",
        "design",
        "No-Build",
    )
    assert later.hours[0] > 1.3 * today.hours[0] > 0
    assert [len(attempts) for attempts in run.calibration.attempts.values()] == [1, 1]


def test_a_standard_alternative_has_its_screening_estimate(tmp_path):
    run, table = compared(tmp_path, runs(Growth=-0.1, Other=0.1))
    expected = run.screened["growth"].change_pct(run.day_weights)
    assert table.loc[("Growth", "screening_change_pct"), "value"] == pytest.approx(
        expected, abs=1e-5
    )
    assert ("Other", "screening_change_pct") not in table.index


def test_the_screening_estimate_is_of_the_analysts_own_size():
    def growth(size):
        return clustered().changed({"screening.growth": size}).targets.screening["growth"]

    (small, less), (large, more) = growth(5), growth(15)
    assert (small, large) == (5, 15) and more > less


def test_a_standard_name_is_shown_as_a_title_and_written_as_it_was_given(tmp_path):
    run, table = compared(tmp_path, runs(faster_clearance=0.5))
    assert findings.headline(run).startswith("Faster clearance saves")
    assert "faster_clearance" in table.index


def test_the_days_savings_add_up_to_the_years(tmp_path):
    run, _ = compared(tmp_path, runs(Widen=0.5))
    (benefit,) = run.appraisal.benefits
    assert findings.day_savings(run, benefit.case).sum() == pytest.approx(benefit.hours[0])


def test_a_day_that_is_alone_in_its_scenario_is_not_taken_as_exact():
    targets = clustered().targets
    alone = replace(targets, days=(replace(targets.days[0], days=1), *targets.days[1:]))
    assert intervals.day_spreads(alone)[0] == 0.5
