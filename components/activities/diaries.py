"""The Diaries step: which diaries are used, and how they are cut into slices."""

from typing import Any

from scenarist.analysis.activities.settings import SLICE_LENGTHS
from scenarist.analysis.activities.study import ActivityStudy
from scenarist.analysis.times import clock
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, fields, finding, folded, note, stack
from scenarist.components.step import Step, View
from scenarist.components.tables import table
from scenarist.presentation.activities.day_charts import survey_day_chart
from scenarist.presentation.activities.findings import diaries_finding
from scenarist.presentation.activities.tables import left_out_rows

_DAYS = {"all": "All", "weekday": "Weekdays", "weekend": "Weekends"}
_RENAMED = 60


def _finding(view: View[ActivityStudy]) -> Any:
    return finding(*diaries_finding(view.study))


def _form(view: View[ActivityStudy]) -> Any:
    lengths = {minutes: f"{minutes} minutes" for minutes in SLICE_LENGTHS}
    start = view.in_use(lambda study: clock(study.diaries.day_start))
    length = view.in_use(lambda study: study.diaries.slice_minutes)
    return card(
        "",
        fields(
            view.segmented("diaries.days", "Days", _DAYS),
            view.text("diaries.day_start", "The day starts at", default=start),
            view.select(
                "diaries.slice_minutes",
                "Time slice",
                lengths,
                default=length,
                placeholder="From the files",
            ),
            view.switch("diaries.weighted", "Use the survey's weights"),
            view.switch("diaries.travellers_only", "Leave out days of one activity"),
            view.switch("diaries.send_home", "Assume unreported trips home")
            if view.in_use(lambda study: len(study.data.trips))
            else None,
        ),
    )


def _day(view: View[ActivityStudy]) -> Any:
    return chart_card(survey_day_chart(view.study.diaries))


def _details(view: View[ActivityStudy]) -> Any:
    names = [
        view.text(("diaries", "activities", typed), typed, placeholder=typed)
        for typed in view.study.diaries.typed_activities[:_RENAMED]
    ]
    renaming = folded(
        "Rename or merge activities",
        note("Activities that are given the same name become one."),
        fields(*names),
    )
    left_out = left_out_rows(view.study)
    if not len(left_out):
        return renaming
    shown = left_out.loc[:, (left_out != "").any()].rename(columns=str.capitalize)
    return stack(renaming, folded(f"Left out ({len(shown):,})", table(shown)))


STEP = Step("diaries", "Diaries", _finding, _day, _form, _details)
