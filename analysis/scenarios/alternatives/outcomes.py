"""Each alternative's figures, by scenario and for the year, and their change from the base."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.scenarios.alternatives import intervals, performance
from scenarist.analysis.scenarios.alternatives.cases import Case, Figure, measure_case
from scenarist.analysis.scenarios.alternatives.performance import MEAN_TIME, TIMES, TOTALS
from scenarist.analysis.scenarios.calibration.runs import ModelRun, Simulation, Year
from scenarist.analysis.scenarios.calibration.simulated.file_names import in_order
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.calibration.verdicts import base_among

WHOLE_YEAR = 0  # in place of a scenario's number
_COLUMNS = [
    "alternative", "year", "scenario", "where", "measure", "value", "change", "low", "high",
    "seed_margin",
]  # fmt: skip


@dataclass(frozen=True)
class Outcomes:
    cases: tuple[Case, ...] = ()  # each year's base first
    # A row for each case, scenario and figure. Values are for the period, on an average day.
    table: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=_COLUMNS))
    spreads: np.ndarray = field(default_factory=lambda: np.empty(0))  # intervals.day_spreads
    free: dict[str, float] = field(default_factory=dict)  # each route's minutes at free flow
    notes: tuple[Note, ...] = ()

    @property
    def proposals(self) -> list[Case]:
        return [case for case in self.cases if not case.is_base]

    def rows(self, case: Case, scenario: int = WHOLE_YEAR) -> pd.DataFrame:
        """By where and measure."""
        return self._grouped.get((case.name, case.year, scenario), self._grouped[None])

    @cached_property
    def _grouped(self) -> dict[object, pd.DataFrame]:
        indexed = self.table.set_index(["where", "measure"])
        return {None: indexed[:0], **dict(iter(indexed.groupby(_COLUMNS[:3])))}


def compare_alternatives(targets: Targets, simulation: Simulation, base: str) -> Outcomes:
    runs: dict[tuple[Year, str], dict[int, list[ModelRun]]] = defaultdict(dict)
    for (day, name, year), seeds in simulation.latest.items():
        runs[year, name][day] = sorted(seeds, key=lambda run: in_order(run.seed))
    if not runs:
        return Outcomes()
    every = {key: [run for seeds in days.values() for run in seeds] for key, days in runs.items()}
    shared = np.all([np.any([run.given for run in own], axis=0) for own in every.values()], axis=0)
    gauges = [performance.gauge_of(targets, at, shared) for at in range(len(targets.roadways))]
    routes = {
        _route_name(targets, at): at
        for at in targets.key_series
        if targets.series[at].place < 0 and shared[at]
    }
    # Counted for some runs and not for others, waiting would pass for a change in delay.
    waits = not any(np.isnan(run.waiting_veh_h) for own in every.values() for run in own)
    cases: list[Case] = []
    for year in sorted({year for year, _ in runs}):
        names = sorted((name for own, name in runs if own == year), key=in_order)
        of_year = [run for name in names for run in every[year, name]]
        first, today = base if base in names else base_among(of_year, None), None
        for name in sorted(names, key=lambda name: name != first):
            case = measure_case(targets, runs[year, name], gauges, routes, waits)
            cases.append(replace(case, is_base=name == first, base=today))
            today = cases[-1] if name == first else today
    spreads = intervals.day_spreads(targets)
    free = {name: float(targets.free[at]) for name, at in routes.items()}
    rows = [row for case in cases for row in _rows(targets, case, spreads, free)]
    notes = [note("alternatives.waiting_counted")] * waits
    if any(gauge.counts and gauge.time is not None and not gauge.speeds for gauge in gauges):
        notes.append(note("alternatives.delay_from_time"))
    if not all(gauge.counts and (gauge.speeds or gauge.time is not None) for gauge in gauges):
        notes.append(caution("alternatives.no_delay"))
    return Outcomes(tuple(cases), pd.DataFrame(rows, columns=_COLUMNS), spreads, free, tuple(notes))


def _route_name(targets: Targets, series: int) -> str:
    roadway = -1 - targets.series[series].place
    whole = roadway < len(targets.roadways)
    return targets.roadways[roadway].name if whole else targets.location(series)


@dataclass(frozen=True)
class _Estimate:
    value: float
    by_seed: np.ndarray  # the same from each seed alone
    by_day: np.ndarray


def _estimates(
    case: Case, days: list[int], weights: np.ndarray, free: dict[str, float]
) -> dict[Figure, _Estimate]:
    found = {}
    for figure, by_day in case.totals.items():
        table = np.array([by_day[day] for day in days])
        found[figure] = _Estimate(weights @ table.mean(axis=1), weights @ table, table.mean(axis=1))
    for route, by_day in case.times.items():
        times, fastest = np.array([by_day[day] for day in days]), free[route]
        pooled = performance.time_figures(list(times), weights, fastest)
        seeds = [performance.time_figures(list(t), weights, fastest) for t in times.swapaxes(0, 1)]
        alone = [performance.time_figures([own], np.ones(1), fastest) for own in times]
        for at, measure in enumerate(TIMES):
            columns = np.array(seeds)[:, at], np.array(alone)[:, at]
            found[route, measure] = _Estimate(pooled[at], *columns)
    return found


def _covers(case: Case | None, days: list[int]) -> bool:
    counts = {len(case.seeds.get(day, ())) for day in days} if case else {0}
    return len(counts) == 1 and counts != {0}


def _rows(
    targets: Targets, case: Case, spreads: np.ndarray, free: dict[str, float]
) -> Iterator[tuple[object, ...]]:
    groups: dict[int, list[int]] = defaultdict(list)
    for at, day in enumerate(targets.days):
        groups[WHOLE_YEAR].append(at)
        groups[day.scenario].append(at)
    for scenario, days in groups.items():
        if not _covers(case, days):
            continue
        weights = np.array([targets.days[day].weight for day in days])
        weights /= weights.sum()
        base = case.base if _covers(case.base, days) else None
        before = _estimates(base, days, weights, free) if base else {}
        paired = bool(base and all(case.seeds[day] == base.seeds[day] for day in days))
        for figure, after in _estimates(case, days, weights, free).items():
            if np.isnan(after.value):
                continue
            change = low = high = seeds = np.nan
            if figure in before:
                change = after.value - before[figure].value
                seeds = intervals.seed_margin(after.by_seed, before[figure].by_seed, paired)
                parts = weights * (after.by_day - before[figure].by_day)
                if figure[1] not in (*TOTALS, MEAN_TIME):  # whose days do not add up to the year
                    sizes = np.abs(parts) if parts.any() else weights
                    parts = change * sizes / sizes.sum()
                below, above = intervals.margins(parts, spreads[days], seeds)
                low, high = change - below, change + above
            yield case.name, case.year, scenario, *figure, after.value, change, low, high, seeds
