"""What the study found, in sentences."""

from scenarist.analysis.time_of_day.checks import Checks
from scenarist.analysis.time_of_day.demand import Demand
from scenarist.analysis.time_of_day.plan import HELD_OUT, OVERALL, GroupPlan, WeekPlan, gain
from scenarist.analysis.time_of_day.schedule import end_text
from scenarist.analysis.time_of_day.statistics import period_table
from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.analysis.times import DAY_NAMES, clock
from scenarist.presentation.messages import sentences
from scenarist.presentation.time_of_day.names import baseline_name, group_name
from scenarist.presentation.wording import counted, listed

NOT_DELAY = "The error measures how unsteady traffic is within periods. It is not delay."


def data_finding(demand: Demand) -> list[str]:
    table, dates = demand.detectors, demand.coverage.index[demand.coverage > 0]
    lines = [
        f"{counted((table['used'] > 0).sum(), 'detector')} on {counted(len(dates), 'day')}, "
        f"{dates[0]:%Y-%m-%d} to {dates[-1]:%Y-%m-%d}, in {demand.interval}-minute intervals: "
        f"{counted(table['used'].sum(), 'complete detector-day')}."
    ]
    reasons = {"incomplete": "with a missing or doubtful interval", "all_zero": "with no traffic"}
    lost = [
        f"{counted(table[column].sum(), 'detector-day')} {reason}"
        for column, reason in reasons.items()
        if table[column].any()
    ]
    return lines + [f"Left out: {listed(lost)}."] * bool(lost) + sentences(demand.notes)


def groups_finding(demand: Demand) -> str:
    names = [group_name(group) for group in demand.suggested]
    if len(names) == 1:
        return f"{names[0]} can share one schedule."
    return f"The week needs {len(names)} schedules: {listed(names)}."


def plan_finding(plan: WeekPlan) -> str:
    plans = counted(plan.plan_count, "timing plan")
    schedules = counted(len(plan.groups), "schedule")
    size = f"The week has {plans} in {schedules}"
    if all(group.schedule == plan.baseline for group in plan.groups):
        return f"{size}, with no difference from the {baseline_name(plan)}."
    return (
        f"{size}, with {_change(plan.scores.loc[OVERALL, 'gain'])} than the {baseline_name(plan)}."
    )


def held_out_finding(plan: WeekPlan) -> str:
    if HELD_OUT not in plan.scores.index:
        return "There are too few days to try the schedule on days that were not used to fit it."
    change = _change(plan.scores.loc[HELD_OUT, "gain"])
    return f"On days kept out of the fit, the fitted schedule has {change} than the baseline."


def like_for_like_finding(plan: WeekPlan) -> str:
    """More periods lower the error wherever they lie, so say what placing them does alone."""
    count = len(plan.baseline)
    if count == 1 or any(count not in group.choice.fits.exact for group in plan.groups):
        return ""
    after = sum(group.demand.days.sse(group.choice.fits.exact[count]) for group in plan.groups)
    change = _change(gain(plan.scores.loc[OVERALL, "baseline_sse"], after))
    periods = counted(count, "period")
    return f"With the same {periods} as the {baseline_name(plan)}, better boundaries give {change}."


def rule_finding(group: GroupPlan) -> str:
    rule, days = group.choice.rule, group.demand.days
    exact = group.choice.fits.exact[len(rule)]
    name, periods = group_name(group.demand.weekdays), counted(len(rule), "period")
    if exact == rule:
        return f"{name}: the K-means rule finds the exact best schedule of {periods}."
    change = _change(gain(days.sse(rule), days.sse(exact)))
    return f"{name}: the K-means rule gives {periods}; the best {len(rule)} have {change}."


def join_findings(plan: WeekPlan) -> list[str]:
    """Where the day plans depart from the schedules."""
    stubs = [
        f"plan {join.plan + 1} on {DAY_NAMES[join.weekday]}s {clock(join.start * plan.interval)}–"
        f"{end_text((join.start + join.length) * plan.interval)}"
        for join in plan.joins
    ]
    said = f"So that no plan runs too briefly around midnight, the day plans run {listed(stubs)}."
    return [said] if stubs else []


def edit_finding(group: GroupPlan) -> str:
    days = group.demand.days
    change = _change(gain(days.sse(group.choice.fitted), days.sse(group.schedule)))
    return f"Your boundaries have {change} than the fitted ones."


def season_finding(checks: Checks, group: GroupPlan) -> str:
    seasons = checks.seasons[checks.seasons["day_group"] == group.demand.key]
    if len(seasons) < 2:
        return f"The counts cover {seasons['season'].iloc[0]} only, so seasons cannot be compared."
    worst = seasons.loc[seasons["extra_explained"].idxmax()]
    return (
        f"{group_name(group.demand.weekdays)}: a season's own boundaries would remove at most "
        f"{worst['extra_explained']:.1%} more of its daily variation ({worst['season']})."
    )


def gains(plan: WeekPlan) -> list[str]:
    found = plan_finding(plan), held_out_finding(plan), like_for_like_finding(plan)
    return [sentence for sentence in found if sentence]


def summary(study: TimeOfDayStudy) -> list[str]:
    lines, plan = data_finding(study.demand), study.plan
    for group in plan.groups:
        table = period_table(group, plan.interval)
        periods = ", ".join(f"{row.start} plan {row.plan}" for row in table.itertuples())
        lines.append(f"{group_name(group.demand.weekdays)}: {periods}")
    return [
        *lines,
        *join_findings(plan),
        *gains(plan),
        *map(rule_finding, plan.groups),
        *sentences(plan.notes, "command"),
    ]


def _change(share: float) -> str:
    if abs(share) < 1e-9:
        return "no more or less squared error"
    return f"{abs(share):.1%} {'less' if share >= 0 else 'more'} squared error"
