"""The example's planted conditions come back out of an ordinary study of its files."""

import pytest

from scenarist.examples.freeway.records import BLACKOUT, STATION_OUTAGE
from scenarist.examples.freeway.year import plant_year
from tests.analysis.scenarios.made import example_run, excluded


@pytest.fixture(scope="module")
def planted():
    return plant_year(0)


def test_the_corridor_its_peak_and_its_two_bottlenecks_are_found(planted):
    corridor, congestion = example_run().corridor, example_run().congestion
    assert corridor.length_mi == pytest.approx(16, abs=0.5)
    assert corridor.scope.start <= 6.5 * 60 < 9 * 60 <= corridor.scope.end
    assert corridor.scope.holidays == "US"
    heads = planted.road.lane_drop_mi - 0.7, planted.road.merge_mi - 0.7
    assert tuple(congestion.bottlenecks["milepost_mi"][:2]) == pytest.approx(heads, abs=1)


def test_the_outages_are_found(planted):
    study = example_run().corridor
    reasons = excluded(study).iloc[BLACKOUT]
    assert set(reasons) == {"No traffic readings"}
    estimated = study.dates[study.readings.filled[:, 2].all(axis=1)]
    outage = planted.dates[STATION_OUTAGE]
    assert list(estimated) == list(outage[outage.day_of_week < 5])


def test_the_seasons_rain_and_incidents_matter_and_most_of_the_log_is_harmless():
    congestion = example_run().congestion
    assert all(map(congestion.effects.matters, ("season", "weekday", "rain", "incidents")))
    assert 0.05 < congestion.impacts.query("cause == 'incidents'")["seen"].mean() < 0.4


def test_the_files_follow_the_seed_and_say_that_they_are_simulated(scenarist, tmp_path):
    def written(name, seed):
        flags = "--days", 3, "--stations", 2, "--seed", seed, "--out", tmp_path / name
        assert scenarist("example", "scenarios", *flags).code == 0
        return {path.name: path.read_bytes() for path in (tmp_path / name).glob("*.csv")}

    first = written("a", 1)
    assert first == written("b", 1) != written("c", 2)
    assert [name.split("_")[0] for name in first] == ["simulated"] * 3
