"""The result of a study: scenarios, their weights and the real days that stand for them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note
from scenarist.analysis.scenarios.edit_settings import Edit
from scenarist.analysis.scenarios.exclusions import Exclusions

DayRule = Literal["fhwa", "balanced"]
SET_ASIDE = 0  # the scenario number of a day or observation that the analyst has set aside


@dataclass(frozen=True)
class RepresentativeDay:
    day: int  # a position in Corridor.dates
    date: pd.Timestamp
    weight: float  # its share of all days; a scenario's days share the scenario's weight
    stands_for: np.ndarray  # the scenario's days, or its part of them if it has several
    score: float  # FHWA's, within the whole scenario
    reason: Note  # how it was chosen
    rank: int  # by that score among the days that it stands for, from 1
    fhwa_day: int  # the best-scoring of those with complete data, whatever its events


@dataclass(frozen=True)
class Scenario:
    number: int  # from 1; kept through edits, so there can be gaps
    name: str  # the analyst's, or its terms spelt out; files of simulation output may quote it
    terms: tuple[Note, ...]  # what sets it apart; empty if the analyst named it
    days: np.ndarray  # positions in Corridor.dates; with the interval unit there may be none
    weight: float
    scores: np.ndarray  # FHWA's score of each of `days`
    eligible: np.ndarray  # for each of `days`, whether its data and its events let a rule choose it
    representatives: tuple[RepresentativeDay, ...]  # the heaviest first; empty without days
    runners_up: tuple[int, ...]  # the next best eligible days, as positions in Corridor.dates
    # With the interval unit: the day and the interval nearest the scenario's centre.
    representative_interval: tuple[int, int] | None
    notes: tuple[Note, ...]  # such as why it has no day
    fingerprint: str  # of its members: what an edit of it is tied to


@dataclass(frozen=True)
class Selection:
    method: str
    k: int
    rule: DayRule
    fingerprint: str  # of the clusters before any edit
    scenarios: tuple[Scenario, ...]
    day_scenarios: np.ndarray  # the scenario number of each of Corridor.dates
    observation_scenarios: np.ndarray  # and of each observation
    exclusions: Exclusions  # the record's, and the days set aside
    edits: tuple[Edit, ...]  # those in force
    waiting_edits: dict[int, Note]  # why each of the others is not, by its position in the list
    notes: tuple[Note, ...]
    format_1: bool = False  # its days were chosen as that format's release chose them
    kept: bool = False  # from before an upgrade, after which the study would give another

    @property
    def fit(self) -> np.ndarray:
        """For each of Corridor.dates, whether it is eligible in its scenario."""
        days = [day for s in self.scenarios for day in s.days[s.eligible]]
        return np.isin(np.arange(len(self.day_scenarios)), days)

    @property
    def representatives(self) -> list[tuple[Scenario, RepresentativeDay]]:
        return [(scenario, day) for scenario in self.scenarios for day in scenario.representatives]

    @property
    def with_days(self) -> list[Scenario]:
        return [scenario for scenario in self.scenarios if scenario.representatives]

    @property
    def used_days(self) -> np.ndarray:
        return np.flatnonzero(self.day_scenarios != SET_ASIDE)

    def scenario(self, number: int) -> Scenario | None:
        return next((s for s in self.scenarios if s.number == number), None)
