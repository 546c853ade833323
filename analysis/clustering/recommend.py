"""Which partition to use."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from scenarist.analysis.clustering.dataset import Dataset

ISOLATION = "isolation_"  # the scorecard has this column for each event, followed by its name
PREFERENCE = "preference"  # and this one, from 1, if the study has judged the partitions itself

# Merit is the Gower silhouette plus these shares of R² and of mean event isolation.
R_SQUARED_WEIGHT = 0.5
ISOLATION_WEIGHT = 0.3
# Each further cluster is another model to build, so it has to earn this much merit.
COST_OF_A_CLUSTER = 0.01
# A silhouette this high shows real groups, whose number outranks the study's wishes.
DISTINCT_GROUPS = 0.7
# A smaller share of the rows is a few outliers, unless it is an event's.
SLIVER = 0.01
# A row that this share of the partitions leave alone is an extreme, and no fault of theirs.
LONE = 0.5

# Partitions whose merit is this near are a close choice.
CLOSE = 0.01

# One cluster has most of the rows; some cluster has hardly any; it is a tree of a mere sample; or
# the partition is sound.
Flaw = Literal["lopsided", "strays", "sampled", ""]


@dataclass(frozen=True)
class Recommendation:
    method: str
    k: int


def count_strays(sizes: np.ndarray, holds_event: np.ndarray) -> int:
    """How many clusters are only a few outliers."""
    return int(((sizes < 2) | ((sizes < SLIVER * sizes.sum()) & ~holds_event)).sum())


def lone_rows(labelings: list[np.ndarray], most: int) -> np.ndarray:
    """The rows so extreme that most partitions of up to `most` clusters put them by themselves."""
    few = [labels for labels in labelings if 3 <= labels.max() + 1 <= most] or labelings
    alone = sum((np.bincount(labels) == 1)[labels].astype(int) for labels in few)
    return np.flatnonzero(alone > LONE * len(few))


def find_flaw(sizes: np.ndarray, strays: int, silhouette: float, sampled: bool = False) -> Flaw:
    most = 0.9 if len(sizes) == 2 or silhouette >= DISTINCT_GROUPS else 0.75
    if sizes.max() / sizes.sum() > most:
        return "lopsided"
    return "strays" if strays else "sampled" if sampled else ""


def event_names(scorecard: pd.DataFrame) -> list[str]:
    return [name.removeprefix(ISOLATION) for name in scorecard if name.startswith(ISOLATION)]


def recommend(scorecard: pd.DataFrame, dataset: Dataset) -> Recommendation:
    best = scorecard.loc[merits(scorecard, dataset).index[0]]
    return Recommendation(str(best["method"]), int(best["k"]))


def merits(scorecard: pd.DataFrame, dataset: Dataset) -> pd.Series:
    """Of the rows in the running, the best first: the sound ones with a useful k, if any are."""
    if PREFERENCE in scorecard:
        return -scorecard[PREFERENCE].sort_values()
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
        useful & ~lopsided & (scorecard["flaw"] != "sampled").to_numpy(),
        useful & ~lopsided,
        sound,
        ~lopsided,
        useful,
        np.ones(len(k), dtype=bool),
    )
    allowed = next(tier for tier in tiers if tier.any())
    # Rounded, so that of two methods with one partition the first listed wins.
    running = pd.Series(merit.round(9), scorecard.index)[allowed]
    return running.sort_values(ascending=False, kind="stable")


def useful_range(dataset: Dataset) -> tuple[int, int]:
    """A small table cannot fill many clusters."""
    most = int(np.clip(len(dataset.table) // 5, 2, dataset.useful_k[1]))
    return (dataset.useful_k[0] if most > dataset.useful_k[0] else 2), most
