"""What the road can carry just past each location, as far as the counts show it."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.scenarios.congestion.bottlenecks import BottleneckSite, discharge_of
from scenarist.analysis.scenarios.congestion.contour import Contour

HEADROOM = 1.1  # a road that never queued of itself can carry more than it was seen to
MOST_DROP = 0.15
_JOINING = 1.1  # a count this much above an earlier one shows a merge
_AS_BUSY = 0.92  # of the highest flow a lane at the bottleneck before it
_WIDENED_MI = 3


@dataclass(frozen=True)
class Capacities:
    """A value for each location. Flows are vehicles in an interval of fair weather."""

    gauge: np.ndarray  # the location that counts what passes
    limiting: np.ndarray  # true at a bottleneck, at a merge that is all but one, and at the last
    discharge: np.ndarray  # what could pass from a queue
    draining: np.ndarray  # the same, with no headroom assumed
    ceiling: np.ndarray  # what could pass before one forms
    drop: np.ndarray
    widened: np.ndarray  # a row for each recurring bottleneck, worst first: true where it would be


def measure_capacities(
    contour: Contour, sites: list[BottleneckSite], dry_counts: np.ndarray
) -> Capacities:
    count, period = len(contour.places), dry_counts[..., contour.lead :]
    gauge, drop = np.arange(1, count + 1).clip(max=count - 1), np.full(count, np.nan)
    known, discharge = np.zeros(count, bool), np.zeros(count)
    for site in sites:
        gauge[site.end], known[site.end] = site.gauge, True
        discharge[site.end], drop[site.end] = discharge_of(site, dry_counts)
    recurring = [site for site in sites if site.recurs]
    ranked = [site.end for site in recurring]
    # Where breakdowns are few, or a worse bottleneck meters the flow before them, the drop is
    # taken to be the worst bottleneck's.
    measured = np.isin(np.arange(count), ranked) & ~np.isnan(drop)
    drop[~measured] = drop[ranked[0]] if ranked else 0
    drop[-1] *= not known[-1]  # what happens beyond the corridor stays as it was
    drop = np.nan_to_num(drop).clip(0, MOST_DROP)

    high, most = np.quantile(period, [0.95, 0.99], axis=(0, 2))[:, gauge]
    level, tight = period.mean(axis=(0, 2))[gauge], np.zeros(count, bool)
    widened = np.zeros((len(ranked), count), bool)
    for row, site in zip(widened, recurring, strict=True):
        merge = _next_merge(level, site.end)
        stop = min([merge, *(end for end in ranked if end > site.end)])
        miles = contour.position_mi - contour.position_mi[site.head]
        row[site.end : stop] = miles[site.end : stop] <= _WIDENED_MI
        row[site.end] = True
        # One that is in another bottleneck's queue has not shown what it can carry.
        if site.end == max(ranked) and merge < count and not known[merge : merge + 2].any():
            tight[merge] = _as_busy(contour, most, gauge, merge, site.end)
    # Where no queue recurs, the most that was seen to pass did so before any breakdown.
    draining = np.where(known, discharge, most * (1 - drop))
    discharge = np.where(known | tight, draining, most * HEADROOM)
    # A queue that comes from elsewhere says little of what the road can carry without one.
    ceiling = np.maximum(discharge / (1 - drop), high)
    limiting = known | tight | (np.arange(count) == count - 1)
    return Capacities(gauge, limiting, discharge, draining, ceiling, drop, widened)


def _next_merge(level: np.ndarray, after: int) -> int:
    """The first location past which more pass than somewhere since `after`, or else the count."""
    onward = level[after:]
    return after + int(np.append(onward > _JOINING * np.minimum.accumulate(onward), True).argmax())


def _as_busy(contour: Contour, most: np.ndarray, gauge: np.ndarray, merge: int, end: int) -> bool:
    """A merge that has carried as much a lane as the bottleneck before it has little to spare."""
    lanes = contour.locations["lanes"].to_numpy(float)[gauge]
    ratio = most[merge] / max(most[end], 1)
    if np.isnan(lanes[merge] + lanes[end]):
        return bool(_AS_BUSY < ratio < 1 / _AS_BUSY)  # any more, and it has gained a lane
    return bool(ratio > _AS_BUSY * lanes[merge] / max(lanes[end], 1))
