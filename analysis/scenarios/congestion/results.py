"""A corridor's diagnosis, on its own days and intervals. Times are minutes after midnight."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note
from scenarist.analysis.scenarios.congestion.replay import QueueModel

# Vehicle-hours need counts, and the whole corridor's delay needs its length.
DelayUnit = Literal["veh_h", "veh_h_per_mi", "min_per_veh", "min_per_veh_mi"]
CAUSES = ("recurring", "incidents", "weather", "work_zones", "special_events", "unexplained")


@dataclass(frozen=True)
class Effects:
    """What each factor does to a day's mean travel time, with the others held equal."""

    measure: Literal["travel_time", "volume"]  # volume where there are no speeds
    # A row for each factor in the data, of incidents, rain, snow, fog, ice, work_zones,
    # special_events, weekday and season:
    # factor, effect_pct, low_pct, high_pct (NaN with too few days), matters,
    # explained_pct (of the variance between days), days (that have it), level and against.
    # An event's effect is that of an average day with it. For weekday and season it is that of
    # the highest `level` `against` the lowest.
    table: pd.DataFrame
    # factor, level (weekday: 0 is Monday; season: 0 is December to February), days and effect_pct
    # (against the average level).
    levels: pd.DataFrame

    def matters(self, factor: str) -> bool:
        return bool(self.table.loc[self.table["factor"] == factor, "matters"].any())


@dataclass(frozen=True)
class QueueGrid:
    """Arrays of day x `places` x interval."""

    places: np.ndarray  # positions in the corridor's locations, in the order driven
    free_mph: np.ndarray  # of each place; NaN for a segment of unknown length
    queued: np.ndarray
    delay: np.ndarray
    # Vehicles in the interval that would have passed but for the queues upstream, to set beside
    # the corridor's counts. NaN at a place with no counts; None if it cannot be known.
    demand: np.ndarray | None
    understated: np.ndarray  # day x interval: an unknown number wait before the first station
    queue_mi: np.ndarray  # day x interval: the length of road that is queued
    active: np.ndarray  # day x bottleneck x interval
    discharge_vph: np.ndarray  # the same: its count while it is active, else NaN


@dataclass(frozen=True)
class Congestion:
    unit: DelayUnit | None  # of every delay here. None, as `grid` is, without speeds.
    grid: QueueGrid | None
    # Worst first. station (the last in the queue), name, place (its position in the corridor's
    # locations), milepost_mi, position_mi, beyond_limit (the head is at or past the last station),
    # head_gap_mi (to the next station), days_share; the median active day's onset, end, queue_mi
    # (at its longest) and tail_station; tail_beyond_share (of those days, the queue reaches the
    # first station), tail_beyond_time (of its intervals, likewise), tail_gap_mi,
    # discharge_vph (when dry, counted at discharge_station), drop_pct
    # (on breakdown) and delay (in its queue, on the average day).
    bottlenecks: pd.DataFrame
    # Each logged incident and work zone on each day that it meets the period, and each jam that
    # none explains, worst first. day (a position in the dates), date, cause (incidents, work_zones
    # or unexplained), event (a position in the corridor's incidents, or -1), seen (false for "none
    # seen") and delay. If seen: station and place (the head), position_mi, onset and end (of the
    # blockage), capacity_lost_pct (in its worst interval) and queue_mi.
    impacts: pd.DataFrame
    causes: pd.DataFrame  # date, delay, and its parts, which are CAUSES. No rows without speeds.
    effects: Effects
    # factor (rain, snow, fog, ice), typical_in (a median fall, as the corridor's conditions give
    # it), and what that costs: speed_loss_pct and capacity_loss_pct, 0 where nothing is shown.
    weather: pd.DataFrame
    speed_left: np.ndarray  # these two are the shares that the weather leaves, day x interval
    capacity_left: np.ndarray
    model: QueueModel | None
    no_replay: Note | None  # why there is no model
    notes: tuple[Note, ...]
    weights: np.ndarray  # each day's, summing to 1; every share and mean of days here uses them

    def rank_of(self, station: str | None) -> int:
        """Its row in `bottlenecks`, or else the worst one's."""
        stations = list(self.bottlenecks["station"])
        return stations.index(station) if station in stations else 0

    @property
    def main_place(self) -> int | None:
        """Where in the corridor's locations the worst bottleneck is. None if no queue recurs."""
        return int(self.bottlenecks["place"].iloc[0]) if len(self.bottlenecks) else None

    @property
    def daily_delay(self) -> np.ndarray:
        return self.causes["delay"].to_numpy(float)

    @property
    def mean_delays(self) -> pd.Series:
        """By cause, on the average day."""
        return self.causes[list(CAUSES)].mul(self.weights[: len(self.causes)], axis=0).sum()

    @property
    def cause_shares(self) -> pd.Series:
        """Of all the days' delay. NaN if there is none."""
        return self.mean_delays / (self.mean_delays.sum() or np.nan)
