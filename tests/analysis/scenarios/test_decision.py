"""The default scenarios and days against the simulator's own reruns, and on shuffled events."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.balanced import AllDays
from scenarist.analysis.scenarios.fewest_days import LIMITS
from scenarist.analysis.scenarios.fidelity import days_of
from scenarist.analysis.scenarios.kept import pins
from scenarist.examples.freeway.records import corridor_data
from scenarist.examples.freeway.truth import ALTERNATIVES, AS_IT_WAS, true_delay
from scenarist.examples.freeway.year import plant_year
from scenarist.exports.scenarios.results import day_files, fidelity_files
from scenarist.presentation.titles import METHOD_NAMES
from tests.analysis.scenarios.made import Run, corridor, posted, readings

QUICK = {"scope.holidays": "US", "clustering": {"methods": ["two-step"], "k_max": 8}}


@cache
def simulated(seed):
    return Run(corridor_data(plant_year(seed), 12), QUICK)


def names(run):
    return " ".join(scenario.name.lower() for scenario in run.selection.scenarios)


def test_the_days_give_the_benefit_that_rerunning_every_day_gives():
    errors = []
    for seed in (500, 501):
        run = simulated(seed)
        scope, (days, weights) = run.corridor.scope, days_of(run.selection)
        delay = partial(true_delay, plant_year(seed), start=scope.start, end=scope.end)
        base = delay(AS_IT_WAS, run.corridor.dates)
        changes = [delay(rerun, run.corridor.dates) - base for rerun in ALTERNATIVES.values()]
        errors += [weights @ each[days] / (run.day_weights @ each) - 1 for each in changes]
        assert len(days) <= 8
    assert np.abs(errors).mean() < 0.15  # benchmarks/fidelity.py measures it closely


@pytest.mark.parametrize(("event", "source"), [("rain", "weather"), ("incident", "incidents")])
def test_an_event_on_other_dates_neither_splits_nor_names(event, source):
    run = simulated(500)
    table, shift = getattr(run.data, source), pd.Timedelta(days=9)
    moved = table.assign(start=table["start"] - shift, end=table["end"] - shift)
    other = Run(replace(run.data, **{source: moved}), QUICK)
    assert event in names(run) and event not in names(other)
    assert not any(event in column for column in other.observations.dataset.table)


def test_only_the_alternatives_to_be_tested_count():
    run = simulated(500).changed({"attributes.alternatives": ["growth"]})
    assert ALTERNATIVES.keys() & set(run.observations.dataset.table.columns.str[:-6]) == {"growth"}
    whole, ours = run.fidelity.whole.benefits["growth"], run.fidelity.in_use.benefits["growth"]
    assert run.fidelity.in_use.benefit_error == pytest.approx(abs(ours.change / whole.change - 1))


def test_an_alternative_that_does_nothing_does_not_lower_the_benefit_error():
    run = simulated(27)  # rain does nothing in this year
    assert not run.record.effects[0].changes["weather_response"].any()
    days, weights = days_of(run.selection)
    tested = (["growth"], ["growth", "weather_response"])
    records = (run.changed({"attributes.alternatives": names}).record for names in tested)
    alone, both = (AllDays(r, run.selection.used_days).errors(days, weights)[2] for r in records)
    assert both == alone > 0


def test_every_method_runs_on_the_default_table_and_the_storm_is_not_alone():
    run = simulated(500).changed({"clustering": {"methods": [*METHOD_NAMES], "k_max": 4}})
    assert run.comparison.methods == tuple(METHOD_NAMES)
    assert min(len(scenario.days) for scenario in run.selection.scenarios) > 1


def test_an_upgrade_keeps_the_scenarios_and_days_until_the_analyst_changes_something():
    run = simulated(500)
    assert not run.changed(pins(run)).selection.kept
    # What an earlier release might have given for the same settings.
    earlier = run.changed({"choice.k": 4, "day_rule": "fhwa"})
    kept = pins(earlier)["kept"] | {"basis": pins(run)["kept"]["basis"]}
    upgraded = run.changed({"kept": kept})
    assert upgraded.selection.kept and names(upgraded) == names(earlier)
    assert np.array_equal(days_of(upgraded.selection), days_of(earlier.selection))
    renamed = upgraded.changed({"edits": [{"action": "rename", "scenario": 1, "name": "Mine"}]})
    assert renamed.selection.kept and renamed.selection.scenario(1).name == "Mine"
    assert not upgraded.changed({"day_rule": "fhwa"}).selection.kept


def test_two_directions_share_their_days_and_a_name_says_where():
    data = simulated(500).data
    quiet = corridor_data(replace(y := plant_year(501), incidents=y.incidents.iloc[:0]), 6)
    stations = quiet.stations.assign(station="B" + quiet.stations["station"], direction="E")
    rows = quiet.detectors.assign(station="B" + quiet.detectors["station"].astype(str))
    both = replace(
        data,
        stations=pd.concat([data.stations, stations], ignore_index=True),
        detectors=pd.concat([data.detectors, rows], ignore_index=True),
    )
    routes = {"Half": {"first": "S01", "last": "S06"}}
    run = Run(both, QUICK | {"scope.direction": "both", "scope.routes": routes})
    assert "incident northbound" in names(run) and "incident eastbound" not in names(run)
    table = fidelity_files(run)["fidelity.csv"]
    assert set(table["roadway"]) == {"N", "E"}
    assert set(table.loc[table["location"] == "Half", "roadway"]) == {"N"}
    assert day_files(run)["days.csv"]["weight"].sum() == pytest.approx(1)


def test_a_day_next_to_an_outage_is_not_chosen():
    table = readings(days=21, noise=0.1)
    settings = {"scope.period": "07:00-09:00", "day_rule": "fhwa", "choice": "kmeans 2"}
    data = partial(corridor, stations=posted(A=0, B=1, C=2))
    date = Run(data(detectors=table), settings).selection.scenarios[0].representatives[0].date
    hours = (table["time"] - date) / pd.Timedelta(hours=1)
    chosen = Run(data(detectors=table[~hours.between(1, 6.5)]), settings).selection
    assert date in chosen.exclusions.used_dates
    assert date not in [day.date for _, day in chosen.representatives]


def test_a_weekday_names_a_scenario_only_beyond_chance():
    # This year's five worst incidents happen to include three on Wednesdays.
    named = names(simulated(0))
    assert "fridays" in named and "wednesdays" not in named
    assert "jan" not in named  # what parts its two worst kinds of incident is their size


def test_leaving_out_an_ordinary_day_keeps_the_scenarios_and_most_of_their_days():
    run = simulated(51)  # K-means has two optima for this year's ordinary days, which all but tie
    before = pd.Series(run.selection.day_scenarios, run.corridor.dates)
    days = {day.date for _, day in run.selection.representatives}
    for date in run.corridor.dates[run.selection.scenario(1).days[:4]]:
        after = run.changed({"scope.leave_out": [date.date()]}).selection
        assert adjusted_rand_score(before.drop(date), after.day_scenarios) > 0.9
        assert len(days - {day.date for _, day in after.representatives}) < len(days) / 2


@pytest.mark.parametrize(("seed", "stations"), [(100, 8), (106, 12)])
def test_a_narrow_miss_in_a_long_record_does_not_change_the_method(seed, stations):
    settings = {"scope.holidays": "US", "clustering.k_max": 8}
    assert Run(corridor_data(plant_year(seed), stations), settings).selection.method == "two-step"


def test_days_that_are_all_the_same_are_refused_for_that_reason():
    table = readings(days=21).assign(volume=900.0, speed_mph=60.0)
    run = Run(corridor(detectors=table, stations=posted(A=0, B=1, C=2)), {})
    with pytest.raises(InputError, match="Every day has the same readings"):
        run.selection


def test_the_limits_widen_only_for_a_record_shorter_than_a_year():
    year = simulated(500)
    month = year.changed({"scope.last_day": "2023-02-15"})
    assert year.comparison.limits == LIMITS
    assert month.comparison.limits["delay_error"] > 2 * LIMITS["delay_error"]


def test_two_severe_scenarios_are_told_apart_in_words():
    run = simulated(7111)
    slowness = {s.name: run.corridor.travel_time[s.days].mean() for s in run.selection.scenarios}
    assert slowness["Incident, extreme queues"] > 1.25 * slowness["Incident, severe queues"]


def test_incidents_past_the_bottleneck_are_named_so_and_their_day_has_one():
    run, year = simulated(7071), plant_year(7071)
    (day,) = (d for s, d in run.selection.representatives if "past the bottleneck" in s.name)
    planted = year.incidents[year.incidents["minute"] // 1440 == year.dates.get_loc(day.date)]
    blocking = planted[planted["capacity_left"] < 1]
    assert (blocking["milepost"] > year.road.lane_drop_mi).any()
