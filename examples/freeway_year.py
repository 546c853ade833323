"""The conditions planted in the simulated corridor: demand, incidents and rain, day by day."""

from dataclasses import dataclass

import holidays
import numpy as np
import pandas as pd
from scenarist.examples.freeway_flow import CELL_MI, LANES, LENGTH_MI, PERIOD_MINUTES

FIRST_DAY = "2023-01-01"
STORM_DAY = 255  # counted from the first: a Wednesday in September
_HOURS = (np.arange(1440 // PERIOD_MINUTES) + 0.5) * PERIOD_MINUTES / 60
# Vehicles an hour entering the corridor, at these hours of the day.
_WEEKDAY = {
    0: 650, 3: 380, 4.5: 1300, 5.5: 3600, 6.25: 5800, 7: 6450, 7.75: 6100, 8.5: 4700, 9.5: 3700,
    13: 3900, 15: 4400, 17: 5050, 18.5: 4300, 20: 2700, 22: 1600, 24: 650,
}  # fmt: skip
_WEEKEND = {0: 1100, 4: 400, 7: 1500, 10: 3400, 13: 4100, 17: 3800, 21: 2200, 24: 1100}
_BY_WEEKDAY = np.array([0.99, 1.005, 1.01, 1.005, 0.965, 1.0, 0.9])
# Severity: its share of incidents, lanes blocked, median minutes, and the capacity it leaves.
_INCIDENTS = {
    "Minor": (0.65, 1, 22, 0.7),
    "Major": (0.35, 2, 50, 0.45),
}


@dataclass(frozen=True)
class Year:
    dates: pd.DatetimeIndex
    demand_level: np.ndarray  # each day's, against the usual for its kind of day
    demand: np.ndarray  # these three are what freeway_flow.run_freeway takes
    capacity: np.ndarray
    pace: np.ndarray
    incidents: pd.DataFrame  # of both directions; only the northbound ones touch the traffic
    rain: np.ndarray  # inches, day x hour


def plant_year(days: int, random: np.random.Generator) -> Year:
    dates = pd.date_range(FIRST_DAY, periods=days)
    days_off = pd.to_datetime(list(holidays.country_holidays("US", years=set(dates.year))))
    resting = (dates.day_of_week >= 5) | dates.isin(days_off)
    # Busy in the winter season, quiet in high summer.
    season = 1 + 0.05 * np.tanh(2 * np.cos(2 * np.pi * (dates.day_of_year.to_numpy() - 35) / 365))
    level = season * _BY_WEEKDAY[dates.day_of_week] * random.normal(1, 0.012, days)
    rain = _rain(days, random)
    if days > STORM_DAY:
        level[STORM_DAY], rain[STORM_DAY, 3:20] = 0.45, random.uniform(0.4, 0.9, 17).round(2)
    working, leisure = (np.interp(_HOURS, list(p), list(p.values())) for p in (_WEEKDAY, _WEEKEND))
    demand = np.where(resting, leisure[:, None], working[:, None]) * level
    demand *= random.normal(1, 0.025, demand.shape)

    wetness = np.minimum(np.sqrt(rain / 0.3), 1.2).T.repeat(60 // PERIOD_MINUTES, axis=0)
    usual = (1 - 0.13 * wetness) * random.normal(1, 0.008, days)
    capacity = usual.astype(np.float32)[:, None].repeat(len(LANES), axis=1)
    incidents = _incidents(dates, demand, random)
    step = pd.Timedelta(minutes=PERIOD_MINUTES)
    for row in incidents[incidents["direction"] == "N"].itertuples():
        first, last = (row.start - dates[0]) // step, (row.end - dates[0]) // step
        day, period = np.divmod(np.arange(first, min(last, demand.size)), len(_HOURS))
        capacity[period, int(row.milepost / CELL_MI), day] *= _INCIDENTS[row.severity][3]
    pace = (1 - 0.14 * wetness).astype(np.float32)
    return Year(dates, level, demand.astype(np.float32), capacity, pace, incidents, rain)


def _rain(days: int, random: np.random.Generator) -> np.ndarray:
    """A spell of some hours on about one day in three."""
    start, hours = random.uniform(0, 16, (days, 1)), random.uniform(3, 9, (days, 1))
    falling = (np.arange(24) >= start - 2) & (np.arange(24) < start - 2 + hours)
    depth = random.lognormal(np.log(0.16), 0.35, (days, 1)) * random.uniform(0.7, 1.3, (days, 24))
    return np.where(falling & (random.random((days, 1)) < 0.3), depth, 0).round(2)


def _incidents(
    dates: pd.DatetimeIndex, demand: np.ndarray, random: np.random.Generator
) -> pd.DataFrame:
    """They are likelier in heavy traffic, and on the approach to the lane drop."""
    count, risk = round(1.4 * len(dates)), demand.T.ravel() ** 2
    periods = np.sort(random.choice(risk.size, count, p=risk / risk.sum()))
    shares, lanes, minutes, _ = map(np.array, zip(*_INCIDENTS.values(), strict=True))
    kind = random.choice(len(shares), count, p=shares)
    start = dates[0] + pd.to_timedelta(periods * PERIOD_MINUTES, unit="min")
    lasting = (minutes[kind] * random.lognormal(0, 0.25, count)).round()
    return pd.DataFrame(
        {
            "start": start,
            "end": start + pd.to_timedelta(lasting, unit="min"),
            "direction": random.choice(["N", "S"], count, p=[0.7, 0.3]),
            "milepost": random.triangular(1.5, 11.5, LENGTH_MI - 0.6, count).round(1),
            "lanes_blocked": lanes[kind],
            "severity": np.array(list(_INCIDENTS))[kind],
        }
    )
