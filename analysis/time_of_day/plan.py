"""The schedule in force for each group of days, with its plans and its scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note, caution
from scenarist.analysis.time_of_day.candidates import Candidates, Fits
from scenarist.analysis.time_of_day.day_plans import DayPlan, Join, lay_out_week
from scenarist.analysis.time_of_day.demand import Demand, GroupDemand
from scenarist.analysis.time_of_day.merging import States
from scenarist.analysis.time_of_day.schedule import (
    Days,
    Schedule,
    from_minutes,
    lengths,
    times_text,
)
from scenarist.analysis.time_of_day.settings import (
    CUSTOMARY,
    Baseline,
    ScheduleChoice,
    ScheduleEdits,
)
from scenarist.analysis.time_of_day.sharing import assign_plans
from scenarist.analysis.times import DAY_NAMES, parse_times

OVERALL, HELD_OUT = "overall", "held_out"


@dataclass(frozen=True)
class GroupChoice:
    """What the methods give for one group of days."""

    demand: GroupDemand
    fits: Fits
    states: States
    rule: Schedule
    fitted: Schedule  # by the chosen method
    fold_schedules: tuple[Schedule, ...]  # by the same method, for each of the demand's folds


@dataclass(frozen=True)
class GroupPlan:
    choice: GroupChoice
    schedule: Schedule  # the fitted one, or the engineer's own
    plans: np.ndarray  # each period's, from 0

    @property
    def demand(self) -> GroupDemand:
        return self.choice.demand

    @property
    def edited(self) -> bool:
        return self.schedule != self.choice.fitted


@dataclass(frozen=True)
class WeekPlan:
    interval: int
    baseline: Schedule
    baseline_is_customary: bool
    groups: tuple[GroupPlan, ...]
    day_plans: tuple[DayPlan, ...]
    joins: tuple[Join, ...]
    # By OVERALL, "weekday", "weekend" and HELD_OUT: days, sse, rmse, the baseline's two, and gain.
    scores: pd.DataFrame
    notes: tuple[Note, ...]

    @property
    def plan_count(self) -> int:
        return 1 + max(int(group.plans.max()) for group in self.groups)

    def times(self, schedule: Schedule) -> str:
        return times_text(schedule, self.interval)


def gain(before: float, after: float) -> float:
    """The share of the squared error that is removed."""
    return 1 - after / before if before else 0.0


def choose(group: GroupDemand, candidates: Candidates, choice: ScheduleChoice) -> GroupChoice:
    """Of more periods than the day has room for, it takes as many as fit."""
    fits = candidates.fits[group.key]
    periods = min(choice.periods_for(group.key) or 0, max(fits.exact))

    def fit(to: Fits) -> Schedule:
        if choice.method == "kmeans":
            return to.rule(choice.k, periods)[1]
        return to.exact[periods or to.suggested]

    folds = tuple(map(fit, candidates.fold_fits[group.key]))
    return GroupChoice(group, fits, *fits.rule(choice.k, periods), fit(fits), folds)


def make_plan(
    demand: Demand,
    candidates: Candidates,
    choice: ScheduleChoice,
    edits: ScheduleEdits,
    today: Baseline,
) -> WeekPlan:
    interval, notes = demand.interval, list[Note]()

    def typed(times: str) -> Schedule:
        if any(minute % interval for minute in parse_times(times)):
            notes.append(caution("time_of_day.rounded", times=times, minutes=interval))
        return from_minutes(parse_times(times), interval)

    baseline = typed(today.times or CUSTOMARY)
    own = edits.boundaries
    choices = [choose(group, candidates, choice) for group in demand.groups]
    schedules = [typed(own[c.demand.key]) if c.demand.key in own else c.fitted for c in choices]
    detectors = [group.detectors for group in demand.groups]
    plans = assign_plans(detectors, schedules, edits.share_within_pct / 100)
    groups = tuple(map(GroupPlan, choices, schedules, plans))
    notes += [
        caution("time_of_day.unused_boundaries", key=key, groups=", ".join(candidates.fits))
        for key in own
        if key not in candidates.fits
    ]
    for group in groups:
        notes += _cautions(group, choice, candidates.shortest, interval)
    day_plans, joins, stubs = lay_out_week(
        {g.demand.weekdays: (g.schedule, g.plans, g.demand.profile.sum(axis=1)) for g in groups},
        candidates.shortest,
    )
    notes += [
        caution(
            "time_of_day.brief_plan",
            plan=stub.plan + 1,
            day=DAY_NAMES[stub.weekday],
            start=stub.start * interval,
            minutes=stub.length * interval,
        )
        for stub in stubs
    ]
    scores, notes = _scores(groups, baseline), list(dict.fromkeys(notes))
    return WeekPlan(
        interval, baseline, not today.times, groups, day_plans, joins, scores, tuple(notes)
    )


def _cautions(
    group: GroupPlan, choice: ScheduleChoice, shortest: int, interval: int
) -> Iterator[Note]:
    days, found = group.demand.weekdays, len(group.choice.fitted)
    briefest = int(lengths(group.schedule, len(group.demand.profile)).min())
    if briefest < shortest:
        yield caution(
            "time_of_day.short_period",
            days=days,
            minutes=briefest * interval,
            least=shortest * interval,
        )
    asked, most = choice.periods_for(group.demand.key), max(group.choice.fits.exact)
    if asked and asked > most:
        minutes = shortest * interval
        yield caution("time_of_day.too_many_periods", n=asked, minutes=minutes, most=most)
    elif asked and found < asked:
        yield caution("time_of_day.fewer_periods", days=days, found=found, asked=asked)
    if choice.k and choice.k != group.choice.states.k:
        yield caution("time_of_day.flat_profile", days=days, k=choice.k)


def _scores(groups: Sequence[GroupPlan], baseline: Schedule) -> pd.DataFrame:
    judged: dict[str, list[tuple[Days, Schedule]]] = {
        OVERALL: [(group.demand.days, group.schedule) for group in groups]
    }
    for group in groups:
        for name, days in group.demand.parts.items():
            judged.setdefault(name, []).append((days, group.schedule))
    judged[HELD_OUT] = [
        pair
        for group in groups
        for pair in zip(group.demand.folds, group.choice.fold_schedules, strict=True)
    ]
    rows = {name: _score(pairs, baseline) for name, pairs in judged.items() if pairs}
    return pd.DataFrame.from_dict(rows, orient="index")


def _score(pairs: Sequence[tuple[Days, Schedule]], baseline: Schedule) -> dict[str, float]:
    readings = sum(days.readings for days, _ in pairs)
    before = sum(days.sse(baseline) for days, _ in pairs)
    after = sum(days.sse(schedule) for days, schedule in pairs)
    return {
        "days": sum(days.count for days, _ in pairs),
        "baseline_sse": before,
        "sse": after,
        "baseline_rmse": (before / readings) ** 0.5,
        "rmse": (after / readings) ** 0.5,
        "gain": gain(before, after),
    }
