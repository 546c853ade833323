"""A table with a row per diary and a column, or a letter, per time slice."""

import numpy as np
import pandas as pd

from scenarist.analysis.activities.layouts import SLICES
from scenarist.analysis.activities.time_columns import FEWEST_SLICES, slice_columns
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.times import DAY

# How many slices a whole day has, at the lengths that surveys use.
_WHOLE_DAYS = (24, 48, 72, 96, 144, 288, 1440)


def holds_slices(table: InputTable, strictly: bool) -> bool:
    """Persons have numbered columns too, such as replicate weights: `strictly` tells them apart."""
    if column := table.roles_in(SLICES).get("sequence"):
        return max(map(len, table.sample(column)), default=0) >= FEWEST_SLICES
    columns = slice_columns(table.columns)
    if columns is None or table.header.row is None:
        return False
    if not strictly or columns.starts is not None or not table.head:
        return True
    cells = np.array(table.head)[:, [table.columns.index(name) for name in columns.activities]]
    return cells.shape[1] >= _WHOLE_DAYS[0] and (cells[:, 1:] == cells[:, :-1]).mean() > 0.3


def read_slices(table: InputTable, keys: pd.DataFrame) -> tuple[pd.DataFrame, int, list[str]]:
    """An episode for each run of equal slices, the minutes in a slice, and the columns used."""
    columns = slice_columns(table.columns)
    if columns:
        cells = {"activity": table.text[columns.activities].to_numpy(object)}
        if columns.places:
            cells["place"] = table.text[columns.places].to_numpy(object)
        starts, used = columns.starts, columns.activities + columns.places
    elif "sequence" in table.roles:
        cells, starts, used = {"activity": _letters(table)}, None, [table.roles["sequence"]]
    else:
        raise InputError("diary_files.no_slices", table.name)
    count = cells["activity"].shape[1]
    if starts is None:
        minutes = _stated_minutes(table, count)
        begins = np.arange(count) * float(minutes)
    else:
        minutes = max(1, int(np.median(np.diff(np.sort(starts % DAY)))))
        begins = starts
    changes = np.zeros(cells["activity"].shape, bool)
    changes[:, np.append(True, np.diff(begins) % DAY != minutes)] = True
    for values in cells.values():
        codes = pd.factorize(values.ravel())[0].reshape(values.shape)
        changes[:, 1:] |= codes[:, 1:] != codes[:, :-1]
    diary, first = np.nonzero(changes)
    lengths = np.diff(np.append(np.flatnonzero(changes), changes.size))
    rows = keys.drop(columns="day_type", errors="ignore").iloc[diary].reset_index(drop=True)
    rows = rows.assign(
        order=first.astype(float),
        start=begins[first],
        end=begins[first] + lengths * minutes,
        stamped=False,
        clocked=starts is not None,
        **{role: pd.array(values[diary, first], "str") for role, values in cells.items()},
    )
    return rows[rows["person"].notna()], minutes, used


def _letters(table: InputTable) -> np.ndarray:
    texts = table.text[table.roles["sequence"]].fillna("")
    days = texts.str.findall(r"[^\s,;|-]+" if texts.str.contains(r"\S[\s,;|-]\S").any() else r"\S")
    letters = pd.DataFrame(days.tolist()).to_numpy(object)
    if not letters.size:
        raise InputError("diary_files.no_sequences", table.name, column=table.roles["sequence"])
    return letters


def _stated_minutes(table: InputTable, count: int) -> int:
    usual = DAY // count if count in _WHOLE_DAYS or count > 96 else 15
    answer = table.ask("slice_minutes", note("diary_files.slice_minutes"), (), str(max(usual, 1)))
    if not answer.isdecimal() or not 0 < int(answer) * count <= DAY:
        raise InputError("diary_files.over_a_day", table.name, n=count, minutes=answer)
    return int(answer)
