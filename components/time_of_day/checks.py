"""The Checks step: whether the schedule holds on other days, in other seasons and settings."""

from typing import Any

from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.components.blocks import show_blocks
from scenarist.components.layout import finding, folded, row, stack
from scenarist.components.step import Step, View
from scenarist.components.time_of_day.groups import group_picker, shown_group
from scenarist.presentation.time_of_day import charts, findings, tables


def _checks(view: View[TimeOfDayStudy]) -> Any:
    checks, (plan, group) = view.study.checks, shown_group(view)
    checked = tables.shown_checks(checks, group)
    seasons = charts.season_chart(plan, group)
    return stack(
        finding(findings.held_out_finding(plan), findings.season_finding(checks, group)),
        row(group_picker(view)),
        show_blocks([seasons, checked["seasons"]]) if seasons else None,
        folded(
            "Other minimum lengths, and other random starts",
            show_blocks([checked["sensitivity"], checked["stability"]]),
        ),
    )


STEP = Step("checks", "Checks", _checks)
