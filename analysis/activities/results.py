"""What the stages of an activity patterns study hand on. None holds a distance matrix."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.activities.attributes import Attribute
from scenarist.analysis.activities.settings import KRule
from scenarist.analysis.clustering.fanny import FuzzyFit
from scenarist.analysis.inputs import FileReport
from scenarist.analysis.notes import Note

NOT_RECORDED = "Not recorded"
# Below this average silhouette, a cluster or a partition is usually taken to be no real structure.
WEAK_SILHOUETTE = 0.25
_LEAST_PATTERN = 0.03  # of persons

Term = tuple[int, int]  # an attribute of the logit, and one of its levels


@dataclass(frozen=True)
class Survey:
    """The files as tidy tables. Times are minutes after midnight, as typed."""

    files: tuple[FileReport, ...]
    # person, day, date, order, start, end, activity, place; trips add origin and origin_place.
    # Where `stamped`, the times came with dates, and count from 1970.
    episodes: pd.DataFrame
    trips: pd.DataFrame
    slices: pd.DataFrame  # as episodes; `clocked` is false where times count from the day's start
    slice_minutes: int | None  # the shortest in any file of slices
    persons: pd.DataFrame  # person, day, `listed` in a table of persons, and the attributes


@dataclass(frozen=True)
class Diaries:
    table: pd.DataFrame  # a row per diary: person, day, household, weight, sequence
    # A row per distinct sequence and a column per slice, holding positions in the names.
    activities: np.ndarray
    places: np.ndarray
    activity_names: tuple[str, ...]
    place_names: tuple[str, ...]
    places_recorded: bool  # else they are inferred from the activities' names
    typed_activities: tuple[str, ...]  # before any renaming
    day_start: int  # minutes after midnight
    start: int  # of the first slice, which is later where the survey covers a part of the day
    slice_minutes: int
    weighted: bool
    attributes: tuple[Attribute, ...]
    levels: np.ndarray  # diaries by attributes: positions in each attribute's levels
    left_out: pd.DataFrame  # person, day, reason (a code); `faulty` unless a setting left it out
    notes: tuple[Note, ...]

    @property
    def weights(self) -> np.ndarray:
        """Each diary's weight, scaled to a mean of 1."""
        weights = self.table["weight"].to_numpy()
        return weights / weights.mean()

    @property
    def sequences(self) -> np.ndarray:
        """Each diary's row of `activities` and `places`."""
        return self.table["sequence"].to_numpy()

    @property
    def sequence_weights(self) -> np.ndarray:
        return np.bincount(self.sequences, self.weights, len(self.activities))

    @property
    def edges(self) -> np.ndarray:
        """Where the slices begin and end, in minutes after midnight."""
        return self.start + self.slice_minutes * np.arange(self.activities.shape[1] + 1)


@dataclass(frozen=True)
class FuzzyPartition(FuzzyFit):
    """A fit with its scores. The arrays have a row per row of the sweep."""

    widths: np.ndarray  # silhouettes; NaN for a row that was placed after the fit
    to_own_cluster: np.ndarray  # mean dissimilarity to the cluster's diaries; NaN likewise
    silhouette: float
    silhouettes: np.ndarray  # of each cluster
    shares: np.ndarray  # of the weight, counting each diary in its highest cluster
    days: np.ndarray  # clusters by activities by slices: the share of the cluster doing each


@dataclass(frozen=True)
class Projection:
    """Some rows on the plane that best keeps their dissimilarities."""

    rows: np.ndarray
    weights: np.ndarray
    points: np.ndarray
    explained: float


