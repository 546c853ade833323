"""The Traffic step: which counts are used, and which days share a schedule."""

from typing import Any

from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.analysis.time_of_day.week import parse_groups
from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, columns, fields, finding, folded, stack
from scenarist.components.step import Step, View
from scenarist.components.tables import table
from scenarist.presentation.messages import sentences
from scenarist.presentation.time_of_day import charts, findings
from scenarist.presentation.time_of_day.names import group_name
from scenarist.presentation.wording import listed

_BASES = {"total": "One total", "direction": "Directions", "approach": "Approaches"}
_GROUPINGS = (
    "all",
    "weekday,weekend",
    "weekday,sat,sun",
    "mon-thu,fri,sat,sun",
    "weekday",
    "weekend",
)
_DETECTOR_HEADINGS = {
    "detector": "Detector",
    "name": "Name",
    "direction": "Direction",
    "used": "Days used",
    "incomplete": "Incomplete days",
    "all_zero": "Days of zeros",
}


def coverage(view: View[TimeOfDayStudy]) -> Any:
    demand = view.study.demand
    detectors = demand.detectors[list(_DETECTOR_HEADINGS)].rename(columns=_DETECTOR_HEADINGS)
    said = [*findings.data_finding(demand), *sentences(view.study.data.notes)]
    return stack(
        card("Complete days", bullets(said)),
        chart_card(charts.coverage_chart(demand)),
        folded("Each detector's days", table(detectors.loc[:, (detectors != "").any()])),
    )


def _finding(view: View[TimeOfDayStudy]) -> Any:
    demand = view.study.demand
    used = [group_name(group.weekdays) for group in demand.groups]
    own = f"You have chosen: {listed(used)}." if view.study.settings.scope.day_groups else ""
    return finding(findings.groups_finding(demand), own, *findings.data_finding(demand))


def _form(view: View[TimeOfDayStudy]) -> Any:
    in_use = view.in_use(lambda study: ",".join(group.key for group in study.demand.groups))
    groupings = {
        text: "; ".join(map(group_name, parse_groups(text)))
        for text in filter(None, (*_GROUPINGS, view.study.settings.scope.day_groups or in_use))
    }
    dates = view.in_use(lambda study: study.demand.coverage.index[[0, -1]].strftime("%Y-%m-%d"))
    first, last = (None, None) if dates is None else dates
    patterns = {"placeholder": "All", "description": "Type an id, or a pattern such as 0970*"}
    return card(
        "",
        fields(
            view.select(
                "scope.day_groups", "Day groups", groupings, default=in_use, placeholder="Suggested"
            ),
            view.select(
                "scope.basis",
                "Fit to",
                _BASES,
                description="Directions tell an inbound peak from an outbound one",
            ),
            view.tags("scope.detectors", "Detectors", **patterns),
        ),
        folded(
            "Dates, holidays and other day groups",
            fields(
                view.text("scope.first_day", "First day", default=first, placeholder="YYYY-MM-DD"),
                view.text("scope.last_day", "Last day", default=last, placeholder="YYYY-MM-DD"),
                view.text(
                    "scope.holidays", "Leave out the holidays of", placeholder="US, CA-ON..."
                ),
                view.text("scope.day_groups", "Your own day groups", placeholder="mon+fri,tue-thu"),
            ),
        ),
    )


def _profiles(view: View[TimeOfDayStudy]) -> Any:
    demand = view.study.demand
    drawn = charts.weekday_chart(demand), charts.difference_chart(demand)
    return columns(*map(chart_card, drawn), widths=(3, 2))


STEP = Step("traffic", "Traffic", _finding, _profiles, _form)
