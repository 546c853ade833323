"""The stage that turns a partition and the analyst's edits into scenarios and their days."""

import hashlib
from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.clustering.settings import Choice
from scenarist.analysis.clustering.space import Space
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.scenarios.balanced import AllDays
from scenarist.analysis.scenarios.edit_settings import Edit
from scenarist.analysis.scenarios.editing import Draft, replay, start_draft
from scenarist.analysis.scenarios.exclusions import Exclusions
from scenarist.analysis.scenarios.fitting import Fit, fit_days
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
    draft = start_draft(record, observations, partition.method, partition.k, partition.labels + 1)
    selection = finish(draft, comparison, rule, edits)
    return replace(selection, notes=(*filter(None, [comparison.unmet(choice)]), *selection.notes))


def finish(
    draft: Draft, comparison: Comparison, rule: DayRule, edits: tuple[Edit, ...], made: int = 0
) -> Selection:
    """Edit the draft, name its scenarios and choose their days. `made` is as in `replay`."""
    record, format_1 = draft.record, comparison.settings.format_1 and draft.observations.as_logged
    whole = "".join(map(draft.fingerprint, draft.numbers))
    waiting = replay(draft, edits, comparison.space, made)
    given = {number: name for number, name in draft.names.items() if number in draft.numbers}
    fits = _as_in_format_1(draft) if format_1 else fit_scenarios(draft)
    terms = {number: fit.terms for number, fit in fits.items() if number not in given}
    names, picks = spell_names(terms, given), _pick_days(draft, fits, rule, format_1)
    if format_1:
        fits = {number: _mend(draft, number, fit, picks[number]) for number, fit in fits.items()}
    scenarios = tuple(
        _scenario(draft, n, names[n], terms.get(n, ()), fit, picks[n], comparison.space)
        for n, fit in fits.items()
    )
    taken = {day for own in picks.values() for _, day, _ in own}
    by_hand = [day for chosen in draft.chosen.values() for day in list(chosen)[-1:]]
    notes = [note("days.displaced", date=record.dates[day]) for day in by_hand if day not in taken]
    for scenario in filter(lambda s: s.notes, scenarios):
        tell = caution if any(n.severity == "caution" for n in scenario.notes) else note
        notes.append(tell("days.of_scenario", name=scenario.name, notes=scenario.notes))
    exclusions = record.corridors[0].exclusions
    reasons = exclusions.reasons.copy()
    reasons[exclusions.used] = draft.aside
    return Selection(
        method=draft.method,
        k=draft.k,
        rule=rule,
        fingerprint=hashlib.sha256(whole.encode()).hexdigest()[:10],
        scenarios=scenarios,
        day_scenarios=np.where(draft.kept_days, draft.days, SET_ASIDE),
        observation_scenarios=np.where(draft.kept_rows, draft.rows, SET_ASIDE),
        exclusions=Exclusions(exclusions.dates, reasons),
        edits=tuple(edit for position, edit in enumerate(edits) if position not in waiting),
        waiting_edits=waiting,
        notes=tuple(notes),
        format_1=format_1,
    )


def fit_scenarios(draft: Draft) -> dict[int, Fit]:
    """Each scenario's name in terms, and the days that fit it. Renaming one changes neither."""
    record, seen, members = draft.record, draft.observations, {}
    for number in draft.numbers:
        rows = draft.rows_of(number)
        core = rows[draft.cores[number][rows]] if number in draft.cores else rows
        members[number] = core if len(core) else rows
    calendar = None if seen.as_logged else {name for e in record.effects for name in e.calendar}
    everyone = np.flatnonzero(draft.kept_rows)
    return {
        number: fit_days(record, seen, days, terms) if len(days) else Fit(days, terms, ())
        for number, terms in name_terms(seen.conditions, members, (), calendar, everyone).items()
        for days in [draft.days_of(number)]
    }


def fit_mask(record: DayRecord, fits: dict[int, Fit]) -> np.ndarray:
    return np.isin(np.arange(len(record.dates)), np.concatenate([f.days for f in fits.values()]))


def _as_in_format_1(draft: Draft) -> dict[int, Fit]:
    """Its days were chosen on their traffic alone."""
    members = {number: draft.rows_of(number) for number in draft.numbers}
    terms = name_terms(draft.observations.conditions, members, draft.names)
    return {number: Fit(draft.days_of(number), terms.get(number, ()), ()) for number in members}


