"""The schedule in force for each group of days, with its plans and its scores."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress, silent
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
from scenarist.analysis.time_of_day.settings import Choice, TimeOfDaySettings, minutes_in
from scenarist.analysis.time_of_day.sharing import assign_plans
from scenarist.presentation.wording import counted

CUSTOMARY = "07:00, 19:00"
OVERALL, HELD_OUT = "Overall", "Days not used to fit"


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
class Plan:
    interval: int
    baseline: Schedule
    baseline_name: str
    groups: tuple[GroupPlan, ...]
    day_plans: tuple[DayPlan, ...]
    joins: tuple[Join, ...]
    # Indexed by the days judged: days, baseline_sse, sse, baseline_rmse, rmse, gain.
    scores: pd.DataFrame
    notes: tuple[str, ...]

    @property
    def plan_count(self) -> int:
        return 1 + max(int(group.plans.max()) for group in self.groups)

    def times(self, schedule: Schedule) -> str:
        return times_text(schedule, self.interval)


def gain(before: float, after: float) -> float:
    """The share of the squared error that is removed."""
    return 1 - after / before if before else 0.0


def choose(
    group: GroupDemand, candidates: Candidates, choice: Choice, interval: int
) -> GroupChoice:
    fits = candidates.fits[group.key]
    periods = choice.group_periods.get(group.key, choice.periods)
    if periods and periods not in fits.exact:
        raise InputError(
            f"{periods} periods of at least {candidates.shortest * interval} minutes do not fit "
            f"in a day. Ask for {max(fits.exact)} or fewer, or lower the minimum length."
        )

    def fit(to: Fits) -> Schedule:
        if choice.method == "kmeans":
            return to.rule(choice.k, periods)[1]
        return to.exact[periods or to.suggested]

    folds = tuple(map(fit, candidates.fold_fits[group.key]))
    return GroupChoice(group, fits, *fits.rule(choice.k, periods), fit(fits), folds)


def make_plan(
    demand: Demand,
    candidates: Candidates,
    *,
    settings: TimeOfDaySettings,
    progress: Progress = silent,
) -> Plan:
    interval, notes = demand.interval, list[str]()

    def typed(times: str) -> Schedule:
        if any(minute % interval for minute in minutes_in(times)):
            notes.append(f"{times} is rounded to the counts' {interval}-minute intervals.")
        return from_minutes(minutes_in(times), interval)

    baseline = typed(settings.baseline.times or CUSTOMARY)
    if not settings.baseline.wrap:
        baseline = tuple(sorted({0, *baseline}))
    own = settings.edits.boundaries
    choices = [choose(group, candidates, settings.choice, interval) for group in demand.groups]
    schedules = [typed(own[c.demand.key]) if c.demand.key in own else c.fitted for c in choices]
    detectors = [group.detectors for group in demand.groups]
    plans = assign_plans(detectors, schedules, settings.edits.share_within_pct / 100)
    groups = tuple(map(GroupPlan, choices, schedules, plans))
    notes += [
        f"Your boundaries for {key} are not used: the day groups are {', '.join(candidates.fits)}."
        for key in own
        if key not in candidates.fits
    ]
    for group in groups:
        notes += _cautions(group, settings.choice, candidates.shortest, interval)
    name = "current schedule" if settings.baseline.times else "customary schedule"
    week = lay_out_week(
        {g.demand.weekdays: (g.schedule, g.plans, g.demand.profile.sum(axis=1)) for g in groups},
        candidates.shortest,
    )
    return Plan(interval, baseline, name, groups, *week, _scores(groups, baseline), tuple(notes))


def _cautions(group: GroupPlan, choice: Choice, shortest: int, interval: int) -> list[str]:
    name, notes = group.demand.name, []
    briefest = lengths(group.schedule, len(group.demand.profile)).min()
    if briefest < shortest:
        notes.append(
            f"{name}: a period of {briefest * interval} minutes is under the minimum of "
            f"{shortest * interval}."
        )
    asked = choice.group_periods.get(group.demand.key, choice.periods)
    if asked and len(group.choice.fitted) < asked:
        found = counted(len(group.choice.fitted), "period")
        notes.append(f"{name}: the K-means rule gives {found} at most, not {asked}.")
    if choice.k and choice.k != group.choice.states.k:
        notes.append(f"{name}: the profile has too few different volumes for k = {choice.k}.")
    return notes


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
