"""Time-of-day signal plans: from detector counts to a day-plan table."""

from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.examples.time_of_day import write_example
from scenarist.exports.time_of_day import tables
from scenarist.exports.time_of_day.report import report_files
from scenarist.presentation.time_of_day.charts import main_charts
from scenarist.presentation.time_of_day.findings import summary
from scenarist.workspace.kinds.kind import Example, Kind, Output

KIND = Kind(
    "time-of-day",
    TimeOfDayStudy,
    title="Time-of-day signal plans",
    purpose="Find when in the day, and on which days, signal timing plans should change.",
    files_wanted=(
        "Whole days of traffic counts, by the hour or finer: detector exports, SCATS volumes or "
        "turning counts."
    ),
    outputs=(
        Output("report", "Report", report_files, slow=True),
        Output("day_plan", "Day-plan table", tables.day_plan_files),
        Output("schedule", "Schedule", tables.schedule_files),
        Output("scores", "Scores", tables.score_files),
        Output("profile", "Daily profiles", tables.profile_files),
        Output("checks", "Checks", tables.check_files),
    ),
    summary=summary,
    charts=main_charts,
    example=Example("A simulated year on a signalised arterial", write_example),
)
