"""Text columns as whole numbers, since output repeats a few names and times very many times."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from scenarist.analysis.readers.table import InputTable

TEXTS = ("scenario", "alternative", "year", "seed", "location", "lane")


class UnlikeFiles(Exception):
    """Files that were being read as one differ in what is guessed, so they must be read apart."""

    def __init__(self, kinds: Any = ()) -> None:
        """`kinds` is by a file's position. Files of one kind may still be read as one."""
        self.kinds = dict(kinds)


def coded(table: InputTable, role: str) -> pd.Categorical:
    """A role's cells; "" where they are blank, or where no column has the role."""
    if role not in table.roles:
        return pd.Categorical.from_codes(np.zeros(len(table.text), np.int8), [""])
    return pd.Categorical.from_codes(*pd.factorize(table.role_text(role, "")), validate=False)


def renamed(texts: pd.Categorical, names: Sequence[str]) -> pd.Categorical:
    """With a new name for each category. Some may be the same."""
    codes, distinct = pd.factorize(pd.Index(names, dtype="str"))
    return pd.Categorical.from_codes(codes[texts.codes], distinct, validate=False)


def grouped(*columns: Any) -> tuple[np.ndarray, np.ndarray]:
    """Each row's group by these columns, numbered as they appear, and each group's first row."""
    key = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        codes = column.array.codes if column.dtype == "category" else np.asarray(column)
        codes = codes if codes.dtype.kind == "i" else pd.factorize(codes)[0]
        low, high = (int(codes.min()), int(codes.max())) if len(key) else (0, 0)
        if high > low:
            key = pd.factorize(key)[0] if key.max() > 2**31 else key
            key = key * (high - low + 1) + codes - low
    groups = pd.factorize(key)[0]
    return groups, np.flatnonzero(np.diff(np.maximum.accumulate(groups), prepend=-1))


def kept(rows: pd.DataFrame, wanted: Any) -> pd.DataFrame:
    return rows if wanted.all() else rows[wanted]
