"""The diagnosis and the replay against the simulator's reruns, and against a plain point queue."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.scenarios.congestion.diagnose import diagnose
from scenarist.analysis.scenarios.congestion.effects import regress
from scenarist.analysis.scenarios.congestion.replay import (
    STANDARD_SIZES,
    QueueModel,
    SectionDays,
    replay,
)
from scenarist.analysis.scenarios.congestion.results import CAUSES
from scenarist.analysis.scenarios.congestion.screening import screen
from scenarist.analysis.scenarios.congestion.weather import falls_from_the_lead, slowing_of
from scenarist.examples.freeway.flow import BREAKDOWN_DROP
from scenarist.examples.freeway.records import corridor_data
from scenarist.examples.freeway.road import LANE_VPH
from scenarist.examples.freeway.truth import ALTERNATIVES, AS_IT_WAS, WITHOUT, true_delay
from tests.analysis.scenarios import made
from tests.analysis.scenarios.congestion.roads import PERIOD, simulated, without

SEED, DRY_SEED = 21, 27


@pytest.fixture(scope="module")
def found():
    return diagnose(simulated(SEED)[2])


def true_change(rerun):
    year, _, corridor = simulated(SEED)
    after, before = (true_delay(year, run, corridor.dates, 360, 630) for run in (rerun, AS_IT_WAS))
    return after - before, (after - before).sum() / before.sum()


def test_demand_is_what_came_even_while_a_queue_runs_out_of_the_corridor():
    year, _, corridor = simulated(0)
    grid, scope = diagnose(corridor).grid, corridor.scope
    came = year.demand[:, 0].reshape(96, -1, len(year.dates)).mean(axis=1) / 4
    came = came[scope.start // 15 : scope.end // 15, year.dates.get_indexer(corridor.dates)].T
    counts, out = corridor.readings.volume[:, 0], grid.queued[:, 0]
    came *= counts[~out].mean() / came[~out].mean()  # the detector's own bias
    assert out.sum() > 50 and not grid.understated.any()
    errors = [np.abs(guess - came)[out].mean() for guess in (grid.demand[:, 0], counts)]
    assert errors[0] < errors[1] / 2


def test_both_bottlenecks_are_found_with_the_main_ones_discharge_and_drop(found):
    road = simulated(SEED)[0].road
    main, second = found.bottlenecks.itertuples()
    assert main.milepost_mi == pytest.approx(road.lane_drop_mi - 0.5, abs=1)
    assert second.milepost_mi == pytest.approx(road.merge_mi - 0.5, abs=1)
    assert main.discharge_vph == pytest.approx(3 * LANE_VPH * (1 - BREAKDOWN_DROP), rel=0.06)
    assert main.drop_pct == pytest.approx(100 * BREAKDOWN_DROP, abs=3)


def test_the_drop_is_measured_when_the_period_begins_in_the_queue():
    late = diagnose(made.study_of(simulated(SEED)[1], period="08:00-09:30"))
    assert late.bottlenecks["drop_pct"].iloc[0] == pytest.approx(100 * BREAKDOWN_DROP, abs=3)


def test_rain_before_the_period_is_taken_as_it_fell():
    rain = made.hourly_rain({"2024-03-05 05:00": 0.2, "2024-03-06 07:00": 0.2})
    corridor = made.study_of(made.corridor(detectors=made.readings(), weather=rain))
    wet = falls_from_the_lead(corridor, np.arange(300, 540, 15))["rain"] > 0
    assert np.argwhere(wet).tolist() == [
        [d, i] for d, a in ((1, 0), (2, 8)) for i in range(a, a + 4)
    ]


@pytest.mark.parametrize("loss", [0.1, 0])
def test_free_traffic_corrects_a_distant_gauge_only_where_rain_slows_it(loss):
    random = np.random.default_rng(0)
    fell = random.uniform(0.3, 1.2, (200, 16)) * (random.random((200, 1)) < 0.3)
    gauged = fell * random.lognormal(0, 0.3, fell.shape)
    speed = (1 - loss * fell[:, None]) * random.normal(1, 0.02, (200, 8, 16))
    felt = slowing_of(speed, {"rain": gauged})[1]["rain"]
    assert ((felt > 0) == (gauged > 0)).all()
    assert np.std(felt - fell) < np.std(gauged - fell) / 2 if loss else (felt == gauged).all()


@pytest.mark.parametrize("cause", ["incidents", "weather"])
def test_a_causes_share_is_what_its_absence_saves(found, cause):
    change, share = true_change(WITHOUT[cause])
    assert found.cause_shares[cause] == pytest.approx(-share, abs=0.05)
    assert np.corrcoef(found.causes[cause], -change)[0, 1] > 0.9


def test_the_parts_add_up(found):
    parts = found.causes[list(CAUSES)]
    assert (parts >= 0).all(axis=None)
    assert parts.sum(axis=1).to_numpy() == pytest.approx(found.daily_delay)
    for cause, delay in found.impacts.groupby("cause")["delay"].sum().items():
        assert parts[cause].sum() == pytest.approx(delay)


def test_most_logged_incidents_are_seen_to_do_nothing(found):
    assert 0.05 < found.impacts.query("cause == 'incidents'")["seen"].mean() < 0.2


def test_replayed_changes_are_near_the_true_ones(found):
    errors = []
    for name, result in screen(found).items():
        change, share = true_change(ALTERNATIVES[name])
        errors.append(abs(result.change_pct() / 100 / share - 1))
        assert np.corrcoef(result.change, change)[0, 1] > 0.8
    assert np.mean(errors) < 0.2


@pytest.mark.parametrize(
    ("name", "minute", "past_bottleneck_mi", "left"),
    [
        pytest.param("faster_clearance", 375, 0.2, 0.5, id="begun before the period"),
        pytest.param("wider_bottleneck", 430, -3.8, 0.4, id="starving the bottleneck"),
        pytest.param("wider_bottleneck", 430, 1.7, 0.6, id="on the widened road"),
    ],
)
def test_an_incident_is_replayed_where_and_when_it_stood(name, minute, past_bottleneck_mi, left):
    year, _, corridor = simulated(SEED)
    day = 40
    midnight = 1440 * year.dates.get_loc(corridor.dates[day])
    lone = {"minute": float(midnight + minute), "minutes": 60.0, "capacity_left": left}
    lone |= {"milepost": year.road.lane_drop_mi + past_bottleneck_mi, "logged": True}
    others = year.incidents[year.incidents["minute"] // 1440 * 1440 != midnight]
    year = replace(year, incidents=pd.concat([others, pd.DataFrame([lone])], ignore_index=True))
    run = made.Run(corridor_data(year, 16), {"scope": {"period": "07:00-10:30", "holidays": "US"}})
    after, before = (
        true_delay(year, rerun, corridor.dates[[day]], 420, 630)[0]
        for rerun in (ALTERNATIVES[name], AS_IT_WAS)
    )
    replayed = screen(run.congestion)[name].change
    at = run.corridor.dates.get_loc(corridor.dates[day])
    assert replayed[at] == pytest.approx(after - before, rel=0.3)


@pytest.mark.parametrize("name", STANDARD_SIZES)
def test_no_change_gives_the_day_back_and_more_gives_more(found, name):
    none, some, more = (replay(found.model, {name: size}) for size in (0, 2, 4))
    assert none == pytest.approx(0, abs=1e-6)
    assert 0 < abs(some.sum()) < abs(more.sum())
    assert (found.daily_delay + replay(found.model, {name: 15}) >= 0).all()


def test_chosen_days_weigh_as_they_are_told(found):
    result, weights = screen(found)["growth"], np.zeros(len(found.causes))
    weights[[3, 9]] = 0.75, 0.25
    change, delay = (3 * days[3] + days[9] for days in (result.change, result.delay))
    assert result.change_pct(weights) == pytest.approx(100 * change / delay)


def test_the_replay_agrees_with_a_point_queue_run_again():
    def point_queue(arrivals, capacity):
        held = np.zeros(len(arrivals) + 1)
        for now, arriving in enumerate(arrivals):
            held[now + 1] = max(held[now] + arriving - capacity, 0)
        return (held[1:] + held[:-1]) / 2, arrivals - np.diff(held)

    arrivals = np.interp(np.arange(40), [0, 8, 14, 24], [600, 1200, 1200, 600])
    held, passed = (row[None, None] for row in point_queue(arrivals, 1000))
    full, nothing = np.full(held.shape, 1000.0), np.zeros(held.shape)
    one, none, zero = np.ones((1, 1), int), np.zeros(0, int), np.zeros(1)
    road = one - 1, 0.0 * one, one
    days = SectionDays(*road, held, passed, full, full, passed == 1000, full > 0, full < 0, nothing)
    unblocked = none, np.zeros((0, 1), bool), none > 0, np.zeros((0, 40))
    model = QueueModel(days, 0.25, 0, one > 0, zero, zero, *unblocked)
    for sizes, rerun in (
        ({"wider_bottleneck": 12}, point_queue(arrivals, 1120)),
        ({"growth": 5}, point_queue(arrivals * 1.05, 1000)),
    ):
        assert replay(model, sizes) == pytest.approx((rerun[0] - held).sum() / 4, rel=0.05)


def test_rain_matters_only_where_it_does(found):
    assert all(map(found.effects.matters, ["incidents", "rain", "season"]))
    assert found.effects.table.set_index("factor").loc["weekday", "against"] == 4
    dry = diagnose(simulated(DRY_SEED)[2])
    assert not dry.effects.matters("rain") and not dry.causes["weather"].any()
    assert screen(dry)["weather_response"].change_pct() == pytest.approx(0, abs=1e-6)


def test_a_log_of_other_days_explains_little(found):
    corridor = simulated(SEED)[2]
    times = corridor.incidents[["start", "end"]] + pd.Timedelta(days=14)
    moved = diagnose(replace(corridor, incidents=corridor.incidents.assign(**times)))
    assert moved.cause_shares["incidents"] < found.cause_shares["incidents"] / 4
    assert moved.cause_shares["unexplained"] > found.cause_shares["incidents"] / 2


def test_speeds_alone_find_the_same_bottleneck_and_much_the_same_causes(found):
    probed = diagnose(made.study_of(without(simulated(SEED)[1], "volume"), period=PERIOD))
    assert probed.bottlenecks["station"][0] == found.bottlenecks["station"][0]
    assert list(probed.cause_shares) == pytest.approx(list(found.cause_shares), abs=0.12)


def test_intervals_hold_and_runs_of_days_raise_no_false_alarm():
    random, dates = np.random.default_rng(0), pd.bdate_range("2023-01-02", periods=250)

    def in_runs():
        return np.convolve(random.normal(size=257), np.ones(8) / 8, "valid")

    rows = []
    for _ in range(60):
        events = {"rain": 1.0 * (in_runs() > 0.2), "snow": 1.0 * (in_runs() > 0.2)}
        outcome = 0.3 * in_runs() + np.log(1.3) * events["snow"]
        rows.append(regress(outcome, dates, events)[0])
    table = pd.concat(rows).set_index("factor")
    assert (table.drop("snow").groupby("factor")["matters"].mean() <= 0.05).all()
    snow = table.loc["snow"]
    assert (
        snow["matters"].all() and ((snow["low_pct"] < 30) & (snow["high_pct"] > 30)).mean() >= 0.95
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("period", ["07:30-07:45", "22:00-08:00", "00:00-24:00", "02:00-04:00"])
@pytest.mark.parametrize("stations", [1, 2, 5])
def test_any_period_and_any_few_stations_give_parts_that_add_up(period, stations):
    data = simulated(SEED, stations, days=45)[1]
    unplaced = replace(data, stations=data.stations.assign(milepost_mi=np.nan))
    for each in (data, unplaced, without(data, "volume")):
        found = diagnose(made.study_of(each, period=period))
        parts = found.causes[list(CAUSES)].to_numpy()
        assert parts.min() >= 0 and parts.sum(axis=1) == pytest.approx(found.daily_delay)
        for result in screen(found).values():
            assert result.declined or result.change_pct() >= -100
