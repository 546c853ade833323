"""Missing readings: which locations to set aside, and estimates for the gaps that remain."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.scenarios.assembly.grid import ReadingGrid, known_mean
from scenarist.analysis.scenarios.corridor import Measure

# A location is set aside if it misses this much more of the time than the best one does.
WORSE_BY = 0.25
_SHORT_GAP = 2  # intervals


@dataclass(frozen=True)
class Gaps:
    owned: dict[Measure, np.ndarray]  # whether each location has the measure
    unobserved: np.ndarray  # day x location x interval: missing, or filled by the reader


def find_gaps(period: ReadingGrid) -> Gaps:
    """A location has a measure if it gives it in most of the intervals in which it reports."""
    known = {measure: ~np.isnan(values) for measure, values in period.values.items()}
    reporting = np.logical_or.reduce(list(known.values()))
    if "volume" in known and "speed" in known:
        # An empty road has no speed, and that is no fault of the detector.
        excused = known["speed"] | (period.values["volume"] == 0)
        known["speed"] = excused & known["speed"].any(axis=(0, 2))[:, None]
    reports = reporting.sum(axis=(0, 2))
    owned = {measure: 2 * mask.sum(axis=(0, 2)) > reports for measure, mask in known.items()}
    unobserved = period.filled | ~reporting
    for measure, mask in known.items():
        unobserved |= ~mask & owned[measure][:, None]
    useful = [mask for measure, mask in owned.items() if measure != "occupancy"]
    return Gaps(owned, unobserved | ~np.logical_or.reduce(useful)[:, None])


def missing_shares(unobserved: np.ndarray) -> np.ndarray:
    """For each location, the share of the time that it misses while some other reports."""
    anyone = ~unobserved.all(axis=1, keepdims=True)
    return (unobserved & anyone).sum(axis=(0, 2)) / max(int(anyone.sum()), 1)


def unreliable(unobserved: np.ndarray, most_filled: float) -> np.ndarray:
    """The locations that would cost the study too many of its days, or of its complete days."""
    shares = missing_shares(unobserved)
    bad = (shares > np.median(shares) + WORSE_BY) | (shares > max(shares.min() + WORSE_BY, 0.5))
    # Between two stations, the median lies halfway to the bad one.
    return bad | (shares > shares.min() + WORSE_BY) & (1 / len(shares) > most_filled)


def fill(values: np.ndarray) -> np.ndarray:
    """Estimate each NaN as the location's usual value then, scaled as the readings around it are.

    A short gap goes by the location's own readings; a longer one by the locations on each side;
    and a blackout of them all by the rest of the day.
    """
    gappy = np.isnan(values).any(axis=(1, 2))
    if not gappy.any():
        return values
    usual = _bridge(known_mean(values, 0), 1)
    scale = usual + 0.01 * usual.mean(axis=1, keepdims=True) + 1e-9  # a night's zero divides too
    ratio = (values[gappy] - usual) / scale
    ratio = _bridge(_bridge(ratio, 2, _SHORT_GAP), 1)
    # The readings at the edges of a blackout are often part of it, so the whole day is used.
    blank = np.isnan(ratio)
    dark = blank.any(axis=2) & ~blank.all(axis=2)
    ratio[dark] = np.where(blank[dark], np.nanmedian(ratio[dark], 1, keepdims=True), ratio[dark])
    low, high = (f.reduce(values, axis=(0, 2))[:, None] for f in (np.fmin, np.fmax))
    estimate = np.clip(usual + np.nan_to_num(ratio) * scale, low, high)
    filled = values.copy()
    filled[gappy] = np.where(np.isnan(values[gappy]), estimate, values[gappy])
    return filled


def _bridge(values: np.ndarray, axis: int, longest: int | None = None) -> np.ndarray:
    """Interpolate across NaN along the axis. Without `longest`, the ends are held level too."""
    moved = np.moveaxis(values, axis, -1).copy()
    gappy = np.isnan(moved).any(axis=-1)
    rows, size = moved[gappy], moved.shape[-1]
    at, known = np.arange(size), ~np.isnan(rows)
    before = np.maximum.accumulate(np.where(known, at, -1), axis=1)
    after = np.minimum.accumulate(np.where(known, at, size)[:, ::-1], axis=1)[:, ::-1]
    left = np.take_along_axis(rows, before.clip(min=0), 1)
    right = np.take_along_axis(rows, after.clip(max=size - 1), 1)
    bridged = left + (right - left) * (at - before) / np.maximum(after - before, 1)
    if longest is None:
        moved[gappy] = np.where(np.isnan(bridged), np.fmax(left, right), bridged)
    else:
        moved[gappy] = np.where(after - before <= longest + 1, bridged, np.nan)
    return np.moveaxis(moved, -1, axis)
