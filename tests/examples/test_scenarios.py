"""The example's planted conditions come back out of an ordinary study of its files."""

import numpy as np
import pytest
from scenarist.examples.freeway_flow import LANE_DROP_MI, LANE_VPH, LANES, RAMPS, run_freeway
from scenarist.examples.freeway_year import plant_year
from scenarist.examples.scenarios import BLACKOUT, STATION_OUTAGE

from tests.analysis.scenarios.made import example_run, excluded


@pytest.fixture(scope="module")
def planted():
    return plant_year(365, np.random.default_rng(0))


def named(word):
    return [s for s in example_run().selection.scenarios if word in s.name.lower()]


def days_of(scenarios):
    dates = example_run().corridor.dates
    return np.concatenate([dates[scenario.days].day_of_year - 1 for scenario in scenarios])


def test_the_model_conserves_vehicles_and_queues_behind_the_lane_drop():
    demand = np.tile(np.float32([3000, 7000]), (24, 1))
    traffic = run_freeway(demand, np.ones((24, len(LANES), 2), np.float32), np.ones_like(demand))
    light, heavy = traffic.flow[-1].T
    assert light[-1] == pytest.approx(3000 * np.prod(list(RAMPS.values())), rel=1e-3)
    drop = int(np.argmin(LANES))
    assert 0.9 * 3 * LANE_VPH < heavy[drop] < 3 * LANE_VPH
    speed = heavy / traffic.density[-1, :, 1]
    assert speed[drop - 2] < 35 < 55 < speed[drop + 2]


def test_the_corridor_its_peak_and_its_bottleneck_are_found():
    study = example_run().corridor
    assert study.length_mi == pytest.approx(16)
    assert study.scope.start <= 7 * 60 < 9 * 60 <= study.scope.end
    assert LANE_DROP_MI - 2 < study.locations["milepost_mi"][study.bottleneck] < LANE_DROP_MI


def test_the_outages_are_found(planted):
    study = example_run().corridor
    reasons = excluded(study).iloc[BLACKOUT]
    assert set(reasons) == {"No traffic readings"}
    estimated = study.dates[study.readings.filled[:, 2].all(axis=1)]
    outage = planted.dates[STATION_OUTAGE]
    assert list(estimated) == list(outage[outage.day_of_week < 5])


def test_the_seasons_rain_and_major_incidents_each_get_their_scenarios(planted):
    scope = example_run().corridor.scope
    assert (planted.demand_level[days_of(named("heavy demand"))] > 1).mean() > 0.9
    assert (planted.demand_level[days_of(named("fast"))] < 1).mean() > 0.9
    hours = slice(scope.start // 60, -(-scope.end // 60))
    assert planted.rain[days_of(named("rain")), hours].any(axis=1).mean() > 0.9

    log = planted.incidents.query("direction == 'N' and severity == 'Major'")
    start, end = (log[side].dt.hour * 60 + log[side].dt.minute for side in ("start", "end"))
    truth = set(log["start"][(start < scope.end) & (end > scope.start)].dt.day_of_year - 1)
    truth &= set(example_run().corridor.dates.day_of_year - 1)
    found = set(days_of(named("major incident")))
    assert len(found & truth) / len(found | truth) > 0.9


def test_the_files_follow_the_seed_and_say_that_they_are_simulated(scenarist, tmp_path):
    def written(name, seed):
        flags = "--days", 3, "--stations", 2, "--seed", seed, "--out", tmp_path / name
        assert scenarist("example", "scenarios", *flags).code == 0
        return {path.name: path.read_bytes() for path in (tmp_path / name).glob("*.csv")}

    first = written("a", 1)
    assert first == written("b", 1) != written("c", 2)
    assert [name.split("_")[0] for name in first] == ["simulated"] * 3
