"""What the methods find. Clusters count from 0 here, and from 1 wherever they are shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.extent import Extent
from scenarist.analysis.trajectories.settings import Round, Together, Traclus, TripDistance
from scenarist.analysis.trajectories.tracks import Cleaned, Frame


@dataclass(frozen=True)
class RoundResult:
    settings: Round  # with the values that were used
    ceiling: float  # the ordering knows no greater distance
    found: int
    clusters: range  # those that it keeps
    trips: np.ndarray  # in the order of the reachability plot, like the next two
    reachability: np.ndarray
    core_distance: np.ndarray
    parent: int = -1  # for a split, the cluster whose trips these are
    lost: int = 0  # kept clusters that have no trips now
    refiltered: bool = False  # it was saved under other filters


@dataclass(frozen=True)
class WholeTripCluster:
    label: str  # "2"; or "2a" for a part of that
    trips: np.ndarray
    typical: int  # the trip nearest its middle
    course: str  # of that trip
    found_by: tuple[Round, ...]  # its round, then each split down to it
    round: int
    parent: int  # -1 unless it is a part

    @property
    def distances(self) -> tuple[TripDistance, ...]:
        return tuple(rule.distance for rule in self.found_by)


@dataclass(frozen=True)
class WholeTrips:
    rounds: tuple[RoundResult, ...]  # the saved rounds, then the current one
    splits: Mapping[str, RoundResult | None]  # by their keys; None where the cluster is gone
    clusters: tuple[WholeTripCluster, ...]  # those of the rounds, then their parts

    def split_of(self, cluster: int | None) -> tuple[str, RoundResult] | None:
        return next(((k, d) for k, d in self.splits.items() if d and d.parent == cluster), None)


@dataclass(frozen=True)
class Corridors:
    settings: Traclus  # with the values that were used
    suggested_eps: float
    plain_min_lines: int  # by the paper's rule, where chance made the suggestion higher; else 0
    curve: pd.DataFrame  # eps, entropy, neighbours
    segments: pd.DataFrame  # trip, cluster, length
    ends: np.ndarray  # per segment: its first and last position
    lines: tuple[np.ndarray, ...]  # per cluster: the representative trajectory


@dataclass(frozen=True)
class Groups:
    settings: Together  # with the values that were used
    members: pd.DataFrame  # cluster, trip, joins, leaves (seconds)
    lines: tuple[np.ndarray, ...]  # per cluster: the path of its centre
    standing: int  # groups left out because they stayed in one place
    chance: np.ndarray  # per cluster: the share of groups as strong that shifted times give
    by_chance: int  # groups that shifted times give as well; left out unless all are asked for
    pairs: pd.DataFrame | None = None  # close segments only: trip, other, seconds


@dataclass(frozen=True)
class Sketch:
    """The trips, few and thin enough to draw. Rows of NaN part one from the next."""

    points: np.ndarray
    trip: np.ndarray  # per row
    shown: int
    extent: Extent


@dataclass(frozen=True)
class Overview:
    """What the pages need of the trips, without their every fix."""

    frame: Frame
    table: pd.DataFrame  # as Trips.table
    left_out: pd.DataFrame
    cleaning: Cleaned | None
    stretch: float
    origins: np.ndarray
    destinations: np.ndarray
    sketch: Sketch
    usual_method: str


@dataclass(frozen=True)
class TripClusters:
    method: str
    labels: np.ndarray  # per trip: its main cluster, or -1
    members: pd.DataFrame  # cluster, trip: every cluster of every trip
    # Per cluster: label, parent, trips, length, seconds, heading (degrees), start where a group has
    # one, and a key that no other set of trips has. Parts come after all other clusters.
    table: pd.DataFrame
    lines: tuple[np.ndarray, ...]  # per cluster: the line that stands for it
    detail: WholeTrips | Corridors | Groups

    @property
    def count(self) -> int:
        """Without the parts."""
        return int((self.table["parent"] < 0).sum())

    def labels_among(self, clusters: Sequence[int]) -> np.ndarray:
        """Per trip: which of these clusters it is in (the last, if several), or -1."""
        labels, own = (
            np.full(len(self.labels), -1),
            self.members[self.members["cluster"].isin(clusters)],
        )
        labels[own["trip"]] = own["cluster"]
        return labels

    def nested(self, parent: int = -1) -> list[int]:
        """The clusters in reading order: each followed by its parts."""
        parents = self.table["parent"].to_numpy()
        split, own = set(parents.tolist()), np.flatnonzero(parents == parent).tolist()
        return [d for c in own for d in (c, *(self.nested(c) if c in split else ()))]


def by_size(labels: np.ndarray) -> np.ndarray:
    """The same clusters, the largest first. Noise stays -1."""
    order = np.argsort(-np.bincount(labels[labels >= 0]), kind="stable")
    return np.r_[np.argsort(order), -1][labels]
