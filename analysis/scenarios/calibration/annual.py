"""Each base-year run's mean over the period, and its sum over the seeds and over the year."""

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.calibration.runs import ModelRun, Simulation
from scenarist.analysis.scenarios.calibration.seeds import runs_needed, weighted_sum
from scenarist.analysis.scenarios.calibration.targets import Targets

_SEED_COLUMNS = ["day", "alternative", "series", "runs", "mean", "sd", "needed"]
_ANNUAL_COLUMNS = [
    "alternative", "series", "observed", "value", "margin", "change", "change_margin", "lacking",
]  # fmt: skip


def _means(runs: list[ModelRun]) -> dict[int, np.ndarray]:
    """For each series, the mean over the period of each run that gives it."""
    means, given = (
        np.array([r.values.mean(axis=1) for r in runs]),
        np.array([r.given for r in runs]),
    )
    return {int(at): means[given[:, at], at] for at in np.flatnonzero(given.any(axis=0))}


def _by_case(simulation: Simulation) -> dict[tuple[int, str], dict[int, np.ndarray]]:
    cases = sorted(simulation.latest.items(), key=lambda case: case[0])
    return {(day, name): _means(runs) for (day, name, year), runs in cases if year == "base"}


def seed_table(targets: Targets, simulation: Simulation, tolerance: float) -> pd.DataFrame:
    """For the key series; failing those, for the first that a day's runs give."""
    rows = []
    for (day, name), means in _by_case(simulation).items():
        for series in [s for s in targets.key_series if s in means] or list(means)[:1]:
            results = means[series]
            sd = results.std(ddof=1) if len(results) > 1 else np.nan
            needed = runs_needed(results, tolerance)
            rows.append((day, name, series, len(results), results.mean(), sd, needed))
    return pd.DataFrame(rows, columns=_SEED_COLUMNS)


def annual_results(targets: Targets, simulation: Simulation, base: str) -> pd.DataFrame:
    """The weighted result of each alternative. It is unknown until every day has every seed."""
    cases = _by_case(simulation)
    weights = np.array([day.weight for day in targets.days])
    weights /= weights.sum()
    observed = weights @ [day.observed.mean(axis=1) for day in targets.days]

    def results(name: str, series: int) -> list[np.ndarray]:
        return [cases.get((day, name), {}).get(series, np.empty(0)) for day in range(len(weights))]

    def lacking(days: list[np.ndarray]) -> int:
        seeds = max(1, *map(len, days))
        return sum(len(runs) < seeds or bool(np.isnan(runs).any()) for runs in days)

    names = sorted(dict.fromkeys(name for _, name in cases), key=lambda name: name != base)
    rows = []
    for series in (s for s in targets.key_first if any(s in means for means in cases.values())):
        today = results(base, series)
        for name in names:
            days = results(name, series)
            value = change = np.nan, np.nan
            if not lacking(days):
                value = weighted_sum(list(weights), days)
                if name != base and not lacking(today):
                    change = weighted_sum([*weights, *-weights], [*days, *today])
            rows.append((name, series, observed[series], *value, *change, lacking(days)))
    return pd.DataFrame(rows, columns=_ANNUAL_COLUMNS)
