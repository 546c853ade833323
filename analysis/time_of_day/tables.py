"""The study's tables as they are shown, on screen and in the report."""

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.criteria import (
    cubic_clustering_criterion,
    pseudo_f,
    within_squares,
)
from scenarist.analysis.clustering.pca import pca
from scenarist.analysis.time_of_day.checks import Checks
from scenarist.analysis.time_of_day.plan import GroupPlan, Plan, gain
from scenarist.analysis.time_of_day.schedule import Schedule, end_text, lengths, period_means
from scenarist.analysis.time_of_day.settings import METHOD_NAMES
from scenarist.analysis.time_of_day.week import group_name
from scenarist.presentation.wording import clock

FORMATS = {
    "Hours": ".2f",
    "Mean veh/h": ",.0f",
    "Peak veh/h": ",.0f",
    "SSE": ",.0f",
    "Baseline SSE": ",.0f",
    "RMSE": ",.1f",
    "Baseline RMSE": ",.1f",
    "Fall in SSE": ".1%",
    "Exact's further fall": ".1%",
    "Silhouette": ".3f",
    "R²": ".1%",
    "Pseudo-F": ",.0f",
    "CCC": ".1f",
    "Vehicles a day": ",.0f",
    "Likeness": ".3f",
    "Gain from its own": ".1%",
    "Mean silhouette": ".4f",
    "Standard deviation": ".4f",
}
_HEADINGS = {
    "days": "Days",
    "baseline_sse": "Baseline SSE",
    "sse": "SSE",
    "baseline_rmse": "Baseline RMSE",
    "rmse": "RMSE",
    "gain": "Fall in SSE",
    "method": "Method",
    "min_minutes": "Minimum (min)",
    "periods": "Periods",
    "boundaries": "Periods start at",
    "season": "Season",
    "daily_volume": "Vehicles a day",
    "correlation": "Likeness",
    "extra_explained": "Gain from its own",
    "run": "K-means run",
    "seeds": "Seeds",
    "silhouette": "Silhouette",
    "silhouette_mean": "Mean silhouette",
    "silhouette_sd": "Standard deviation",
    "same_boundaries": "Same boundaries",
    "r_squared": "R²",
    "pseudo_f": "Pseudo-F",
    "ccc": "CCC",
    "exact_gain": "Exact's further fall",
    "start": "Start",
    "end": "End",
    "plan": "Plan",
    "mean_vph": "Mean veh/h",
    "peak_vph": "Peak veh/h",
}
NOTES = {
    "schedules": "The exact schedule is never worse than the K-means rule's with as many periods.",
    "sweep": (
        "A silhouette near 1 means distinct levels of traffic. R² is the variation between them; "
        "pseudo-F and CCC peak at a natural k. The last column is how much lower the exact "
        "schedule's SSE is, with as many periods."
    ),
    "sensitivity": (
        "Boundaries that stay put as the minimum length changes are firm. RMSE is the typical gap "
        "between an interval's traffic and its period's mean."
    ),
    "seasons": (
        "Likeness is the correlation with the whole profile. The times are the season's own exact "
        "schedule; the gain is the further share of its daily variation that they would remove."
    ),
    "stability": (
        "K-means again with other random seeds, and how many of them give the same boundaries. "
        "The exact schedule has no randomness."
    ),
}


def scores_note(plan: Plan) -> str:
    return (
        "SSE adds up the squared gaps between each interval of each day and its period's mean. "
        f"RMSE is the typical gap, in vehicles per {plan.interval} minutes. The baseline is the "
        f"{plan.baseline_name} ({plan.times(plan.baseline)})."
    )


def shown(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(columns=_HEADINGS)


def period_table(group: GroupPlan, interval: int) -> pd.DataFrame:
    """A period that runs past midnight ends earlier than it starts."""
    schedule, total = group.schedule, group.demand.profile.sum(axis=1) * 60 / interval
    starts, spans = np.array(schedule) * interval, lengths(schedule, len(total)) * interval
    peaks = np.maximum.reduceat(np.roll(total, -schedule[0]), np.subtract(schedule, schedule[0]))
    return pd.DataFrame(
        {
            "start": [clock(start) for start in starts],
            "end": [end_text(end) for end in starts + spans],
            "plan": group.plans + 1,
            "minutes": spans,
            "mean_vph": period_means(total[:, None], schedule)[:, 0],
            "peak_vph": peaks,
        }
    )


def shown_periods(group: GroupPlan, interval: int) -> pd.DataFrame:
    table = period_table(group, interval)
    table["minutes"] /= 60
    return shown(table).rename(columns={"minutes": "Hours"})


def day_plan_table(plan: Plan) -> pd.DataFrame:
    """As a controller takes it: each day plan's events from 00:00, one for each change of plan."""
    rows = [
        (number, group_name(day.weekdays), event + 1, clock(start * plan.interval), timing + 1)
        for number, day in enumerate(plan.day_plans, 1)
        for event, (start, timing) in enumerate(zip(day.starts, day.plans.tolist(), strict=True))
    ]
    return pd.DataFrame(rows, columns=["Day plan", "Days", "Event", "Time", "Plan"])


def score_table(plan: Plan) -> pd.DataFrame:
    return shown(plan.scores.rename_axis("Judged on").reset_index())


def rival_schedules(plan: Plan, group: GroupPlan) -> dict[str, Schedule]:
    """The baseline and the K-means rule, each beside the exact schedule with as many periods."""
    choice, exact = group.choice, group.choice.fits.exact
    rivals = {}
    for name, schedule in (
        (plan.baseline_name.capitalize(), plan.baseline),
        (f"{METHOD_NAMES['kmeans']}, k = {choice.states.k}", choice.rule),
    ):
        rivals[name] = schedule
        if len(schedule) in exact:
            rivals[f"{METHOD_NAMES['exact']} of {len(schedule)}"] = exact[len(schedule)]
    name = "Your schedule" if group.edited else f"{METHOD_NAMES['exact']} of {len(group.schedule)}"
    return rivals if group.schedule in rivals.values() else {**rivals, name: group.schedule}


def rival_table(plan: Plan, group: GroupPlan) -> pd.DataFrame:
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


def sweep_table(plan: Plan, group: GroupPlan) -> pd.DataFrame:
    """The K-means rule at each k."""
    days, fits = group.demand.days, group.choice.fits
    profile, rows = days.profile, []
    eigenvalues = pca(profile).eigenvalues
    for states in fits.sweep:
        k, exact = states.k, fits.exact[len(states.schedule)]
        explained = gain(eigenvalues.sum() * len(profile), within_squares(profile, states.labels))
        rows.append(
            {
                "k": k,
                "silhouette": states.silhouette,
                "r_squared": explained,
                "pseudo_f": pseudo_f(explained, len(profile), k),
                "ccc": cubic_clustering_criterion(explained, eigenvalues, len(profile), k),
                "periods": len(states.schedule),
                "boundaries": plan.times(states.schedule),
                "rmse": days.rmse(states.schedule),
                "exact_gain": gain(days.sse(states.schedule), days.sse(exact)),
            }
        )
    return pd.DataFrame(rows)


def check_table(checks: Checks, name: str, group: GroupPlan) -> pd.DataFrame:
    table: pd.DataFrame = getattr(checks, name)
    return shown(table[table["day_group"] == group.demand.key].drop(columns="day_group"))
