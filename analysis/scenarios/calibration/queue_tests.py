"""Whether a run has each of the day's queues in its place, at its time and of its length."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.scenarios.calibration.criteria import END, EXTRA, LENGTH, ONSET, PLACE
from scenarist.analysis.scenarios.calibration.results import QueueCheck
from scenarist.analysis.scenarios.calibration.runs import ModelRun
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.targets import Targets

NEAR_MI = 0.5  # how far a queue's head may be from where it was observed
# Speeds this close, as a share of free flow, count as equal. Otherwise a trifle either side of the
# threshold for a queue would move its head by a whole station.
_SAME_SPEED = 0.1
_LEAST_SHARE = 0.1  # of the day's queueing: a bottleneck with less is not tested


@dataclass(frozen=True)
class Road:
    """The places along one roadway at which speeds are compared."""

    series: list[int]  # speeds, or else travel times
    places: list[int]
    position_mi: np.ndarray
    length_mi: np.ndarray

    def relative(self, targets: Targets, values: np.ndarray) -> np.ndarray:
        """Place x interval, as a share of free-flow speed."""
        share = values[self.series] / targets.free[self.series, None]
        return share if targets.series[self.series[0]].measure == "speed" else 1 / share

    def near(self, head: int) -> np.ndarray:
        return np.abs(self.position_mi - self.position_mi[head]) <= NEAR_MI + 1e-9


def road_of(targets: Targets, roadway: int, given: np.ndarray | None = None) -> Road | None:
    """Of the series given, which must be at least half of the roadway's. None with too few."""
    for measure in ("speed", "travel_time"):
        every = targets.along(measure, roadway)
        timed = [at for at in every if targets.places[targets.series[at].place].timed]
        every = timed or every  # stations and probe segments can both have speeds
        series = [at for at in every if given is None or given[at]]
        if len(series) >= max(2, len(every) / 2):
            places = [targets.series[at].place for at in series]
            sites = [targets.places[at] for at in places]
            lengths = np.array([site.length_mi or np.nan for site in sites])
            along = np.array([site.position_mi for site in sites], float)
            if targets.per_distance or np.isnan(lengths).any():  # each then counts as a mile
                lengths, along = np.ones(len(sites)), np.arange(len(sites), dtype=float)
            along = along if (np.diff(along) >= 0).all() else lengths.cumsum() - lengths / 2
            return Road(series, places, along, lengths)
    return None


def queued(targets: Targets, road: Road, relative: np.ndarray) -> np.ndarray:
    from scenarist.analysis.scenarios.congestion.queues import find_queues  # loads scipy

    return find_queues(relative[None], road.position_mi, targets.scope.minutes).queued[0]


def check_queues(
    targets: Targets, run: ModelRun, roadway: int, asked: CalibrationSettings
) -> list[QueueCheck] | None:
    """None if the day has a queue on this roadway, and the run has too few speeds to show one."""
    day = targets.days[run.day].observed
    if not (road := road_of(targets, roadway, run.given)):
        whole = road_of(targets, roadway)
        return None if whole and queued(targets, whole, whole.relative(targets, day)).any() else []
    observed, simulated = road.relative(targets, day), road.relative(targets, run.values)
    simulated = np.where(np.abs(simulated - observed) > _SAME_SPEED, simulated, observed)
    seen, made = queued(targets, road, observed), queued(targets, road, simulated)
    seen_heads, made_heads = _head_sizes(road, seen), _head_sizes(road, made)
    checks, blamed = [], set[int]()
    for head in tested_heads(road, seen):
        at, here = road.places[head], road.position_mi[head]
        others = [h for h in _bottlenecks(road, made_heads) if not seen_heads[road.near(h)].any()]
        others = [other for other in others if other not in blamed]
        if made_heads[road.near(head)].any():
            others = list(np.flatnonzero(road.near(head) & (made_heads > 0)))
        if not others:
            checks.append(QueueCheck(PLACE, at, here, np.nan, NEAR_MI, False))
            continue
        found = min(others, key=lambda other: abs(road.position_mi[other] - here))
        close, there = bool(road.near(head)[found]), road.position_mi[found]
        checks.append(QueueCheck(PLACE, at, here, there, NEAR_MI, close, road.places[found]))
        blamed.add(found)
        if close:
            checks += _extent_checks(targets, road, head, (seen, made), asked)
    for head in _bottlenecks(road, made_heads):
        if head not in blamed and not seen[road.near(head)].any(axis=0)[made[head]].any():
            length = _extent(targets, road, made, head)[2]
            checks.append(QueueCheck(EXTRA, road.places[head], 0, length, 0, False))
    return checks


def tested_heads(road: Road, marked: np.ndarray) -> list[int]:
    """Where a run must have the heads of these queues."""
    return _bottlenecks(road, _head_sizes(road, marked))


def _behind(road: Road, marked: np.ndarray) -> np.ndarray:
    """At each queued cell, the miles of unbroken queue from there back."""
    miles = marked * road.length_mi[:, None]
    for at in range(1, len(miles)):
        miles[at] += marked[at] * miles[at - 1]
    return miles


def _head_sizes(road: Road, marked: np.ndarray) -> np.ndarray:
    """For each place, the queue that has its head there: its miles, summed over the intervals."""
    goes_on = np.vstack([marked[1:], np.zeros_like(marked[:1])])
    return (_behind(road, marked) * ~goes_on).sum(axis=1)


def _bottlenecks(road: Road, sizes: np.ndarray) -> list[int]:
    """The heads that matter, worst first. One stands for those close to it."""
    left, heads = sizes.copy(), list[int]()
    while left.any():
        head = int(left.argmax())
        if not heads or left[road.near(head)].sum() >= _LEAST_SHARE * sizes.sum():
            heads.append(head)
        left[road.near(head)] = 0
    return heads


def _extent(targets: Targets, road: Road, marked: np.ndarray, head: int) -> tuple[float, ...]:
    """The onset, the end and the greatest length of the queue at a head."""
    during = targets.scope.starts[marked[road.near(head)].any(axis=0)]
    return (
        during[0],
        during[-1] + targets.scope.minutes,
        _behind(road, marked)[road.near(head)].max(),
    )


def _extent_checks(
    targets: Targets,
    road: Road,
    head: int,
    both: tuple[np.ndarray, np.ndarray],
    asked: CalibrationSettings,
) -> list[QueueCheck]:
    observed, simulated = (_extent(targets, road, marked, head) for marked in both)
    # Nothing is known more finely than an interval, or than the distance between stations.
    minutes = max(asked.queue_minutes, targets.scope.minutes)
    miles = max(observed[2] * asked.queue_length_pct / 100, float(np.median(road.length_mi)))
    tests = zip((ONSET, END, LENGTH), observed, simulated, (minutes, minutes, miles), strict=True)
    return [
        QueueCheck(name, road.places[head], one, other, limit, abs(one - other) <= limit + 1e-9)
        for name, one, other, limit in tests
    ]
