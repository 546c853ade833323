"""Which partition to use, and why."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.clustering.settings import METHOD_NAMES
from scenarist.presentation.wording import counted, listed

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
LOPSIDED = "one cluster holds"  # how that flaw begins


@dataclass(frozen=True)
class Recommendation:
    method: str
    k: int
    reason: str


def find_flaw(sizes: np.ndarray, holds_event: np.ndarray, silhouette: float, noun: str) -> str:
    """Why a partition is degenerate, or an empty string."""
    rows = sizes.sum()
    slivers = int(((sizes < 2) | ((sizes < SLIVER * rows) & ~holds_event)).sum())
    largest = sizes.max() / rows
    if largest > (0.9 if len(sizes) == 2 or silhouette >= DISTINCT_GROUPS else 0.75):
        return f"{LOPSIDED} {np.floor(largest * 1000) / 10:g}% of the {noun}s"
    if slivers:
        verb = "holds" if slivers == 1 else "hold"
        return f"{counted(slivers, 'cluster')} {verb} only a stray {noun} or a few"
    return ""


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

    fewest, most = _useful_range(dataset)
    sound = (scorecard["flaw"] == "").to_numpy()
    useful = (fewest <= k) & (k <= most)
    lopsided = scorecard["flaw"].str.startswith(LOPSIDED).to_numpy()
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
    return Recommendation(best["method"], int(best["k"]), _reason(best, scorecard, dataset))


def _useful_range(dataset: Dataset) -> tuple[int, int]:
    """A small table cannot fill many clusters."""
    most = int(np.clip(len(dataset.table) // 5, 2, dataset.useful_k[1]))
    return (dataset.useful_k[0] if most > dataset.useful_k[0] else 2), most


def _reason(best: pd.Series, scorecard: pd.DataFrame, dataset: Dataset) -> str:
    noun, (fewest, most) = dataset.noun, _useful_range(dataset)
    facts = [
        f"has a silhouette of {best['silhouette']:.2f}",
        f"explains {best['r_squared']:.0%} of the variation",
    ]
    if events := event_names(scorecard):
        shares = listed(f"{best[ISOLATION + name]:.0%} of {name} {noun}s" for name in events)
        facts.append(f"isolates {shares}")
    sentences = [f"{METHOD_NAMES[best['method']]} with {best['k']} clusters {listed(facts)}."]
    if len(scorecard) > 1 and not best["flaw"]:
        if scorecard["k"].nunique() == 1:
            sentences.append("That is the best balance among the methods at this k.")
        elif fewest <= best["k"] <= most:
            span = f"{fewest} to {most}" if most > fewest else most
            sentences.append(
                f"That is the best balance at a practical number of clusters ({span})."
            )
        elif best["silhouette"] >= DISTINCT_GROUPS:
            sentences.append("Groups this distinct are kept, whatever their number.")
    if best["flaw"]:
        sentences.append(f"Use it with care: {best['flaw']}.")
    top = scorecard.iloc[int(scorecard["silhouette"].to_numpy().argmax())]
    if top["silhouette"] >= best["silhouette"] + 0.01:
        rival = f"{METHOD_NAMES[top['method']]} with {top['k']} has the highest silhouette"
        if top["flaw"]:
            sentences.append(f"{rival} ({top['silhouette']:.2f}), but {top['flaw']}.")
        elif top["k"] < fewest:
            sentences.append(f"{rival} ({top['silhouette']:.2f}), but is too coarse to be useful.")
    return " ".join(sentences)
