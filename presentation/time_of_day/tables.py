"""The study's tables as they are shown, on screen and in the report."""

from collections.abc import Sequence

import pandas as pd

from scenarist.analysis.time_of_day.checks import Checks
from scenarist.analysis.time_of_day.plan import HELD_OUT, OVERALL, GroupPlan, WeekPlan, gain
from scenarist.analysis.time_of_day.schedule import Schedule
from scenarist.analysis.time_of_day.statistics import period_table, sweep_table
from scenarist.analysis.times import clock
from scenarist.presentation.blocks import Table
from scenarist.presentation.time_of_day.names import baseline_name, group_name, group_title
from scenarist.presentation.titles import SCHEDULE_METHOD_NAMES

# Each column's heading, and its format.
_COLUMNS = {
    "days": ("Days", ""),
    "baseline_sse": ("Baseline SSE", ",.0f"),
    "sse": ("SSE", ",.0f"),
    "baseline_rmse": ("Baseline RMSE", ",.1f"),
    "rmse": ("RMSE", ",.1f"),
    "gain": ("Fall in SSE", ".1%"),
    "method": ("Method", ""),
    "min_minutes": ("Minimum (min)", ""),
    "periods": ("Periods", ""),
    "boundaries": ("Periods start at", ""),
    "season": ("Season", ""),
    "daily_volume": ("Vehicles a day", ",.0f"),
    "correlation": ("Likeness", ".3f"),
    "extra_explained": ("Gain from its own", ".1%"),
    "run": ("K-means run", ""),
    "seeds": ("Seeds", ""),
    "silhouette": ("Silhouette", ".3f"),
    "silhouette_mean": ("Mean silhouette", ".4f"),
    "silhouette_sd": ("Standard deviation", ".4f"),
    "same_boundaries": ("Same boundaries", ""),
    "r_squared": ("R²", ".1%"),
    "pseudo_f": ("Pseudo-F", ",.0f"),
    "ccc": ("CCC", ".1f"),
    "exact_gain": ("Exact's further fall", ".1%"),
    "judged_on": ("Judged on", ""),
    "hours": ("Hours", ".2f"),
    "start": ("Start", ""),
    "end": ("End", ""),
    "plan": ("Plan", ""),
    "mean_vph": ("Mean veh/h", ",.0f"),
    "peak_vph": ("Peak veh/h", ",.0f"),
}
_HEADINGS = {name: heading for name, (heading, _) in _COLUMNS.items()}
_FORMATS = {heading: form for heading, form in _COLUMNS.values() if form}
_DAYS_SCORED = {
    OVERALL: "Overall",
    "weekday": "Weekdays",
    "weekend": "Weekends",
    HELD_OUT: "Days not used to fit",
}
_RUNS = {"search": "As used", "descent": "One start"}
_CHECKS = {
    "sensitivity": (
        "minimum length",
        "Boundaries that stay put as the minimum length changes are firm. RMSE is the typical gap "
        "between an interval's traffic and its period's mean.",
    ),
    "seasons": (
        "seasons",
        "Likeness is the correlation with the whole profile. The times are the season's own exact "
        "schedule; the gain is the further share of its daily variation that they would remove.",
    ),
    "stability": (
        "random starts",
        "K-means again with other random seeds, and how many of them give the same boundaries. "
        "The exact schedule has no randomness, nor has K-means as used on one total.",
    ),
}


def _shown(title: str, rows: pd.DataFrame, note: str = "", marked: Sequence[int] = ()) -> Table:
    return Table(title, rows.rename(columns=_HEADINGS), _FORMATS, note, marked)


def shown_periods(group: GroupPlan, interval: int) -> Table:
    rows = period_table(group, interval).rename(columns={"minutes": "hours"})
    return _shown(group_title(group, "periods"), rows.assign(hours=rows["hours"] / 60))


def day_plan_table(plan: WeekPlan) -> pd.DataFrame:
    """As a controller takes it: each day plan's events from 00:00, one for each change of plan."""
    rows = [
        (number, group_name(day.weekdays), event + 1, clock(start * plan.interval), timing + 1)
        for number, day in enumerate(plan.day_plans, 1)
        for event, (start, timing) in enumerate(zip(day.starts, day.plans.tolist(), strict=True))
    ]
    return pd.DataFrame(rows, columns=["Day plan", "Days", "Event", "Time", "Plan"])


