"""How well weighted days stand for all days: one typical day, FHWA's rule and balanced days."""

from dataclasses import dataclass

import numpy as np
from scenarist.analysis.scenarios.balanced import balance
from scenarist.analysis.scenarios.corridor import Measure
from scenarist.analysis.scenarios.distribution import DayDistribution, distribution_of
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.scenarios.representative import Stratum, stratum_of
from scenarist.analysis.scenarios.selection import Selection


@dataclass(frozen=True)
class Approach:
    """A way to choose days. Arrays have a row for the corridor, then one per location."""

    key: str  # typical, fhwa, balanced, or chosen (by hand)
    days: np.ndarray
    weights: np.ndarray
    statistics: np.ndarray  # a column for each of distribution.STATISTICS
    errors: np.ndarray  # the mean of those four absolute errors, as a share
    delay_errors: np.ndarray  # signed shares; NaN without speeds

    @property
    def location_error(self) -> float:
        return float(self.errors[1:].mean())


@dataclass(frozen=True)
class Fidelity:
    measure: Measure  # travel_time in minutes or, without speeds, volume in vehicles an hour
    statistics: np.ndarray  # of all days, laid out as an Approach's
    free_flow: np.ndarray
    approaches: tuple[Approach, ...]
    in_use: Approach  # the one that gives the selection's days


def measure_fidelity(record: DayRecord, selection: Selection) -> Fidelity:
    whole = distribution_of(record, selection.used_days)
    strata = strata_of(record, selection)
    approaches = compare_approaches(record, whole, whole, strata)
    days = np.array([day.day for _, day in selection.representatives])
    in_use = approaches[selection.rule]
    if not np.array_equal(days, in_use.days):
        in_use = approaches["chosen"] = evaluate("chosen", whole, days, in_use.weights)
    return Fidelity(
        record.key_measures[0], whole.statistics, whole.free_flow, (*approaches.values(),), in_use
    )


def strata_of(record: DayRecord, selection: Selection) -> list[Stratum]:
    return [stratum_of(record, day.stands_for) for _, day in selection.representatives]


def compare_approaches(
    record: DayRecord,
    chosen_from: DayDistribution,
    tested_on: DayDistribution,
    strata: list[Stratum],
) -> dict[str, Approach]:
    """`strata` divide the days of `chosen_from`."""
    weights = np.array([len(stratum.days) for stratum in strata]) / len(chosen_from.days)
    typical = stratum_of(record, chosen_from.days).ranked[:1]
    nearest = np.array([stratum.ranked[0] for stratum in strata])
    balanced = balance(chosen_from, strata)
    return {
        "typical": evaluate("typical", tested_on, typical, np.ones(1)),
        "fhwa": evaluate("fhwa", tested_on, nearest, weights),
        "balanced": evaluate("balanced", tested_on, balanced, weights),
    }


def evaluate(key: str, whole: DayDistribution, days: np.ndarray, weights: np.ndarray) -> Approach:
    return Approach(key, days, weights, whole.of(days, weights), *whole.errors(days, weights))


def evaluate_selection(record: DayRecord, selection: Selection) -> Approach:
    days, weights = zip(*((d.day, d.weight) for _, d in selection.representatives), strict=True)
    whole = distribution_of(record, selection.used_days)
    return evaluate(selection.rule, whole, np.array(days), np.array(weights))
