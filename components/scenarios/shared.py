"""What several steps show: a table of scenarios, and one day with its events."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from scenarist.analysis.scenarios.selection import Scenario
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import columns, swatch
from scenarist.components.scenarios.edits import ScenarioView
from scenarist.components.tables import table
from scenarist.presentation.blocks import Table
from scenarist.presentation.charts import Chart
from scenarist.presentation.congestion.contour import speed_contour
from scenarist.presentation.scenarios.tables import events_table, scenario_colour


def scenario_cells(shown: Table, scenarios: Iterable[Scenario]) -> Any:
    """The table, with each row's scenario in its colour."""
    swatches = [swatch(scenario.name, scenario_colour(scenario.number)) for scenario in scenarios]
    return table(shown.frame.assign(Scenario=swatches), shown.formats)


def day_cards(view: ScenarioView, day: int) -> list[Any]:
    corridor, units = view.study.corridor, view.study.settings.units
    events = events_table(corridor, day, units)
    contour = chart_card(speed_contour(corridor, units, day, congestion=view.study.congestion))
    return [contour, show_block(events)] if len(events.frame) else [contour]


def calendar_card(calendar: Chart) -> Any:
    return chart_card(
        replace(calendar, note=f"{calendar.note} Click a day in use to see it below.")
    )


def clicked_day(view: ScenarioView) -> Any:
    """The panel that follows a calendar."""
    dates = list(view.study.corridor.dates.strftime("%Y-%m-%d"))
    if (date := view.options.get("day")) not in dates:
        return None
    return columns(*day_cards(view, dates.index(date)))
