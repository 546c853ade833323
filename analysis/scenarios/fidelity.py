"""How well weighted days stand for all days: one typical day, FHWA's rule and balanced days."""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.scenarios.balanced import AllDays
from scenarist.analysis.scenarios.congestion.replay import AlternativeName
from scenarist.analysis.scenarios.corridor import Corridor, Measure
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.scenarios.representative import Stratum, stratum_of
from scenarist.analysis.scenarios.selection import Selection

WeightedDays = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class ScreenedBenefit:
    """An alternative's replayed change in delay on the average day."""

    change: float
    change_pct: float


@dataclass(frozen=True)
class Approach:
    """A way to choose days. Arrays have a row for the corridor, each location and each route."""

    key: str  # all, typical, fhwa, balanced, or chosen (by hand)
    days: np.ndarray
    weights: np.ndarray
    statistics: np.ndarray  # a column for each of distribution.STATISTICS
    errors: np.ndarray  # the mean of those four absolute errors, as a share
    delay_errors: np.ndarray  # signed shares; NaN without speeds
    benefits: dict[AlternativeName, ScreenedBenefit]
    benefit_error: float  # the mean over the alternatives to be tested; NaN if none is replayed

    @property
    def location_error(self) -> float:
        return float(self.errors[1:].mean())


@dataclass(frozen=True)
class Fidelity:
    """On one corridor."""

    measure: Measure  # travel_time in minutes or, without speeds, volume in vehicles an hour
    whole: Approach  # all days
    free_flow: np.ndarray
    approaches: tuple[Approach, ...]
    in_use: Approach  # the one that gives the selection's days

    @property
    def statistics(self) -> np.ndarray:
        return self.whole.statistics


def measure_fidelity(record: DayRecord, selection: Selection) -> tuple[Fidelity, ...]:
    """One for each of the record's corridors."""
    whole = AllDays(record, selection.used_days, selection.format_1)
    ways, in_use = ways_to_choose(whole, strata_of(record, selection)), str(selection.rule)
    if not np.array_equal(days_of(selection)[0], ways[in_use][0]):
        in_use, ways["chosen"] = "chosen", days_of(selection)
    found = []
    for at, corridor in enumerate(record.corridors):
        approaches = {key: evaluate(key, whole, at, *way) for key, way in ways.items()}
        everything = evaluate("all", whole, at, whole.days, whole.weights)
        measure, free_flow = corridor.key_measures[0], whole.distributions[at].free_flow
        own = (*approaches.values(),), approaches[in_use]
        found.append(Fidelity(measure, everything, free_flow, *own))
    return tuple(found)


def days_of(selection: Selection) -> WeightedDays:
    days, weights = zip(*((d.day, d.weight) for _, d in selection.representatives), strict=True)
    return np.array(days), np.array(weights)


def strata_of(record: DayRecord, selection: Selection) -> list[Stratum]:
    fit = selection.fit
    return [stratum_of(record, day.stands_for, fit) for _, day in selection.representatives]


def ways_to_choose(whole: AllDays, strata: list[Stratum]) -> dict[str, WeightedDays]:
    """`strata` divide the days of `whole`."""
    weights = whole.shares(strata)
    return {
        "typical": (stratum_of(whole.record, whole.days).ranked[:1], np.ones(1)),
        "fhwa": (np.array([stratum.ranked[0] for stratum in strata]), weights),
        "balanced": (whole.balance(strata), weights),
    }


def evaluate(key: str, whole: AllDays, at: int, days: np.ndarray, weights: np.ndarray) -> Approach:
    """On the corridor at that position in the record."""
    distribution, effects, benefits = whole.distributions[at], whole.record.effects[at], {}
    if effects.delay is not None:
        delay = float(weights @ effects.delay[days]) or np.inf
        changes = {name: float(weights @ each[days]) for name, each in effects.changes.items()}
        benefits = {
            name: ScreenedBenefit(change, 100 * change / delay) for name, change in changes.items()
        }
    misses = [
        abs(weights @ shares[days] - whole.weights @ shares[whole.days])
        for shares in whole.record.responses(at).values()
    ]
    statistics = distribution.statistics if key == "all" else distribution.of(days, weights)
    errors, miss = distribution.errors_of(statistics), float(np.mean(misses)) if misses else np.nan
    return Approach(key, days, weights, statistics, *errors, benefits, miss)


def evaluate_selection(record: DayRecord, selection: Selection, corridor: Corridor) -> Approach:
    whole, at = AllDays(record, selection.used_days), record.position(corridor)
    return evaluate(selection.rule, whole, at, *days_of(selection))
