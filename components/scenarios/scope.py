"""The Scope step: which roads, times and days are studied, and what became of each day."""

from dataclasses import replace
from typing import Any

from scenarist.analysis.notes import Note
from scenarist.analysis.times import clock_range, parse_range
from scenarist.components import controls
from scenarist.components.blocks import show_blocks
from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, finding, folded, message, stack
from scenarist.components.scenarios import routes, scope_forms
from scenarist.components.scenarios.edits import ScenarioView
from scenarist.components.scenarios.periods import PERIOD_ACTIONS, periods_form
from scenarist.components.scenarios.shared import calendar_card, clicked_day
from scenarist.components.step import Panel, Step
from scenarist.presentation.congestion.whole_day import extent_of, whole_day_contour
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.scenarios.charts.calendars import exclusion_calendar
from scenarist.presentation.scenarios.findings import scope_finding
from scenarist.presentation.scenarios.tables import left_out_table, location_table


def _about_period(note: Note) -> bool:
    return note.code.startswith(("congestion.period_", "scope.period_"))


def _finding(view: ScenarioView) -> Any:
    corridor = view.study.corridor
    why = filter(_about_period, corridor.notes)
    return finding(scope_finding(view.study.corridors, view.study.settings.units), *sentences(why))


def _answers(note: Note) -> dict[str, dict[str, Any]] | None:
    """The buttons of a note that must not be missed. None for any other."""
    match note.code, note.values:
        case "scope.holidays_unknown", {"guess": guess, "calendar": name}:
            return {name: {"scope.holidays": guess}, "None": {"scope.holidays": "none"}}
        case "scope.shift", {"since": since}:
            return {f"Study {since:%Y} onwards": {"scope.first_day": since.date()}}
        case "scope.order_doubted" | "scope.order_by_queues", _:
            ways = {"higher": "increase", "lower": "decrease"}
            return {f"Towards {to} mileposts": {"scope.mileposts": way} for to, way in ways.items()}
        case "scope.stations_elsewhere", _:
            return {"Forget those stations": {"scope.stations": None}}
        case "scope.roadway_dropped" | "scope.dates_differ" | "scope.one_direction_only", _:
            return {}
    return None


def _questions(view: ScenarioView) -> Any:
    asked = [
        message(worded(note), *(controls.set_button(*a) for a in answers.items()), tone="warning")
        for note in view.study.corridor.notes
        if (answers := _answers(note)) is not None
    ]
    return stack(*asked) if asked else None


def _contour(view: ScenarioView) -> Any:
    corridor, settings = view.study.corridor, view.study.settings
    chart = whole_day_contour(corridor, settings.scope, settings.units)
    extent, *_ = extent_of(corridor, settings.scope)
    chosen = {extent: settings.at(extent)}
    chosen |= {} if settings.other_periods else {("scope", "period"): settings.scope.period}
    reset = controls.set_button("Reset the box", dict.fromkeys(chosen), "quiet")
    chart = replace(chart, hint="Drag a new box to change it.")
    return chart_card(chart, reset if any(chosen.values()) else None)


def _offers(view: ScenarioView) -> list[Any]:
    """What else the files hold."""
    study, scope, offers = view.study, view.study.corridor.scope, []
    held = study.holdings.roadways
    own = [name for name, (road, _) in held.items() if road == scope.road]
    if len(study.corridors) == 1 and len(own) > 1 and not study.settings.scope.roadways:
        offers.append(controls.set_button("Study both directions", {"scope.direction": "both"}))
    studied = [(scope.start, scope.end), *map(parse_range, study.settings.other_periods)]
    for peak in study.corridor.peaks[:2]:
        if not any(start < (peak.start + peak.end) / 2 < end for start, end in studied):
            period = clock_range(peak.start, peak.end)
            offers.append(controls.button(f"Add the {period} peak", "add_period", period))
    return offers


def _form(view: ScenarioView) -> Any:
    return scope_forms.main_form(view, *_offers(view))


def _days(view: ScenarioView) -> Any:
    return calendar_card(exclusion_calendar(view.study.corridor.exclusions))


def _assumptions(view: ScenarioView) -> Any:
    corridor = view.study.corridor
    rest = (n for n in corridor.notes if _answers(n) is None and not _about_period(n))
    left_out = left_out_table(corridor.exclusions)
    places = location_table(corridor, view.study.settings.units)
    return stack(
        card("What was worked out or assumed", bullets(sentences(rest))),
        folded(
            "The days left out, and the locations",
            show_blocks([left_out, places] if len(left_out.frame) else [places]),
        ),
    )


SCOPE = Step(
    "scope",
    "Scope",
    _finding,
    _questions,
    _contour,
    Panel(_form, scope_forms.bare_form),
    scope_forms.sources_form,
    _days,
    clicked_day,
    _assumptions,
    periods_form,
    routes.routes_form,
    scope_forms.corridor_form,
    actions=PERIOD_ACTIONS | routes.ROUTE_ACTIONS,
)
