"""Blockages: times when vehicles failed to pass a point while a queue stood behind it.

They are found from the traffic alone, and only then looked up in the log. So a harmless entry
gets no delay for being near a queue, and a jam that nobody logged is still found.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.congestion.contour import Contour
from scenarist.analysis.scenarios.congestion.queues import QUEUED, Queues, known_quantile, touching

_SLOWER = 0.8  # than is usual there at that time
_FAR_SLOWER = 0.6
_RARE = 0.1  # of the days, at any one time
_STEP = 1.3  # how much faster traffic runs just past the head
_SHORTFALL = 0.05  # the least that counts, and twice this without a log entry to bear it out
_REACH_MI = 1.0  # how far off a log's place can be
_REACH_MINUTES = 20  # and its times
_UNPLACED = 1.0  # what an entry with no place gives up to one that has, as in miles off


@dataclass(frozen=True)
class Blockages:
    # A row for each: day, place (its head), first and last (intervals), event (a position in the
    # corridor's incidents, or -1) and cause (incidents, work_zones or unexplained).
    table: pd.DataFrame
    cells: np.ndarray  # day x location x interval: true at their heads


def find_blockages(
    contour: Contour,
    queues: Queues,
    pace: np.ndarray,
    capacity: np.ndarray,
    events: pd.DataFrame,
    dates: pd.DatetimeIndex,
) -> Blockages:
    """`pace` and `capacity` are what the weather leaves of each, as shares, day x interval."""
    strength = _strength(contour, queues, pace, capacity)
    labels, cells = touching(strength >= 1)
    at = tuple(cells[axis].to_numpy() for axis in ("day", "place", "interval"))
    cells = cells.assign(strength=strength[at], lasting=queues.queued[at])
    table = cells.groupby("label").agg(
        day=("day", "first"),
        first=("interval", "min"),
        last=("interval", "max"),
        strength=("strength", "max"),
        lasting=("lasting", "any"),
    )
    by_place = cells.groupby(["label", "place"], as_index=False)["strength"].sum()
    table["place"] = by_place.sort_values("strength").groupby("label")["place"].last()
    table["event"] = _logged_as(table, contour, events, dates)
    categories = np.append(events["category"].to_numpy(str), "")[table["event"]]
    table["cause"] = np.select(
        [categories == "incident", categories == "work_zone"],
        ["incidents", "work_zones"],
        "unexplained",
    )
    plain = (table["strength"] >= 2) & table["lasting"] & ~table.index.isin(_starved(table))
    kept = (table["event"] >= 0) | plain
    table = table.loc[kept, ["day", "place", "first", "last", "event", "cause"]]
    return Blockages(table.reset_index(drop=True), np.append(False, kept.to_numpy(bool))[labels])


def _starved(table: pd.DataFrame) -> pd.Series:
    """The labels of those where few passed only because few got by a blockage upstream."""
    pairs = table.reset_index().merge(table, on="day", suffixes=("", "_other"))
    return pairs["label"][
        (pairs["place"] > pairs["place_other"])
        & (pairs["first"] > pairs["first_other"])
        & (pairs["last"] <= pairs["last_other"] + 1)
    ]


def _strength(
    contour: Contour, queues: Queues, pace: np.ndarray, capacity: np.ndarray
) -> np.ndarray:
    """How plainly each cell is the head of a blockage: 1 may be one, and 2 is."""
    speed = contour.relative_speed / pace[:, None]
    against_usual = speed / np.median(speed, axis=0)
    count = speed.shape[1]
    after = np.minimum(np.arange(count) + 1, count - 1)
    released = (speed[:, after] > _STEP * speed) & (
        (speed[:, after] >= QUEUED) | (against_usual[:, after] > _SLOWER)
    )
    released[:, -1] = True
    observed = ~contour.filled & ~contour.filled[:, after] & ~queues.doubted
    heads = (speed < QUEUED) & (against_usual < _SLOWER) & released & observed
    if contour.flow is None:
        # Nothing shows that fewer passed. So a head must be rare there, or its queue far slower
        # than the place's queues usually are.
        rare = queues.heads.mean(axis=0).max(axis=1) < _RARE
        queued = np.where(speed < QUEUED, speed, np.nan).transpose(1, 0, 2).reshape(count, -1)
        usual = np.where(rare, 1, known_quantile(queued, 0.5, axis=1))[:, None]
        return heads * np.where(speed < _FAR_SLOWER * usual, 2, rare[:, None])

    passed = contour.flow / np.median(contour.flow, axis=0).clip(min=1)
    # On a light day fewer pass anyway. On a heavy one no more can, once there is a queue.
    free = speed >= QUEUED
    level = (passed * free).sum(axis=(1, 2)) / free.sum(axis=(1, 2)).clip(min=1)
    expected = np.minimum(np.where(level > 0, level, 1)[:, None], capacity)
    passed = (passed[:, after] + passed[:, after[after]]) / 2
    shortfall = 1 - passed / expected[:, None]
    scatter = 1.48 * np.median(np.abs(shortfall), axis=(0, 2))
    return heads * shortfall / np.maximum(_SHORTFALL, 1.5 * scatter)[:, None]


def _logged_as(
    table: pd.DataFrame, contour: Contour, events: pd.DataFrame, dates: pd.DatetimeIndex
) -> np.ndarray:
    """For each blockage, the entry nearest to it in place and time; -1 if none is near."""
    found = np.full(len(table), -1)
    usable = np.flatnonzero(events["category"] != "special_event")
    if not len(usable):
        return found
    start, end = (minutes_from(dates[0], events[side])[usable] for side in ("start", "end"))
    where = events["position_mi"].to_numpy(float)[usable]
    # Works slow traffic whenever it is heavy. An incident does so when it happens.
    sudden = (events["category"] == "incident").to_numpy()[usable]
    midnights, position = minutes_from(dates[0], dates), contour.position_mi
    ends = np.append(position[1:], np.inf)
    for row, (day, place, first, last) in enumerate(
        table[["day", "place", "first", "last"]].to_numpy()
    ):
        onset, over = midnights[day] + contour.starts[[first, last]] + [0, contour.minutes]
        latest = np.where(sudden, min(over, onset + contour.minutes + _REACH_MINUTES), over)
        near = np.flatnonzero((start < latest) & (end > onset - _REACH_MINUTES))
        miles = np.maximum(position[place] - where[near], where[near] - ends[place]).clip(min=0)
        miles = np.nan_to_num(miles, nan=_UNPLACED)
        apart = np.abs(start[near] - onset) + np.abs(end[near] - over) / 2
        cost = np.where(miles <= _REACH_MI, miles + np.minimum(apart / 45, 2), np.inf)
        if np.isfinite(cost).any():
            found[row] = usable[near[cost.argmin()]]
    return found


def minutes_from(origin: pd.Timestamp, times: pd.Series | pd.DatetimeIndex) -> np.ndarray:
    return (times.to_numpy("datetime64[s]") - origin.to_datetime64()) / np.timedelta64(1, "m")
