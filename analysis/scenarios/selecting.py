"""The stage that turns a partition and the analyst's edits into scenarios and their days."""

import hashlib

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.clustering.space import Space
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.scenarios.balanced import balance
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.editing import Draft, replay, start_draft
from scenarist.analysis.scenarios.names import MOST, name_scenarios
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.representative import (
    Slot,
    day_scores,
    divide,
    eligible_days,
    rank,
)
from scenarist.analysis.scenarios.selection import (
    SET_ASIDE,
    DayRule,
    RepresentativeDay,
    Scenario,
    Selection,
)
from scenarist.analysis.scenarios.settings import SavedSelection, ScenarioSettings
from scenarist.analysis.scenarios.traits import traits_of
from scenarist.analysis.scenarios.yardstick import yardstick
from scenarist.presentation.palette import series_colour

RUNNERS_UP = 5
_WHY: dict[DayRule, str] = {
    "fhwa": "Nearest the mean, by FHWA's rule",
    "balanced": "Balanced with the other days, from the better-scoring half",
}
_OUTSIDE = "Balanced with the other days, from beyond the better half, as the record is short"
_ALONE = "Unlike the scenario's other days, so it stands for itself"
_NO_DAY = "No day spends enough of its time in this scenario, so it has no day and no weight."


def select(
    study: Corridor,
    observations: Observations,
    comparison: Comparison,
    *,
    settings: ScenarioSettings | SavedSelection,
    progress: Progress = silent,
) -> Selection:
    partition = comparison.pick(settings.choice)
    draft = start_draft(study, observations, partition)
    whole = "".join(map(draft.fingerprint, draft.numbers))
    applied, waiting = replay(draft, settings.edits, partition, comparison.space)
    kept_rows = draft.kept_rows
    members = {n: np.flatnonzero((draft.rows == n) & kept_rows) for n in draft.numbers}
    given = {number: name for number, name in draft.names.items() if number in members}
    names = name_scenarios(observations.traits, members, given, study.weather_is_daily)
    picks, overruled = _pick_days(draft, settings.day_rule)
    day_events = traits_of(study, by_day=True).events
    scenarios = tuple(
        _scenario(draft, number, names[number], picks[number], rows, comparison.space, day_events)
        for number, rows in members.items()
    )
    day_scenarios = np.where(draft.aside == "", draft.days, SET_ASIDE)
    return Selection(
        method=partition.method,
        k=partition.k,
        rule=settings.day_rule,
        fingerprint=hashlib.sha256(whole.encode()).hexdigest()[:10],
        scenarios=scenarios,
        day_scenarios=day_scenarios,
        observation_scenarios=np.where(kept_rows, draft.rows, SET_ASIDE),
        ledger=_ledger(study, day_scenarios, draft.aside),
        edits=tuple(applied),
        waiting_edits=tuple(waiting),
        notes=(*overruled, *(f"{s.name}: {s.note}" for s in scenarios if s.note)),
    )


def _pick_days(
    draft: Draft, rule: DayRule
) -> tuple[dict[int, list[tuple[Slot, int, str]]], list[str]]:
    """Each scenario's slots with their day and why; and notes on days chosen by hand in vain."""
    study, owners, slots, whys, notes = draft.study, [], [], [], []
    for number in draft.numbers:
        days, chosen = draft.days_of(number), draft.chosen.get(number, {})
        for slot in divide(study, days, draft.counts.get(number, 1)) if len(days) else []:
            by_hand = [day for day in chosen if day in slot.ranked][-1:]
            owners.append(number)
            slots.append(Slot(slot.days, np.array(by_hand), 1) if by_hand else slot)
            reason = f": {chosen[by_hand[0]]}" if by_hand and chosen[by_hand[0]] else ""
            part = f", among its {len(slot.days)} like days" * (1 < len(slot.days) < len(days))
            why = _ALONE if len(slot.days) == 1 < len(days) else _WHY[rule] + part
            whys.append(f"Chosen by the analyst{reason}" if by_hand else why)
    days = np.array([slot.ranked[0] for slot in slots])
    if rule == "balanced":
        days = balance(yardstick(study, np.flatnonzero(draft.aside == "")), slots)
    for chosen in draft.chosen.values():
        notes += [
            f"{study.dates[day]:%Y-%m-%d} was chosen by hand, but a later edit has displaced it."
            for day in list(chosen)[-1:]
            if day not in days
        ]
    picks: dict[int, list[tuple[Slot, int, str]]] = {number: [] for number in draft.numbers}
    for number, slot, day, why in zip(owners, slots, days.tolist(), whys, strict=True):
        outside = day not in slot.ranked[: slot.better_half]
        picks[number].append((slot, day, _OUTSIDE if outside else why))
    return picks, notes


