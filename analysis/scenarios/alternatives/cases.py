"""One alternative's figures on each day and seed, and what its output lacks."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from scenarist.analysis.notes import Note, note
from scenarist.analysis.scenarios.alternatives import performance
from scenarist.analysis.scenarios.alternatives.performance import TOTALS, Gauge
from scenarist.analysis.scenarios.calibration.runs import ModelRun, Year
from scenarist.analysis.scenarios.calibration.targets import Targets

# What is measured, and where: a roadway, a named route, or "" for the whole study.
Figure = tuple[str, str]


@dataclass(frozen=True)
class Case:
    """One alternative in one year."""

    name: str
    year: Year
    seeds: dict[int, list[str]]  # of each day that has whole runs
    totals: dict[Figure, dict[int, np.ndarray]]  # each day's, by seed
    times: dict[str, dict[int, np.ndarray]]  # each route's and day's, seed x interval
    missing: tuple[Note, ...]  # while there is any, it has no figure for the year
    screened: tuple[str, float] | None
    is_base: bool = False
    base: "Case | None" = None


def measure_case(
    targets: Targets,
    runs: dict[int, list[ModelRun]],
    gauges: list[Gauge],
    routes: dict[str, int],
    waits: bool,
) -> Case:
    """`runs` are one alternative's seeds of each day. With `waits`, waiting to enter is delay."""
    needed = sorted(set(routes.values()).union(*(gauge.series for gauge in gauges)))
    most = max(([run.seed for run in seeds] for seeds in runs.values()), key=len)
    labels, missing = {}, []
    totals: dict[Figure, dict[int, np.ndarray]] = defaultdict(dict)
    times: dict[str, dict[int, np.ndarray]] = defaultdict(dict)
    for day, target in enumerate(targets.days):
        if not (seeds := runs.get(day, [])):
            missing.append(note("alternatives.no_day", day=target.title))
            continue
        if len(seeds) < len(most):
            own = {run.seed for run in seeds}
            absent = [seed for seed in most if seed not in own] if own <= set(most) else []
            counts: dict[str, Any] = {"n": len(seeds), "most": len(most)}
            missing.append(note("alternatives.no_seed", day=target.title, seeds=absent, **counts))
        if broken := [run for run in seeds if np.isnan(run.values[needed]).any()]:
            lacking = [at for at in needed if np.isnan(broken[0].values[at]).any()]
            seed, series = broken[0].seed, list(map(targets.series_key, lacking))
            missing.append(note("alternatives.gaps", day=target.title, seed=seed, series=series))
            continue
        labels[day] = [run.seed for run in seeds]
        # Seed x roadway x measure.
        figures = np.array([[performance.totals(targets, g, run) for g in gauges] for run in seeds])
        whole = np.column_stack([figures.sum(axis=1), [run.unserved for run in seeds]])
        whole[:, 0] += [run.waiting_veh_h if waits else 0 for run in seeds]
        tables = {"": whole} | {
            r.name: figures[:, n] for n, r in enumerate(targets.roadways) if r.name
        }
        for where, table in tables.items():
            for measure, values in zip(TOTALS, table.T, strict=False):
                totals[where, measure][day] = values
        for name, at in routes.items():
            times[name][day] = np.array([run.values[at] for run in seeds])
    first = next(iter(runs.values()))[0]
    found = labels, dict(totals), dict(times), tuple(missing)
    return Case(first.alternative, first.year, *found, first.screened)
