"""Time-of-day signal plans: from detector counts to a day-plan table."""

from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.examples.time_of_day import write_example
from scenarist.exports.files import Files
from scenarist.workspace.kinds.kind import Example, Kind, Output


def _report(study: TimeOfDayStudy) -> Files:  # TRANSITION
    from scenarist.exports.time_of_day.report import write_report

    needed = (
        study.files,
        study.demand,
        study.plan,
        study.checks,
    )
    return {"": lambda folder: write_report(*needed, settings=study.settings, folder=folder)}


def _day_plan(study: TimeOfDayStudy) -> Files:  # TRANSITION
    from scenarist.exports.time_of_day.tables import write_day_plan

    needed = (study.plan,)
    return {"": lambda folder: write_day_plan(*needed, settings=study.settings, folder=folder)}


def _schedule(study: TimeOfDayStudy) -> Files:  # TRANSITION
    from scenarist.exports.time_of_day.tables import write_schedule

    needed = (study.plan,)
    return {"": lambda folder: write_schedule(*needed, settings=study.settings, folder=folder)}


def _scores(study: TimeOfDayStudy) -> Files:  # TRANSITION
    from scenarist.exports.time_of_day.tables import write_scores

    needed = (study.plan,)
    return {"": lambda folder: write_scores(*needed, settings=study.settings, folder=folder)}


def _profile(study: TimeOfDayStudy) -> Files:  # TRANSITION
    from scenarist.exports.time_of_day.tables import write_profile

    needed = (
        study.demand,
        study.plan,
    )
    return {"": lambda folder: write_profile(*needed, settings=study.settings, folder=folder)}


def _checks(study: TimeOfDayStudy) -> Files:  # TRANSITION
    from scenarist.exports.time_of_day.tables import write_checks

    needed = (study.checks,)
    return {"": lambda folder: write_checks(*needed, settings=study.settings, folder=folder)}


def _summary(study: TimeOfDayStudy) -> list[str]:  # TRANSITION
    from scenarist.analysis.time_of_day.findings import summarise

    return list(
        summarise(study.demand, study.plan, settings=study.settings, progress=study.progress)
    )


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
        Output(
            "report",
            "Report",
            "A Word document with the day plans, their scores, the method and the checks.",
            _report,
            slow=True,
        ),
        Output(
            "day_plan",
            "Day-plan table",
            "Each day plan's events from 00:00, to enter in the controller.",
            _day_plan,
        ),
        Output(
            "schedule", "Schedule", "Every period with its start, end, plan and traffic.", _schedule
        ),
        Output(
            "scores",
            "Scores",
            "SSE and RMSE against the baseline, and both methods side by side.",
            _scores,
        ),
        Output(
            "profile",
            "Daily profiles",
            "Mean volume in every interval, and how many days each detector gave.",
            _profile,
        ),
        Output(
            "checks", "Checks", "Other minimum lengths, the seasons, and 50 random starts.", _checks
        ),
    ),
    summary=_summary,
    charts=lambda study: {},
    example=Example("A simulated year on a signalised arterial", write_example),
)
