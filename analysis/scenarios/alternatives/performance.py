"""What one run says of the road's performance over the period."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scenarist.analysis.scenarios.calibration.runs import ModelRun
from scenarist.analysis.scenarios.calibration.targets import CORRIDOR, Series, Targets

DELAY, DISTANCE, THROUGHPUT, UNSERVED = TOTALS = (
    "delay_veh_h", "vehicle_miles", "throughput_veh", "unserved_veh",
)  # fmt: skip
MEAN_TIME, P80, P95, PLANNING, BUFFER = TIMES = (
    "mean_travel_time_min", "p80_travel_time_min", "p95_travel_time_min", "planning_time_index",
    "buffer_index",
)  # fmt: skip


@dataclass(frozen=True)
class Gauge:
    """The series that measure one roadway. Every run is measured by the same ones."""

    counts: list[int]
    lengths: np.ndarray  # the miles that each count stands for
    speeds: list[int]  # beside each count; empty where delay comes from the corridor's time
    time: int | None
    bottleneck: int | None

    @property
    def series(self) -> set[int]:
        return {*self.counts, *self.speeds, self.time, self.bottleneck} - {None}  # type: ignore[return-value]


def gauge_of(targets: Targets, roadway: int, shared: np.ndarray) -> Gauge:
    """`shared` marks the series that every alternative gives."""

    def found(series: Series) -> int | None:
        at = targets.position.get(series)
        return at if at is not None and shared[at] else None

    every = targets.along("volume", roadway)
    counts = [at for at in every if shared[at]]
    places = [targets.series[at].place for at in counts]
    speeds = [at for place in places if (at := found(Series("speed", place))) is not None]
    lengths = np.array([targets.places[place].length_mi or 0 for place in places])
    timed = targets.route_at[CORRIDOR - roadway].parts
    by_station = len(speeds) == len(every) and set(places) >= set(timed) and lengths.any()
    if not by_station:  # the mean count stands for the whole road
        length = sum(targets.places[place].length_mi or np.nan for place in timed) or np.nan
        speeds, lengths = [], np.full(len(counts), length / max(1, len(counts)))
    time = found(Series("travel_time", CORRIDOR - roadway))
    return Gauge(
        counts, lengths, speeds, time, found(Series("volume", targets.bottlenecks[roadway]))
    )


def totals(targets: Targets, gauge: Gauge, run: ModelRun) -> tuple[float, float, float]:
    """Vehicle-hours beyond those at free flow, vehicle-miles, and vehicles past the bottleneck."""
    volumes, delay = run.values[gauge.counts], np.nan
    miles = volumes * gauge.lengths[:, None]
    if gauge.speeds:
        lost = 1 / run.values[gauge.speeds] - 1 / targets.free[gauge.speeds, None]
        delay = (miles * lost.clip(min=0)).sum()
    elif gauge.counts and gauge.time is not None:
        lost = run.values[gauge.time] - targets.free[gauge.time]
        delay = volumes.mean(axis=0) @ lost.clip(min=0) / 60
    passed = np.nan if gauge.bottleneck is None else run.values[gauge.bottleneck].sum()
    return delay, miles.sum() if gauge.counts and not targets.per_distance else np.nan, passed


def time_figures(times: Sequence[np.ndarray], weights: np.ndarray, free: float) -> np.ndarray:
    """TIMES, from each day's travel times. A day's weight is shared equally among its own."""
    values = np.concatenate([np.ravel(own) for own in times])
    sizes = np.array([np.size(own) for own in times])
    shares = np.repeat(weights / weights.sum() / sizes, sizes)
    # A percentile is the least value with at least that share of the weight at or below it.
    order = np.argsort(values)
    p80, p95 = values[order][np.searchsorted(shares[order].cumsum(), np.array([0.8, 0.95]) - 1e-9)]
    mean = values @ shares
    return np.array([mean, p80, p95, p95 / free, p95 / mean - 1])
