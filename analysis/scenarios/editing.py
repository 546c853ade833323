"""Replay the analyst's edits on a partition. One that does not fit waits, and says why."""

import hashlib
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.results import Partition
from scenarist.analysis.clustering.settings import METHOD_NAMES
from scenarist.analysis.clustering.space import Space
from scenarist.analysis.clustering.split import split_rows
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.edit_settings import (
    Choose,
    ClusterEdit,
    Edit,
    Merge,
    Rename,
    SetAside,
    Split,
    SplitBy,
    TakeDays,
)
from scenarist.analysis.scenarios.observations import Observations
from scenarist.analysis.scenarios.representative import eligible_days
from scenarist.presentation.wording import counted, listed

SPLIT_TITLES: dict[SplitBy, str] = {
    "clustering": "by second-level clustering",
    "incident": "with and without an incident",
    "rain": "with and without rain",
    "snow": "with and without snow",
    "work_zone": "with and without a work zone",
    "special_event": "with and without a special event",
    "friday": "into Fridays and other days",
}


@dataclass
class Draft:
    """The scenarios while they are edited. Set-aside days keep their number here."""

    study: Corridor
    observations: Observations
    rows: np.ndarray  # each observation's scenario number
    days: np.ndarray  # and each day's
    aside: np.ndarray  # for each day, why it is set aside, or ""
    last_number: int
    names: dict[int, str] = field(default_factory=dict)
    counts: dict[int, int] = field(default_factory=dict)  # how many days to take
    chosen: dict[int, dict[int, str]] = field(default_factory=dict)  # day to reason, latest last

    @property
    def kept_rows(self) -> np.ndarray:
        return (self.aside == "")[self.observations.days]

    @property
    def numbers(self) -> list[int]:
        return np.unique(self.rows[self.kept_rows]).tolist()

    def days_of(self, number: int) -> np.ndarray:
        return np.flatnonzero((self.days == number) & (self.aside == ""))

    def fingerprint(self, number: int) -> str:
        """Of the scenario's members by date and time, so that it means the same in any run."""
        members = self.rows == number
        dates = self.study.dates.to_numpy("datetime64[D]").astype("<i8")[self.observations.days]
        minutes = dates * 2880 + self.observations.traits.minute
        return hashlib.sha256(minutes[members].astype("<i8").tobytes()).hexdigest()[:10]


def start_draft(study: Corridor, observations: Observations, partition: Partition) -> Draft:
    rows = partition.labels.astype(int) + 1
    days = assign_days(observations.days, rows, len(study.dates))
    return Draft(study, observations, rows, days, np.full(len(days), "", object), int(rows.max()))


