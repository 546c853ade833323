"""Fit every representative day with a few runs, each aimed by the one before."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.calibration.runs import ModelRun, run_of
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.calibration.verdicts import judge
from scenarist.analysis.scenarios.modelling.building import first_model
from scenarist.analysis.scenarios.modelling.corrections import corrected, corrected_road
from scenarist.analysis.scenarios.modelling.model import DayModel, Engine, LinkTraffic
from scenarist.analysis.scenarios.modelling.survey import RoadSurvey
from scenarist.analysis.threads import in_threads

RUN_NAME = "Fitted SUMO model"
# The share of the gap that is closed after each run. The road's own values change only after the
# first few, so that every attempt that may be kept has the same road.
_GAINS = (0.9, 0.9, 0.8, 0.7, 0.7, 0.6, 0.6, 0.5, 0.5, 0.5, 0.4, 0.4, 0.4, 0.4)
_ROAD_RUNS = 3
_CLOSE = 0.02  # a calibrated day whose travel time is this close is finished
_LITTLE = 0.9  # so is one whose error no longer falls below this share of its best


@dataclass(frozen=True)
class FittedDay:
    first: tuple[DayModel, ...]  # these two have a model for each roadway
    best: tuple[DayModel, ...]
    attempts: tuple[DayFit, ...]  # the runs that led to the best, which is last
    runs: int


def as_run(
    surveys: Sequence[RoadSurvey],
    targets: Targets,
    day: int,
    traffic: Sequence[LinkTraffic],
    **about: Any,
) -> ModelRun:
    pairs = list(zip(surveys, traffic, strict=True))
    readings = {
        "volume": np.vstack([s.cover @ own.flow for s, own in pairs]) * targets.scope.minutes / 60,
        "speed": 1 / np.vstack([s.cover @ (1 / own.speed_mph) for s, own in pairs]),
    }
    return run_of(
        targets,
        day,
        readings,  # type: ignore[arg-type]
        name=RUN_NAME,
        demand=sum(own.demand for own in traffic),
        unserved=sum(own.unserved for own in traffic),
        waiting_veh_h=sum(own.waiting.sum() for own in traffic) * targets.scope.minutes / 60,
        **about,
    )


def run_all(
    engine: Engine, jobs: Sequence[tuple[Sequence[DayModel], int]], report: Callable[[float], None]
) -> list[list[LinkTraffic]]:
    """Each job is a day's roadways and a seed."""
    every = [(model, seed) for models, seed in jobs for model in models]
    done = iter(in_threads(lambda job: engine(*job), every, lambda share, _: report(share)))
    return [[next(done) for _ in models] for models, _ in jobs]


def fit_days(
    surveys: Sequence[RoadSurvey],
    targets: Targets,
    asked: CalibrationSettings,
    engine: Engine,
    seed: int,
    progress: Progress,
) -> tuple[FittedDay, ...]:
    days = range(len(targets.days))
    first = [tuple(first_model(s, s.days[day]) for s in surveys) for day in days]
    models = dict(enumerate(first))
    tried: list[list[tuple[DayFit, tuple[DayModel, ...]]]] = [[] for _ in days]
    for turn, gain in enumerate(_GAINS):

        def report(share: float, turn: int = turn) -> None:
            progress(1 - 0.8 ** (turn + share), note("progress.fitting_days", run=turn + 1))

        runs = dict(
            zip(models, run_all(engine, [(m, seed) for m in models.values()], report), strict=True)
        )
        roads = [
            corrected_road(
                s, [own[at] for own in models.values()], [own[at] for own in runs.values()]
            )
            if turn < _ROAD_RUNS
            else next(iter(models.values()))[at].road
            for at, s in enumerate(surveys)
        ]
        for day, traffic in runs.items():
            run = as_run(surveys, targets, day, traffic, attempt=turn + 1, seed=str(seed))
            tried[day].append((fit := judge(targets, run, asked), models[day]))
            counts = [at for at in targets.key_series if targets.series[at].measure == "volume"]
            counts_pass = targets.days[day].has_bands and all(fit.scores.passed[:, counts].flat)
            each = zip(surveys, roads, first[day], models[day], traffic, strict=True)
            models[day] = tuple(
                replace(corrected(s, s.days[day], start, now, own, gain, counts_pass), road=road)
                for s, road, start, now, own in each
            )
            if _finished([fit for fit, _ in tried[day][_ROAD_RUNS:]]):
                del models[day]
        if not models:
            break
    fitted = []
    for start, own in zip(first, tried, strict=True):
        best = min(range(_ROAD_RUNS, len(own)), key=lambda at: _standing(own[at][0]))
        fitted.append(
            FittedDay(start, own[best][1], tuple(f for f, _ in own[: best + 1]), len(own))
        )
    return tuple(fitted)


def _standing(fit: DayFit) -> tuple[int, int, float]:
    """Travel time comes first: it is what an alternative is judged by."""
    slow = fit.checks[(fit.checks["series"] == 0) & fit.checks["decides"]]
    return int((~slow["passed"]).sum()), fit.deciding.count(False), fit.error


def _finished(fits: list[DayFit]) -> bool:
    errors = [fit.error for fit in fits if all(fit.deciding)]
    return bool(errors) and (
        errors[-1] < _CLOSE or errors[-1] > _LITTLE * min(errors[:-1], default=np.inf)
    )