def _scenario(
    draft: Draft,
    number: int,
    name: str,
    picks: list[tuple[Slot, int, str]],
    rows: np.ndarray,
    space: Space,
    day_events: dict[str, np.ndarray],
) -> Scenario:
    study, days, total = draft.study, draft.days_of(number), int((draft.aside == "").sum())
    scores, eligible, note = np.zeros(0), np.zeros(0, bool), _NO_DAY
    if len(days):
        scores, eligible, note = day_scores(study, days), eligible_days(study, days), ""
    representatives = tuple(
        RepresentativeDay(
            day,
            study.dates[day],
            len(slot.days) / total,
            slot.days,
            float(scores[np.searchsorted(days, day)]),
            why,
        )
        for slot, day, why in picks
    )
    taken = [representative.day for representative in representatives]
    if filled := study.filled_share[taken].max(initial=0):
        note = (
            "None of its days has complete data, so its day is one of the most nearly complete: "
            f"{filled:.1%} of the readings are estimates."
        )
    elif eligible.sum() < len(days) / 4:
        note = f"Only {eligible.sum()} of its {len(days)} days have the complete data to be chosen."
    others = [day for day in rank(days, scores, eligible).tolist() if day not in taken]
    if taken:
        missing = _missing_event(draft, rows, taken, others, day_events)
        note = " ".join(filter(None, (note, missing)))
    return Scenario(
        number=number,
        name=name,
        colour=series_colour(number - 1),
        days=days,
        weight=len(days) / total,
        scores=scores,
        eligible=eligible,
        representatives=representatives,
        runners_up=tuple(others[:RUNNERS_UP]),
        representative_interval=_central_interval(draft, rows, space),
        note=note,
        fingerprint=draft.fingerprint(number),
    )


def _missing_event(
    draft: Draft,
    rows: np.ndarray,
    taken: list[int],
    others: list[int],
    by_day: dict[str, np.ndarray],
) -> str:
    """Days are scored on traffic alone, so one may lack the event that names its scenario."""
    events = draft.observations.traits.events
    named = [event for event, mask in events.items() if mask[rows].mean() > MOST]
    for event in named:
        if not by_day[event][taken].any():
            rival = next((day for day in others if by_day[event][day]), None)
            lacks = f"Its day has no {event}, though its traffic is typical of the scenario."
            if rival is None:
                return lacks
            date = draft.study.dates[rival]
            return f"{lacks} Its best-scoring {event} day is {date:%Y-%m-%d}."
    return ""


def _central_interval(draft: Draft, rows: np.ndarray, space: Space) -> tuple[int, int] | None:
    if draft.observations.intervals is None:
        return None
    days, intervals = draft.observations.days[rows], draft.observations.intervals[rows]
    estimated = draft.study.readings.filled[days, :, intervals].any(axis=1)
    nearest = np.lexsort((space.distances_to_centre(rows), estimated))[0]
    return int(days[nearest]), int(intervals[nearest])


def _ledger(study: Corridor, day_scenarios: np.ndarray, aside: np.ndarray) -> pd.DataFrame:
    ledger = study.ledger.assign(scenario=pd.Series(pd.NA, study.ledger.index, dtype="Int64"))
    rows, kept = ledger.index[ledger["cause"] == ""], day_scenarios != SET_ASIDE
    ledger.loc[rows[kept], "scenario"] = day_scenarios[kept]
    if not kept.all():
        ledger.loc[rows[~kept], "excluded"] = aside[~kept]
        ledger.loc[rows[~kept], "cause"] = "Set aside"
    return ledger