def assign_days(row_days: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    """A day joins the scenario that has the largest part of its own observations on that day.

    That is the day's time in each scenario over the scenario's overall share, so a short spell
    in a rare scenario outweighs a long one in a common scenario.
    """
    width = int(rows.max()) + 1
    spent = np.bincount(row_days * width + rows, minlength=count * width).reshape(count, width)
    return (spent / np.maximum(spent.sum(axis=0), 1)).argmax(axis=1)


def replay(
    draft: Draft, edits: tuple[Edit, ...], partition: Partition, space: Space
) -> tuple[list[str], list[tuple[int, str]]]:
    """The edits applied, in words; and the position of each that waits, with the reason."""
    applied, waiting = [], []
    for position, edit in enumerate(edits):
        try:
            if isinstance(edit, SetAside):
                _set_aside(draft, edit)
            else:
                _check_basis(draft, edit, partition)
                _apply(draft, edit, space)
            applied.append(describe(edit))
        except InputError as error:
            waiting.append((position, f"{describe(edit)} {error}"))
    return applied, waiting


def named_scenarios(edit: Merge | Rename | Split | Choose | TakeDays) -> tuple[int, ...]:
    return tuple(sorted(set(edit.scenarios))) if isinstance(edit, Merge) else (edit.scenario,)


def describe(edit: Edit) -> str:
    match edit:
        case Merge():
            words = f"Merge scenarios {listed(named_scenarios(edit), 20)}"
        case Rename():
            words = f"Name scenario {edit.scenario} “{edit.name}”"
        case Split():
            parts = f" in {edit.parts}" if edit.by == "clustering" else ""
            words = f"Split scenario {edit.scenario}{parts} {SPLIT_TITLES[edit.by]}"
        case TakeDays():
            words = f"Take {counted(edit.count, 'day')} from scenario {edit.scenario}"
        case Choose():
            words = f"Use {edit.date} for scenario {edit.scenario}"
        case SetAside():
            words = f"Set aside {listed(edit.dates, 40)}"
    reason = getattr(edit, "reason", "")
    return f"{words}: {reason.rstrip('.')}." if reason else f"{words}."


def _check_basis(
    draft: Draft, edit: Merge | Rename | Split | Choose | TakeDays, partition: Partition
) -> None:
    if edit.method not in (None, partition.method) or edit.k not in (None, partition.k):
        raise InputError(f"It was made for {_basis(edit)}, and applies when that is chosen.")
    numbers = named_scenarios(edit)
    if absent := sorted(set(numbers) - set(draft.numbers)):
        raise InputError(f"There is no scenario {listed(absent, joiner='or')} now.")
    if edit.fingerprint not in (None, "-".join(map(draft.fingerprint, numbers))):
        raise InputError("It was made when other days were grouped under that number.")


def _basis(edit: ClusterEdit) -> str:
    method = METHOD_NAMES.get(edit.method or "", edit.method)
    return " with ".join(filter(None, (method, f"{edit.k} clusters" if edit.k else "")))


def _apply(draft: Draft, edit: Merge | Rename | Split | Choose | TakeDays, space: Space) -> None:
    numbers = named_scenarios(edit)
    first = numbers[0]
    match edit:
        case Merge():
            for labels in (draft.rows, draft.days):
                labels[np.isin(labels, numbers)] = first
            for number in numbers[1:]:
                draft.chosen[first] = draft.chosen.pop(number, {}) | draft.chosen.get(first, {})
                if number in draft.names:
                    draft.names.setdefault(first, draft.names.pop(number))
        case Rename():
            taken = {name.casefold() for n, name in draft.names.items() if n != first}
            if edit.name.casefold() in taken:
                raise InputError("Another scenario has been given that name.")
            draft.names[first] = edit.name
        case Split():
            _split(draft, edit, space)
        case TakeDays():
            days = draft.days_of(first)
            most = int(eligible_days(draft.study, days).sum()) if len(days) else 0
            if edit.count > most:
                raise InputError(f"It has only {counted(most, 'day')} that can be chosen.")
            draft.counts[first] = edit.count
        case Choose():
            days = draft.days_of(first)
            found = draft.study.dates[days] == pd.Timestamp(edit.date)
            if not found.any():
                raise InputError("That date is not one of the scenario's days.")
            if not eligible_days(draft.study, days)[found].all():
                raise InputError("Some of that day's readings are estimates.")
            day, chosen = int(days[found][0]), draft.chosen.setdefault(first, {})
            chosen.pop(day, None)
            chosen[day] = edit.reason


def _split(draft: Draft, edit: Split, space: Space) -> None:
    rows = np.flatnonzero((draft.rows == edit.scenario) & draft.kept_rows)
    row_days, traits = draft.observations.days[rows], draft.observations.traits
    if edit.by == "clustering":
        parts = split_rows(space, rows, edit.parts)
    else:
        conditions = {**traits.events, "friday": traits.weekday == 4}
        if (condition := conditions.get(edit.by.replace("_", " "))) is None:
            raise InputError("The study has no data on that.")
        if len(np.unique(condition[rows])) == 1:
            noun = draft.observations.dataset.noun
            raise InputError(f"All of its {noun}s are alike in that.")
        parts = condition[rows].astype(int)
    numbers = np.append(edit.scenario, draft.last_number + 1 + np.arange(parts.max()))
    days = draft.days_of(edit.scenario)
    draft.rows[rows] = numbers[parts]
    draft.days[days] = numbers[assign_days(row_days, parts, len(draft.days))[days]]
    draft.last_number = int(numbers[-1])
    # A day chosen by hand goes with its part.
    for day, reason in draft.chosen.pop(edit.scenario, {}).items():
        draft.chosen.setdefault(int(draft.days[day]), {})[day] = reason


def _set_aside(draft: Draft, edit: SetAside) -> None:
    days = draft.study.dates.isin(pd.to_datetime(list(edit.dates)))
    if not days.any():
        raise InputError("No such date is among the days used.")
    if (days | (draft.aside != "")).all():
        raise InputError("That would leave no days.")
    draft.aside[days] = f"Set aside: {edit.reason}" if edit.reason else "Set aside"
