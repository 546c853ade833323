"""The rows to cluster, and where each stands in the files."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.table.columns import ColumnPlan, column_values, plan_columns
from scenarist.analysis.table.reading import TableData
from scenarist.analysis.table.recognise import as_categories, unusual
from scenarist.analysis.table.settings import ColumnSettings

FEWEST_COPIED = 6  # fewer different rows than this are kinds of row, however often each comes


@dataclass(frozen=True)
class TableRows:
    name: str
    dataset: Dataset
    positions: (
        np.ndarray
    )  # of the rows that get a cluster, in the files, where blank rows count too
    original: np.ndarray  # for each of those, the row of the dataset that it is or is a copy of
    clustered: np.ndarray  # the positions of the dataset's own rows
    identity: pd.DataFrame  # their id and date columns, as typed
    notes: tuple[Note, ...]


def prepare_rows(data: TableData, settings: ColumnSettings, spot_copies: bool) -> TableRows:
    plan = plan_columns(data, settings)
    used = plan.columns("number", "category", "ordered")
    if not used:
        raise InputError(
            "table.nothing_to_cluster",
            setting="columns.use",
            file=data.name,
            why=_left_out(data, plan),
        )
    table = pd.DataFrame({name: column_values(data, plan, name) for name in used})
    filled = np.flatnonzero(table.notna().any(axis=1))
    firsts = _originals(data.text.iloc[filled]) if spot_copies else np.arange(len(filled))
    positions, original = np.unique(filled[firsts], return_inverse=True)
    labels = _labels(list(plan.use))
    events: dict[str, np.ndarray] = {}
    for name in plan.events:
        mask = unusual(as_categories(data.text[name], data.numbers.get(name)))[positions]
        if not any((mask == other).all() for other in events.values()):
            spoken = in_a_sentence(labels[name])
            events[name if spoken in events else spoken] = mask
    notes = list(data.notes)
    notes += [
        caution("table.no_column", data.name, name=n, names=list(plan.use)) for n in plan.gone
    ]
    if plan.columns("ignore"):
        notes.append(note("table.not_clustered", columns=_left_out(data, plan)))
    if empty := len(data.kept) - len(filled):
        notes.append(note("table.empty_rows", n=empty))
    if copies := len(filled) - len(positions):
        notes.append(note("table.copies", n=copies))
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
    in_files = np.flatnonzero(data.kept)
    return TableRows(
        data.name,
        dataset,
        in_files[filled],
        original,
        in_files[positions],
        identity.iloc[positions],
        tuple(notes),
    )


def _originals(text: pd.DataFrame) -> np.ndarray:
    """For each row, itself or the earlier row that it copies, if the table was given over again.

    A row and its copy would pass for a perfect cluster. Rows also agree by chance, or because there
    are few kinds of them, so most must repeat, and some column must tell most of them apart.
    """
    rows = pd.Series(np.arange(len(text)))
    kinds = pd.factorize(pd.util.hash_pandas_object(text, index=False))[0]
    counts = np.bincount(kinds)
    times = int(np.median(counts)) if len(counts) else 1
    if not 1 < times < len(counts) or text.nunique().max() < max(len(counts) * 0.75, FEWEST_COPIED):
        return rows.to_numpy()
    return (
        rows.groupby([kinds, rows.groupby(kinds).cumcount() // times]).transform("first").to_numpy()
    )


def in_a_sentence(label: str) -> str:
    """Without its unit or its capital. An abbreviation keeps its capitals."""
    bare = re.sub(r"\s+[(\[][^()]*[)\]]$", "", label)
    return bare.lower() if bare == bare.capitalize() else bare


def _left_out(data: TableData, plan: ColumnPlan) -> list[Note]:
    def why(name: str) -> Note:
        if reason := data.profiles[name].reason:
            return note("table.because", name=name, why=reason)
        return (
            note("table.the_id", name=name) if name == plan.id else note("table.asked", name=name)
        )

    return [why(name) for name in plan.columns("ignore")]


def _labels(names: list[str]) -> dict[str, str]:
    spaced = {name: " ".join(name.replace("_", " ").split()) or name for name in names}
    return spaced if len(set(spaced.values())) == len(names) else {name: name for name in names}
