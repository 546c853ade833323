"""What is wrong with a run, as an engineer would look for it: demand, then capacity, then speed."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from scenarist.analysis.notes import Note, note
from scenarist.analysis.scenarios.calibration.criteria import END, EXTRA, LENGTH, ONSET, PLACE
from scenarist.analysis.scenarios.calibration.queue_tests import queued, road_of
from scenarist.analysis.scenarios.calibration.results import DayFit, QueueCheck
from scenarist.analysis.scenarios.calibration.targets import Series, Targets

_WORTH_SAYING = 0.01
_CLEARLY = 0.03
_FLOWING = 0.85  # of free-flow speed


def symptoms_of(targets: Targets, fit: DayFit, deciding: tuple[int, ...]) -> Iterator[Note]:
    run = fit.run
    if (share := run.unserved / (run.demand or np.nan)) >= _WORTH_SAYING:
        yield note("symptoms.never_entered", share=share, n=run.unserved, demand=run.demand)
    if not (moving := np.ravel((run.values > 0).any(axis=0)))[-1] and moving.any():
        yield note("symptoms.stops", at=targets.scope.starts[np.flatnonzero(moving)[-1] + 1])
        return
    failing = fit.verdict == "failing"
    # Most output does not say what never entered, and this is then the only sign of it.
    for roadway in range(len(targets.roadways)) if not share >= _WORTH_SAYING else ():
        for entry in targets.along("volume", roadway)[:1]:
            excess = _excess(targets, fit, entry)
            if excess <= -_CLEARLY or (failing and excess >= _CLEARLY):
                yield note("symptoms.entry", station=targets.location(entry), excess=excess)
    if not targets.days[run.day].has_bands:  # so no series can fail, however far out it is
        for series in deciding:
            if abs(excess := _excess(targets, fit, series)) >= _CLEARLY:
                yield _series(targets, fit, series, excess)
    if not failing:
        return
    for check in fit.queue_checks:
        if not check.passed:
            yield _queue(targets, fit, check)
    for roadway in range(len(targets.roadways)):
        yield from _free_flow(targets, fit, roadway)
    failed = fit.checks[~fit.checks["passed"] & fit.checks["decides"]]
    for series in failed["series"].unique() if targets.days[run.day].has_bands else ():
        if not np.isnan(excess := _excess(targets, fit, series)):
            yield _series(targets, fit, series, excess)


def _excess(targets: Targets, fit: DayFit, series: int, when: np.ndarray | bool = True) -> float:
    """How far the run is above the day, as a share."""
    observed = targets.days[fit.run.day].observed[series].sum(where=when)
    return fit.simulated[series].sum(where=when) / observed - 1 if observed > 0 else np.nan


def _queue(targets: Targets, fit: DayFit, check: QueueCheck) -> Note:
    place = targets.places[check.place]
    about: dict[str, Any] = {
        "station": place.label,
        "observed": check.observed,
        "simulated": check.simulated,
    }
    passing = np.nan
    road = road_of(targets, place.roadway, fit.given)
    if road and (count := targets.position.get(Series("volume", check.place))) is not None:
        day = fit.simulated if check.criterion == EXTRA else targets.days[fit.run.day].observed
        during = queued(targets, road, road.relative(targets, day))[road.places.index(check.place)]
        passing = _excess(targets, fit, count, during)
    why: Note | None = None
    if abs(passing) >= _WORTH_SAYING:
        why = note("symptoms.passes", excess=passing)
    if check.criterion == PLACE and check.other_place is not None:
        return note("symptoms.misplaced", other=targets.places[check.other_place].label, **about)
    if check.criterion == PLACE:
        why = note("symptoms.starved", excess=passing) if why and passing < 0 else why
        return note("symptoms.no_queue", why=[why] if why else [], **about)
    if check.criterion in (ONSET, END):
        return note("symptoms.timing", onset=check.criterion == ONSET, **about)
    if check.criterion == LENGTH:
        explains = why and (passing > 0) == (check.simulated < check.observed)
        return note("symptoms.length", why=[why] if explains else [], **about)
    return note("symptoms.extra", why=[why] if why and passing < 0 else [], **about)


def _free_flow(targets: Targets, fit: DayFit, roadway: int) -> Iterator[Note]:
    if road := road_of(targets, roadway, fit.given):
        observed = road.relative(targets, targets.days[fit.run.day].observed)
        ratios = (road.relative(targets, fit.simulated) / observed)[observed >= _FLOWING]
        if len(ratios) and abs(excess := np.median(ratios) - 1) >= _CLEARLY:
            yield note("symptoms.free_flow", excess=excess)


def _series(targets: Targets, fit: DayFit, series: int, excess: float) -> Note:
    """A bias if it has one; otherwise its worst interval."""
    observed, simulated = targets.days[fit.run.day].observed[series], fit.simulated[series]
    about: dict[str, Any] = {
        "measure": targets.series[series].measure,
        "location": targets.location(series),
    }
    about["route"] = "route" * (targets.series[series].place < 0)
    if abs(excess) >= _WORTH_SAYING and not fit.scores.passed[3, series]:
        return note("symptoms.biased", excess=excess, at=None, **about)
    missed = fit.scores.outside_narrow[series]
    worst = int(np.argmax(np.abs(simulated - observed) * (missed | ~missed.any())))
    excess = simulated[worst] / max(observed[worst], 1e-9) - 1
    return note("symptoms.biased", excess=excess, at=targets.scope.starts[worst], **about)
