"""The beat on which readings come: it may jitter, change, repeat or straddle the quarter hours."""

import numpy as np

from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.intervals import Readings, in_order, run_lengths, run_starts

QUARTER = 900
_STEADY = 6  # like gaps in a row are no accident of missing readings
_TELLING, _HELD_RUNS = 10, 24  # vehicles, which seldom come twice in a row by chance; and how often


def tidy_step(seconds: float) -> int:
    """The interval that jittery stamps are aiming at."""
    usual = np.array([20, 30, 60, 300, 600, QUARTER, 1800, 3600, DAY])
    nearest = int(usual[np.abs(usual - seconds).argmin()])
    return nearest if abs(nearest - seconds) <= 0.05 * nearest else min(int(seconds), DAY)


def steadied(time: np.ndarray, step: int) -> np.ndarray:
    """Polls that fall just either side of a beat are all put on the side where most belong."""
    off = (time[:: len(time) // 10_000 | 1] + step // 2) % step - step // 2
    early = np.mean(off < 0)
    if step >= DAY or early in (0, 1) or np.mean(np.abs(off) <= step / 5) < 0.9:
        return time
    beats = (time + step // 2) // step * step
    # Nearly all early, they are stamped with their intervals' last moment.
    return np.where(np.abs(time - beats) <= step / 5, beats - (early > 0.95), time)


def times_held(readings: Readings, steps: np.ndarray) -> np.ndarray:
    """By series, how many rows in turn give each count, as when a feed is polled too often."""
    series, volume, times = readings["series"], readings["volume"], np.ones(len(steps), int)
    busy = volume[1:] >= _TELLING
    same = np.bincount(series[1:][busy & (volume[1:] == volume[:-1])], minlength=len(steps))
    for each in np.flatnonzero(same >= _HELD_RUNS):
        own = volume[slice(*np.searchsorted(series, np.array([each, each + 1], series.dtype)))]
        starts = run_starts(own)
        lengths = run_lengths(starts, len(own))[own[starts] >= _TELLING]
        usual = np.bincount(lengths).argmax()
        regular = np.count_nonzero(lengths == usual) >= max(_HELD_RUNS, 0.75 * len(lengths))
        # Fractions are a count that has been shared out already.
        if regular and usual * steps[each] <= 3600 and not np.nan_to_num(own % 1).any():
            times[each] = usual
    return times


def in_pieces(readings: Readings, step: int) -> tuple[Readings, int]:
    """Readings that straddle quarter hours, such as 10-minute ones, cut into equal pieces."""
    piece = int(np.gcd(step, QUARTER))
    count, rows = step // piece, len(readings["time"])
    cut = {name: values.repeat(count) for name, values in readings.items()}
    cut["time"] += np.tile(np.arange(count) * piece, rows)
    if "volume" in cut:
        cut["volume"] /= count
    return in_order(cut), piece


def longer_steps(readings: Readings, steps: np.ndarray, rates: bool) -> np.ndarray | None:
    """Each reading's step, if a series was at times counted over longer ones than its `steps`.

    Counts that are no larger for that were only kept less often.
    """
    series, gaps = readings["series"], np.diff(readings["time"])
    longer = (gaps > steps.min()) & (series[1:] == series[:-1])
    if np.count_nonzero(longer[1:] & (gaps[1:] == gaps[:-1])) < _STEADY - 1:
        return None
    starts = run_starts(gaps * longer)
    lengths, usual = run_lengths(starts, len(gaps)), steps[series]
    steady = longer & (lengths >= _STEADY).repeat(lengths) & (gaps < DAY)
    own = np.append(gaps * steady, 0)
    # The last of a run has no gap after it to be known by, unless the usual ones then resume.
    last = (own == 0) & ~np.append((gaps <= usual[1:]) & (gaps > 0), False)
    own = np.where(last, np.append(0, own[:-1]), own)
    changed = (own >= 1.5 * usual) & (own % usual == 0)
    if not rates:
        volume, known = np.fmax(readings["volume"], 0), readings["volume"] >= 0

        def mean(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
            count = np.bincount(series, rows & known).clip(min=1)
            return np.bincount(series, values * rows) / count

        halfway = volume / np.sqrt(np.maximum(own / usual, 1))
        changed &= (mean(halfway, changed) > mean(volume, ~changed))[series]
    return np.where(changed, own, usual) if changed.any() else None
