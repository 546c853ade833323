"""What a comparison of methods leaves behind."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.clustering.pca import Components
from scenarist.analysis.clustering.recommend import Recommendation, recommend
from scenarist.analysis.clustering.settings import METHOD_NAMES, Choice, ClusteringSettings
from scenarist.analysis.clustering.space import Space
from scenarist.analysis.errors import InputError
from scenarist.presentation.wording import listed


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
    # flaw: why the recommendation passes over it, else "".
    scorecard: pd.DataFrame
    suggestions: Mapping[str, Suggestion]
    left_out: Mapping[str, str]  # method to the reason
    notes: tuple[str, ...]
    method_notes: Mapping[str, str]  # by method, how it treated the table
    components: Components  # PCAmix: cumulative variance, and every row's leading scores
    components_kept: int
    trees: Mapping[str, np.ndarray]  # linkage matrices; their leaves are `tree_rows`
    tree_rows: np.ndarray
    scored_rows: np.ndarray  # every row, unless the table is too large for all pairs
    scored_weights: np.ndarray  # how many rows each of them stands for
    limit: str = ""  # why the sweep stops short of k_max, if it does

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(method for method, _ in self.partitions))

    def ks(self, method: str | None = None) -> tuple[int, ...]:
        return tuple(sorted({k for name, k in self.partitions if method in (None, name)}))

    @property
    def recommendation(self) -> Recommendation:
        return self.advise(Choice())

    def advise(self, choice: Choice) -> Recommendation:
        """The best partition among those that the choice leaves open, and the reason."""
        card = self.scorecard
        if choice.method is not None:
            if choice.method not in self.methods:
                why = self.left_out.get(choice.method, "It is not among the methods to compare.")
                raise InputError(
                    f"{METHOD_NAMES[choice.method]} was not run. {why} "
                    f"Choose {listed((METHOD_NAMES[m] for m in self.methods), 3, 'or')}."
                )
            card = card[card["method"] == choice.method]
        if choice.k is not None:
            ks = self.ks(choice.method)
            if choice.k not in ks:
                why = f" {self.limit}" if self.limit and choice.k > ks[-1] else ""
                offered = f"from {ks[0]} to {ks[-1]}" if len(ks) > 1 else f"= {ks[0]}"
                raise InputError(
                    f"There is no result with {choice.k} clusters.{why} Choose k {offered}."
                )
            card = card[card["k"] == choice.k]
        return recommend(card, self.dataset)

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
    notes: tuple[str, ...] = ()


def _commonest(values: pd.Series) -> object:
    modes = values.mode()
    return modes.iloc[0] if len(modes) else None
