"""How the simulation fared."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note
from scenarist.analysis.scenarios.calibration.criteria import CriteriaScores
from scenarist.analysis.scenarios.calibration.runs import ModelRun

# Incomplete: nothing that decides has failed, but a deciding series or an interval is lacking.
Verdict = Literal["calibrated", "failing", "incomplete", "no_bands"]


@dataclass(frozen=True)
class QueueCheck:
    """One test of a queue. Places and lengths are miles, and times are minutes after midnight."""

    criterion: str  # one of QUEUE_TESTS
    place: int  # of the queue's head, in Targets.places
    observed: float
    simulated: float  # NaN where the model has no queue
    limit: float  # on how far apart those are
    passed: bool
    other_place: int | None = None  # where the model has the head instead

    @property
    def value(self) -> float:
        return abs(self.simulated - self.observed)


@dataclass(frozen=True)
class DayFit:
    """One run against its representative day. Values are in held units."""

    run: ModelRun
    scores: CriteriaScores
    checks: pd.DataFrame  # series, criterion, value, limit, passed, decides
    gehs: np.ndarray  # series x hour; of use for volumes only
    geh_share: float  # of all hourly flows, those under the limit
    queue_checks: tuple[QueueCheck, ...]
    queue_unseen: bool  # the day has a queue, and the run too few speeds to test it
    unserved_passed: bool | None  # None where it is unknown, or does not decide
    verdict: Verdict
    error: float  # the mean absolute error of the first key series given, as a share
    symptoms: tuple[Note, ...] = ()  # what is wrong, the likeliest cause first

    @property
    def simulated(self) -> np.ndarray:
        return self.run.values

    @property
    def given(self) -> np.ndarray:
        return self.run.given

    @property
    def series_passed(self) -> pd.Series:
        counted = self.checks[self.checks["decides"] | (self.checks["criterion"] != "GEH")]
        return counted.groupby("series", sort=False)["passed"].all()

    @property
    def deciding(self) -> list[bool]:
        """Whether each test that decides has passed."""
        demand = [] if self.unserved_passed is None else [self.unserved_passed]
        series = self.checks["passed"].to_numpy()[self.checks["decides"].to_numpy()].tolist()
        return [*series, *(check.passed for check in self.queue_checks), *demand]


@dataclass(frozen=True)
class Calibration:
    base: str  # empty while no alternative stands for today's road
    # By position in Targets.days; empty without simulation output.
    fits: dict[int, DayFit]  # the run that gives each day's verdict
    attempts: dict[int, list[list[DayFit]]]  # each attempt's seeds, with the one that speaks first
    seeds: pd.DataFrame  # day, alternative, series, runs, mean, sd, needed
    # alternative, series, observed, value, margin, change, change_margin, lacking (days).
    annual: pd.DataFrame
    deciding: tuple[int, ...]  # the key series, and those that the analyst has added
    left_out: frozenset[int]  # the days that the analyst has chosen not to judge
    cautions: tuple[Note, ...]  # output and settings that could not be used
