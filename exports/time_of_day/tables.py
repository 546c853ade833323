"""A time-of-day study's results as CSV."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd
from scenarist.analysis.settings import StudySettings
from scenarist.analysis.time_of_day.checks import Checks
from scenarist.analysis.time_of_day.demand import Demand
from scenarist.analysis.time_of_day.plan import GroupPlan, Plan
from scenarist.analysis.time_of_day.schedule import DAY_MINUTES, period_of
from scenarist.analysis.time_of_day.tables import (
    day_plan_table,
    period_table,
    rival_table,
    sweep_table,
)
from scenarist.analysis.time_of_day.week import group_key
from scenarist.exports.csv_file import write_csv
from scenarist.presentation.wording import clock


def write_schedule(plan: Plan, *, settings: StudySettings, folder: Path) -> None:
    write_csv(_by_group(plan, lambda g: period_table(g, plan.interval)), folder / "schedule.csv", 1)


def write_day_plan(plan: Plan, *, settings: StudySettings, folder: Path) -> None:
    table = day_plan_table(plan).rename(columns=lambda name: name.lower().replace(" ", "_"))
    table["days"] = [group_key(plan.day_plans[number - 1].weekdays) for number in table["day_plan"]]
    write_csv(table, folder / "day_plan.csv")


def write_scores(plan: Plan, *, settings: StudySettings, folder: Path) -> None:
    write_csv(plan.scores.rename_axis("judged_on").reset_index(), folder / "scores.csv")
    write_csv(_by_group(plan, lambda g: rival_table(plan, g)), folder / "comparison.csv")
    write_csv(_by_group(plan, lambda g: sweep_table(plan, g)), folder / "kmeans.csv")


def write_profile(demand: Demand, plan: Plan, *, settings: StudySettings, folder: Path) -> None:
    times = [clock(minute) for minute in range(0, DAY_MINUTES, plan.interval)]

    def profile(group: GroupPlan) -> pd.DataFrame:
        volumes = group.demand.profile
        plans = group.plans[period_of(group.schedule, len(times))] + 1
        table = pd.DataFrame({"time": times, "plan": plans, "volume": volumes.sum(axis=1)})
        streams = pd.DataFrame(volumes, columns=demand.streams).add_prefix("volume ")
        return table.join(streams) if len(demand.streams) > 1 else table

    write_csv(_by_group(plan, profile), folder / "profile.csv", 3)
    write_csv(demand.detectors, folder / "detector_days.csv")


def write_checks(checks: Checks, *, settings: StudySettings, folder: Path) -> None:
    for name, table in vars(checks).items():
        write_csv(table, folder / f"{name}.csv")


def _by_group(plan: Plan, table: Callable[[GroupPlan], pd.DataFrame]) -> pd.DataFrame:
    tables = {group.demand.key: table(group) for group in plan.groups}
    return pd.concat(tables, names=["day_group"]).reset_index("day_group").reset_index(drop=True)
