"""The stage that turns a partition and the analyst's edits into scenarios and their days."""

import hashlib

import numpy as np
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.clustering.settings import Choice
from scenarist.analysis.clustering.space import Space
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.scenarios.balanced import balance
from scenarist.analysis.scenarios.distribution import distribution_of
from scenarist.analysis.scenarios.edit_settings import Edit
from scenarist.analysis.scenarios.editing import Draft, replay, start_draft
from scenarist.analysis.scenarios.exclusions import Exclusions
from scenarist.analysis.scenarios.names import MOST, name_terms, spell_names
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.scenarios.representative import (
    Stratum,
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

RUNNERS_UP = 5
_BY_RULE: dict[DayRule, Note] = {"fhwa": note("days.nearest"), "balanced": note("days.balanced")}
# A stratum, the day that stands for it, and how that day was chosen.
_Pick = tuple[Stratum, int, Note]


def select(
    record: DayRecord,
    observations: Observations,
    comparison: Comparison,
    choice: Choice,
    rule: DayRule,
    edits: tuple[Edit, ...],
) -> Selection:
    partition = comparison.pick(choice)
    draft = start_draft(record, observations, partition)
    whole = "".join(map(draft.fingerprint, draft.numbers))
    waiting = replay(draft, edits, partition, comparison.space)
    kept_rows = draft.kept_rows
    members = {n: np.flatnonzero((draft.rows == n) & kept_rows) for n in draft.numbers}
    given = {number: name for number, name in draft.names.items() if number in members}
    terms = name_terms(observations.conditions, members, given)
    names, picks = spell_names(terms, given), _pick_days(draft, rule)
    scenarios = tuple(
        _scenario(draft, n, names[n], terms.get(n, ()), picks[n], rows, comparison.space)
        for n, rows in members.items()
    )
    taken = {day for own in picks.values() for _, day, _ in own}
    by_hand = [day for chosen in draft.chosen.values() for day in list(chosen)[-1:]]
    notes = [note("days.displaced", date=record.dates[day]) for day in by_hand if day not in taken]
    notes += [note("days.of_scenario", name=s.name, notes=s.notes) for s in scenarios if s.notes]
    reasons = record.exclusions.reasons.copy()
    reasons[record.exclusions.used] = draft.aside
    return Selection(
        method=partition.method,
        k=partition.k,
        rule=rule,
        fingerprint=hashlib.sha256(whole.encode()).hexdigest()[:10],
        scenarios=scenarios,
        day_scenarios=np.where(draft.kept_days, draft.days, SET_ASIDE),
        observation_scenarios=np.where(kept_rows, draft.rows, SET_ASIDE),
        exclusions=Exclusions(record.exclusions.dates, reasons),
        edits=tuple(edit for position, edit in enumerate(edits) if position not in waiting),
        waiting_edits=waiting,
        notes=tuple(notes),
    )


def _pick_days(draft: Draft, rule: DayRule) -> dict[int, list[_Pick]]:
    record, owners, strata, reasons = draft.record, [], [], []
    for number in draft.numbers:
        days, chosen = draft.days_of(number), draft.chosen.get(number, {})
        for stratum in divide(record, days, draft.counts.get(number, 1)) if len(days) else []:
            if by_hand := [day for day in chosen if day in stratum.ranked][-1:]:
                reasons.append(note("days.by_hand", reason=chosen[by_hand[0]]))
            elif (size := len(stratum.days)) == len(days):
                reasons.append(_BY_RULE[rule])
            else:
                among = note("days.among", how=_BY_RULE[rule], size=size)
                reasons.append(among if size > 1 else note("days.alone"))
            owners.append(number)
            strata.append(Stratum(stratum.days, np.array(by_hand), 1) if by_hand else stratum)
    days = np.array([stratum.ranked[0] for stratum in strata])
    if rule == "balanced":
        days = balance(distribution_of(record, np.flatnonzero(draft.kept_days)), strata)
    picks: dict[int, list[_Pick]] = {number: [] for number in draft.numbers}
    for number, stratum, day, reason in zip(owners, strata, days.tolist(), reasons, strict=True):
        outside = day not in stratum.ranked[: stratum.better_half]
        picks[number].append((stratum, day, note("days.short_record") if outside else reason))
    return picks


def _scenario(
    draft: Draft,
    number: int,
    name: str,
    terms: tuple[Note, ...],
    picks: list[_Pick],
    rows: np.ndarray,
    space: Space,
) -> Scenario:
    record, days, total = draft.record, draft.days_of(number), int(draft.kept_days.sum())
    scores, eligible, notes = np.zeros(0), np.zeros(0, bool), [caution("days.none")]
    if len(days):
        scores, eligible, notes = day_scores(record, days), eligible_days(record, days), []
    score = dict(zip(days.tolist(), scores.tolist(), strict=True))
    representatives = tuple(
        RepresentativeDay(day, record.dates[day], len(s.days) / total, s.days, score[day], reason)
        for s, day, reason in picks
    )
    taken = [representative.day for representative in representatives]
    if filled := record.filled_share[taken].max(initial=0):
        notes.append(caution("days.none_complete", filled=filled))
    elif eligible.sum() < len(days) / 4:
        notes.append(note("days.few_complete", complete=int(eligible.sum()), days=len(days)))
    others = [day for day in rank(days, scores, eligible).tolist() if day not in taken]
    if taken and (missing := _missing_event(draft, rows, taken, others)):
        notes.append(missing)
    return Scenario(
        number=number,
        name=name,
        terms=terms,
        days=days,
        weight=len(days) / total,
        scores=scores,
        eligible=eligible,
        representatives=representatives,
        runners_up=tuple(others[:RUNNERS_UP]),
        representative_interval=_central_interval(draft.observations, rows, space),
        notes=tuple(notes),
        fingerprint=draft.fingerprint(number),
    )


def _missing_event(
    draft: Draft, rows: np.ndarray, taken: list[int], others: list[int]
) -> Note | None:
    """Days are scored on traffic alone, so one may lack the event that names its scenario."""
    by_day = draft.observations.day_conditions.events
    for event, mask in draft.observations.conditions.events.items():
        if mask[rows].mean() > MOST and not by_day[event][taken].any():
            best = next((draft.record.dates[day] for day in others if by_day[event][day]), None)
            return caution("days.lacks_event", event=event, best=best)
    return None


def _central_interval(seen: Observations, rows: np.ndarray, space: Space) -> tuple[int, int] | None:
    if seen.intervals is None:
        return None
    nearest = rows[np.lexsort((space.distances_to_centre(rows), seen.estimated[rows]))[0]]
    return int(seen.days[nearest]), int(seen.intervals[nearest])
