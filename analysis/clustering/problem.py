"""A table as the methods see it, with the costly things that several of them share."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar

import numpy as np

from scenarist.analysis.clustering.gower import Gower
from scenarist.analysis.clustering.pca import Components
from scenarist.analysis.clustering.pcamix import pcamix
from scenarist.analysis.clustering.prototypes import SEARCH_ROWS, Prototypes
from scenarist.analysis.clustering.sampling import Sample, rare_strata, stratified_sample
from scenarist.analysis.clustering.space import Space
from scenarist.analysis.progress import Progress, silent

Value = TypeVar("Value")

PAIRED_ROWS = 4000  # the most rows for which every pair is measured
VARIANCE_KEPT = 0.8


@dataclass
class Problem:
    space: Space
    events: Mapping[str, np.ndarray]  # only those that some rows have and some lack
    families: Mapping[str, tuple[str, ...]]
    seed: int
    components_wanted: int | None = None
    paired_rows: int = PAIRED_ROWS
    steady: bool = False  # as in Dataset
    few_starts: bool = False  # the cost is wanted roughly, and the labels not at all
    keep_rare: bool = True  # a sample is sure to hold the events and outliers
    trees: Mapping[str, np.ndarray] = field(default_factory=dict)  # by linkage: those given
    _values: dict[Hashable, Any] = field(default_factory=dict, init=False)
    _locks: dict[Hashable, Lock] = field(default_factory=dict, init=False)

    def once(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Computed by the first thread to ask."""
        with self._locks.setdefault(key, Lock()):
            if key not in self._values:
                self._values[key] = compute()
            return self._values[key]

    def sample(self, size: int) -> Sample:
        strata = np.zeros(len(self.space), int)
        if self.keep_rare:
            strata = self.once("strata", lambda: rare_strata(self.space, self.events))
        return self.once(("sample", size), lambda: stratified_sample(strata, size, self.seed))

    @property
    def paired(self) -> Sample:
        """The rows that the all-pairs methods work on."""
        return self.sample(self.paired_rows)

    @property
    def gower(self) -> Gower:
        return self.once("gower", lambda: Gower(self.space))

    @property
    def distances(self) -> np.ndarray:
        """Gower distances among the paired rows."""
        return self.once("distances", lambda: self.gower.among(self.paired.rows))

    def stand_ins(self, progress: Progress = silent) -> np.ndarray:
        """For each row, the position of the nearest paired row."""
        if len(self.paired.rows) == len(self.space):
            return self.paired.rows
        return self.once("stand-ins", lambda: self.gower.nearest(self.paired.rows, progress))

    @property
    def embedded(self) -> np.ndarray:
        return self.once("embedded", self.space.embedded)

    @property
    def components(self) -> Components:
        return self.once("components", lambda: pcamix(self.space))

    @property
    def components_kept(self) -> int:
        wanted = self.components_wanted or max(2, self.components.needed_for(VARIANCE_KEPT))
        return min(wanted, len(self.components.eigenvalues))

    def prototypes(self, *blocks: np.ndarray) -> Prototypes:
        """Numbers, or numbers, codes and penalties, for every row: laid out for fitting."""
        sample = self.sample(SEARCH_ROWS) if self.keep_rare else None
        return Prototypes(*blocks, sample=sample, few_starts=self.few_starts)
