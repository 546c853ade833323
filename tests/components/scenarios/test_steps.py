"""Every panel draws for every shape of study, and the buttons make the edits they promise."""

import json
from dataclasses import replace

import numpy as np
import pytest
from plotly.io.json import to_json_plotly

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.components.clustering.compare import choice_controls
from scenarist.components.scenarios.days import DAYS
from scenarist.components.scenarios.edits import (
    identified,
    option_of,
    picked_scenario,
    upgrade_notice,
)
from scenarist.components.scenarios.refine import _state
from scenarist.components.scenarios.scenarios import SCENARIOS
from scenarist.components.scenarios.scope import SCOPE
from scenarist.components.step import View
from scenarist.presentation.scenarios.charts.calendars import exclusion_calendar, scenario_calendar
from scenarist.workspace.migrations import from_format_1
from tests.analysis.scenarios.made import Run, corridor, example_run, hourly_rain, posted, readings

TWO = {"clustering": {"methods": ["ward"], "k_max": 3}}
CRASH = [{"start": "2024-03-05 07:10", "end": "2024-03-05 07:40"}]


def page(run, step, options=None):
    drawn = [panel.draw(View(run, options or {})) for panel in step.panels]
    return to_json_plotly(drawn)


def press(run, step, action, argument="", **options):
    button = step.actions[action]
    settings = button.apply(View(run, options), argument)
    return run.changed(settings.model_dump())


def probe_only():
    table = readings(noise=0.1).rename(columns={"station": "segment", "volume": "travel_time_s"})
    return corridor(travel_times=table.drop(columns="speed_mph"), incidents=CRASH)


