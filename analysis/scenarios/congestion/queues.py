"""Where traffic is queued. Arrays are day x location x interval, in the order driven."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import ndimage

QUEUED = 0.7  # of a location's own free-flow speed
# On the fastest roads, traffic leaving a bottleneck is slower than that share, and is no queue.
_FASTEST_QUEUE_MPH = 45
# A faster stretch this short inside a queue is a detector's fault or a fast lane, not a recovery.
# And a real queue that lasts reaches a neighbour this close.
_NEAR_MI = 0.5
_SAME_DAY = np.pad(np.ones((1, 3, 3), bool), ((1, 1), (0, 0), (0, 0)))


@dataclass(frozen=True)
class Queues:
    queued: np.ndarray
    head: np.ndarray  # the last location of the unbroken queue that a cell is in; else its own
    doubted: np.ndarray  # slow for long, though a close neighbour upstream never is

    @property
    def heads(self) -> np.ndarray:
        return self.queued & (self.head == np.arange(self.head.shape[1])[:, None])

    def from_interval(self, first: int) -> "Queues":
        return Queues(*(each[..., first:] for each in (self.queued, self.head, self.doubted)))

    def summed(self, values: np.ndarray) -> np.ndarray:
        """At each head, the sum of `values` over the queue behind it; 0 elsewhere."""
        day, place, interval = np.nonzero(self.queued)
        shape = self.queued.shape
        cells = np.ravel_multi_index((day, self.head[day, place, interval], interval), shape)
        weights = np.broadcast_to(values, shape)[day, place, interval]
        return np.bincount(cells, weights, self.queued.size).reshape(shape)


def free_speeds(speed: np.ndarray) -> np.ndarray:
    """Each location's speed in light traffic; NaN if it has no reading. NaN is unknown.

    That is its usual speed at its fastest times of day or, where every time of day is usually
    queued, nearly the fastest that it ever reads.
    """
    quiet = known_quantile(known_quantile(speed, 0.5, axis=0), 0.9, axis=1)
    readings = speed.transpose(1, 0, 2).reshape(speed.shape[1], -1)
    return np.fmax(quiet, 0.9 * known_quantile(readings, 0.98, axis=1))


def leniency(free_mph: np.ndarray) -> np.ndarray:
    """What each location's share of free speed is multiplied by before queues are looked for."""
    return np.fmax(free_mph * QUEUED / _FASTEST_QUEUE_MPH, 1)


def known_quantile(values: np.ndarray, share: float, axis: int) -> np.ndarray:
    """NaN where nothing is known. numpy's nanquantile loops in Python, and warns."""
    ordered = np.sort(values, axis=axis)
    rank = share * ((~np.isnan(values)).sum(axis=axis, keepdims=True) - 1).clip(min=0)
    low, high = (
        np.take_along_axis(ordered, whole(rank).astype(int), axis) for whole in (np.floor, np.ceil)
    )
    return (low + (high - low) * (rank % 1)).squeeze(axis)


def find_queues(relative_speed: np.ndarray, position_mi: np.ndarray, minutes: int) -> Queues:
    """`relative_speed` is a share of free speed. Positions may be NaN."""
    slow = relative_speed < QUEUED
    gaps = np.diff(position_mi)
    short = ((gaps[:-1] + gaps[1:]) / 2 < _NEAR_MI)[:, None]
    slow[:, 1:-1] |= short & slow[:, :-2] & slow[:, 2:]
    labels, cells = touching(slow)
    extent = cells.groupby("label")[["place", "interval"]].agg(["min", "max"])
    first, last, onset, end = extent.to_numpy().T
    lasting = (end - onset + 1) * minutes >= 30
    alone = (first == last) & np.append(False, gaps < _NEAR_MI)[first]
    queued = np.append(False, lasting & ~alone)[labels]
    return Queues(queued, _heads(queued), np.append(False, lasting & alone)[labels])


def touching(marked: np.ndarray) -> tuple[np.ndarray, pd.DataFrame]:
    """Number the groups of marked cells that touch, from 1. Also a row for each marked cell."""
    labels, _ = ndimage.label(marked, _SAME_DAY)
    day, place, interval = np.nonzero(marked)
    cells = {"label": labels[marked], "day": day, "place": place, "interval": interval}
    return labels, pd.DataFrame(cells)


def _heads(queued: np.ndarray) -> np.ndarray:
    count = queued.shape[1]
    goes_on = np.zeros_like(queued)
    goes_on[:, :-1] = queued[:, :-1] & queued[:, 1:]
    ends = np.where(goes_on, np.int32(count), np.arange(count, dtype=np.int32)[:, None])
    return np.minimum.accumulate(ends[:, ::-1], axis=1)[:, ::-1]
