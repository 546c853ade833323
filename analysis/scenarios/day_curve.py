"""What each further simulated day buys, and how the days fare on weeks they were not drawn from."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.balanced import AllDays
from scenarist.analysis.scenarios.fidelity import strata_of, ways_to_choose
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.scenarios.representative import Stratum, divide, stratum_of
from scenarist.analysis.scenarios.selection import Selection

ERRORS = ["error", "delay_error", "benefit_error"]
FURTHER_DAYS = 4
_FEWEST_IN_A_HALF = 5


@dataclass(frozen=True)
class DayCurve:
    # days, approach (fhwa or balanced), and ERRORS as shares, over every corridor. Fewer days than
    # the selection's come from merging its most alike scenarios; more, from its widest ones.
    points: pd.DataFrame
    widest: int | None  # the number of the scenario that the next day should come from
    # The error of days chosen on odd weeks and judged on even ones, averaged with the reverse,
    # by approach; "all" uses every day of the other weeks. Empty if there are too few days.
    held_out: dict[str, float]


def trace_curve(record: DayRecord, selection: Selection, progress: Progress) -> DayCurve:
    whole = AllDays(record, selection.used_days, selection.format_1)
    strata, fit = strata_of(record, selection), selection.fit
    ladder = [strata]
    while len(ladder[0]) > 1:
        ladder.insert(0, _one_fewer(record, ladder[0], fit))
    parts: dict[int, list[Stratum]] = {}
    for (scenario, _), stratum in zip(selection.representatives, strata, strict=True):
        parts.setdefault(scenario.number, []).append(stratum)
    widened: list[int] = []
    while len(widened) < FURTHER_DAYS and (number := _widen(record, selection, parts)):
        widened.append(number)
        ladder.append([stratum for own in parts.values() for stratum in own])
    rows = []
    for step, rung in enumerate(ladder):
        progress(step / (len(ladder) + 2), note("progress.trying", n=len(rung)))
        ways = ways_to_choose(whole, rung)
        rows += [(len(rung), key, *whole.errors(*ways[key])) for key in ("fhwa", "balanced")]
    points = pd.DataFrame(rows, columns=["days", "approach", *ERRORS])
    progress(0.9, note("progress.other_weeks"))
    return DayCurve(points, widened[0] if widened else None, _held_out(whole, strata, fit))


def alternate_weeks(dates: pd.DatetimeIndex) -> np.ndarray:
    """True in every other week, counted from Mondays."""
    return (dates - pd.Timestamp("2001-01-01")).days.to_numpy() // 7 % 2 == 1


def _held_out(whole: AllDays, strata: list[Stratum], fit: np.ndarray) -> dict[str, float]:
    record, used, odd = whole.record, whole.days, alternate_weeks(whole.record.dates)
    if min(odd[used].sum(), (~odd[used]).sum()) < _FEWEST_IN_A_HALF:
        return {}
    halves, errors = [AllDays(record, used[h[used]], whole.format_1) for h in (odd, ~odd)], []
    for known, other in (halves, halves[::-1]):
        parts = (np.intersect1d(stratum.days, known.days) for stratum in strata)
        ways = ways_to_choose(known, [stratum_of(record, days, fit) for days in parts if len(days)])
        ways["all"] = known.days, known.weights
        errors.append({key: other.errors(*way)[0] for key, way in ways.items()})
    return pd.DataFrame(errors).mean().to_dict()


def _spread(record: DayRecord, days: np.ndarray) -> float:
    profiles = record.key_profile[days]
    return float(((profiles - profiles.mean(axis=0)) ** 2).sum())


def _one_fewer(record: DayRecord, strata: list[Stratum], fit: np.ndarray) -> list[Stratum]:
    """Ward's step: join the two whose union adds least to the spread."""
    sizes = np.array([len(stratum.days) for stratum in strata])
    means = np.array([record.key_profile[stratum.days].mean(axis=0) for stratum in strata])
    added = ((means[:, None] - means) ** 2).sum(axis=2) / (1 / sizes[:, None] + 1 / sizes)
    np.fill_diagonal(added, np.inf)
    pair = np.unravel_index(added.argmin(), added.shape)
    joined = stratum_of(record, np.union1d(*(strata[i].days for i in pair)), fit)
    return [joined, *(stratum for i, stratum in enumerate(strata) if i not in pair)]


def _widen(record: DayRecord, selection: Selection, parts: dict[int, list[Stratum]]) -> int | None:
    """Take one more day from the scenario with most spread left. Returns its number."""
    spreads = {
        s.number: sum(_spread(record, stratum.days) for stratum in parts[s.number])
        for s in selection.scenarios
        if len(s.days) and s.eligible.sum() > len(parts[s.number])
    }
    if not spreads:
        return None
    number = max(spreads, key=spreads.__getitem__)
    days = np.flatnonzero(selection.day_scenarios == number)
    parts[number] = divide(record, days, len(parts[number]) + 1, selection.fit)
    return number
