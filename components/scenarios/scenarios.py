"""The Scenarios step: what each scenario holds."""

from typing import Any

from scenarist.components.clustering.compare import choice_controls
from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, columns, finding, folded, row, stack, tiles
from scenarist.components.scenarios import edits, refine
from scenarist.components.scenarios.edits import ScenarioView
from scenarist.components.scenarios.shared import calendar_card, clicked_day, scenario_cells
from scenarist.components.step import Step
from scenarist.presentation.messages import sentences
from scenarist.presentation.scenarios.charts import scenarios as charts
from scenarist.presentation.scenarios.charts.calendars import scenario_calendar
from scenarist.presentation.scenarios.findings import clusters_text, scenarios_finding
from scenarist.presentation.scenarios.tables import scenario_table


def _finding(view: ScenarioView) -> Any:
    selection = view.study.selection
    cells = scenario_cells(scenario_table(view.study), selection.scenarios)
    basis = clusters_text(selection) + (", then edited" if selection.edits else "")
    detail = f"From {basis}. A scenario's weight is its share of the calendar."
    return stack(
        finding(scenarios_finding(view.study), detail),
        row(*choice_controls(view)),
        edits.upgrade_notice(selection),
        edits.waiting_notice(selection),
        card("", cells, bullets(sentences(selection.notes))),
    )


def _calendar(view: ScenarioView) -> Any:
    return calendar_card(scenario_calendar(view.study.selection))


def _boxes(view: ScenarioView) -> Any:
    values, selection = charts.attribute_values(view.study), view.study.selection
    cards = []
    sides = {"attribute": "Attribute", "second_attribute": "Second attribute"}
    for (option, label), default in zip(sides.items(), values, strict=False):
        asked = view.options.get(option)
        shown = asked if asked in values else default
        pick = view.select(f"view.{option}", label, list(values), default=default, bare=True, w=250)
        cards.append(chart_card(charts.box_chart(values[shown], shown, selection), tools=pick))
    return columns(*cards)


def _more(view: ScenarioView) -> Any:
    study = view.study
    drawn = [
        charts.incident_chart(study),
        charts.speed_flow_chart(study),
        charts.silhouette_chart(study),
        charts.component_chart(study),
        *charts.makeup_charts(study),
    ]
    cards = tiles(*map(chart_card, drawn), width=480)
    return folded("Incidents, speed against flow, silhouettes and make-up", cards)


SCENARIOS = Step(
    "scenarios",
    "Scenarios",
    _finding,
    _boxes,
    _calendar,
    clicked_day,
    refine.refine_panel,
    edits.edit_list,
    _more,
    actions={**refine.ACTIONS, **edits.ACTIONS},
    headline=True,
)
