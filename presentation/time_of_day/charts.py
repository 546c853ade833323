"""Charts of the traffic and the fit. Volumes are per hour, whatever the counts' interval."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from scenarist.analysis.time_of_day.demand import Demand
from scenarist.analysis.time_of_day.exact import WORTH_A_PERIOD
from scenarist.analysis.time_of_day.plan import GroupPlan, WeekPlan
from scenarist.analysis.time_of_day.schedule import Schedule, levels
from scenarist.analysis.time_of_day.settings import MOST_PERIODS
from scenarist.analysis.time_of_day.sharing import DAYS_ALIKE
from scenarist.analysis.time_of_day.study import TimeOfDayStudy
from scenarist.analysis.times import DAY, DAY_NAMES, clock
from scenarist.presentation.charts import Axis, Chart, Heat, Line, Mark, Points, Span
from scenarist.presentation.clicks import Sets
from scenarist.presentation.clustering.charts import score_against_k
from scenarist.presentation.palette import FAINT, INK, MUTED, series_colour
from scenarist.presentation.time_of_day.names import baseline_name, group_title
from scenarist.presentation.time_of_day.strips import DAY_AXIS, stretches, week_chart

STREAMS_SHOWN = 8
_VOLUME = Axis("Vehicles per hour", from_zero=True)


def main_charts(study: TimeOfDayStudy) -> dict[str, Chart | None]:
    """Those of one group of days are named as "schedule/weekday"."""
    demand, plan = study.demand, study.plan
    charts: dict[str, Chart | None] = {"week": week_chart(plan), "weekdays": weekday_chart(demand)}
    for group in plan.groups:
        charts[f"schedule/{group.demand.key}"] = schedule_chart(plan, group)
        charts[f"periods/{group.demand.key}"] = periods_chart(group)
        charts[f"seasons/{group.demand.key}"] = season_chart(plan, group)
    return charts


def coverage_chart(demand: Demand) -> Chart:
    coverage = demand.coverage
    return Chart(
        "Detectors with a complete day",
        [Line(coverage.index, coverage, steps=True, markers=len(coverage) < 40)],
        Axis(),
        Axis("Detectors", from_zero=True),
        "A detector's profile comes from its own complete days, so a dip costs no other detector.",
        height=220,
    )


def weekday_chart(demand: Demand) -> Chart:
    profiles = {DAY_NAMES[day][:3]: demand.by_weekday[day] for day in demand.by_weekday}
    note = "Each detector's mean traffic, added up."
    return Chart("Days of the week", _curves(profiles, demand.interval), DAY_AXIS, _VOLUME, note)


def difference_chart(demand: Demand) -> Chart:
    days = [DAY_NAMES[day][:3] for day in demand.by_weekday]
    hover = [
        [f"{a} and {b} differ by {value:.0%}" for b, value in zip(days, row, strict=True)]
        for a, row in zip(days, demand.differences, strict=True)
    ]
    limits = (0, 300 * DAYS_ALIKE)
    return Chart(
        "How much the days differ",
        [Heat(days, days, 100 * demand.differences, "%", limits=limits, gap=2, hover=hover)],
        y=Axis(reverse=True),
        note=f"Beyond chance, as a share of a day's traffic. Under {DAYS_ALIKE:.0%} can share.",
    )


def stream_chart(demand: Demand, group: GroupPlan) -> Chart | None:
    if len(demand.streams) == 1:
        return None
    profile = group.demand.profile
    busiest = sorted(np.argsort(-profile.sum(axis=0))[:STREAMS_SHOWN])
    curves = _curves({demand.streams[s]: profile[:, s] for s in busiest}, demand.interval)
    some = f" The {len(busiest)} busiest of {len(demand.streams):,} are drawn."
    return Chart(
        group_title(group, "each stream of traffic"),
        [*_plan_spans(group, demand.interval), *curves],
        DAY_AXIS,
        _headroom(profile.max() * (60 / demand.interval)),
        "A good period is steady in every stream." + some * (len(busiest) < len(demand.streams)),
    )


def schedule_chart(plan: WeekPlan, group: GroupPlan) -> Chart:
    total = group.demand.profile.sum(axis=1, keepdims=True) * 60 / plan.interval
    edges = np.arange(len(total) + 1) * plan.interval

    def steps(schedule: Schedule, name: str, colour: str, dashed: bool) -> Line:
        level = levels(total, schedule)[:, 0]
        held = np.append(level, level[-1])
        return Line(edges, held, name, colour, 1.5, dashed, steps=True, hover=False)

    (traffic,) = _curves({"Mean traffic": group.demand.profile.sum(axis=1)}, plan.interval)
    marks: list[Mark] = [
        *_plan_spans(group, plan.interval),
        steps(plan.baseline, baseline_name(plan).capitalize(), MUTED, True),
        steps(group.schedule, "This schedule", INK, False),
        replace(traffic, width=2.5),
    ]
    note = "Each step is a period's mean. The closer it follows the traffic, the better."
    title = group_title(group, "traffic and periods")
    return Chart(title, marks, DAY_AXIS, _headroom(total.max()), note, height=360)


def periods_chart(group: GroupPlan) -> Chart:
    fits, key = group.choice.fits, group.demand.key
    counts = [count for count in fits.left if count <= MOST_PERIODS]
    return score_against_k(
        group_title(group, "how many periods"),
        Axis("Variation left within periods", percent=True, from_zero=True),
        {"Exact best": (counts, [fits.left[count] for count in counts])},
        chosen=None if group.schedule not in fits.exact.values() else len(group.schedule),
        suggested={"Suggested": fits.suggested},
        note=f"A period is suggested while it removes {WORTH_A_PERIOD:.1%} of the day's variation, "
        "or is needed to part a peak from the lull.",
        k_title="Number of periods",
        height=280,
        picks=lambda _, count: Sets(
            {("choice", "group_periods", key): count, ("edits", "boundaries", key): None}
        ),
    )


def silhouette_chart(group: GroupPlan) -> Chart:
    sweep = group.choice.fits.sweep
    return score_against_k(
        group_title(group, "K-means silhouette"),
        "Silhouette",
        {"K-means": ([states.k for states in sweep], [states.silhouette for states in sweep])},
        chosen=group.choice.states.k,
        note="Higher means more distinct levels of traffic. The ring marks the k in use.",
        picks=lambda _, k: Sets({"choice.k": k}),
    )


def states_chart(plan: WeekPlan, group: GroupPlan) -> Chart:
    states = group.choice.states
    (curve,) = _curves({"": group.demand.profile.sum(axis=1)}, plan.interval)
    marks: list[Mark] = [
        Span(start, end, colour=MUTED, opacity=0.1)
        for start, end, period in stretches(group.choice.rule, plan.interval)
        if period % 2
    ]
    marks.append(replace(curve, colour=FAINT, hover=False))
    for state in range(states.k):
        own = states.labels == state
        hover = np.array(curve.hover)[own].tolist()
        name, colour = f"Level {state + 1}", series_colour(state)
        marks.append(Points(curve.x[own], curve.y[own], name, colour, hover=hover))
    title = group_title(group, f"levels of traffic at k = {states.k}")
    note = "The shading changes at the rule's boundaries, once short periods are merged."
    return Chart(title, marks, DAY_AXIS, _VOLUME, note)


def season_chart(plan: WeekPlan, group: GroupPlan) -> Chart | None:
    profiles = {season.name: season.profile.sum(axis=1) for season in group.demand.seasons}
    if len(profiles) < 2:
        return None
    note = "One schedule serves the year if the curves rise and fall at the same times."
    title = group_title(group, "seasons")
    return Chart(title, _curves(profiles, plan.interval), DAY_AXIS, _VOLUME, note)


def _curves(profiles: Mapping[str, np.ndarray], interval: int) -> list[Line]:
    starts, lines = np.arange(0, DAY, interval), []
    for index, (name, profile) in enumerate(profiles.items()):
        rates = np.asarray(profile) * 60 / interval
        hover = [
            f"{name} {clock(t)}: {v:,.0f} veh/h"
            for t, v in zip(starts.tolist(), rates, strict=True)
        ]
        lines.append(Line(starts + interval / 2, rates, name, series_colour(index), hover=hover))
    return lines


def _headroom(highest: float) -> Axis:
    """Leaves room for the plans' names above the curves."""
    return replace(_VOLUME, limits=(0, 1.14 * highest))


def _plan_spans(group: GroupPlan, interval: int) -> list[Span]:
    spans = []
    for start, end, period in stretches(group.schedule, interval):
        plan = int(group.plans[period])
        label = f"Plan {plan + 1}" if end - start >= 90 else ""
        spans.append(Span(start, end, label, series_colour(plan), 0.16))
    return spans
