"""Daily profiles of any set of dates, each detector from its own complete days."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.time_of_day.counts import Counts
from scenarist.analysis.time_of_day.schedule import Days

_ROWS = 1024


@dataclass(frozen=True)
class Profiles:
    rows: np.ndarray  # of Counts.volumes
    days: int
    detectors: np.ndarray  # a row per interval and a column per detector; NaN if it has no day

    @property
    def counted(self) -> np.ndarray:
        return ~np.isnan(self.detectors[0])


@dataclass(frozen=True)
class Network:
    counts: Counts
    rows: np.ndarray  # those in the study
    stream: np.ndarray  # for each detector: the total, direction or approach that it adds to

    def profiles(self, dates: np.ndarray) -> Profiles:
        """`dates` marks some of Counts.dates."""
        counts = self.counts
        rows = self.rows[dates[counts.day[self.rows]]]
        size = len(counts.detectors)
        sums = _add_up(counts.volumes, rows, counts.detector[rows], size)
        days = np.bincount(counts.detector[rows], minlength=size)
        means = sums.T / np.where(days > 0, days, np.nan)
        return Profiles(rows, len(np.unique(counts.day[rows])), means)

    def streams(self, profiles: Profiles, only: np.ndarray | None = None) -> np.ndarray:
        """The profile that is scheduled, from all detectors or from those marked."""
        used = np.flatnonzero(profiles.counted if only is None else only)
        return _add_up(profiles.detectors.T, used, self.stream[used], self.stream.max() + 1).T

    def days(self, judged: Profiles, timed_for: Profiles) -> Days:
        """Some days, against plans timed for others, on the detectors that both have."""
        shared = judged.counted & timed_for.counted
        rows = judged.rows[shared[self.counts.detector[judged.rows]]]
        apart = self._departures(judged, rows, self.stream)
        scatter = float(np.einsum("ij,ij->i", apart, apart).sum(dtype=float))
        count = len(np.unique(self.counts.day[rows]))
        return Days(count, self.streams(judged, shared), scatter, self.streams(timed_for, shared))

    def daily_departures(self, profiles: Profiles) -> np.ndarray:
        """How far the total lies from its mean, in a row for each date."""
        return self._departures(profiles, profiles.rows, np.zeros_like(self.stream))

    def _departures(self, profiles: Profiles, rows: np.ndarray, stream: np.ndarray) -> np.ndarray:
        """A row per date and stream. A detector that lacks a day is taken to be at its mean."""
        counts, detector = self.counts, self.counts.detector[rows]
        cells, cell = np.unique(
            counts.day[rows] * (stream.max() + 1) + stream[detector], return_inverse=True
        )
        apart = _add_up(counts.volumes, rows, cell, len(cells))
        apart -= _add_up(profiles.detectors.T.astype(np.float32), detector, cell, len(cells))
        return apart


def _add_up(values: np.ndarray, rows: np.ndarray, into: np.ndarray, size: int) -> np.ndarray:
    """Adds each of the chosen rows to a row of the result, a cache's worth at a time."""
    order, sums = np.argsort(into, kind="stable"), np.zeros((size, values.shape[1]), values.dtype)
    for start in range(0, len(order), _ROWS):
        chunk = order[start : start + _ROWS]
        firsts = np.flatnonzero(np.diff(into[chunk], prepend=-1))
        sums[into[chunk[firsts]]] += np.add.reduceat(values[rows[chunk]], firsts)
    return sums
