"""Simulated 15-minute intervals of any size, in the shape of the usual interval table."""

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.dataset import Dataset

CATEGORICAL = ("lanes_blocked", "severity", "rain")


def simulated_intervals(rows: int, stations: int, seed: int = 0) -> Dataset:
    """Volume, speed and occupancy for each station, and three categorical columns."""
    random = np.random.default_rng(seed)
    incident, wet = random.random(rows) < 0.06, random.random(rows) < 0.07
    lanes, rain = (
        mask * random.choice([1, 2, 3], rows, p=[0.7, 0.2, 0.1]) for mask in (incident, wet)
    )
    demand = np.sin(np.pi * random.random(rows)) ** 0.5 * random.normal(0.95, 0.08, rows)
    place, road = random.random(rows), np.linspace(0, 1, stations)
    blocked = lanes[:, None] * np.exp(-8 * (road - place[:, None]) ** 2)
    capacity = (
        random.uniform(0.9, 1.15, stations) * (1 - 0.05 * rain[:, None]) * (1 - 0.2 * blocked)
    )
    load = demand[:, None] * random.normal(1, 0.05, (rows, stations)) / capacity
    speed = 65 / (1 + 0.8 * load**6) + random.normal(0, 1.5, load.shape).clip(0)
    volume = 1500 * np.minimum(load, 1) * capacity
    measures = {"volume": volume, "speed": speed, "occupancy": 80 * volume / (volume + 150 * speed)}
    table = pd.concat(
        [pd.DataFrame(values.round(1)).add_prefix(f"{name}_") for name, values in measures.items()],
        axis=1,
    )
    severity = incident * random.choice([1, 2, 3], rows, p=[0.8, 0.15, 0.05])
    events = pd.DataFrame(dict(zip(CATEGORICAL, (lanes, severity, rain), strict=True)))
    return Dataset(table.join(events), CATEGORICAL, events={"incident": incident, "rain": wet})
