import numpy as np
import pytest

from scenarist.analysis.scenarios.special_days import suggest_special_days
from scenarist.components.scenarios.edits import basis
from scenarist.presentation.messages import worded
from scenarist.presentation.messages.edits import describe
from scenarist.workspace.kinds.scenarios import KIND
from scenarist.workspace.settings_file import read_settings, settings_text
from tests.analysis.scenarios.made import Run, corridor, excluded, readings

MERGE_ALL = {"action": "merge", "scenarios": [1, 2, 3, 4]}


def edited(run, *edits, **more):
    return run.changed({"edits": edits, **more}).selection


def named(selection, word):
    return next(scenario for scenario in selection.scenarios if word in scenario.name)


def test_merging_adds_the_weights_and_leaves_the_others_alone(year):
    first, second, third = year.selection.scenarios[:3]
    after = edited(year, {"action": "merge", "scenarios": [2, 1]})
    assert after.scenario(2) is None
    assert after.scenario(1).weight == pytest.approx(first.weight + second.weight)
    assert list(after.scenario(3).days) == list(third.days)
    assert list(map(describe, after.edits)) == ["Merge scenarios 1 and 2."]


def test_rain_splits_into_days_with_and_without_an_incident(year):
    year = year.changed({"attributes.table": "logged", "choice": "kmeans 4"})
    year = year.changed({"edits": [MERGE_ALL, {"action": "split", "scenario": 1, "by": "rain"}]})
    rain = named(year.selection, "Rain")
    split = {"action": "split", "scenario": rain.number, "by": "incident"}
    after = edited(year, *year.settings.edits, split)
    incident = year.observations.conditions.events["incident"]
    without, both = after.scenario(rain.number), after.scenarios[-1]
    assert incident[both.days].all()
    assert not incident[without.days].any()
    assert sorted([*without.days, *both.days]) == list(rain.days)
    assert both.name.startswith("Rain and")


def test_second_level_clustering_and_several_days_share_the_weight(year):
    whole = year.selection.scenario(1)
    split = edited(year, {"action": "split", "scenario": 1, "parts": 3})
    parts = [split.scenario(1), *split.scenarios[-2:]]
    assert sum(part.weight for part in parts) == pytest.approx(whole.weight)
    assert len({scenario.name for scenario in split.scenarios}) == len(split.scenarios)
    days = edited(year, {"action": "take_days", "scenario": 1, "count": 3}).scenario(1)
    assert sum(day.weight for day in days.representatives) == pytest.approx(whole.weight)
    assert [day.day in day.stands_for for day in days.representatives] == [True] * 3


@pytest.mark.parametrize("rule", ["fhwa", "balanced"])
def test_a_runner_up_is_used_with_its_reason(year, rule):
    date = year.corridor.dates[year.selection.scenario(1).runners_up[2]]
    choice = {"action": "choose", "scenario": 1, "date": date.date(), "reason": "has ramp counts"}
    day = edited(year, choice, day_rule=rule).scenario(1).representatives[0]
    assert (day.date, worded(day.reason)) == (date, "Chosen by the analyst: has ramp counts")


def test_the_storm_is_suggested_and_setting_it_aside_takes_it_out_of_the_weights(year):
    storm = suggest_special_days(year.corridor, year.selection)[0]
    assert (f"{storm.date:%Y-%m-%d}", worded(storm.reasons[-1])) == ("2023-09-13", "in heavy rain")
    aside = {"action": "set_aside", "dates": [storm.date.date()], "reason": "storm"}
    after = edited(year, aside, choice={"k": 3})
    assert excluded(after)[storm.date] == "Set aside: storm"
    assert sum(len(scenario.days) for scenario in after.scenarios) == len(year.corridor.dates) - 1
    assert sum(scenario.weight for scenario in after.scenarios) == pytest.approx(1)


def test_an_edit_waits_under_another_k_and_returns_with_its_own(year):
    selection = year.selection
    rename = {"action": "rename", "scenario": 1, "name": "Summer"}
    rename |= basis(selection, selection.scenario(1))
    other = year.changed({"edits": [rename], "choice.k": selection.k + 1})
    assert other.selection.scenario(1).name != "Summer"
    assert any("NOT applied" in line and "Summer" in line for line in KIND.summary(other))
    assert other.changed({"choice.k": None}).selection.scenario(1).name == "Summer"


def test_an_edit_is_never_applied_to_other_days_that_took_over_its_number(year):
    splits = [{"action": "split", "scenario": number} for number in (1, 2)]
    both = edited(year, *splits)
    part = both.scenarios[-2]
    rename = {"action": "rename", "scenario": part.number, "name": "Mine", **basis(both, part)}
    assert edited(year, *splits, rename).scenario(part.number).name == "Mine"
    without_first = edited(year, splits[1], rename)
    assert without_first.scenario(part.number).name != "Mine"
    assert "other days" in worded(without_first.waiting_edits[1])


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"action": "merge", "scenarios": [1, 40]}, "no scenario 40"),
        ({"action": "split", "scenario": 1, "by": "snow"}, "no data"),
        ({"action": "choose", "scenario": 1, "date": "2023-01-01"}, "not one of"),
        ({"action": "set_aside", "dates": ["1999-01-01"]}, "No such date"),
    ],
)
def test_an_edit_that_cannot_apply_changes_nothing_and_says_why(year, edit, words):
    after = edited(year, edit)
    assert words in worded(after.waiting_edits[0])
    assert np.array_equal(after.day_scenarios, year.selection.day_scenarios)


def test_a_day_with_estimates_cannot_be_chosen_by_hand(year):
    day = int(year.corridor.filled_share.argmax())
    choice = {
        "scenario": year.selection.day_scenarios[day],
        "date": year.corridor.dates[day].date(),
    }
    assert "estimates" in worded(edited(year, {"action": "choose", **choice}).waiting_edits[0])


def test_edits_and_saved_selections_survive_the_settings_file(year, tmp_path):
    edits = [
        {"action": "merge", "scenarios": [1, 2], "method": "ward", "k": 5},
        {"action": "set_aside", "dates": ["2023-09-13"], "reason": 'a "storm"'},
    ]
    settings = year.settings.changed({"edits": edits, ("saved", "v1.2"): {"edits": edits}})
    (tmp_path / "settings.toml").write_text(settings_text(KIND, settings, {}), encoding="utf-8")
    assert read_settings(tmp_path / "settings.toml", KIND).settings == settings


def test_with_intervals_a_merge_moves_no_other_day():
    settings = {"attributes.unit": "interval", "choice": {"method": "kmeans", "k": 4}}
    run = Run(corridor(detectors=readings(noise=0.1)), settings)
    before, after = run.selection, edited(run, {"action": "merge", "scenarios": [1, 2]})
    assert list(after.day_scenarios) == [1 if n == 2 else n for n in before.day_scenarios]


def test_a_slow_day_is_not_special_for_the_low_count_that_its_jam_causes():
    table = readings(days=42, noise=0.02)
    jammed, quiet = (table["time"].dt.day_of_year == day for day in (66, 80))
    table.loc[jammed, ["volume", "speed_mph"]] *= [0.6, 0.3]
    table.loc[quiet, "volume"] *= 0.6
    run = Run(corridor(detectors=table), {"scope.period": "07:00-09:00", "clustering.k_max": 3})
    assert [d.date.day_of_year for d in suggest_special_days(run.corridor, run.selection)] == [80]
