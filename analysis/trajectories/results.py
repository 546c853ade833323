"""What the methods find. Clusters count from 0 here, and from 1 wherever they are shown."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.extent import Extent
from scenarist.analysis.trajectories.settings import Round, Together, Traclus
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


@dataclass(frozen=True)
class WholeTrips:
    rounds: tuple[RoundResult, ...]  # the saved rounds, then the current one
    typical: np.ndarray  # per cluster: the trip nearest its middle


@dataclass(frozen=True)
class Corridors:
    settings: Traclus  # with the values that were used
    suggested_eps: float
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
    # Per cluster: trips, length, seconds, heading (degrees), and start where a group has one.
    table: pd.DataFrame
    lines: tuple[np.ndarray, ...]  # per cluster: the line that stands for it
    detail: WholeTrips | Corridors | Groups


def by_size(labels: np.ndarray) -> np.ndarray:
    """The same clusters, the largest first. Noise stays -1."""
    order = np.argsort(-np.bincount(labels[labels >= 0]), kind="stable")
    return np.r_[np.argsort(order), -1][labels]
