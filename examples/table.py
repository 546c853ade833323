"""A simulated table of weekday mornings on a freeway, with four kinds of day planted in it."""

from pathlib import Path

import numpy as np
import pandas as pd

from scenarist.exports.csv_file import write_csv

# Each kind of day: its share, and its demand and travel time against an ordinary day's.
KINDS = {
    "ordinary": (0.52, 1.0, 1.0),
    "light": (0.22, 0.84, 0.76),
    "rain": (0.14, 0.95, 1.3),
    "incident": (0.12, 0.97, 1.65),
}


def simulate_days(seed: int, days: int = 260, stations: int = 3) -> tuple[pd.DataFrame, np.ndarray]:
    """The table, and the kind of each day."""
    random = np.random.default_rng(seed)
    shares, demands, delays = np.array(list(KINDS.values())).T
    drawn = random.choice(len(KINDS), days, p=shares)
    kinds = np.array(list(KINDS))[drawn]
    minutes = 21 * delays[drawn] * random.lognormal(0, 0.08, days)
    crash, wet = kinds == "incident", kinds == "rain"
    table = {
        "Date": pd.bdate_range("2025-01-01", periods=days),
        "Demand (veh/h)": (6200 * demands[drawn] * random.normal(1, 0.035, days)).astype(int),
        "Travel time (min)": minutes.round(1),
    }
    for station in range(stations):
        speeds = 16 * 60 / minutes * random.uniform(0.85, 1.1) * random.normal(1, 0.07, days)
        table[f"Speed at station {station + 1} (mph)"] = speeds.round(1)
    table["Rainfall (in)"] = (wet * random.uniform(0.05, 0.5, days)).round(2)
    table["Incident"] = np.where(crash, "Lane blocked", "None")
    return pd.DataFrame(table), kinds


def write_example(
    folder: Path, *, seed: int, days: int | None = None, stations: int | None = None
) -> None:
    table, _ = simulate_days(seed, days or 260, stations or 3)
    write_csv(table, folder / "simulated_days.csv")
