"""A time-of-day study's results as CSV."""

from collections.abc import Callable

import pandas as pd

from scenarist.analysis.time_of_day.plan import GroupPlan, WeekPlan
from scenarist.analysis.time_of_day.schedule import period_of
from scenarist.analysis.time_of_day.statistics import period_table, sweep_table
from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.analysis.time_of_day.week import group_key
from scenarist.analysis.times import DAY, clock
from scenarist.exports.files import Files
from scenarist.presentation.time_of_day.tables import (
    check_tables,
    day_plan_table,
    rival_table,
    score_table,
)


def schedule_files(study: TimeOfDayStudy) -> Files:
    """Every period with its start, end, plan and traffic."""
    plan = study.plan
    return {"schedule.csv": _by_group(plan, lambda g: period_table(g, plan.interval)).round(1)}


def day_plan_files(study: TimeOfDayStudy) -> Files:
    """Each day plan's events from 00:00, to enter in the controller."""
    plan = study.plan
    table = day_plan_table(plan).rename(columns=lambda name: name.lower().replace(" ", "_"))
    table["days"] = [group_key(plan.day_plans[number - 1].weekdays) for number in table["day_plan"]]
    return {"day_plan.csv": table}


def score_files(study: TimeOfDayStudy) -> Files:
    """SSE and RMSE against the baseline, and both methods side by side."""
    plan = study.plan
    return {
        "scores.csv": score_table(plan).round(6),
        "comparison.csv": _by_group(plan, lambda g: rival_table(plan, g).round(6)),
        "kmeans.csv": _by_group(plan, lambda g: sweep_table(plan, g).round(6)),
    }


def profile_files(study: TimeOfDayStudy) -> Files:
    """Mean volume in every interval, and how many days each detector gave."""
    demand, plan = study.demand, study.plan
    times = [clock(minute) for minute in range(0, DAY, plan.interval)]

    def profile(group: GroupPlan) -> pd.DataFrame:
        volumes = group.demand.profile
        plans = group.plans[period_of(group.schedule, len(times))] + 1
        table = pd.DataFrame({"time": times, "plan": plans, "volume": volumes.sum(axis=1)})
        streams = pd.DataFrame(volumes, columns=demand.streams).add_prefix("volume ")
        return table.join(streams) if len(demand.streams) > 1 else table

    return {"profile.csv": _by_group(plan, profile).round(3), "detector_days.csv": demand.detectors}


def check_files(study: TimeOfDayStudy) -> Files:
    """Other minimum lengths, the seasons, and 50 random starts."""
    return {f"{name}.csv": table.round(6) for name, table in check_tables(study.checks).items()}


def _by_group(plan: WeekPlan, table: Callable[[GroupPlan], pd.DataFrame]) -> pd.DataFrame:
    tables = {group.demand.key: table(group) for group in plan.groups}
    return pd.concat(tables, names=["day_group"]).reset_index("day_group").reset_index(drop=True)
