"""A table made ready for arithmetic: scaled numbers, coded categories and their weights."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.clustering.settings import Scale
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note

MOST_LEVELS = 200
MOST_COLUMNS = 2000
MOST_CELLS = 50_000_000  # rows times columns, a category counting as a column
BLANK = "(blank)"


@dataclass(frozen=True)
class Space:
    """Squared distance is that between `numbers`, plus `penalties` for each code that differs."""

    numeric: tuple[str, ...]
    numbers: np.ndarray  # scaled, times the root of the weight; unknown values are estimated
    unknown: np.ndarray  # true where a number is an estimate
    number_weights: np.ndarray
    categorical: tuple[str, ...]
    codes: np.ndarray  # positions in `levels`; a blank is the last level
    levels: tuple[tuple[str, ...], ...]
    has_blank: np.ndarray  # per categorical column: its last level stands for unknown
    is_ordered: np.ndarray
    code_weights: np.ndarray
    gamma: float
    notes: tuple[Note, ...] = ()

    @classmethod
    def of_points(cls, points: np.ndarray) -> "Space":
        """Numbers that are already scaled and complete."""
        rows, columns = points.shape
        names, none = tuple(map(str, range(columns))), np.empty(0, bool)
        unknown, codes = np.zeros(points.shape, bool), np.empty((rows, 0), np.int16)
        return cls(
            names, points, unknown, np.ones(columns), (), codes, (), none, none, np.empty(0), 1
        )

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def penalties(self) -> np.ndarray:
        return self.gamma * self.code_weights

    def take(self, rows: np.ndarray) -> "Space":
        return replace(
            self, numbers=self.numbers[rows], unknown=self.unknown[rows], codes=self.codes[rows]
        )

    def indicators(self) -> list[np.ndarray]:
        """For each categorical column, a true-or-false column per level."""
        return [self.codes[:, [j]] == np.arange(len(names)) for j, names in enumerate(self.levels)]

    def embedded(self) -> np.ndarray:
        """The rows as points whose squared Euclidean distances are this space's."""
        sides = np.sqrt(self.penalties / 2)
        blocks = [block * side for block, side in zip(self.indicators(), sides, strict=True)]
        return np.hstack([self.numbers, *blocks]) if blocks else self.numbers

    def distances_to_centre(self, rows: np.ndarray) -> np.ndarray:
        """Each row's squared distance from these rows' means and commonest categories."""
        numbers, codes = self.numbers[rows], self.codes[rows]
        modes = np.array([np.bincount(column).argmax() for column in codes.T], dtype=codes.dtype)
        squares = ((numbers - numbers.mean(axis=0)) ** 2).sum(axis=1)
        return squares + (codes != modes) @ self.penalties

    def nearest_to_centres(self, labels: np.ndarray) -> dict[int, int]:
        """Each cluster's row nearest its centre: fully observed if any is, the first on a tie."""
        nearest = {}
        for cluster in np.unique(labels):
            rows = np.flatnonzero(labels == cluster)
            order = np.lexsort((self.distances_to_centre(rows), self.unknown[rows].any(axis=1)))
            nearest[int(cluster)] = int(rows[order[0]])
        return nearest

    def distinct_rows(self, enough: int) -> int:
        return count_distinct(enough, self.numbers, self.codes)


def count_distinct(enough: int, *blocks: np.ndarray) -> int:
    """How many rows of these side-by-side blocks differ, counting no further than `enough`."""
    seen = set()
    for parts in zip(*blocks, strict=True):
        seen.add(tuple((part + 0).tobytes() for part in parts))  # adding 0 turns -0.0 into 0.0
        if len(seen) >= enough:
            break
    return len(seen)


def scale_columns(values: np.ndarray, scale: Scale) -> np.ndarray:
    """Z-scores use the sample standard deviation. NaN stays, and a constant column becomes 0."""
    if scale == "none" or not values.size:
        return values
    if scale == "minmax":
        origin = np.fmin.reduce(values, axis=0)
        spread = np.fmax.reduce(values, axis=0) - origin
    else:
        origin, spread = np.nanmean(values, axis=0), np.nanstd(values, axis=0, ddof=1)
    return (values - origin) / np.where(spread > 0, spread, 1)


