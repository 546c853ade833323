"""The periods of a study, and the bar that moves between them and between its roadways."""

from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.corridor_study import CorridorStudy
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.times import clock_range, parse_range
from scenarist.components import controls
from scenarist.components.layout import folded, note, row
from scenarist.components.step import Action, Panel, Switch, View
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.wording import capitalised


def _spelt(period: str | None) -> str:
    return clock_range(*parse_range(period or ""))


def _periods(settings: ScenarioSettings) -> list[str]:
    if not settings.other_periods:
        return []
    return sorted((settings.scope.period or "", *settings.other_periods), key=parse_range)


def _tab(label: str, shown: bool, action: str, target: str) -> Any:
    pressed = {"aria-pressed": str(shown).lower()}
    return controls.button(label, action, target, "primary" if shown else "secondary", **pressed)


def _period_tabs(view: View[CorridorStudy]) -> list[Any]:
    settings = view.study.settings
    shown = settings.scope.period
    return [_tab(_spelt(each), each == shown, "show_period", each) for each in _periods(settings)]


def _periods_alone(view: View[CorridorStudy]) -> Any:
    return row(*tabs) if (tabs := _period_tabs(view)) else None


def _bar(view: View[CorridorStudy]) -> Any:
    names = [corridor.scope.roadway for corridor in view.study.corridors]
    if len(names) == 1:
        return _periods_alone(view)
    shown = view.study.corridor.scope.roadway
    roadways = (
        _tab(capitalised(roadway_name(name)), name == shown, "show_roadway", name) for name in names
    )
    return row(*_period_tabs(view), *roadways)


def _show_period(view: View[CorridorStudy], period: str) -> ScenarioSettings:
    settings = view.study.settings
    return settings.in_period(period) if period in settings.other_periods else settings


def _show_roadway(view: View[CorridorStudy], roadway: str) -> ScenarioSettings:
    return view.study.settings.changed({"roadway": roadway})


def periods_form(view: View[CorridorStudy]) -> Any:
    periods = _periods(view.study.settings)
    same = bool(view.study.settings.scope.same_dates_as)
    return folded(
        f"Periods of this study: {len(periods)}" if periods else "Add another period",
        note("Each has its own scenarios and days. One memo and one workbook cover them all."),
        row(
            _tab("Each its own dates", not same, "share_dates", "own"),
            _tab("The same dates for all", same, "share_dates", "same"),
        )
        if periods
        else None,
        row(
            view.text("view.new_period", "Another period", placeholder="15:30-18:30"),
            controls.button("Add period", "add_period", keyboard="Enter"),
        ),
        row(
            *(controls.button(f"Remove {_spelt(p)}", "remove_period", p, "quiet") for p in periods)
        ),
    )


def _add(view: View[CorridorStudy], offered: str) -> ScenarioSettings:
    settings, typed = view.study.settings, offered or view.options.get("new_period") or ""
    if not typed.strip():
        raise InputError("periods.not_typed")
    period = _spelt(typed)
    if period in settings.other_periods:
        raise InputError("periods.repeated")
    shown = settings.scope.period or view.study.corridor.scope.period
    changes = {"scope.period": shown, ("other_periods", period): {}}
    return _sharing(settings.changed(changes), bool(settings.scope.same_dates_as)).in_period(period)


def _remove(view: View[CorridorStudy], period: str) -> ScenarioSettings:
    settings = view.study.settings
    if period == settings.scope.period and settings.other_periods:
        settings = settings.in_period(next(iter(settings.other_periods)))
    settings = settings.changed({("other_periods", period): None})
    return _sharing(settings, bool(settings.scope.same_dates_as))


def _sharing(settings: ScenarioSettings, same_dates: bool) -> ScenarioSettings:
    return settings.changed({"scope.same_dates_as": sorted(settings.other_periods) * same_dates})


def _share(view: View[CorridorStudy], dates: str) -> ScenarioSettings:
    return _sharing(view.study.settings, dates == "same")


SWITCH = Switch(
    Panel(_bar, _periods_alone),
    {"show_period": Action(_show_period), "show_roadway": Action(_show_roadway)},
)
PERIOD_ACTIONS = {
    "add_period": Action(_add, clears=("new_period",)),
    "share_dates": Action(_share),
    "remove_period": Action(_remove),
}