@dataclass(frozen=True)
class FuzzySweep:
    """A partition for each k. Its rows are the sequences that the alignment can tell apart."""

    rows: np.ndarray  # for each of the diaries' sequences
    fit_weights: np.ndarray  # each row's weight in the fit; 0 if it was placed afterwards
    partitions: Mapping[int, FuzzyPartition]
    projection: Projection
    location_weight: float
    sampled: bool

    @property
    def usable(self) -> list[int]:
        return [k for k, partition in self.partitions.items() if not partition.collapsed]

    @property
    def highest_silhouette(self) -> int:
        return max(self.usable, key=lambda k: self.partitions[k].silhouette)

    def overlaps(self, k: int, other: int) -> np.ndarray:
        """The weight that each of k clusters shares with each of another partition's."""
        pairs = self.partitions[k].labels * other + self.partitions[other].labels
        return np.bincount(pairs, self.fit_weights, k * other).reshape(k, other)

    def suggested(self, rule: KRule = "patterns") -> int:
        """The highest silhouette; then each greater k that draws a pattern out of varied days.

        One large, tight cluster (days at home) rules the average, which hides a small pattern.
        """
        best = self.highest_silhouette
        for k in self.usable if rule == "patterns" else ():
            if k > best and self.drawn_out(k, best):
                best = k
        return best

    def drawn_out(self, k: int, fewer: int) -> list[int]:
        """Those of k clusters that are clear, and come from a weak one of the fewer."""
        own = self.partitions[k]
        parents = self.partitions[fewer].silhouettes[self.overlaps(k, fewer).argmax(axis=1)]
        clear = own.silhouettes >= np.maximum(parents, 0) + WEAK_SILHOUETTE
        wanted = clear & (own.shares >= _LEAST_PATTERN) & (parents < WEAK_SILHOUETTE)
        return np.flatnonzero(wanted).tolist()


@dataclass(frozen=True)
class PenaltyComparison:
    """The same diaries under low and high gap penalties, clusters numbered as the study's."""

    sweeps: Mapping[str, FuzzySweep]
    agreement: Mapping[int, float]  # by k: the share of persons in the same cluster under both
    rows: int
    sampled: bool


@dataclass(frozen=True)
class DayPattern:
    number: int  # from 1
    diaries: int
    share: float  # of the weight, counting each diary in its highest cluster
    fuzzy_share: float
    mean_membership: float
    silhouette: float
    day: np.ndarray  # activities by slices: the share of the cluster doing each
    whereabouts: np.ndarray  # the same for places
    typical: np.ndarray  # positions in the diaries' table, the most typical first


@dataclass(frozen=True)
class Distribution:
    """Weight by level (rows) and cluster (columns), as shares of the whole sample."""

    attribute: Attribute
    fuzzy: np.ndarray
    crisp: np.ndarray


@dataclass(frozen=True)
class Patterns:
    partition: FuzzyPartition
    clusters: tuple[DayPattern, ...]
    rows: np.ndarray  # each diary's row of the partition
    distributions: tuple[Distribution, ...]

    @property
    def memberships(self) -> np.ndarray:
        return self.partition.memberships[self.rows]


@dataclass(frozen=True)
class Accuracy:
    """Measured on households that the model was not fitted to. Shares are of the weight."""

    folds: int
    hit_rate: float  # the likeliest cluster is the diary's own
    baseline_hit_rate: float  # the largest cluster is
    drawn_hit_rate: float  # a drawn cluster is, on average
    baseline_drawn_hit_rate: float  # one drawn from the overall shares is
    rho_squared: float
    confusion: np.ndarray  # own cluster by likeliest cluster


@dataclass(frozen=True)
class RepeatedTerm:
    """A level that has no term, because other terms pick out the same persons."""

    term: Term
    combination: np.ndarray  # of the constant and the terms, which comes nearest to it


@dataclass(frozen=True)
class Importance:
    attribute: Attribute
    loss: float  # of rho-squared on other households, when the model is fitted without it
    error: float  # the loss's standard error
    alone: float  # rho-squared with no other attribute

    @property
    def matters(self) -> bool:
        return self.loss > 2 * self.error


@dataclass(frozen=True)
class Logit:
    attributes: tuple[Attribute, ...]
    terms: tuple[Term, ...]  # for each row after the constant
    repeats: tuple[RepeatedTerm, ...]
    bases: tuple[int, ...]  # each attribute's commonest level, which has no term
    term_shares: np.ndarray  # how common each term is in the survey
    coefficients: np.ndarray
    errors: np.ndarray
    accuracy: Accuracy


@dataclass(frozen=True)
class MembershipModel:
    logit: Logit | None
    obstacle: Note | None = None  # why there is none, and what would give one


@dataclass(frozen=True)
class Prediction:
    persons: pd.DataFrame  # person and day
    memberships: np.ndarray
    drawn: np.ndarray  # clusters from 0
    weights: np.ndarray
    new: bool  # else they are the survey's persons without a usable diary
    notes: tuple[Note, ...] = ()
