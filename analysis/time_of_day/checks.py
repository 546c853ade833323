"""How far a schedule depends on the minimum length, the season and the random start."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from scenarist.analysis.time_of_day.candidates import Candidates, in_intervals
from scenarist.analysis.time_of_day.demand import Demand
from scenarist.analysis.time_of_day.exact import best_schedules, suggest_periods
from scenarist.analysis.time_of_day.merging import merge_short
from scenarist.analysis.time_of_day.plan import GroupChoice, choose
from scenarist.analysis.time_of_day.schedule import profile_sse, times_text, variation
from scenarist.analysis.time_of_day.settings import (
    MOST_PERIODS,
    Rules,
    ScheduleChoice,
)

MINIMUM_LENGTHS = (60, 90, 120)
STARTS = 50
FINE_K = 5  # shows the short transitions that the minimum length is there to remove


@dataclass(frozen=True)
class Checks:
    """Each table's first column is the day group's key."""

    sensitivity: pd.DataFrame  # k (0 if exact), min_minutes, periods, boundaries, rmse
    seasons: pd.DataFrame  # season, days, daily_volume, correlation, boundaries, extra_explained
    stability: pd.DataFrame  # run, k, seeds, silhouette_mean, silhouette_sd, same_boundaries


def run_checks(
    demand: Demand,
    candidates: Candidates,
    asked: ScheduleChoice,
    rules: Rules,
    seed: int,
    progress: Progress,
) -> Checks:
    interval = demand.interval
    tables: list[list[dict[str, Any]]] = [[], [], []]
    for done, group in enumerate(demand.groups):
        progress(done / len(demand.groups), note("progress.checking"))
        choice = choose(group, candidates, asked)
        found = (
            _sensitivity(choice, rules, interval),
            _seasons(choice, rules, interval),
            _stability(choice, candidates.shortest, seed),
        )
        for table, rows in zip(tables, found, strict=True):
            table += [{"day_group": group.key, **row} for row in rows]
    return Checks(*map(pd.DataFrame, tables))


def _sensitivity(choice: GroupChoice, rules: Rules, interval: int) -> list[dict[str, Any]]:
    profile, days, rows = choice.demand.profile, choice.demand.days, []
    for minutes in sorted({*MINIMUM_LENGTHS, rules.min_minutes}):
        shortest = in_intervals(minutes, interval)
        exact = best_schedules(profile, shortest, MOST_PERIODS, rules.wrap)
        schedules = {0: exact[suggest_periods(profile, exact, rules.part_peaks)]}
        for states in choice.fits.sweep:
            if states.k in (choice.states.k, FINE_K):
                schedules[states.k] = merge_short(profile, states.labels, shortest)
        rows += [
            {
                "k": k,
                "min_minutes": minutes,
                "periods": len(schedule),
                "boundaries": times_text(schedule, interval),
                "rmse": days.rmse(schedule),
            }
            for k, schedule in schedules.items()
        ]
    return sorted(rows, key=lambda row: row["k"])


def _seasons(choice: GroupChoice, rules: Rules, interval: int) -> list[dict[str, Any]]:
    shortest, periods, rows = in_intervals(rules.min_minutes, interval), len(choice.fitted), []
    for season in choice.demand.seasons:
        profile = season.profile
        own = best_schedules(profile, shortest, periods, rules.wrap)[periods]
        better = profile_sse(profile, choice.fits.exact[periods]) - profile_sse(profile, own)
        totals = pd.Series(profile.sum(axis=1))
        with np.errstate(invalid="ignore", divide="ignore"):
            correlation = totals.corr(pd.Series(choice.demand.profile.sum(axis=1)))
        rows.append(
            {
                "season": season.name,
                "days": season.days,
                "daily_volume": totals.sum(),
                "correlation": correlation,
                "boundaries": times_text(own, interval),
                "extra_explained": max(better, 0) / variation(profile),
            }
        )
    return rows


def _stability(choice: GroupChoice, shortest: int, seed: int) -> list[dict[str, Any]]:
    from scenarist.analysis.time_of_day.states import restart

    states, seeds, rows = choice.states, range(seed + 1, seed + 1 + STARTS), []
    for searching in (True, False):
        runs = restart(choice.demand.profile, states.k, shortest, seeds, searching=searching)
        rows.append(
            {
                "run": "search" if searching else "descent",
                "k": states.k,
                "seeds": STARTS,
                "silhouette_mean": runs.silhouettes.mean(),
                "silhouette_sd": runs.silhouettes.std(ddof=1).round(12),
                "same_boundaries": runs.schedules[states.schedule],
            }
        )
    return rows
