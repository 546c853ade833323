"""The Checks step: whether the schedule holds on other days, in other seasons and settings."""

from typing import Any

from scenarist.analysis.time_of_day import charts, findings, tables
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, finding, row, stack
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table
from scenarist.components.time_of_day.groups import group_picker, shown_group


def _checks(view: View) -> Any:
    checks, (plan, group) = view.study.checks, shown_group(view)

    def check(name: str, title: str) -> Any:
        rows = table(tables.check_table(checks, name, group), tables.FORMATS)
        return card(title, rows, note=tables.NOTES[name])

    seasons = charts.season_chart(plan, group)
    return stack(
        finding(findings.held_out_finding(plan), findings.season_finding(checks, group)),
        row(group_picker(view)),
        chart_card(seasons),
        seasons and check("seasons", "Each season's own schedule"),
        check("sensitivity", "Other minimum lengths"),
        check("stability", "Random starts"),
    )


STEP = Step("checks", "Checks", (Panel(_checks),))
