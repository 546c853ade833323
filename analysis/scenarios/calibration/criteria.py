"""FHWA's four acceptance criteria, and GEH. Intervals run along the last axis."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.scenarios.calibration.bands import NARROW, WIDE, band

CRITERIA = ("I", "II", "III", "IV")
GEH = "GEH"
DEMAND = "Demand"
QUEUE_TESTS = PLACE, ONSET, END, LENGTH, EXTRA = (
    "Queue place", "Queue onset", "Queue end", "Queue length", "Extra queue",
)  # fmt: skip
# So that a value on the edge of a band is not failed by the rounding of a saved file.
ROUNDING = 1e-5


@dataclass(frozen=True)
class CriteriaScores:
    """`values`, `limits` and `passed` have a row for each of CRITERIA."""

    values: np.ndarray
    limits: np.ndarray
    passed: np.ndarray
    outside_wide: np.ndarray
    outside_narrow: np.ndarray


def outliers_allowed(intervals: int) -> int:
    return max(1, intervals // 20)


def inliers_needed(intervals: int) -> int:
    return -(-2 * intervals // 3)


def score(
    simulated: np.ndarray,
    observed: np.ndarray,
    sd: np.ndarray,
    bdae: np.ndarray,
    critical: np.ndarray,
) -> CriteriaScores:
    """A series that lacks any interval has no values, and fails."""

    def outside(width: float) -> np.ndarray:
        low, high = band(observed, sd, width)
        return (simulated < low - ROUNDING) | (simulated > high + ROUNDING)

    wide, narrow = outside(WIDE), outside(NARROW)
    error, intervals = observed - simulated, observed.shape[-1]
    values = np.array(
        [wide.sum(-1), (~narrow).sum(-1), np.abs(error).mean(-1), np.abs(error.mean(-1))]
    )
    values = np.where(np.isnan(simulated).any(-1), np.nan, values)
    counts = outliers_allowed(intervals), inliers_needed(intervals)
    limits = np.array(np.broadcast_arrays(*counts, bdae, bdae / 3))
    passed = values <= limits + ROUNDING
    passed[1] = (values[1] >= limits[1]) & ~(narrow & critical).any(-1)
    return CriteriaScores(values, limits, passed, wide, narrow)


def clock_hours(intervals: int, minutes: int) -> list[slice]:
    """Each hour from the period's start. What is left over is judged as the period's last hour."""
    length = min(intervals, max(1, round(60 / minutes)))
    firsts = sorted({min(first, intervals - length) for first in range(0, intervals, length)})
    return [slice(first, first + length) for first in firsts]


def hourly_flows(volumes: np.ndarray, minutes: int) -> np.ndarray:
    """Vehicles an hour in each of `clock_hours`, from the vehicles in each interval."""
    hours = clock_hours(volumes.shape[-1], minutes)
    return np.stack([volumes[..., hour].mean(-1) for hour in hours], -1) * 60 / minutes


def geh(modelled: np.ndarray, counted: np.ndarray) -> np.ndarray:
    total = modelled + counted
    return np.sqrt(2 * (modelled - counted) ** 2 / np.where(total == 0, 1, total))