def shown_day_plans(plan: WeekPlan) -> Table:
    """A column for each day plan."""
    rows = day_plan_table(plan)
    rows["days"] = rows["Day plan"].astype(str) + ". " + rows["Days"]
    rows["cell"] = rows["Time"] + " plan " + rows["Plan"].astype(str)
    frame = rows.pivot(index="Event", columns="days", values="cell").fillna("").reset_index()
    return Table("Day plans", frame, note="A plan runs until the next event.")


def score_table(plan: WeekPlan) -> pd.DataFrame:
    return plan.scores.rename(_DAYS_SCORED).rename_axis("judged_on").reset_index()


def shown_scores(plan: WeekPlan) -> Table:
    note = (
        "SSE adds up the squared gaps between each interval of each day and its period's mean. "
        f"RMSE is the typical gap, in vehicles per {plan.interval} minutes. The baseline is the "
        f"{baseline_name(plan)} ({plan.times(plan.baseline)})."
    )
    return _shown("Scores", score_table(plan), note)


def rival_schedules(plan: WeekPlan, group: GroupPlan) -> dict[str, Schedule]:
    """The baseline and the K-means rule, each beside the exact schedule with as many periods."""
    choice, exact = group.choice, group.choice.fits.exact
    rivals = {}
    for name, schedule in (
        (baseline_name(plan).capitalize(), plan.baseline),
        (f"{SCHEDULE_METHOD_NAMES['kmeans']}, k = {choice.states.k}", choice.rule),
    ):
        rivals[name] = schedule
        if len(schedule) in exact:
            rivals[f"{SCHEDULE_METHOD_NAMES['exact']} of {len(schedule)}"] = exact[len(schedule)]
    name = (
        "Your schedule"
        if group.edited
        else f"{SCHEDULE_METHOD_NAMES['exact']} of {len(group.schedule)}"
    )
    return rivals if group.schedule in rivals.values() else {**rivals, name: group.schedule}


def rival_table(plan: WeekPlan, group: GroupPlan) -> pd.DataFrame:
    days = group.demand.days
    rows = [
        {
            "method": name,
            "periods": len(schedule),
            "boundaries": plan.times(schedule),
            "sse": days.sse(schedule),
            "rmse": days.rmse(schedule),
            "gain": gain(days.sse(plan.baseline), days.sse(schedule)),
        }
        for name, schedule in rival_schedules(plan, group).items()
    ]
    return pd.DataFrame(rows)


def shown_rivals(plan: WeekPlan, group: GroupPlan) -> Table:
    in_force = list(rival_schedules(plan, group).values()).index(group.schedule)
    note = "The exact schedule is never worse than the K-means rule's with as many periods."
    return _shown(
        group_title(group, "schedules compared"), rival_table(plan, group), note, [in_force]
    )


def shown_sweep(plan: WeekPlan, group: GroupPlan) -> Table:
    in_use = [states.k for states in group.choice.fits.sweep].index(group.choice.states.k)
    note = (
        "A silhouette near 1 means distinct levels of traffic. R² is the variation between them; "
        "pseudo-F and CCC peak at a natural k. The last column is how much lower the exact "
        "schedule's SSE is, with as many periods."
    )
    return _shown(group_title(group, "the K-means rule"), sweep_table(plan, group), note, [in_use])


def check_tables(checks: Checks) -> dict[str, pd.DataFrame]:
    exact, rule = SCHEDULE_METHOD_NAMES["exact"], SCHEDULE_METHOD_NAMES["kmeans"]
    methods = [f"{rule}, k = {k}" if k else exact for k in checks.sensitivity["k"]]
    return vars(checks) | {
        "sensitivity": checks.sensitivity.assign(k=methods).rename(columns={"k": "method"}),
        "stability": checks.stability.replace({"run": _RUNS}),
    }


def shown_checks(checks: Checks, group: GroupPlan) -> dict[str, Table]:
    shown = {}
    for name, rows in check_tables(checks).items():
        own = rows[rows["day_group"] == group.demand.key].drop(columns="day_group")
        shown[name] = _shown(group_title(group, _CHECKS[name][0]), own, _CHECKS[name][1])
    return shown
