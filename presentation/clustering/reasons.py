"""Why a partition is recommended, from its scores and its rivals'."""

import math
from collections.abc import Mapping
from typing import Any

import pandas as pd
from scenarist.analysis.clustering.recommend import (
    DISTINCT_GROUPS,
    ISOLATION,
    event_names,
    useful_range,
)
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.clustering.settings import METHOD_NAMES, Choice
from scenarist.presentation.wording import counted, listed


def in_words(method: str, k: int) -> str:
    return f"{METHOD_NAMES[method]} with {k} clusters"


def reason(comparison: Comparison, choice: Choice, subject: str = "") -> str:
    """`subject` stands for the partition's name, where that has just been given."""
    scorecard, best = comparison.candidates(choice), comparison.scores(comparison.pick(choice))
    noun, (fewest, most) = comparison.dataset.noun, useful_range(comparison.dataset)
    facts = [
        f"has a silhouette of {best['silhouette']:.2f}",
        f"explains {best['r_squared']:.0%} of the variation",
    ]
    if events := event_names(scorecard):
        shares = listed(f"{best[ISOLATION + name]:.0%} of {name} {noun}s" for name in events)
        facts.append(f"isolates {shares}")
    sentences = [f"{subject or in_words(best.method, best.k)} {listed(facts)}."]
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
        sentences.append(f"Use it with care: {flaw_in_words(best, noun)}.")
    top = scorecard.iloc[int(scorecard["silhouette"].to_numpy().argmax())]
    if top["silhouette"] >= best["silhouette"] + 0.01:
        rival = f"{METHOD_NAMES[top['method']]} with {top['k']} has the highest silhouette"
        if top["flaw"]:
            sentences.append(f"{rival} ({top['silhouette']:.2f}), but {flaw_in_words(top, noun)}.")
        elif top["k"] < fewest:
            sentences.append(f"{rival} ({top['silhouette']:.2f}), but is too coarse to be useful.")
    return " ".join(sentences)


def flaw_in_words(scores: pd.Series | Mapping[Any, Any], noun: str) -> str:
    if not scores["flaw"]:
        return ""
    if scores["flaw"] == "lopsided":
        percent = math.floor(scores["largest_share"] * 1000) / 10
        return f"one cluster holds {percent:g}% of the {noun}s"
    strays = counted(scores["strays"], "cluster holds", "clusters hold")
    return f"{strays} only a stray {noun} or a few"
