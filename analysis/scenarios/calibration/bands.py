"""What day-to-day variation allows a simulation: bands, BDAE and the critical intervals."""

import numpy as np

FEWEST_DAYS = 3
NARROW, WIDE = 1.0, 1.96  # standard deviations either side of the representative day


def variation(days: np.ndarray, observed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sample standard deviation of each interval, and BDAE. NaN with too few days.

    `days` is day x ... x interval, and `observed` is the representative one among them.
    """
    if len(days) < FEWEST_DAYS:
        return np.full(observed.shape, np.nan), np.full(observed.shape[:-1], np.nan)
    bdae = np.abs(days - observed).mean(axis=-1).sum(axis=0) / (len(days) - 1)
    return days.std(axis=0, ddof=1), bdae


def band(observed: np.ndarray, sd: np.ndarray, width: float) -> tuple[np.ndarray, np.ndarray]:
    return np.maximum(observed - width * sd, 0), observed + width * sd


def two_peaks(values: np.ndarray) -> np.ndarray:
    """Marks the highest interval, and the next highest that is not beside it. Earliest wins."""
    intervals, first = np.arange(values.shape[-1]), values.argmax(axis=-1, keepdims=True)
    apart = np.abs(intervals - first) > 1
    second = np.where(apart, values, -np.inf).argmax(axis=-1, keepdims=True)
    return (intervals == first) | ((intervals == second) & apart)


def onset_and_end(congested: np.ndarray, volume: np.ndarray) -> np.ndarray:
    """Marks the first and last congested intervals; on a day without two, the peak flows."""
    so_far, count = congested.cumsum(axis=-1), congested.sum(axis=-1, keepdims=True)
    return np.where(count < 2, two_peaks(volume), congested & ((so_far == 1) | (so_far == count)))
