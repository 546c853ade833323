"""Every schedule that either method offers, so that choosing among them takes no time."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from scenarist.analysis.time_of_day.demand import Demand
from scenarist.analysis.time_of_day.exact import best_schedules, suggest_periods, unexplained
from scenarist.analysis.time_of_day.merging import States, pick_states
from scenarist.analysis.time_of_day.schedule import Schedule
from scenarist.analysis.time_of_day.settings import MOST_PERIODS, Rules


@dataclass(frozen=True)
class Fits:
    """For one profile."""

    profile: np.ndarray
    exact: dict[int, Schedule]  # by number of periods
    left: dict[int, float]  # the share of the variation that each leaves
    suggested: int
    sweep: tuple[States, ...]

    def rule(self, k: int | None, periods: int | None) -> tuple[States, Schedule]:
        return pick_states(self.profile, self.sweep, k, periods)


@dataclass(frozen=True)
class Candidates:
    shortest: int  # the minimum length, in intervals
    fits: dict[str, Fits]  # by day group
    fold_fits: dict[str, tuple[Fits, ...]]  # to the days that each fold is timed for


def in_intervals(minutes: int, interval: int) -> int:
    return max(-(-minutes // interval), 1)


def fit_candidates(demand: Demand, rules: Rules, seed: int, progress: Progress) -> Candidates:
    from scenarist.analysis.time_of_day.states import sweep_states

    shortest = in_intervals(rules.min_minutes, demand.interval)

    def fit(profile: np.ndarray) -> Fits:
        sweep = sweep_states(profile, shortest, seed)
        most = max(MOST_PERIODS, *(len(states.schedule) for states in sweep))
        exact = best_schedules(profile, shortest, most, rules.wrap)
        offered = {count: starts for count, starts in exact.items() if count <= MOST_PERIODS}
        suggested = suggest_periods(profile, offered, rules.part_peaks)
        return Fits(profile, exact, unexplained(profile, exact), suggested, sweep)

    fits: dict[str, Fits] = {}
    fold_fits = {}
    for group in demand.groups:
        progress(len(fits) / len(demand.groups), note("progress.schedules"))
        fits[group.key] = fit(group.profile)
        fold_fits[group.key] = tuple(fit(fold.timed_for) for fold in group.folds)
    return Candidates(shortest, fits, fold_fits)
