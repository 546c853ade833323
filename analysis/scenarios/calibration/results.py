"""How the simulation fared."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.calibration.criteria import CriteriaScores

# Incomplete: nothing that decides has failed, but a key series or an interval is lacking.
Verdict = Literal["calibrated", "failing", "incomplete", "no_bands"]


@dataclass(frozen=True)
class DayFit:
    """The base alternative on one representative day. Values are in held units."""

    simulated: np.ndarray  # series x interval: the mean over seeds
    seeds: np.ndarray  # how many runs give each series
    scores: CriteriaScores
    checks: pd.DataFrame  # series, criterion, value, limit, passed
    gehs: np.ndarray  # series x hour; of use for volumes only
    geh_share: float  # of all hourly flows, those under the limit
    verdict: Verdict

    @property
    def series_passed(self) -> pd.Series:
        return self.checks.groupby("series", sort=False)["passed"].all()


@dataclass(frozen=True)
class Calibration:
    base: str
    fits: dict[int, DayFit]  # by position in Targets.days; empty without simulation output
    seeds: pd.DataFrame  # day, alternative, series, runs, mean, sd, needed
    # alternative, series, observed, value, margin, change, change_margin, lacking (days).
    annual: pd.DataFrame
