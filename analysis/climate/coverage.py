"""Which years and parameters to use, so that sparse ones do not cost most of the stations."""

import numpy as np
import pandas as pd

# A year is used while this share of the best year's stations have it.
WELL_COVERED = 0.8
# A parameter is used if it keeps the first share of the stations that are left, and the second
# of them all. Only the second binds a vital one, or any when most would otherwise be dropped.
KEPT_OF_REST, KEPT_OF_ALL = 0.9, 0.75
# A station counts towards a parameter's use with up to the second share of its years missing.
# Without `estimate`, that is so only if complete records would keep under the first share.
FILL_BELOW, FILL_SHARE = 0.75, 1 / 3


def usual_years(values: pd.DataFrame) -> tuple[int, int]:
    """The longest unbroken run of well-covered years; of equal runs, the latest."""
    stations = values.groupby("year").size()
    years = stations.index[stations >= WELL_COVERED * stations.max()].to_numpy()
    run = max(reversed(np.split(years, np.flatnonzero(np.diff(years) > 1) + 1)), key=len)
    return int(run[0]), int(run[-1])


def affordable(usable: np.ndarray, vital: np.ndarray) -> list[int]:
    """The parameters to use, from which stations (rows) are usable for which (columns)."""
    counts = usable.sum(axis=0)
    floor = KEPT_OF_ALL * counts.max()
    order = np.lexsort((-counts, ~(vital & (counts >= floor)))).tolist()
    for share in (KEPT_OF_REST, 0):
        chosen, kept = order[:1], usable[:, order[0]]
        for parameter in order[1:]:
            left = kept & usable[:, parameter]
            if left.sum() >= max(floor, 0 if vital[parameter] else share * kept.sum()):
                chosen, kept = [*chosen, parameter], left
        if 2 * len(chosen) >= len(order):
            break
    return sorted(chosen)


def fill_gaps(cube: np.ndarray, means: np.ndarray) -> np.ndarray:
    """By station, parameter and year. A gap is its station's mean plus that year's mean anomaly."""
    means = means[..., None]
    anomalies = np.nan_to_num(mean_of_known(cube - means, 0))
    return np.where(np.isnan(cube), means + anomalies, cube)


def mean_of_known(values: np.ndarray, axis: int) -> np.ndarray:
    known = (~np.isnan(values)).sum(axis=axis)
    return np.nansum(values, axis=axis) / np.where(known > 0, known, np.nan)
