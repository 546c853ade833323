"""The analyst's word on each column, laid over what was recognised."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

import pandas as pd

from scenarist.analysis.clustering.space import level_name
from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.roles import column_named
from scenarist.analysis.table.reading import TableData
from scenarist.analysis.table.recognise import as_categories
from scenarist.analysis.table.settings import ColumnSettings, Use

Value = TypeVar("Value")

MOST_EVENTS = 6
_RANKED_WORDS = (
    "none", "no", "dry", "clear", "trace", "low", "light", "minor", "short", "medium", "moderate",
    "intermediate", "high", "heavy", "major", "long", "serious", "severe", "extreme", "fatal",
)  # fmt: skip


@dataclass(frozen=True)
class ColumnPlan:
    """What is done with each column."""

    id: str | None
    use: dict[str, Use]
    weights: dict[str, float]
    events: tuple[str, ...]
    order: dict[str, tuple[str, ...]]
    gone: tuple[str, ...]  # named in the settings, and not in the table

    def columns(self, *uses: Use) -> tuple[str, ...]:
        return tuple(name for name, use in self.use.items() if use in uses)


def plan_columns(data: TableData, settings: ColumnSettings) -> ColumnPlan:
    """What was said of a column that the table lacks is kept, in case that table comes back."""
    said = [settings.id, *settings.use, *settings.weights, *settings.events, *settings.order]
    found = {name: column_named(name, list(data.profiles)) for name in said if name}

    def by_column(stated: Mapping[str, Value]) -> dict[str, Value]:
        return {column: value for name, value in stated.items() if (column := found[name])}

    stated, marked = by_column(settings.use), by_column(settings.events)
    use = {name: stated.get(name, profile.use) for name, profile in data.profiles.items()}
    naming = [n for n, p in data.profiles.items() if p.names_rows and use[n] == "ignore"]
    row_id = found.get(settings.id or "") or next(iter(naming), None)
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
        raise InputError("table.too_many_events", setting="columns.events", most=MOST_EVENTS)
    gone = tuple(name for name, column in found.items() if not column)
    return ColumnPlan(row_id, use, weights, events, by_column(settings.order), gone)


def column_values(data: TableData, plan: ColumnPlan, name: str) -> pd.Series:
    if plan.use[name] == "number":
        if name not in data.numbers:
            holds = data.profiles[name].contents
            raise InputError(
                "table.not_numbers", setting="columns.use", file=data.name, name=name, holds=holds
            )
        return pd.Series(data.numbers[name])
    values = as_categories(data.text[name], data.numbers.get(name))
    if plan.use[name] != "ordered":
        return values
    stated = [value.lower() for value in plan.order.get(name, ())]
    levels = sorted(values.dropna().unique(), key=_usual_rank)
    if stated:
        if missing := [v for v in map(level_name, levels) if v.lower() not in stated]:
            raise InputError(
                "table.order_lacks", setting="columns.order", name=name, values=missing
            )
        levels.sort(key=lambda value: stated.index(level_name(value).lower()))
    return pd.Series(pd.Categorical(values, levels, ordered=True))


def _usual_rank(value: object) -> tuple[object, ...]:
    """Low before high, and r2 before r10."""
    if not isinstance(value, str):
        return (value,)
    text = value.lower()
    rank = _RANKED_WORDS.index(text) if text in _RANKED_WORDS else len(_RANKED_WORDS)
    return rank, re.sub(r"\d+", lambda digits: digits[0].zfill(12), text)
