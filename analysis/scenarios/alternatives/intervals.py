"""A 95% interval for a change, which covers both the seeds and the choice of days."""

import numpy as np

from scenarist.analysis.scenarios.calibration.seeds import student_t
from scenarist.analysis.scenarios.calibration.targets import Targets

Z = 1.96
_WITHOUT_BANDS = 0.5  # one or two days say little of the others like them that a year has


def day_spreads(targets: Targets) -> np.ndarray:
    """How far each day's response may be from its scenario's, as a standard deviation of logs.

    A response scales with the day's delay. So it is the distance of the scenario's other days
    (BDAE) as a share of that delay and distance together, averaged over the roadways.
    """
    whole = [at for at in targets.key_series if targets.series[at].place < 0]
    series = whole[: len(targets.roadways)] or list(targets.key_series)
    spreads = []
    for day in targets.days:
        excess = (day.observed[series].mean(axis=1) - np.nan_to_num(targets.free[series])).clip(0)
        bdae = day.bdae[series].sum()
        known = bdae / (excess.sum() + bdae) if bdae > 0 else 0
        spreads.append(known if day.has_bands else _WITHOUT_BANDS)
    return np.array(spreads)


def seed_margin(results: np.ndarray, base: np.ndarray, paired: bool) -> float:
    """From each seed's result for the whole year. NaN with fewer than two seeds."""
    if min(len(results), len(base)) < 2:
        return np.nan
    if paired:
        return student_t(len(base) - 1) * (results - base).std(ddof=1) / np.sqrt(len(base))
    variances = np.array([own.var(ddof=1) / len(own) for own in (results, base)])
    if not variances.any():
        return 0.0
    # Welch's degrees of freedom, rounded down as a spreadsheet has them.
    freedom = variances.sum() ** 2 / (variances**2 @ [1 / (len(results) - 1), 1 / (len(base) - 1)])
    return student_t(int(freedom + 1e-9)) * np.sqrt(variances.sum())


def margins(parts: np.ndarray, spreads: np.ndarray, seeds: float) -> tuple[float, float]:
    """How far the interval reaches below and above a change that is the sum of the days' `parts`.

    Each part may be out by a factor, and the distances to those limits add in squares.
    """
    ends = parts * (np.exp(np.outer([-Z, Z], spreads)) - 1)
    below, above = np.sqrt((np.array([ends.min(0), ends.max(0)]) ** 2).sum(axis=1) + seeds**2)
    return float(below), float(above)