def _mend(draft: Draft, number: int, fit: Fit, picks: list[_Pick]) -> Fit:
    """Replace a day of format 1 that lacks its scenario's event."""
    seen, rows, notes = draft.observations, draft.rows_of(number), []
    events = [event for event, mask in seen.conditions.events.items() if mask[rows].mean() > MOST]
    has, dates = seen.day_conditions.events, draft.record.dates
    for at, (stratum, day, reason) in enumerate(picks):
        if lacking := [event for event in events if not has[event][day]]:
            better = [d for d in stratum.ranked.tolist() if all(has[e][d] for e in events)]
            if better and reason.code != "days.by_hand":
                picks[at] = stratum, better[0], note("days.nearest_with", event=lacking[0])
                notes.append(caution("days.replaced", date=dates[day], event=lacking[0]))
            else:
                notes.append(caution("days.lacks_event", event=lacking[0]))
    return replace(fit, notes=tuple(notes))


def _pick_days(
    draft: Draft, fits: dict[int, Fit], rule: DayRule, format_1: bool
) -> dict[int, list[_Pick]]:
    how = note("days.better_half") if format_1 and rule == "balanced" else _BY_RULE[rule]
    record, fit, owners, strata, reasons = draft.record, fit_mask(draft.record, fits), [], [], []
    for number in draft.numbers:
        days, chosen = draft.days_of(number), draft.chosen.get(number, {})
        for stratum in divide(record, days, draft.counts.get(number, 1), fit) if len(days) else []:
            if by_hand := [day for day in chosen if day in stratum.days][-1:]:
                reasons.append(chosen[by_hand[0]])
            elif (size := len(stratum.days)) == len(days):
                reasons.append(how)
            else:
                among = note("days.among", how=how, size=size)
                reasons.append(among if size > 1 else note("days.alone"))
            owners.append(number)
            strata.append(Stratum(stratum.days, np.array(by_hand), 1) if by_hand else stratum)
    days = np.array([stratum.ranked[0] for stratum in strata])
    if rule == "balanced":
        days = AllDays(record, np.flatnonzero(draft.kept_days), format_1).balance(strata)
    picks: dict[int, list[_Pick]] = {number: [] for number in draft.numbers}
    for number, stratum, day, reason in zip(owners, strata, days.tolist(), reasons, strict=True):
        outside = day not in stratum.ranked[: stratum.scoring_well(format_1)]
        picks[number].append((stratum, day, note("days.short_record") if outside else reason))
    return picks


def _scenario(
    draft: Draft,
    number: int,
    name: str,
    terms: tuple[Note, ...],
    fit: Fit,
    picks: list[_Pick],
    space: Space,
) -> Scenario:
    record, days = draft.record, draft.days_of(number)
    weights = record.weights / record.weights[draft.kept_days].sum()
    scores, eligible, notes = np.zeros(0), np.zeros(0, bool), [caution("days.none")]
    if len(days):
        eligible = eligible_days(record, days, fit_mask(record, {number: fit}))
        scores, notes = day_scores(record, days), list(fit.notes)
        if (complete := int(eligible_days(record, days).sum())) < len(days) / 4:
            notes.append(note("days.few_complete", complete=complete, days=len(days)))
    representatives = []
    for stratum, day, reason in picks:
        own = scores if len(picks) == 1 else day_scores(record, stratum.days)
        place = 1 + int((own < own[stratum.days == day] - 1e-12).sum())
        best = int(rank(stratum.days, own, eligible_days(record, stratum.days))[0])
        weight, score = float(weights[stratum.days].sum()), float(scores[days == day][0])
        date: pd.Timestamp = record.dates[day]
        representatives.append(
            RepresentativeDay(day, date, weight, stratum.days, score, reason, place, best)
        )
        if reason.code == "days.by_hand" and day not in fit.days:
            notes.append(caution("days.unfit", date=date))
    taken = [day for _, day, _ in picks]
    if filled := record.filled_share[taken].max(initial=0):
        notes.append(caution("days.none_complete", filled=filled))
    if 0 < len(picks) < draft.counts.get(number, 1):
        notes.append(note("days.few_fit", count=len(picks)))
    others = [day for day in rank(days, scores, eligible).tolist() if day not in taken]
    return Scenario(
        number=number,
        name=name,
        terms=terms,
        days=days,
        weight=float(weights[days].sum()),
        scores=scores,
        eligible=eligible,
        representatives=tuple(representatives),
        runners_up=tuple(others[:RUNNERS_UP]),
        representative_interval=_central_interval(draft.observations, draft.rows_of(number), space),
        notes=tuple(notes),
        fingerprint=draft.fingerprint(number),
    )


def _central_interval(seen: Observations, rows: np.ndarray, space: Space) -> tuple[int, int] | None:
    if seen.intervals is None:
        return None
    nearest = rows[np.lexsort((space.distances_to_centre(rows), seen.estimated[rows]))[0]]
    return int(seen.days[nearest]), int(seen.intervals[nearest])
