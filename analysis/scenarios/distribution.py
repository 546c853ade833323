"""The statistics of all days, and how far a weighted set of days is from them."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.scenarios.corridor import Corridor

PERCENTILES = (0.5, 0.8, 0.95)
STATISTICS = ("mean", "median", "p80", "p95")
FREE_FLOW_PERCENTILE = 5


@dataclass(frozen=True)
class DayDistribution:
    """For travel time or, without speeds, flow. Series: the corridor, its locations, its routes."""

    series: np.ndarray  # day x series x interval, for every day of the study
    ordered: np.ndarray  # series x reading: the whole's readings, in order of size
    statistics: np.ndarray  # series x STATISTICS
    free_flow: np.ndarray  # per series; NaN for flow

    def of(self, picks: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Series x STATISTICS for the weighted days."""
        return weighted_statistics(self.series[picks].transpose(1, 0, 2), weights)

    def errors(self, picks: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Per series, as shares: the mean error of the four statistics, and the delay's, signed."""
        return self.errors_of(self.of(picks, weights))

    def errors_of(self, found: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        miss = np.abs(relative(found - self.statistics, self.statistics)).mean(axis=1)
        mean = self.statistics[:, 0]
        return miss, relative(found[:, 0] - mean, mean - self.free_flow)


def distribution_of(corridor: Corridor, days: np.ndarray, weights: np.ndarray) -> DayDistribution:
    """`days` make up the whole, and `weights` are theirs."""
    routes = [route.travel_time[:, None] for route in corridor.routes]
    series = np.hstack([corridor.key_profile[:, None], corridor.location_profiles, *routes])
    whole = series[days].transpose(1, 0, 2)
    ordered = np.sort(whole.reshape(len(whole), -1), axis=1)
    free = np.percentile(ordered[1 : len(whole) - len(routes)], FREE_FLOW_PERCENTILE, axis=1)
    places = corridor.places("travel_time")
    free_flow = np.full(len(whole), np.nan)
    if len(places):
        by_route = [route.shares[places] @ free for route in corridor.routes]
        free_flow = np.concatenate([[free.sum()], free, by_route])
    return DayDistribution(series, ordered, weighted_statistics(whole, weights), free_flow)


def weighted_statistics(profiles: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """STATISTICS for each row of days x intervals, where `weights` belong to the days.

    A percentile is the least value with at least that share of the weight at or below it.
    """
    values = profiles.reshape(len(profiles), -1)
    shares = np.repeat(weights / weights.sum(), profiles.shape[2]) / profiles.shape[2]
    order = np.argsort(values, axis=1)
    below = shares[order].cumsum(axis=1)
    at = np.column_stack([(below < p - 1e-9).sum(axis=1) for p in PERCENTILES])
    found = np.take_along_axis(values, np.take_along_axis(order, at, 1), 1)
    return np.column_stack([values @ shares, found])


def relative(miss: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """A share of the whole, and 0 where the whole is nothing, as on a road with no delay."""
    return np.divide(miss, whole, out=np.zeros_like(miss * whole), where=~(whole <= 1e-9))
