"""A table to cluster, with what a study knows about its columns and rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note


@dataclass(frozen=True)
class Dataset:
    """Every column of `table` is clustered. One not named as categorical or ordered is a number.

    Unknown values are NaN or None. Rows are referred to by position, never by index.
    """

    table: pd.DataFrame
    categorical: tuple[str, ...] = ()
    # Categories with an order: that of a pandas Categorical, else the sorted values.
    ordered: tuple[str, ...] = ()
    # 1 where not given. A weight of 2 counts as the column given twice; 0 leaves it out.
    weights: Mapping[str, float] = field(default_factory=dict)
    labels: Mapping[str, Note | str] = field(default_factory=dict)  # a column's name for a reader
    # Numbers to cluster in place of a column's own, such as those with its outliers drawn in.
    stand_ins: Mapping[str, np.ndarray] = field(default_factory=dict)
    # A true-or-false mask of rows per kind of event, such as "incident" or "rain". Events are
    # scored for isolation, lead the two-step method, and are kept in every sample.
    events: Mapping[str, np.ndarray] = field(default_factory=dict)
    # Numeric columns that measure one thing, such as every station's speed. K-modes averages
    # each family before binning it.
    families: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    noun: str = "row"  # what a row is: "day", "interval"
    useful_k: tuple[int, int] = (4, 8)  # how many clusters the study can make use of
    # The two-step method gives up a little fit for clusters that survive small changes in the rows.
    steady: bool = False

    def label(self, column: str) -> Note | str:
        return self.labels.get(column, column)

    def is_categorical(self, column: str) -> bool:
        return column in self.categorical or column in self.ordered
