import pytest

from scenarist.analysis.scenarios.modelling.breakdowns import broken_down
from scenarist.analysis.scenarios.modelling.building import first_model
from scenarist.analysis.scenarios.modelling.model import LinkTraffic
from scenarist.analysis.scenarios.modelling.schemes import changed, doubts
from scenarist.analysis.scenarios.modelling.surveying import survey_all
from scenarist.analysis.scenarios.simulator_settings import Scheme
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


@pytest.fixture(scope="module")
def merging():
    year = plant_year(101)
    settings = {"scope": {"period": "06:00-10:00", "holidays": "US"}, "choice.method": "ward"}
    run = Run(corridor_data(year, 16), settings | {"clustering": {"methods": ["ward"], "k_max": 2}})
    return year, survey_all(run.corridors, run.congestions, run.targets).each[0]


def test_a_merge_that_seldom_queues_discharges_what_it_truly_would(merging):
    year, survey = merging
    (merge,) = survey.merges
    true_vph = year.road.merge_vph * (1 - BREAKDOWN_DROP)
    assert survey.road.discharge_vph[merge] == pytest.approx(true_vph, rel=0.02)


def test_a_widening_that_stops_short_of_a_full_merge_is_doubted(merging):
    survey = merging[1]
    first, last = (survey.road.stations[link] for link in (survey.bottlenecks[0], -1))
    short, through = Scheme(kind="added_lane"), Scheme(kind="added_lane", first=first, last=last)
    assert [note.code for note in doubts([survey], [], "a", short)] == ["modelling.full_merge"]
    assert not doubts([survey], [], "b", through)


def test_a_breakdown_that_is_put_off_regains_the_drop_and_no_more(merging):
    survey = merging[1]
    seen = max(survey.days, key=lambda day: day.queued.sum())
    fitted, speed = first_model(survey, seen), survey.road.length_mi[:, None] / seen.hours
    run = LinkTraffic(seen.entering, seen.passing, speed, 0 * speed[0], 0, 0)
    (planned,) = changed([survey], [fitted], Scheme(kind="wider_bottleneck"))
    model = broken_down(planned, run, fitted, run)
    put_off = (fitted.flowing == 0) & (model.flowing > 0.5)
    gain = (model.gate_vph / planned.gate_vph)[put_off]
    assert put_off.any() and (gain > 1).all() and (gain <= 1 / (1 - fitted.drop.max()) + 1e-9).all()
