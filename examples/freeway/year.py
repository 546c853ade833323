"""The conditions planted on the simulated road: demand, incidents and rain, day by day."""

from dataclasses import dataclass

import holidays
import numpy as np
import pandas as pd

from scenarist.examples.freeway.flow import PERIOD_MINUTES
from scenarist.examples.freeway.road import LENGTH_MI, SimulatedRoad, lay_road

FIRST_DAY = "2023-01-01"
STORM_DAY = 255  # counted from the first: a Wednesday in September, on which few set out
PERIODS = 1440 // PERIOD_MINUTES
_HOURS = (np.arange(PERIODS) + 0.5) * PERIOD_MINUTES / 60
# Demand at these hours of the day, as a share of the usual peak.
_WEEKDAY = {
    0: 0.1, 3: 0.06, 4.5: 0.2, 5.5: 0.56, 6.25: 0.9, 7: 1, 7.75: 0.97, 8.5: 0.8, 9.5: 0.6,
    13: 0.6, 15: 0.68, 17: 0.78, 18.5: 0.66, 20: 0.42, 22: 0.25, 24: 0.1,
}  # fmt: skip
_WEEKEND = {0: 0.17, 4: 0.06, 7: 0.23, 10: 0.53, 13: 0.64, 17: 0.59, 21: 0.34, 24: 0.17}
_BY_WEEKDAY = np.array([0.99, 1.005, 1.01, 1.005, 0.96, 1.0, 0.9])
_INCIDENTS_A_DAY = 5.5  # about two on a weekday morning
# Kind: its share of incidents, median minutes, and the least and most capacity that it leaves.
_INCIDENTS = np.array([(0.8, 18, 1, 1), (0.15, 28, 0.58, 0.76), (0.05, 45, 0.38, 0.52)])
_UNLOGGED = 0.12


@dataclass(frozen=True)
class SimulatedYear:
    seed: int
    road: SimulatedRoad
    dates: pd.DatetimeIndex
    demand_level: np.ndarray  # each day's, against the usual for its kind of day
    demand: np.ndarray  # vehicles an hour, period x entry x day
    capacity: np.ndarray  # as a share of the usual before any event, period x day
    # minute (from the first midnight), minutes, milepost, capacity_left (1 if harmless), logged.
    incidents: pd.DataFrame
    rain: np.ndarray  # inches, day x hour
    rain_capacity_loss: float  # these two are shares, in heavy rain
    rain_speed_loss: float


def plant_year(seed: int, days: int = 365) -> SimulatedYear:
    """Rain does nothing in every fourth seed from 3. The merge comes last in every third from 2."""
    random = np.random.default_rng(seed)
    road = lay_road(random, merge_first=seed % 3 != 2)
    losses = random.uniform(0.08, 0.14, 2) * (seed % 4 != 3)
    dates = pd.date_range(FIRST_DAY, periods=days)
    days_off = pd.to_datetime(list(holidays.country_holidays("US", years=set(dates.year))))
    resting = (dates.day_of_week >= 5) | dates.isin(days_off)
    # Busy in the winter season, quiet in high summer.
    season = 1 + 0.03 * np.tanh(2 * np.cos(2 * np.pi * (dates.day_of_year.to_numpy() - 35) / 365))
    level = season * _BY_WEEKDAY[dates.day_of_week] * (1 + 0.015 * _drift(random, (days,), 0.6))
    rain = _rain(days, random)
    if days > STORM_DAY:
        level[STORM_DAY], rain[STORM_DAY, 3:20] = 0.45, random.uniform(0.4, 0.9, 17)
    working, leisure = (np.interp(_HOURS, list(p), list(p.values())) for p in (_WEEKDAY, _WEEKEND))
    profile = np.where(resting, leisure[:, None], working[:, None]) * level
    peaks = np.array(list(road.entries.values()))[:, None]
    demand = profile[:, None] * peaks * (1 + 0.025 * _drift(random, (PERIODS, len(peaks), days)))
    capacity = random.normal(1, 0.012, days) * (1 + 0.012 * _drift(random, (PERIODS, days)))
    incidents = _incidents(profile, random)
    return SimulatedYear(seed, road, dates, level, demand, capacity, incidents, rain, *losses)


def _drift(random: np.random.Generator, shape: tuple[int, ...], memory: float = 0.5) -> np.ndarray:
    """Standard normal noise in which each row resembles the one before."""
    noise = random.normal(size=shape)
    for row in range(1, len(noise)):
        noise[row] = memory * noise[row - 1] + np.sqrt(1 - memory**2) * noise[row]
    return noise


def _rain(days: int, random: np.random.Generator) -> np.ndarray:
    """A spell of some hours on about one day in three. Wet days come together."""
    start, hours = random.uniform(-2, 14, (days, 1)), random.uniform(3, 9, (days, 1))
    falling = (np.arange(24) >= start) & (np.arange(24) < start + hours)
    depth = random.lognormal(np.log(0.12), 0.6, (days, 1)) * random.uniform(0.6, 1.4, (days, 24))
    return np.where(falling & (_drift(random, (days, 1), 0.4) > 0.5), depth, 0)


def _incidents(profile: np.ndarray, random: np.random.Generator) -> pd.DataFrame:
    """They are likelier in heavy traffic."""
    count, risk = round(_INCIDENTS_A_DAY * profile.shape[1]), profile.T.ravel() ** 2
    periods = random.choice(risk.size, count, p=risk / risk.sum())
    kinds = random.choice(len(_INCIDENTS), count, p=_INCIDENTS[:, 0])
    _, minutes, least, most = _INCIDENTS[kinds].T
    return pd.DataFrame(
        {
            "minute": np.sort(periods + random.random(count)) * PERIOD_MINUTES,
            "minutes": minutes * random.lognormal(0, 0.4, count),
            "milepost": random.triangular(1.5, 11, LENGTH_MI - 0.6, count),
            "capacity_left": random.uniform(least, most),
            "logged": random.random(count) > _UNLOGGED,
        }
    )
