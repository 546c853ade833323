"""Why a partition is recommended, from its scores and its rivals'."""

import math
from collections.abc import Mapping
from typing import Any

import pandas as pd

from scenarist.analysis.clustering.recommend import (
    CLOSE,
    DISTINCT_GROUPS,
    ISOLATION,
    event_names,
    merits,
    useful_range,
)
from scenarist.analysis.clustering.results import Comparison
from scenarist.analysis.clustering.settings import Choice
from scenarist.presentation.titles import METHOD_NAMES
from scenarist.presentation.wording import counted, listed

ERROR_NAMES = {
    "travel_time_error": "travel-time error",
    "delay_error": "delay error",
    "benefit_error": "benefit error",
    "chance_error": "chance error",
}
_NEAR_THE_LIMIT = 0.1
_FLAWS = {
    "sampled": "its tree is grown on a sample of the {noun}s, and another would give another",
    "alike": "two of its clusters are alike in both cause and traffic",
    "dayless": "one of its clusters has no complete day, clear of outages, that fits its name",
}


def in_words(method: str, k: int) -> str:
    return f"{METHOD_NAMES[method]} with {k} clusters"


def reason(comparison: Comparison, choice: Choice, subject: str = "") -> str:
    """`subject` stands for the partition's name, where that has just been given."""
    scorecard, best = comparison.candidates(choice), comparison.scores(comparison.pick(choice))
    if comparison.limits:
        return _by_errors(comparison, best, subject or in_words(best.method, best.k))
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
    running = merits(scorecard, comparison.dataset)
    behind = running.iloc[0] - running
    rivals = scorecard.loc[running.index[(behind > 0) & (behind < CLOSE)]]
    if len(rivals):
        rival = in_words(rivals["method"].iloc[0], rivals["k"].iloc[0])
        sentences.append(f"The choice was close: {rival} scores almost as well.")
    elif len(running) == 1 < len(scorecard):
        sentences.append("It was the only candidate left: every other has a flaw or an unusable k.")
    return " ".join(sentences)


def _by_errors(comparison: Comparison, best: pd.Series, subject: str) -> str:
    card, limits = comparison.scorecard, pd.Series(comparison.limits)
    tried = card.dropna(subset="travel_time_error").set_index("k").sort_index()
    # Each tried partition's worst error, as a multiple of its limit.
    worst, k = (tried[limits.index] / limits).max(axis=1), int(best["k"])
    known = best[limits.index].dropna()
    errors = listed(f"a {ERROR_NAMES[str(name)]} of {error:.1%}" for name, error in known.items())
    if "delay_error" not in known:
        errors = errors.replace("travel-time", "volume")
    sentences = [f"{subject} leaves {errors}."]
    recommended = comparison.recommendation
    if (recommended.method, recommended.k) == (best["method"], k) and card["k"].nunique() > 1:
        fewer = worst[worst.index < k]
        if len(tried) == 1:
            sentences.append("It was the only candidate left: other numbers are unsound here.")
        elif worst[k] > 1:
            over = known.index[known > limits[known.index]]
            missed = listed(f"the {ERROR_NAMES[name]} is above {limits[name]:.0%}" for name in over)
            sentences.append(
                f"That is the most days recommended here: {missed}, so more would help."
            )
        elif len(tried) > 1:
            sentences.append("Those are the fewest days that keep every error within its limit.")
            if len(fewer) and fewer.iloc[-1] < 1 + _NEAR_THE_LIMIT:
                sentences.append(f"The choice was close: {fewer.index[-1]} days almost do.")
            elif worst[k] > 1 - _NEAR_THE_LIMIT:
                sentences.append("The choice was close: they only just do.")
    if best["flaw"]:
        sentences.append(f"Use it with care: {flaw_in_words(best, 'day')}.")
    return " ".join(sentences)


def flaw_in_words(scores: pd.Series | Mapping[Any, Any], noun: str) -> str:
    if not scores["flaw"]:
        return ""
    if scores["flaw"] in _FLAWS:
        return _FLAWS[scores["flaw"]].format(noun=noun)
    if scores["flaw"] == "lopsided":
        percent = math.floor(scores["largest_share"] * 1000) / 10
        return f"one cluster holds {percent:g}% of the {noun}s"
    strays = counted(scores["strays"], "cluster holds", "clusters hold")
    return f"{strays} only a stray {noun} or a few"
