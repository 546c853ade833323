"""What a comparison of methods leaves behind."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.clustering.pca import Components
from scenarist.analysis.clustering.recommend import Recommendation, recommend
from scenarist.analysis.clustering.settings import Choice, ClusteringSettings
from scenarist.analysis.clustering.space import Space
from scenarist.analysis.notes import Note, caution, note


@dataclass(frozen=True)
class Partition:
    method: str
    k: int
    labels: np.ndarray  # a cluster per row, from 0, largest cluster first
    silhouettes: np.ndarray  # on Gower distances, for each of Comparison.scored_rows


@dataclass(frozen=True)
class Suggestion:
    """The k that each rule suggests for one method; None where too few were tried to tell."""

    elbow: int | None
    silhouette: int | None


@dataclass(frozen=True)
class Comparison:
    dataset: Dataset
    settings: ClusteringSettings
    seed: int
    space: Space
    partitions: Mapping[tuple[str, int], Partition]
    # A row per partition: method, k, wss, silhouette, own_silhouette, connectivity, largest_share,
    # smallest_size, isolation_<event> for each event, r_squared, pseudo_f, pseudo_t2, ccc, and
    # flaw and strays: why the recommendation passes over it, if it does.
    scorecard: pd.DataFrame
    suggestions: Mapping[str, Suggestion]
    left_out: Mapping[str, Note]  # method to the reason
    notes: tuple[Note, ...]
    method_notes: Mapping[str, Note]  # by method, how it treated the table
    components: Components  # PCAmix: cumulative variance, and every row's leading scores
    components_kept: int
    trees: Mapping[str, np.ndarray]  # linkage matrices; their leaves are `tree_rows`
    tree_rows: np.ndarray
    scored_rows: np.ndarray  # every row, unless the table is too large for all pairs
    scored_weights: np.ndarray  # how many rows each of them stands for
    limit: Note | None = None  # why the sweep stops short of k_max, if it does
    # Where the study judges partitions by its own errors: those columns, and what is good enough.
    limits: Mapping[str, float] = field(default_factory=dict)

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(method for method, _ in self.partitions))

    def ks(self, method: str | None = None) -> tuple[int, ...]:
        return tuple(sorted({k for name, k in self.partitions if method in (None, name)}))

    @property
    def recommendation(self) -> Recommendation:
        return self.advise(Choice())

    def advise(self, choice: Choice) -> Recommendation:
        """The best partition among those that the choice leaves open."""
        if choice not in self._advice:
            self._advice[choice] = recommend(self.candidates(choice), self.dataset)
        return self._advice[choice]

    @cached_property
    def _advice(self) -> dict[Choice, Recommendation]:
        """Every panel of a page asks."""
        return {}

    def candidates(self, choice: Choice) -> pd.DataFrame:
        """The rows of the scorecard that the choice leaves open, or else those nearest to it."""
        card = self.scorecard
        if choice.method in self.methods:
            card = card[card["method"] == choice.method]
        if choice.k is not None:
            card = card[card["k"] == min(card["k"], key=lambda k: abs(k - choice.k))]
        return card

    def unmet(self, choice: Choice) -> Note | None:
        """Why the choice cannot be had, as when the data has changed since it was made."""
        used = self.advise(choice)
        if choice.method is not None and choice.method != used.method:
            why = self.left_out.get(choice.method, note("clustering.not_asked_for"))
            names = {"method": choice.method, "used": used.method}
            return caution("clustering.not_run", None, "choice.method", why=why, **names)
        if choice.k is not None and choice.k != used.k:
            limits = [self.limit] if self.limit and choice.k > used.k else []
            values = {"k": choice.k, "why": limits, "used": used.k}
            return caution("clustering.no_result", None, "choice.k", **values)
        return None

    def pick(self, choice: Choice) -> Partition:
        """The chosen partition. Whatever the choice leaves open is recommended."""
        advice = self.advise(choice)
        partition = self.partitions[advice.method, advice.k]
        return replace(partition, labels=partition.labels.astype(np.intp))  # stored as bytes

    def scores(self, partition: Partition) -> pd.Series:
        """The partition's row of the scorecard."""
        card = self.scorecard
        return card[(card["method"] == partition.method) & (card["k"] == partition.k)].iloc[0]

    def centres(self, labels: np.ndarray) -> pd.DataFrame:
        """Each cluster's means and commonest categories, in the table's own columns and units."""
        table = self.dataset.table.reset_index(drop=True)
        groups = table.groupby(np.asarray(labels))
        return pd.DataFrame(
            {
                name: groups[name].agg(_commonest)
                if self.dataset.is_categorical(name)
                else groups[name].mean()
                for name in table.columns
            }
        )


@dataclass(frozen=True)
class Robustness:
    """The slower checks, made for the chosen method only."""

    method: str
    k: int
    gap: pd.DataFrame  # k, gap, error; empty where it cannot be computed
    gap_k: int | None
    stability: float  # mean adjusted Rand index against the partitions of resamples; NaN if none
    cluster_stability: np.ndarray  # each cluster's mean best Jaccard overlap in those resamples
    resamples: int
    notes: tuple[Note, ...] = ()


def _commonest(values: pd.Series) -> object:
    modes = values.mode()
    return modes.iloc[0] if len(modes) else None
