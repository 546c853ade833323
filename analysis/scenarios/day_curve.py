"""What each further simulated day buys, and how the days fare on weeks they were not drawn from."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.fidelity import compare_approaches, judge, slots_of
from scenarist.analysis.scenarios.representative import Slot, divide, eligible_days, slot_of
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.yardstick import yardstick

FURTHER_DAYS = 6
_FEWEST_IN_A_HALF = 5


@dataclass(frozen=True)
class DayCurve:
    # days, approach (fhwa or balanced), error, delay_error (absolute), as shares. Fewer days than
    # the selection's come from merging its most alike scenarios; more, from its widest ones.
    points: pd.DataFrame
    widest: int | None  # the number of the scenario that the next day should come from
    # The error of days chosen on odd weeks and judged on even ones, averaged with the reverse,
    # by approach; "all" uses every day of the other weeks. Empty if there are too few days.
    held_out: dict[str, float]


def trace_curve(
    study: Corridor, selection: Selection, *, settings: object = None, progress: Progress = silent
) -> DayCurve:
    whole, slots = yardstick(study, selection.used_days), slots_of(study, selection)
    ladder = [slots]
    while len(ladder[0]) > 1:
        ladder.insert(0, _one_fewer(study, ladder[0]))
    parts: dict[int, list[Slot]] = {}
    for (scenario, _), slot in zip(selection.representatives, slots, strict=True):
        parts.setdefault(scenario.number, []).append(slot)
    widened: list[int] = []
    while len(widened) < FURTHER_DAYS and (number := _widen(study, selection, parts)):
        widened.append(number)
        ladder.append([slot for own in parts.values() for slot in own])
    rows = []
    for step, rung in enumerate(ladder):
        progress(step / (len(ladder) + 2), f"Trying {len(rung)} days")
        approaches = compare_approaches(study, whole, whole, rung)
        rows += [
            (len(rung), key, approaches[key].errors[0], abs(approaches[key].delay_errors[0]))
            for key in ("fhwa", "balanced")
        ]
    points = pd.DataFrame(rows, columns=["days", "approach", "error", "delay_error"])
    progress(0.9, "Judging the days on other weeks")
    return DayCurve(points, widened[0] if widened else None, held_out(study, slots))


def alternate_weeks(dates: pd.DatetimeIndex) -> np.ndarray:
    """True in every other week, counted from Mondays."""
    return (dates - pd.Timestamp("2001-01-01")).days.to_numpy() // 7 % 2 == 1


def held_out(study: Corridor, slots: list[Slot]) -> dict[str, float]:
    used, odd = np.sort(np.concatenate([slot.days for slot in slots])), alternate_weeks(study.dates)
    if min(odd[used].sum(), (~odd[used]).sum()) < _FEWEST_IN_A_HALF:
        return {}
    errors = []
    for half in (odd, ~odd):
        known, other = used[half[used]], yardstick(study, used[~half[used]])
        parts = [slot_of(study, s.days[half[s.days]]) for s in slots if half[s.days].any()]
        approaches = compare_approaches(study, yardstick(study, known), other, parts)
        approaches["all"] = judge("all", other, known, np.ones(len(known)))
        errors.append({key: approach.errors[0] for key, approach in approaches.items()})
    return pd.DataFrame(errors).mean().to_dict()


def _spread(study: Corridor, days: np.ndarray) -> float:
    profiles = study.key_profile[days]
    return float(((profiles - profiles.mean(axis=0)) ** 2).sum())


def _one_fewer(study: Corridor, slots: list[Slot]) -> list[Slot]:
    """Ward's step: join the two whose union adds least to the spread."""
    sizes = np.array([len(slot.days) for slot in slots])
    means = np.array([study.key_profile[slot.days].mean(axis=0) for slot in slots])
    added = ((means[:, None] - means) ** 2).sum(axis=2) / (1 / sizes[:, None] + 1 / sizes)
    np.fill_diagonal(added, np.inf)
    pair = np.unravel_index(added.argmin(), added.shape)
    joined = slot_of(study, np.union1d(*(slots[i].days for i in pair)))
    return [joined, *(slot for i, slot in enumerate(slots) if i not in pair)]


def _widen(study: Corridor, selection: Selection, parts: dict[int, list[Slot]]) -> int | None:
    """Take one more day from the scenario with most spread left. Returns its number."""
    spreads = {
        s.number: sum(_spread(study, slot.days) for slot in parts[s.number])
        for s in selection.scenarios
        if len(s.days) and eligible_days(study, s.days).sum() > len(parts[s.number])
    }
    if not spreads:
        return None
    number = max(spreads, key=spreads.__getitem__)
    days = np.flatnonzero(selection.day_scenarios == number)
    parts[number] = divide(study, days, len(parts[number]) + 1)
    return number
