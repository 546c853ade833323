"""The analyst's word on each column, laid over what was recognised, and the rows to cluster."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.clustering.space import level_name
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers.roles import column_named
from scenarist.analysis.table.reading import TableData
from scenarist.analysis.table.recognise import as_categories, unusual
from scenarist.analysis.table.settings import ColumnSettings, TableSettings, Use
from scenarist.presentation.wording import counted, listed

Value = TypeVar("Value")

MOST_EVENTS = 6
_RANKED_WORDS = (
    "none", "no", "dry", "clear", "trace", "low", "light", "minor", "short", "medium", "moderate",
    "intermediate", "high", "heavy", "major", "long", "serious", "severe", "extreme", "fatal",
)  # fmt: skip


@dataclass(frozen=True)
class Plan:
    """What is done with each column."""

    id: str | None
    use: dict[str, Use]
    weights: dict[str, float]
    events: tuple[str, ...]
    order: dict[str, tuple[str, ...]]

    def columns(self, *uses: Use) -> tuple[str, ...]:
        return tuple(name for name, use in self.use.items() if use in uses)


@dataclass(frozen=True)
class Rows:
    name: str
    dataset: Dataset
    positions: np.ndarray  # of the dataset's rows in the file; a row with no value is left out
    identity: pd.DataFrame  # the id and date columns of every row of the file, as typed
    notes: tuple[str, ...]

    @property
    def row_names(self) -> pd.Series:
        """What to call each clustered row."""
        if self.identity.shape[1]:
            return self.identity.iloc[self.positions, 0].fillna("").reset_index(drop=True)
        return "Row " + pd.Series(self.positions + 1).astype(str)


def plan_columns(data: TableData, settings: ColumnSettings) -> Plan:
    def resolved(name: str) -> str:
        found = column_named(name, list(data.profiles))
        if found is None:
            raise InputError(
                f"{data.name} has no column called {name!r}. Its columns are "
                f"{listed(data.profiles, 12)}. Use one of those."
            )
        return found

    def by_column(stated: Mapping[str, Value]) -> dict[str, Value]:
        return {resolved(name): value for name, value in stated.items()}

    stated, marked = by_column(settings.use), by_column(settings.events)
    use = {name: stated.get(name, profile.use) for name, profile in data.profiles.items()}
    naming = [n for n, p in data.profiles.items() if p.names_rows and use[n] == "ignore"]
    row_id = resolved(settings.id) if settings.id else next(iter(naming), None)
    if row_id:
        use[row_id] = "ignore"
    weights = by_column(settings.weights)
    likely = [n for n, p in data.profiles.items() if p.is_event and use[n] != "ignore"]
    # Where most columns are sparse, as with counts by station, they are not events.
    guessed = (
        [name for name in likely if weights.get(name, 1)] if len(likely) <= MOST_EVENTS else []
    )
    events = tuple(name for name in use if marked.get(name, name in guessed))
    if len(events) > MOST_EVENTS:
        raise InputError(f"At most {MOST_EVENTS} columns can mark events. Unmark some.")
    return Plan(row_id, use, weights, events, by_column(settings.order))


def prepare_rows(data: TableData, *, settings: TableSettings, progress: Progress) -> Rows:
    plan = plan_columns(data, settings.columns)
    used = plan.columns("number", "category", "ordered")
    if not used:
        raise InputError(
            f"{data.name} has no column to cluster: {_left_out(data, plan)}. Say which columns "
            "hold numbers or categories, on the Columns step or with --numeric or --categorical."
        )
    table = pd.DataFrame({name: column_values(data, plan, name) for name in used})
    positions = np.flatnonzero(table.notna().any(axis=1))
    labels = _labels(list(plan.use))
    events: dict[str, np.ndarray] = {}
    for name in plan.events:
        mask = unusual(as_categories(data.text[name], data.numbers.get(name)))[positions]
        if not any((mask == other).all() for other in events.values()):
            spoken = in_a_sentence(labels[name])
            events[name if spoken in events else spoken] = mask
    notes = list(data.notes)
    if plan.columns("ignore"):
        notes.append(f"Not clustered: {_left_out(data, plan)}.")
    if empty := len(table) - len(positions):
        notes.append(f"Given no cluster, for want of any value: {counted(empty, 'row')}.")
    dataset = Dataset(
        table=table.iloc[positions].reset_index(drop=True),
        categorical=plan.columns("category"),
        ordered=plan.columns("ordered"),
        weights=plan.weights,
        labels=labels,
        events=events,
        useful_k=(3, 8),
    )
    naming = [name for name in plan.columns("ignore") if data.profiles[name].names_rows]
    identity = data.text[list(dict.fromkeys(filter(None, [plan.id, *naming])))]
    return Rows(data.name, dataset, positions, identity, tuple(notes))


def column_values(data: TableData, plan: Plan, name: str) -> pd.Series:
    if plan.use[name] == "number":
        if name not in data.numbers:
            raise InputError(
                f"{name} in {data.name} cannot be used as a number: it holds "
                f"{data.profiles[name].contents or 'nothing'}. Use it as a category instead."
            )
        return pd.Series(data.numbers[name])
    values = as_categories(data.text[name], data.numbers.get(name))
    if plan.use[name] != "ordered":
        return values
    stated = [value.lower() for value in plan.order.get(name, ())]
    levels = sorted(values.dropna().unique(), key=_usual_rank)
    if stated:
        if missing := [v for v in map(level_name, levels) if v.lower() not in stated]:
            raise InputError(f"The order given for {name} lacks {listed(missing)}. Add them to it.")
        levels.sort(key=lambda value: stated.index(level_name(value).lower()))
    return pd.Series(pd.Categorical(values, levels, ordered=True))


def in_a_sentence(label: str) -> str:
    """Without its unit or its capital. An abbreviation keeps its capitals."""
    bare = re.sub(r"\s+[(\[][^()]*[)\]]$", "", label)
    return bare.lower() if bare == bare.capitalize() else bare


def _usual_rank(value: object) -> tuple[object, ...]:
    """Low before high, and r2 before r10."""
    if not isinstance(value, str):
        return (value,)
    text = value.lower()
    rank = _RANKED_WORDS.index(text) if text in _RANKED_WORDS else len(_RANKED_WORDS)
    return rank, re.sub(r"\d+", lambda digits: digits[0].zfill(12), text)


def _left_out(data: TableData, plan: Plan) -> str:
    def why(name: str) -> str:
        return data.profiles[name].reason or ("the id" if name == plan.id else "as asked")

    return listed(f"{name} ({why(name)})" for name in plan.columns("ignore"))


def _labels(names: list[str]) -> dict[str, str]:
    spaced = {name: " ".join(name.replace("_", " ").split()) or name for name in names}
    return spaced if len(set(spaced.values())) == len(names) else {name: name for name in names}
