"""Stations in four plain climates, and a study run on them."""

import numpy as np
import pandas as pd

from scenarist.workspace.kinds.climate import KIND
from scenarist.workspace.local_run import LocalRun

TEMPERATURE, FREEZE, RAIN = "MEAN_ANN_TEMP_AVG", "FREEZE_INDEX_YR", "TOTAL_ANN_PRECIP"
# Warmest first: wet no-freeze, dry no-freeze, wet freeze, dry freeze.
CLIMATES = pd.DataFrame(
    [
        (22, 25, 1400, 29, -82),
        (18, 45, 200, 33, -112),
        (8, 600, 1100, 43, -73),
        (3, 1300, 350, 47, -106),
    ],
    columns=[TEMPERATURE, FREEZE, RAIN, "LATITUDE", "LONGITUDE"],
)


def station_years(count=40, years=range(1990, 1996), seed=0):
    """Station n is in climate n % 4."""
    random = np.random.default_rng(seed)
    stations = CLIMATES.iloc[np.arange(count) % 4].reset_index(drop=True)
    stations += random.normal(size=stations.shape) * [0.4, 4, 25, 0.5, 0.5]
    stations.insert(0, "station_id", [f"{number:04d}" for number in range(count)])
    table = stations.merge(pd.DataFrame({"YEAR": years}), how="cross")
    table[[TEMPERATURE, FREEZE, RAIN]] += random.normal(size=(len(table), 3)) * [0.2, 2, 15]
    return table.round(3)


def study(folder, tables, changes=()):
    """`tables` is one table, or several by file name."""
    paths = []
    for name, table in (tables if isinstance(tables, dict) else {"climate": tables}).items():
        paths.append(folder / f"{name}.csv")
        table.to_csv(paths[-1], index=False)
    return LocalRun(KIND, KIND.settings().changed(dict(changes)), {"files": paths}, folder)
