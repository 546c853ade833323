import pytest

from scenarist.analysis.scenarios.modelling.surveying import survey_all
from scenarist.examples.freeway.flow import BREAKDOWN_DROP
from scenarist.examples.freeway.records import corridor_data
from scenarist.examples.freeway.year import plant_year
from tests.analysis.scenarios.made import Run


def test_a_road_studied_off_the_peak_keeps_the_capacity_that_the_peak_shows():
    data = corridor_data(plant_year(3, 40), 6)

    def capacity(period):
        settings = {"scope": {"period": period, "holidays": "US"}, "choice.method": "ward"}
        run = Run(data, settings | {"clustering": {"methods": ["ward"], "k_max": 2}})
        return survey_all(run.corridors, run.congestions, run.targets).each[0].road.capacity_vph

    # Each period levels its counts in its own way, so the two are near and not equal.
    assert (capacity("21:00-23:00") > 0.75 * capacity("06:00-10:00")).all()


def test_a_merge_that_seldom_queues_discharges_what_those_queues_show():
    year = plant_year(101)
    settings = {"scope": {"period": "06:00-10:00", "holidays": "US"}, "choice.method": "ward"}
    run = Run(corridor_data(year, 16), settings | {"clustering": {"methods": ["ward"], "k_max": 2}})
    (survey,) = survey_all(run.corridors, run.congestions, run.targets).each
    (merge,), road = survey.merges, survey.road
    assert road.drop[merge] != road.drop[survey.bottlenecks[0]]
    true_vph = year.road.merge_vph * (1 - BREAKDOWN_DROP)
    assert road.discharge_vph[merge] == pytest.approx(true_vph, rel=0.02)
