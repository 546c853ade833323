"""Which partition to use."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.dataset import Dataset

ISOLATION = "isolation_"  # the scorecard has this column for each event, followed by its name

# Merit is the Gower silhouette plus these shares of R² and of mean event isolation.
R_SQUARED_WEIGHT = 0.5
ISOLATION_WEIGHT = 0.3
# Each further cluster is another model to build, so it has to earn this much merit.
COST_OF_A_CLUSTER = 0.01
# A silhouette this high shows real groups, whose number outranks the study's wishes.
DISTINCT_GROUPS = 0.7
# A smaller share of the rows is a few outliers, unless it is an event's.
SLIVER = 0.01

# One cluster has most of the rows; some cluster has hardly any; or the partition is sound.
Flaw = Literal["lopsided", "strays", ""]


@dataclass(frozen=True)
class Recommendation:
    method: str
    k: int


def count_strays(sizes: np.ndarray, holds_event: np.ndarray) -> int:
    """How many clusters are only a few outliers."""
    return int(((sizes < 2) | ((sizes < SLIVER * sizes.sum()) & ~holds_event)).sum())


def find_flaw(sizes: np.ndarray, strays: int, silhouette: float) -> Flaw:
    most = 0.9 if len(sizes) == 2 or silhouette >= DISTINCT_GROUPS else 0.75
    return "lopsided" if sizes.max() / sizes.sum() > most else "strays" if strays else ""


def event_names(scorecard: pd.DataFrame) -> list[str]:
    return [name.removeprefix(ISOLATION) for name in scorecard if name.startswith(ISOLATION)]


def recommend(scorecard: pd.DataFrame, dataset: Dataset) -> Recommendation:
    """The row of most merit, among the sound ones with a useful k if there are any."""
    k, silhouette = scorecard["k"].to_numpy(), scorecard["silhouette"].to_numpy()
    merit = silhouette + R_SQUARED_WEIGHT * scorecard["r_squared"].to_numpy()
    merit = merit - COST_OF_A_CLUSTER * k
    if events := event_names(scorecard):
        isolation = scorecard[[ISOLATION + name for name in events]].to_numpy()
        merit = merit + ISOLATION_WEIGHT * isolation.mean(axis=1)

    fewest, most = useful_range(dataset)
    sound = (scorecard["flaw"] == "").to_numpy()
    useful = (fewest <= k) & (k <= most)
    lopsided = (scorecard["flaw"] == "lopsided").to_numpy()
    tiers = (
        sound & (useful | (silhouette >= DISTINCT_GROUPS)),
        useful & ~lopsided,
        sound,
        ~lopsided,
        useful,
        np.ones(len(k), dtype=bool),
    )
    allowed = next(tier for tier in tiers if tier.any())
    # Rounded, so that of two methods with one partition the first listed wins.
    best = scorecard.iloc[int(np.where(allowed, merit.round(9), -np.inf).argmax())]
    return Recommendation(best["method"], int(best["k"]))


def useful_range(dataset: Dataset) -> tuple[int, int]:
    """A small table cannot fill many clusters."""
    most = int(np.clip(len(dataset.table) // 5, 2, dataset.useful_k[1]))
    return (dataset.useful_k[0] if most > dataset.useful_k[0] else 2), most
