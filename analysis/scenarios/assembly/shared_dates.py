"""Several roadways or periods on one set of dates."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.scenarios.calendar_weights import find_shift
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.exclusions import FEWEST_DAYS, Exclusions

USUAL_FLOOR = 100  # days
_WORTH_SHARING = 10  # days: for fewer, a roadway is not worth what it costs the others
_MANY_LOST = 0.1  # of a roadway's own days


def odd_ones_out(corridors: Sequence[Corridor]) -> dict[str, Note]:
    """Why each roadway that shares too few days with the better covered ones must go."""
    first, *others = sorted(corridors, key=lambda corridor: -len(corridor.dates))
    shared, reasons = first.dates, {}
    least = max(FEWEST_DAYS, min(_WORTH_SHARING, len(shared) / 2))
    for other in others:
        if len(both := shared.intersection(other.dates)) >= least:
            shared = both
        else:
            spans = {each.scope.roadway: _span(each) for each in (other, first)}
            reasons[other.scope.roadway] = note("scope.dates_apart", spans=spans, shared=len(both))
    return reasons


def on_shared_dates(
    corridors: Sequence[Corridor], other_periods: Sequence[Corridor] = ()
) -> tuple[Corridor, ...]:
    """A date that any of them leaves out is left out of all, and its reason says where."""
    every = [*corridors, *other_periods]
    dates = corridors[0].exclusions.dates
    reasons = [
        pd.Series(each.exclusions.reasons, each.exclusions.dates, object)
        .reindex(dates, fill_value=note("exclusions.no_traffic"))
        .to_numpy()
        for each in every
    ]
    nowhere = pd.notna(reasons).all(axis=0)
    exclusions = Exclusions(dates, pd.Series(reasons[0]).where(nowhere, None).to_numpy(copy=True))
    for each, own in zip(every, reasons, strict=True):
        period = each.scope.period if each.scope.period != corridors[0].scope.period else ""
        where = {"roadway": each.scope.roadway * (len(corridors) > 1), "period": period}
        placed = [why and note("exclusions.elsewhere", reason=why, **where) for why in own]
        exclusions.leave_out(pd.notna(own), placed)
    exclusions.require_days()

    count, notes = int(exclusions.used.sum()), list[Note]()
    if len(corridors) > 1 and count < (1 - _MANY_LOST) * max(len(c.dates) for c in corridors):
        spans = {each.scope.roadway: _span(each) for each in corridors}
        notes.append(caution("scope.dates_differ", spans=spans, shared=count))
    if count < USUAL_FLOOR:
        notes.append(caution("scope.few_days", count=count, floor=USUAL_FLOOR))
    shared = (each.on_dates(exclusions) for each in corridors)
    return tuple(replace(each, notes=(*each.notes, *notes, *_shift(each))) for each in shared)


def _shift(corridor: Corridor) -> list[Note]:
    """A trend or a step across the years, in the counts or else in the travel time."""
    for measure, profile in (("volume", corridor.flow), ("travel_time", corridor.travel_time)):
        if profile is not None and (
            shift := find_shift(corridor.dates, profile.mean(axis=1).clip(min=1e-9))
        ):
            return [caution("scope.shift", measure=measure, **vars(shift))]
    return []


def _span(corridor: Corridor) -> tuple[int, pd.Timestamp, pd.Timestamp]:
    return len(corridor.dates), corridor.dates[0], corridor.dates[-1]
