"""Replay the analyst's edits on a partition. One that does not fit waits, and says why."""

import hashlib
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.space import Space
from scenarist.analysis.clustering.split import split_rows
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.scenarios.edit_settings import (
    Choose,
    Edit,
    Merge,
    Rename,
    SetAside,
    Split,
    TakeDays,
)
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.record import DayRecord
from scenarist.analysis.scenarios.representative import eligible_days

ScenarioEdit = Merge | Rename | Split | Choose | TakeDays


@dataclass
class Draft:
    """The scenarios while they are edited. Set-aside days keep their number here."""

    record: DayRecord
    observations: Observations
    method: str
    k: int
    rows: np.ndarray  # each observation's scenario number
    days: np.ndarray  # and each day's
    aside: np.ndarray  # for each day, the Note of why it is set aside, or None
    last_number: int
    names: dict[int, str] = field(default_factory=dict)
    counts: dict[int, int] = field(default_factory=dict)  # how many days to take
    chosen: dict[int, dict[int, Note]] = field(default_factory=dict)  # day to reason, latest last
    cores: dict[int, np.ndarray] = field(default_factory=dict)  # the rows that name a merged one

    @property
    def kept_days(self) -> np.ndarray:
        return pd.isna(self.aside)

    @property
    def kept_rows(self) -> np.ndarray:
        return self.kept_days[self.observations.days]

    @property
    def numbers(self) -> list[int]:
        return np.unique(self.rows[self.kept_rows]).tolist()

    def rows_of(self, number: int) -> np.ndarray:
        return np.flatnonzero((self.rows == number) & self.kept_rows)

    def days_of(self, number: int) -> np.ndarray:
        return np.flatnonzero((self.days == number) & self.kept_days)

    def fingerprint(self, number: int) -> str:
        """Of the scenario's members by date and time, so that it means the same in any run."""
        members = self.rows == number
        dates = self.record.dates.to_numpy("datetime64[D]").astype("<i8")[self.observations.days]
        minutes = dates * 2880 + self.observations.conditions.minute
        return hashlib.sha256(minutes[members].astype("<i8").tobytes()).hexdigest()[:10]


def start_draft(
    record: DayRecord, observations: Observations, method: str, k: int, rows: np.ndarray
) -> Draft:
    days = assign_days(observations.days, rows, len(record.dates))
    aside = np.full(len(days), None)
    return Draft(record, observations, method, k, rows, days, aside, int(rows.max()))


def assign_days(row_days: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    """A day joins the scenario that has the largest part of its own observations on that day.

    That is the day's time in each scenario over the scenario's overall share, so a short spell
    in a rare scenario outweighs a long one in a common scenario.
    """
    width = int(rows.max()) + 1
    spent = np.bincount(row_days * width + rows, minlength=count * width).reshape(count, width)
    return (spent / np.maximum(spent.sum(axis=0), 1)).argmax(axis=1)


def replay(draft: Draft, edits: tuple[Edit, ...], space: Space, made: int = 0) -> dict[int, Note]:
    """Apply the edits that fit. Returns why each of the others waits, by its position.

    The draft's scenarios already show the first `made` of them.
    """
    waiting = {}
    for position, edit in enumerate(edits):
        try:
            if isinstance(edit, SetAside):
                _set_aside(draft, edit)
            elif position >= made:
                _check_basis(draft, edit)
                _apply(draft, edit, space)
        except InputError as error:
            waiting[position] = caution("edits.waiting", edit=edit, why=error.note)
    return waiting


def named_scenarios(edit: ScenarioEdit) -> tuple[int, ...]:
    return tuple(sorted(set(edit.scenarios))) if isinstance(edit, Merge) else (edit.scenario,)


def _check_basis(draft: Draft, edit: ScenarioEdit) -> None:
    if edit.method not in (None, draft.method) or edit.k not in (None, draft.k):
        raise InputError("edits.other_clusters", method=edit.method, k=edit.k)
    numbers = named_scenarios(edit)
    if absent := sorted(set(numbers) - set(draft.numbers)):
        raise InputError("edits.no_scenario", numbers=absent)
    if edit.fingerprint not in (None, "-".join(map(draft.fingerprint, numbers))):
        raise InputError("edits.other_members")


def _apply(draft: Draft, edit: ScenarioEdit, space: Space) -> None:
    numbers = named_scenarios(edit)
    first = numbers[0]
    match edit:
        case Merge():
            if edit.into in numbers:
                first = edit.into
                draft.cores.setdefault(first, draft.rows == first)
            for labels in (draft.rows, draft.days):
                labels[np.isin(labels, numbers)] = first
            for number in sorted(set(numbers) - {first}):
                draft.chosen[first] = draft.chosen.pop(number, {}) | draft.chosen.get(first, {})
                if (name := draft.names.pop(number, None)) and edit.into is None:
                    draft.names.setdefault(first, name)
        case Rename():
            taken = {name.casefold() for n, name in draft.names.items() if n != first}
            if edit.name.casefold() in taken:
                raise InputError("edits.name_taken")
            draft.names[first] = edit.name
        case Split():
            _split(draft, edit, space)
        case TakeDays():
            days = draft.days_of(first)
            most = int(eligible_days(draft.record, days).sum()) if len(days) else 0
            if edit.count > most:
                raise InputError("edits.too_few_days", most=most)
            draft.counts[first] = edit.count
        case Choose():
            days = draft.days_of(first)
            found = draft.record.dates[days] == pd.Timestamp(edit.date)
            if not found.any():
                raise InputError("edits.not_a_member")
            if not eligible_days(draft.record, days)[found].all():
                raise InputError("edits.estimated")
            day, chosen = int(days[found][0]), draft.chosen.setdefault(first, {})
            chosen.pop(day, None)
            chosen[day] = note("days.by_hand", reason=edit.reason)


def _split(draft: Draft, edit: Split, space: Space) -> None:
    rows = draft.rows_of(edit.scenario)
    row_days, conditions = draft.observations.days[rows], draft.observations.conditions
    if edit.by == "clustering":
        parts = split_rows(space, rows, edit.parts)
    else:
        masks = {**conditions.events, "friday": conditions.weekday == 4}
        if (condition := masks.get(edit.by.replace("_", " "))) is None:
            raise InputError("edits.no_data")
        if len(np.unique(condition[rows])) == 1:
            raise InputError("edits.alike", noun=draft.observations.dataset.noun)
        parts = condition[rows].astype(int)
    numbers = np.append(edit.scenario, draft.last_number + 1 + np.arange(parts.max()))
    days = draft.days_of(edit.scenario)
    draft.rows[rows] = numbers[parts]
    draft.days[days] = numbers[assign_days(row_days, parts, len(draft.days))[days]]
    draft.last_number = int(numbers[-1])
    draft.cores.pop(edit.scenario, None)
    # A day chosen by hand goes with its part.
    for day, reason in draft.chosen.pop(edit.scenario, {}).items():
        draft.chosen.setdefault(int(draft.days[day]), {})[day] = reason


def _set_aside(draft: Draft, edit: SetAside) -> None:
    days = draft.record.dates.isin(pd.to_datetime(list(edit.dates)))
    if not days.any():
        raise InputError("edits.no_date")
    if (days | ~draft.kept_days).all():
        raise InputError("edits.nothing_left")
    draft.aside[days] = note("exclusions.set_aside", detail=edit.reason)