SHAPES = {
    "volumes at one station, hourly": lambda: Run(
        corridor(60, detectors=readings("A", 900, minutes=60, noise=0.1).drop(columns="speed_mph")),
        TWO,
    ),
    "probes without lengths": lambda: Run(probe_only(), TWO | {"scope.period": "07:00-09:00"}),
    "intervals across midnight, metric": lambda: Run(
        corridor(
            detectors=readings(noise=0.1).query("time != '2024-03-06 01:00'"),
            stations=posted(A=3, B=2, C=2),
            incidents=CRASH,
            weather=hourly_rain({"2024-03-06 23:00": 0.2}),
        ),
        TWO | {"scope.period": "23:00-08:00", "attributes.unit": "interval", "units": "metric"},
    ),
    "two days and one interval": lambda: Run(
        corridor(detectors=readings(days=2, noise=0.1)), {"scope.period": "07:00-07:15"}
    ),
    "the example": example_run,
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("shape", SHAPES)
def test_every_panel_draws_within_the_page_budget(shape):
    run = SHAPES[shape]()
    pages = [page(run, step) for step in (SCOPE, SCENARIOS, DAYS)]
    assert max(map(len, pages)) < 2_000_000
    for scenario, day in run.selection.representatives:
        assert scenario.name.split()[0] in pages[1]
        assert f"{day.date:%Y-%m-%d}" in pages[2]


def test_stale_options_fall_back_to_the_defaults():
    stale = dict.fromkeys(["attribute", "edited", "other", "opened", "day", "measure"], "99")
    for step in (SCENARIOS, DAYS):
        assert page(example_run(), step, stale) == page(example_run(), step)


def test_a_click_on_a_calendar_shows_the_day_under_the_pointer():
    run = example_run()
    calendars = exclusion_calendar(run.corridor.exclusions), scenario_calendar(run.selection)
    for step, calendar in zip((SCOPE, SCENARIOS), calendars, strict=True):
        cells = zip(
            np.ravel(calendar.marks[0].clicks), np.ravel(calendar.marks[0].hover), strict=True
        )
        days = {click.changes["view.day"]: hover for click, hover in cells if click}
        assert sorted(days) == list(run.corridor.dates.strftime("%Y-%m-%d"))
        assert all(day in hover for day, hover in days.items())
        assert "2023-09-13: speed along the road" in page(run, step, {"day": "2023-09-13"})


def test_the_papers_refinement_by_buttons():
    run = example_run()
    count = len(run.selection.scenarios)
    run = press(run, SCENARIOS, "merge", edited="1", other="2")
    run = press(run, SCENARIOS, "rename", edited="1", new_name=" Dry ")
    run = press(run, SCENARIOS, "set_aside", "2023-09-13 a storm")
    run = press(run, DAYS, "take_days", "2", opened="1")
    dry = run.selection.scenario(1)
    assert (dry.name, len(dry.representatives)) == ("Dry", 2)
    assert len(run.selection.scenarios) == count - 1
    assert len(run.selection.edits) == 4
    merge = next(iter(identified(run.settings.edits)))
    run = press(run, SCENARIOS, "remove_edit", merge)
    assert run.selection.scenario(1).name != "Dry"
    assert len(press(run, SCENARIOS, "remove_edit", merge).settings.edits) == 3


def test_a_repeated_click_acts_once():
    first = example_run()
    clicks = [
        (SCENARIOS, "split", _state(first.selection)),
        (SCENARIOS, "set_aside", "2023-09-13 a storm"),
        (DAYS, "take_days", "2"),
    ]
    for click in clicks:
        assert len(press(press(first, *click), *click).settings.edits) == 1


def test_a_merge_keeps_the_larger_parts_name_and_the_picker_follows_it():
    first = example_run()
    larger, smaller = first.selection.scenarios[1], first.selection.scenarios[-1]
    picked = {"edited": option_of(first.selection, smaller)}
    run = press(first, SCENARIOS, "merge", other=str(larger.number), **picked)
    merged = picked_scenario(View(run, picked), "edited")
    assert (merged.name, len(merged.days)) == (larger.name, len(larger.days) + len(smaller.days))
    assert picked_scenario(View(first.changed({"choice.k": 9}), picked), "edited") is None


def test_changing_k_keeps_the_method_and_an_impossible_k_is_no_dead_end():
    run = example_run()
    ks = {row["label"]: row["value"] for row in choice_controls(View(run))[1].data}
    assert run.changed({"choice": ks["3"]}).selection.method == run.selection.method
    few = Run(corridor(detectors=readings(days=4, noise=0.1)), {"choice.k": 6})
    assert "no result with 6 clusters, so 4 are used" in page(few, SCENARIOS)


def test_a_format_1_study_takes_the_new_defaults_in_one_click():
    settings = ScenarioSettings.parse(from_format_1("scenarios", {}))
    notice = upgrade_notice(replace(example_run().selection, format_1=True))
    command = json.loads(getattr(notice.children[1], "data-command"))
    after = settings.changed({tuple(path): value for path, value in command["changes"]})
    assert after.changed({"reading.files": None}) == ScenarioSettings()


@pytest.mark.parametrize(
    ("step", "action", "options", "words"),
    [
        (SCENARIOS, "merge", {}, "Choose the scenario"),
        (SCENARIOS, "rename", {"new_name": " "}, "Type the new name"),
        (SCENARIOS, "set_aside", {"aside": "13/9/23"}, "YYYY-MM-DD"),
        (SCENARIOS, "split", {"split": "snow"}, "no data"),
        (DAYS, "choose", {}, "reason"),
        (DAYS, "save_selection", {}, "Type a name"),
    ],
)
def test_a_button_that_cannot_act_says_why(step, action, options, words):
    with pytest.raises(InputError, match=words):
        press(example_run(), step, action, **options)


def test_a_saved_selection_is_shown_beside_another_and_restored():
    first = example_run()
    run = press(first, DAYS, "save_selection", save_as="First try")
    run = run.changed({"choice.k": 3, "day_rule": "fhwa"})
    assert f"with {first.selection.k} clusters; Balanced" in page(run, DAYS)
    assert "with 3 clusters; FHWA" in page(run, DAYS)
    restored = press(run, DAYS, "restore_selection", "First try").selection
    assert np.array_equal(restored.day_scenarios, first.selection.day_scenarios)
    assert not press(run, DAYS, "delete_selection", "First try").settings.saved