def build_space(dataset: Dataset, scale: Scale = "minmax", gamma: float | None = None) -> Space:
    table, noun = dataset.table.assign(**dataset.stand_ins), dataset.noun
    if len(table) < 2:
        raise InputError("clustering.too_few_rows", n=len(table), noun=noun)
    wanted = [name for name in table.columns if dataset.weights.get(name, 1) > 0]
    coded = {name: _coded(dataset, name) for name in wanted if dataset.is_categorical(name)}
    measured = {name: _measured(table[name]) for name in wanted if name not in coded}
    categorical = tuple(name for name, (_, levels) in coded.items() if len(levels) > 1)
    numeric = tuple(name for name, values in measured.items() if _varies(values))
    if not numeric and not categorical:
        raise InputError("clustering.nothing_varies", noun=noun)

    width = len(numeric) + sum(len(coded[name][1]) for name in categorical)
    if width > MOST_COLUMNS or width * len(table) > MOST_CELLS:
        raise InputError(
            "clustering.too_large",
            rows=len(table),
            noun=noun,
            columns=width,
            most_columns=MOST_COLUMNS,
            most_cells=MOST_CELLS,
        )

    values = np.array([measured[name] for name in numeric]).reshape(-1, len(table)).T
    unknown = np.isnan(values)
    number_weights = np.array([dataset.weights.get(name, 1) for name in numeric], dtype=float)
    numbers = _estimate_unknown(scale_columns(values, scale), unknown) * np.sqrt(number_weights)
    codes = np.array([coded[name][0] for name in categorical], np.int16).reshape(-1, len(table)).T
    blanks = [name for name in categorical if table[name].isna().any()]
    # A column that is either marked or blank is a yes or no, and its blanks are known.
    ticked = [name for name in blanks if len(coded[name][1]) == 2]
    has_blank = np.array([name in blanks and name not in ticked for name in categorical], bool)

    def labelled(names: Iterable[str]) -> list[Note | str]:
        return [dataset.label(str(name)) for name in names]

    notes = []
    if constant := [name for name in wanted if name not in {*numeric, *categorical}]:
        notes.append(note("clustering.constant", names=labelled(constant), noun=noun))
    if gaps := int(unknown.sum()):
        names = labelled(np.array(numeric)[unknown.any(axis=0)])
        notes.append(note("clustering.missing_numbers", n=gaps, names=names, noun=noun))
    if has_blank.any():
        notes.append(note("clustering.blanks", names=labelled(np.array(categorical)[has_blank])))
    if ticked:
        notes.append(note("clustering.ticked", names=labelled(ticked)))
    return Space(
        numeric=numeric,
        numbers=np.ascontiguousarray(numbers),
        unknown=np.ascontiguousarray(unknown),
        number_weights=number_weights,
        categorical=categorical,
        codes=np.ascontiguousarray(codes),
        levels=tuple(coded[name][1] for name in categorical),
        has_blank=has_blank,
        is_ordered=np.array([name in dataset.ordered for name in categorical], dtype=bool),
        code_weights=np.array([dataset.weights.get(name, 1) for name in categorical], dtype=float),
        gamma=default_gamma(numbers, codes) if gamma is None else gamma,
        notes=tuple(notes),
    )


def default_gamma(numbers: np.ndarray, codes: np.ndarray) -> float:
    """The weight at which categories and numbers add equally to the mean distance between rows.

    It is made of totals, where other tools take means, so more numbers never drown the categories.
    """
    if not numbers.size or not codes.size:
        return 1.0
    impurity = sum(1 - ((np.bincount(column) / len(column)) ** 2).sum() for column in codes.T)
    return float(2 * numbers.var(axis=0, ddof=1).sum() / impurity)


def level_name(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def _measured(column: pd.Series) -> np.ndarray:
    values = column.to_numpy(dtype=float, na_value=np.nan)
    return np.where(np.isfinite(values), values, np.nan)


def _varies(values: np.ndarray) -> bool:
    known = values[~np.isnan(values)]
    # Sums of equal readings can differ in their last bits, and scaling would blow that up.
    return len(known) > 1 and np.ptp(known) > 1e-13 * np.abs(known).max()


def _coded(dataset: Dataset, name: str) -> tuple[np.ndarray, tuple[str, ...]]:
    codes, values = pd.factorize(dataset.table[name], sort=True)
    if len(values) > MOST_LEVELS:
        raise InputError(
            "clustering.too_many_levels", name=dataset.label(name), n=len(values), most=MOST_LEVELS
        )
    levels = tuple(map(level_name, values))
    if (codes < 0).any():
        return np.where(codes < 0, len(levels), codes), (*levels, BLANK)
    return codes, levels


def _estimate_unknown(values: np.ndarray, unknown: np.ndarray) -> np.ndarray:
    """Ridge regression of each column on the others, so a gap in a jam is filled as a jam."""
    if not unknown.any():
        return values
    mean, spread = np.nanmean(values, axis=0), np.nanstd(values, axis=0)
    z = np.where(unknown, 0, (values - mean) / spread)
    low, high = z.min(axis=0), z.max(axis=0)
    gaps = [(j, np.flatnonzero(unknown[:, j])) for j in np.flatnonzero(unknown.any(axis=0))]
    for _ in range(4):
        precision = np.linalg.inv(z.T @ z / len(z) + 0.1 * np.eye(z.shape[1]))
        for j, rows in gaps:
            estimate = z[rows, j] - z[rows] @ precision[j] / precision[j, j]
            z[rows, j] = np.clip(estimate, low[j], high[j])
    return np.where(unknown, z * spread + mean, values)
