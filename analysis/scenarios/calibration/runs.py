"""A simulation's runs, in one form whatever made them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from scenarist.analysis.inputs import FileReport
from scenarist.analysis.notes import Note
from scenarist.analysis.scenarios.assembly.grid import SLOWEST_MPH
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.corridor import MEASURES, Measure

BASE = "base"
Year = Literal["base", "design"]


@dataclass(frozen=True)
class ModelRun:
    """One seed of one attempt at a day, under one alternative."""

    day: int  # a position in Targets.days
    values: np.ndarray  # series x interval, in held units; NaN where it is lacking
    given: np.ndarray  # whether the run says anything of each series
    alternative: str = BASE
    year: Year = "base"
    attempt: int = 1  # at this day, alternative and year; the highest is the one that counts
    seed: str = ""
    name: str = ""  # what the analyst knows it by, such as its file
    drop: float = np.inf  # InputFile.drop: orders attempts that come from different sources
    demand: float = np.nan  # vehicles that were to enter
    unserved: float = np.nan  # those of them that never did
    waiting_veh_h: float = np.nan  # spent waiting to enter, which counts as delay
    proposed: bool = False  # given as an alternative, so never today's road for want of another
    # Its standard kind, and the replay's change in delay in percent at the run's own size.
    screened: tuple[str, float] | None = None

    @property
    def case(self) -> tuple[int, str, Year]:
        return self.day, self.alternative, self.year


@dataclass(frozen=True)
class Simulation:
    runs: tuple[ModelRun, ...] = ()
    files: tuple[FileReport, ...] = ()
    notes: tuple[Note, ...] = ()

    def joined(self, more: Iterable[ModelRun]) -> "Simulation":
        """With these runs too, and each case's attempts numbered from 1."""
        runs = [*self.runs, *more]
        turns = [(run.drop, at >= len(self.runs), run.attempt) for at, run in enumerate(runs)]
        tried = defaultdict(set)
        for run, turn in zip(runs, turns, strict=True):
            tried[run.case].add(turn)
        numbered = (
            replace(run, attempt=sorted(tried[run.case]).index(turn) + 1)
            for run, turn in zip(runs, turns, strict=True)
        )
        return replace(self, runs=tuple(sorted(numbered, key=lambda run: run.attempt)))

    @property
    def latest(self) -> dict[tuple[int, str, Year], list[ModelRun]]:
        """The seeds of each case's last attempt."""
        last = {run.case: run.attempt for run in sorted(self.runs, key=lambda run: run.attempt)}
        seeds = defaultdict(list)
        for run in self.runs:
            if run.attempt == last[run.case]:
                seeds[run.case].append(run)
        return dict(seeds)


def run_of(
    targets: Targets, day: int, readings: Mapping[Measure, np.ndarray], **about: Any
) -> ModelRun:
    """From arrays of Targets.places x interval, in held units. `about` are ModelRun's fields."""
    values = np.full((1, len(MEASURES), targets.width, len(targets.scope.starts)), np.nan)
    for measure, grid in readings.items():
        values[0, MEASURES.index(measure), : len(grid)] = grid
    series, given = as_series(values, ~np.isnan(values).all(axis=3), targets)
    return ModelRun(day, series[0], given[0], **about)


def as_series(
    values: np.ndarray, given: np.ndarray, targets: Targets
) -> tuple[np.ndarray, np.ndarray]:
    """Run x measure x place as run x series.

    Travel times that a run does not give are filled in, in the way that the observed ones were.
    """
    times, speeds = (values[:, MEASURES.index(m)] for m in ("travel_time", "speed"))
    timed, sped = (given[:, MEASURES.index(m)] for m in ("travel_time", "speed"))
    for at, place in enumerate(targets.places):
        if place.timed and place.length_mi and (derive := sped[:, at] & ~timed[:, at]).any():
            times[derive, at] = 60 * place.length_mi / np.maximum(speeds[derive, at], SLOWEST_MPH)
            timed[derive, at] = True
    for at, route in targets.route_at.items():
        if parts := list(route.parts):
            derive = timed[:, parts].all(axis=1) & ~timed[:, at]
            times[derive, at] = list(route.parts.values()) @ times[derive][:, parts]
            timed[derive, at] = True
    measures = [MEASURES.index(series.measure) for series in targets.series]
    places = [series.place for series in targets.series]
    return values[:, measures, places], given[:, measures, places]
