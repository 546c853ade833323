"""Each run's mean over the period, and what those add up to over the seeds and over the year."""

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.calibration.seeds import runs_needed, weighted_sum
from scenarist.analysis.scenarios.calibration.simulated.reading import Simulation
from scenarist.analysis.scenarios.calibration.targets import Targets

_SEED_COLUMNS = ["day", "alternative", "series", "runs", "mean", "sd", "needed"]
_ANNUAL_COLUMNS = [
    "alternative", "series", "observed", "value", "margin", "change", "change_margin", "lacking",
]  # fmt: skip


def seed_table(targets: Targets, simulation: Simulation, tolerance: float) -> pd.DataFrame:
    """For the key series; failing those, for the first that a day's runs give."""
    means, rows = simulation.values.mean(axis=2), []
    for (day, name), at in sorted(simulation.runs.groupby(["day", "alternative"]).indices.items()):
        given = [series for series in targets.key_first if simulation.given[at, series].any()]
        for series in [s for s in given if s in targets.key_series] or given[:1]:
            results = means[at[simulation.given[at, series]], series]
            sd = results.std(ddof=1) if len(results) > 1 else np.nan
            needed = runs_needed(results, tolerance)
            rows.append((day, name, series, len(results), results.mean(), sd, needed))
    return pd.DataFrame(rows, columns=_SEED_COLUMNS)


def annual_results(targets: Targets, simulation: Simulation, base: str) -> pd.DataFrame:
    """The weighted result of each alternative. It is unknown until every day has been run."""
    means, groups = simulation.values.mean(axis=2), simulation.runs.groupby(["alternative", "day"])
    weights = np.array([day.weight for day in targets.days])
    weights /= weights.sum()
    observed = weights @ [day.observed.mean(axis=1) for day in targets.days]

    def results(name: str, series: int) -> list[np.ndarray]:
        runs = [groups.indices.get((name, day), np.empty(0, int)) for day in range(len(weights))]
        return [means[at[simulation.given[at, series]], series] for at in runs]

    def lacking(days: list[np.ndarray]) -> int:
        return sum(not len(runs) or bool(np.isnan(runs).any()) for runs in days)

    names = sorted(simulation.runs["alternative"].unique(), key=lambda name: name != base)
    rows = []
    for series in (s for s in targets.key_first if simulation.given[:, s].any()):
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
