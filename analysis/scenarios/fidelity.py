"""How well weighted days stand for all days: one typical day, FHWA's rule and balanced days."""

from dataclasses import dataclass

import numpy as np
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.scenarios.balanced import balance
from scenarist.analysis.scenarios.corridor import Corridor, Measure
from scenarist.analysis.scenarios.representative import Slot, slot_of
from scenarist.analysis.scenarios.selection import RULE_TITLES, Selection
from scenarist.analysis.scenarios.yardstick import Yardstick, yardstick

APPROACH_TITLES = {
    "typical": "One typical day",
    "fhwa": RULE_TITLES["fhwa"],
    "balanced": RULE_TITLES["balanced"],
    "chosen": "Days chosen by hand",
}


@dataclass(frozen=True)
class Approach:
    """A way to choose days. Arrays have a row for the corridor, then one per location."""

    key: str  # of APPROACH_TITLES
    days: np.ndarray
    weights: np.ndarray
    statistics: np.ndarray  # a column for each of yardstick.STATISTICS
    errors: np.ndarray  # the mean of those four absolute errors, as a share
    delay_errors: np.ndarray  # signed shares; NaN without speeds

    @property
    def title(self) -> str:
        return APPROACH_TITLES[self.key]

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


def measure_fidelity(
    study: Corridor, selection: Selection, *, settings: object = None, progress: Progress = silent
) -> Fidelity:
    whole = yardstick(study, selection.used_days)
    slots = slots_of(study, selection)
    approaches = compare_approaches(study, whole, whole, slots)
    days = np.array([day.day for _, day in selection.representatives])
    in_use = approaches[selection.rule]
    if not np.array_equal(days, in_use.days):
        in_use = approaches["chosen"] = judge("chosen", whole, days, in_use.weights)
    return Fidelity(
        study.key_measures[0], whole.statistics, whole.free_flow, (*approaches.values(),), in_use
    )


def slots_of(study: Corridor, selection: Selection) -> list[Slot]:
    return [slot_of(study, day.stands_for) for _, day in selection.representatives]


def compare_approaches(
    study: Corridor, chosen_from: Yardstick, judged_on: Yardstick, slots: list[Slot]
) -> dict[str, Approach]:
    """`slots` divide the days of `chosen_from`."""
    weights = np.array([len(slot.days) for slot in slots]) / len(chosen_from.days)
    typical = slot_of(study, chosen_from.days).ranked[:1]
    nearest = np.array([slot.ranked[0] for slot in slots])
    balanced = balance(chosen_from, slots)
    return {
        "typical": judge("typical", judged_on, typical, np.ones(1)),
        "fhwa": judge("fhwa", judged_on, nearest, weights),
        "balanced": judge("balanced", judged_on, balanced, weights),
    }


def judge(key: str, whole: Yardstick, days: np.ndarray, weights: np.ndarray) -> Approach:
    return Approach(key, days, weights, whole.of(days, weights), *whole.errors(days, weights))


def judge_selection(study: Corridor, selection: Selection) -> Approach:
    days, weights = zip(*((d.day, d.weight) for _, d in selection.representatives), strict=True)
    whole = yardstick(study, selection.used_days)
    return judge(selection.rule, whole, np.array(days), np.array(weights))
