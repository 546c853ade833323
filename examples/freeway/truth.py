"""A simulated year as it happened, and as it would have happened otherwise."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.examples.freeway.flow import (
    BREAKDOWN_DROP,
    PERIOD_MINUTES,
    SimulatedTraffic,
    run_freeway,
)
from scenarist.examples.freeway.road import CELLS, cell_at
from scenarist.examples.freeway.year import PERIODS, SimulatedYear


@dataclass(frozen=True)
class Rerun:
    """Each but `drop` multiplies what was planted."""

    main_capacity: float = 1  # from the lane drop on, except at the merge
    logged_minutes: float = 1  # nobody is sent sooner to an incident that nobody logged
    unlogged_minutes: float = 1
    weather: float = 1
    demand: float = 1
    drop: float = BREAKDOWN_DROP


AS_IT_WAS = Rerun()
WITHOUT = {
    "incidents": Rerun(logged_minutes=0),
    "unlogged": Rerun(unlogged_minutes=0),
    "weather": Rerun(weather=0),
}
ALTERNATIVES = {
    "wider_bottleneck": Rerun(main_capacity=1.12),
    "faster_clearance": Rerun(logged_minutes=0.7),
    "weather_response": Rerun(weather=0.5),
    "ramp_metering": Rerun(drop=0.02),
    "growth": Rerun(demand=1.05),
}


def true_delay(
    year: SimulatedYear, rerun: Rerun, dates: pd.DatetimeIndex, start: int = 0, end: int = 1440
) -> np.ndarray:
    """Each date's vehicle-hours between two times of day, which are minutes after midnight."""
    traffic = run_year(year, rerun, year.dates.get_indexer(dates), end)
    return traffic.delay[:, start // 15 :].sum(axis=1)


def run_year(
    year: SimulatedYear,
    rerun: Rerun = AS_IT_WAS,
    days: np.ndarray | slice = slice(None),
    end: int = 1440,
) -> SimulatedTraffic:
    periods = slice(end // PERIOD_MINUTES)
    inputs = planted_inputs(year, rerun)
    demand, capacity, pace = (np.ascontiguousarray(a[periods][..., days]) for a in inputs)
    return run_freeway(year.road, demand, capacity, pace, rerun.drop)


def planted_inputs(year: SimulatedYear, rerun: Rerun) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Demand, capacity and pace, as `run_freeway` takes them."""
    wetness = rerun.weather * (1 - np.exp(-year.rain / 0.1)).T.repeat(60 // PERIOD_MINUTES, axis=0)
    usual = year.capacity * (1 - year.rain_capacity_loss * wetness)
    capacity = usual.astype(np.float32)[:, None].repeat(CELLS, axis=1)
    widened = np.arange(CELLS) >= cell_at(year.road.lane_drop_mi)
    widened[cell_at(year.road.merge_mi)] = False
    capacity[:, widened] *= rerun.main_capacity
    blocking = year.incidents[year.incidents["capacity_left"] < 1]
    for minute, minutes, milepost, left, logged in blocking.itertuples(index=False):
        lasting = minutes * (rerun.logged_minutes if logged else rerun.unlogged_minutes)
        first, last = minute / PERIOD_MINUTES, min((minute + lasting) / PERIOD_MINUTES, usual.size)
        touched = np.arange(int(first), int(np.ceil(last)))
        share = np.minimum(touched + 1, last) - np.maximum(touched, first)
        day, period = np.divmod(touched, PERIODS)
        capacity[period, cell_at(milepost), day] *= 1 - (1 - left) * share
    pace = 1 - year.rain_speed_loss * wetness
    return year.demand * rerun.demand, capacity, pace
