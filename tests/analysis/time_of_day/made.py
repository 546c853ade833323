"""Counts with known patterns, and a study run on them."""

import numpy as np
import pandas as pd

from scenarist.workspace.kinds.time_of_day import KIND
from scenarist.workspace.local_run import LocalRun

MONDAY = "2024-06-03"


def steps(levels):
    """A day of 96 volumes, from each period's starting hour and its volume. The last wraps."""
    starts = np.array(list(levels)) * 4
    return np.array(list(levels.values()), float)[
        np.searchsorted(starts, np.arange(96), "right") - 1
    ]


COMMUTE = steps({6: 400, 9: 200, 15: 420, 19: 110, 22: 20})
LEISURE = steps({9: 260, 20: 20})


def counts(patterns, days=28, first=MONDAY, seed=0):
    """`patterns` maps a detector to its day, or to a function of the date that gives it."""
    random, dates = np.random.default_rng(seed), pd.date_range(first, periods=days)
    times = pd.date_range(first, periods=96 * days, freq="15min")
    tables = []
    for detector, pattern in patterns.items():
        expected = [pattern(date) if callable(pattern) else pattern for date in dates]
        volume = random.poisson(np.concatenate(expected))
        tables.append(pd.DataFrame({"detector": detector, "timestamp": times, "volume": volume}))
    return pd.concat(tables, ignore_index=True)


def working_week(date):
    return COMMUTE if date.weekday() < 5 else LEISURE


def study(folder, table, changes=()):
    path = folder / "counts.csv"
    table.to_csv(path, index=False)
    return LocalRun(KIND, KIND.settings().changed(dict(changes)), {"files": [path]}, folder)


def schedules(run):
    plan = run.study.plan
    return {group.demand.key: plan.times(group.schedule) for group in plan.groups}
