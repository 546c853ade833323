"""The Scenarios step: what each scenario holds."""

from typing import Any

from scenarist.analysis.clustering.settings import METHOD_NAMES
from scenarist.analysis.scenarios.charts import scenarios as charts
from scenarist.analysis.scenarios.charts.calendars import scenario_calendar
from scenarist.analysis.scenarios.findings import scenarios_finding
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.tables import scenario_table
from scenarist.components import controls
from scenarist.components.clustering.compare import choice_controls
from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, columns, finding, row, stack, swatch, tiles
from scenarist.components.scenarios import edits, refine
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table

_OBSERVED = ("corridor", "observations", "selection")


def _finding(view: View) -> Any:
    study, observations, selection = (getattr(view.study, name) for name in _OBSERVED)
    frame, formats = scenario_table(study, observations, selection, view.study.settings.units)
    frame["Scenario"] = [swatch(s.name, s.colour) for s in selection.scenarios]
    edited = ", then edited" if selection.edits else ""
    basis = (
        f"From {METHOD_NAMES[selection.method]} with {selection.k} clusters{edited}. "
        "A scenario's weight is its share of the days."
    )
    return stack(
        finding(scenarios_finding(observations, selection), basis),
        row(*choice_controls(view)),
        edits.waiting_notice(selection),
        card("", table(frame, formats), bullets(selection.notes)),
    )


def _calendar(view: View) -> Any:
    return chart_card(scenario_calendar(view.study.selection))


def _boxes(view: View) -> Any:
    study, observations, selection = (getattr(view.study, name) for name in _OBSERVED)
    values = charts.attribute_values(study, observations, view.study.settings.units)
    cards = []
    sides = {"attribute": "Attribute", "second_attribute": "Second attribute"}
    for (option, label), default in zip(sides.items(), values, strict=False):
        asked = view.options.get(option)
        shown = asked if asked in values else default
        pick = controls.select(
            view, f"view.{option}", label, list(values), default=default, bare=True, w=250
        )
        cards.append(chart_card(charts.box_chart(values[shown], shown, selection), tools=pick))
    return columns(*cards)


def _makeup(view: View) -> Any:
    drawn = charts.makeup_charts(view.study.observations, view.study.selection)
    return tiles(*map(chart_card, drawn), width=480) if drawn else None


def _traffic(view: View) -> Any:
    given = view.study.corridor, view.study.selection, view.study.settings.units
    drawn = [c for c in (charts.incident_chart(*given), charts.speed_flow_chart(*given)) if c]
    return columns(*map(chart_card, drawn)) if drawn else None


def _separation(view: View) -> Any:
    study, observations = view.study.corridor, view.study.observations
    comparison = view.study.comparison
    selection: Selection = view.study.selection
    return columns(
        chart_card(charts.silhouette_chart(comparison, selection)),
        chart_card(charts.component_chart(study, observations, comparison, selection)),
    )


SCENARIOS = Step(
    "scenarios",
    "Scenarios",
    (
        Panel(_finding),
        Panel(_calendar),
        Panel(refine.refine_panel),
        Panel(edits.edit_list),
        Panel(_boxes),
        Panel(_makeup),
        Panel(_traffic),
        Panel(_separation),
    ),
    actions={**refine.ACTIONS, **edits.ACTIONS},
    headline=True,
)
