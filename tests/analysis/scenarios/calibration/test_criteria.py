import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from scenarist.analysis.scenarios.calibration import criteria
from scenarist.analysis.scenarios.calibration.bands import band, onset_and_end, two_peaks, variation
from scenarist.analysis.scenarios.calibration.seeds import runs_needed, weighted_sum
from scenarist.presentation.calibration.names import series_title
from tests.analysis.scenarios.calibration.small_study import clustered, detectors


def test_bands_and_criteria_agree_with_the_reference(shared):
    days, envelope, simulated, expected = (
        pd.read_csv(shared / "reference" / "fhwa" / f"{name}.csv", index_col=0)
        for name in ("observed", "envelope", "simulated", "expected")
    )
    observed = days["day11"].to_numpy()
    sd, bdae = variation(days.to_numpy().T, observed)
    ours = np.column_stack([sd, *band(observed, sd, 1), *band(observed, sd, 1.96)])
    assert ours == pytest.approx(
        envelope[["sd_sample", "lo1", "hi1", "lo2", "hi2"]].values, abs=1e-4
    )
    critical = two_peaks(observed)
    assert len(expected) == 6
    for case, row in expected.iterrows():
        scores = criteria.score(simulated[case].to_numpy(), observed, sd, bdae, critical)
        assert list(days.index[critical]) == [row.critical_1, row.critical_2]
        assert bdae == pytest.approx(row.bdae_threshold, abs=1e-4)
        values = [row.outside_2sigma, row.inside_1sigma, row.mae, abs(row.mean_error)]
        assert scores.values == pytest.approx(values, abs=1e-4)
        assert list(scores.passed) == [row.I, row.II, row.III, row.IV]


def test_targets_match_a_plain_calculation_from_the_readings():
    run, table = clustered(), detectors()
    table = table[table["time"].dt.hour.isin([7, 8])].assign(minutes=lambda t: 30 / t.speed_mph)
    times = table.groupby([table["time"].dt.date, table["time"].dt.time])["minutes"].sum().unstack()
    for scenario, target in zip(run.selection.scenarios, run.targets.days, strict=True):
        days = times.loc[run.corridor.dates[scenario.days].date]
        others = days.drop(target.date) - days.loc[target.date]
        assert target.observed[0] == pytest.approx(days.loc[target.date].to_numpy())
        assert target.sd[0] == pytest.approx(days.std().to_numpy())
        assert target.bdae[0] == pytest.approx(others.abs().mean(axis=1).mean())


def test_the_bottleneck_is_suggested_and_its_critical_flows_bound_the_queue():
    targets = clustered().targets
    flow, jammed = targets.key_series[1], min(targets.days, key=lambda day: day.days)
    assert series_title(targets, flow) == "Throughput at B"
    speeds = jammed.observed[[series_title(targets, s) for s in range(10)].index("Speed at B")]
    queued = np.flatnonzero(speeds < 0.75 * 64)
    assert list(np.flatnonzero(jammed.critical[flow])) == [queued[0], queued[-1]]


def test_critical_intervals_in_short_or_free_flowing_periods():
    assert list(two_peaks(np.array([1, 9, 8, 7, 2]))) == [0, 1, 0, 1, 0]
    assert list(two_peaks(np.array([1, 9, 8]))) == [0, 1, 0]
    assert list(onset_and_end(np.zeros(4, bool), np.array([5, 1, 2, 3]))) == [1, 0, 0, 1]


def test_bands_stop_at_zero_and_need_three_days():
    assert band(np.array([1.0]), np.array([2.0]), 1)[0] == 0
    sd, bdae = variation(np.ones((2, 4)), np.ones(4))
    assert np.isnan(sd).all() and np.isnan(bdae)


@pytest.mark.parametrize(
    ("intervals", "misses", "passes"), [(8, 1, True), (19, 2, False), (39, 2, False), (40, 2, True)]
)
def test_criterion_one_allows_one_miss_or_five_percent(intervals, misses, passes):
    observed = np.full(intervals, 10.0)
    simulated = observed + 5 * (np.arange(intervals) < misses)
    scores = criteria.score(simulated, observed, np.ones(intervals), np.array(9.0), observed < 0)
    assert scores.passed[0] == passes


@given(st.integers(0, 1000), st.integers(1, 30))
def test_the_day_itself_passes_and_any_gap_fails(seed, intervals):
    days = np.random.default_rng(seed).poisson(1, (4, intervals)).astype(float)
    targets = days[0], *variation(days, days[0]), two_peaks(days[0])
    assert criteria.score(days[0], *targets).passed.all()
    gapped = np.where(np.arange(intervals) == seed % intervals, np.nan, days[0])
    assert not criteria.score(gapped, *targets).passed.any()


def test_geh_is_on_whole_hours():
    assert criteria.geh(np.array([1100, 0]), np.array([1000, 0])) == pytest.approx([3.086, 0], 1e-3)
    assert list(criteria.hourly_flows(np.arange(10), 15)) == [6, 22, 30]
    assert list(criteria.hourly_flows(np.array([100, 200]), 15)) == [600]
    assert list(criteria.hourly_flows(np.array([100, 200]), 60)) == [100, 200]


def test_runs_needed():
    # t = 3.182, s = 1.291 and the mean is 11.5, so (4.108 / 0.575)^2 = 51.04.
    assert runs_needed(np.array([10.0, 11, 12, 13]), 0.05) == 52
    assert np.isnan(runs_needed(np.array([10.0, 11, 12]), 0.05))


def test_confidence_intervals_are_students_and_welchs():
    first, second = np.array([10.0, 12, 11, 15]), np.array([7.0, 8, 7.5])
    for weights, groups, test in (
        ([1], [first], stats.ttest_1samp(first, 0)),
        ([1, -1], [first, second], stats.ttest_ind(first, second, equal_var=False)),
    ):
        value, margin = weighted_sum(weights, groups)
        assert (value - margin, value + margin) == pytest.approx(test.confidence_interval())
