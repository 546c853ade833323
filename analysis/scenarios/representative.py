"""FHWA's rule: the day whose key measures lie nearest its scenario's mean."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from scenarist.analysis.clustering.criteria import cluster_means
from scenarist.analysis.clustering.trees import cut, link
from scenarist.analysis.scenarios.record import DayRecord

# Where no day is complete, those within this share of the least filled one are let in.
_NEARLY_AS_COMPLETE = 0.05
# Balanced days are drawn from this share of those that can be chosen, and from at least this many.
_SCORING_WELL, _FEWEST_OPTIONS = 3 / 4, 3


@dataclass(frozen=True)
class Stratum:
    """Days that one simulated day will stand for."""

    days: np.ndarray
    ranked: np.ndarray  # those that can be chosen, the best score first
    better_half: int  # how many of those score no worse than the median day; at least 1

    def scoring_well(self, format_1: bool) -> int:
        """How many of `ranked` a balanced day is drawn from."""
        most = max(self.better_half, _FEWEST_OPTIONS, ceil(_SCORING_WELL * len(self.ranked)))
        return self.better_half if format_1 else min(most, len(self.ranked))


def day_scores(record: DayRecord, days: np.ndarray) -> np.ndarray:
    """Each day's mean relative distance from the mean of `days`, over measure, place and time."""
    total, cells = np.zeros(len(days)), 0
    for readings in record.key_readings:
        values = readings[days].reshape(len(days), -1)
        mean = values.mean(axis=0)
        if not (counted := mean > 0).all():  # false too where a location lacks the measure
            values, mean = values[:, counted], mean[counted]
        total += (np.abs(values - mean) / mean).sum(axis=1)
        cells += len(mean)
    return total / max(cells, 1)


def eligible_days(record: DayRecord, days: np.ndarray, fit: np.ndarray | None = None) -> np.ndarray:
    """The days with complete, observed data; failing any, the most nearly complete.

    `fit` says for every date whether it fits its scenario's name. Those that do come first.
    """
    filled = record.filled_share[days]
    if fit is not None and fit[days].any():
        filled = np.where(fit[days], filled, np.inf)
    least = filled.min()
    return filled <= (least + _NEARLY_AS_COMPLETE if least else 0)


def rank(days: np.ndarray, scores: np.ndarray, eligible: np.ndarray) -> np.ndarray:
    # Rounded, so that the earliest wins a tie that floating point would break.
    return days[eligible][np.argsort(scores[eligible].round(12), kind="stable")]


def stratum_of(record: DayRecord, days: np.ndarray, fit: np.ndarray | None = None) -> Stratum:
    scores, eligible = day_scores(record, days), eligible_days(record, days, fit)
    ranked = rank(days, scores, eligible)
    better = int((scores[eligible] <= np.median(scores) + 1e-12).sum())
    return Stratum(days, ranked, max(better, 1))


def divide(record: DayRecord, days: np.ndarray, count: int, fit: np.ndarray) -> list[Stratum]:
    """A scenario's days in up to `count` parts of like corridor profile, the largest first."""
    eligible = eligible_days(record, days, fit)
    count = min(count, int(eligible.sum()))
    if count == 1:
        return [stratum_of(record, days, fit)]
    profiles = record.key_profile[days]
    seeds = cut(link(profiles[eligible], "ward"), count)
    means = cluster_means(profiles[eligible], seeds)
    parts = ((profiles[:, None] - means) ** 2).sum(axis=2).argmin(axis=1)
    parts[eligible] = seeds
    strata = [stratum_of(record, days[parts == part], fit) for part in np.unique(parts)]
    return sorted(strata, key=lambda stratum: -len(stratum.days))
