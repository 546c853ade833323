"""The simulated freeway keeps its vehicles, and its reruns change only what they name."""

import numpy as np
import pytest

from scenarist.examples.freeway.flow import BREAKDOWN_DROP, run_freeway
from scenarist.examples.freeway.records import corridor_data, write_records
from scenarist.examples.freeway.road import CELLS, LANE_VPH, SimulatedRoad, cell_at
from scenarist.examples.freeway.truth import ALTERNATIVES, AS_IT_WAS, WITHOUT, true_delay
from scenarist.examples.freeway.year import plant_year
from tests.analysis.scenarios import made


def test_ramps_balance_and_the_lane_drop_discharges_less_once_it_breaks_down():
    road = SimulatedRoad(12, 5, 8400, {0: 1, 5: 1}, {7: 0.2})
    demand = np.tile([[3000, 6900], [500, 1400]], (24, 1, 1))
    traffic = run_freeway(road, demand, np.ones((24, CELLS, 2)), np.ones((24, 2)))
    light, heavy = traffic.flow[-1, -1]
    assert light == pytest.approx(3500 * 0.8, rel=1e-3)
    assert heavy == pytest.approx(3 * LANE_VPH * (1 - BREAKDOWN_DROP), rel=1e-3)
    speed = traffic.flow[-1, :, 1] / traffic.density[-1, :, 1]
    assert speed[cell_at(11)] < 30 < 55 < speed[cell_at(13)]


@pytest.mark.parametrize("seed", [0, 3])
def test_reruns_move_delay_the_right_way_and_rain_can_do_nothing(seed):
    year = plant_year(seed, days=90)
    before = true_delay(year, AS_IT_WAS, year.dates, 300, 660)
    for name, rerun in (WITHOUT | ALTERNATIVES).items():
        change = true_delay(year, rerun, year.dates, 300, 660) - before
        idle = "weather" in name and seed == 3
        assert np.sign(change.sum()) == (0 if idle else 1 if name == "growth" else -1)
        if "weather" in name:
            assert not change[~year.rain.any(axis=1)].any()


def test_the_files_read_back_as_the_tables_that_are_given_without_them(tmp_path):
    year = plant_year(1, days=20)
    write_records(year, 6, tmp_path)
    read, given = (made.study_of(data) for data in (made.read(tmp_path), corridor_data(year, 6)))
    assert read.dates.equals(given.dates)
    assert np.isclose(read.readings.speed, given.readings.speed).mean() > 0.995
    for name in ("rain", "incident_minutes", "severity"):
        assert getattr(read.conditions, name) == pytest.approx(getattr(given.conditions, name))
    assert read.conditions.lanes_blocked is None
