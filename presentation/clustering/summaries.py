"""A comparison in a reader's words, for the screen, the report and the terminal alike."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.recommend import ISOLATION, LOPSIDED, event_names
from scenarist.analysis.clustering.results import Comparison, Robustness
from scenarist.analysis.clustering.settings import METHOD_NAMES, Choice
from scenarist.presentation.wording import listed


@dataclass(frozen=True)
class Scorecard:
    """Every method at one k."""

    methods: tuple[str, ...]
    frame: pd.DataFrame
    formats: dict[str, str]
    meanings: dict[str, str]  # of each heading


def headline(comparison: Comparison, choice: Choice) -> tuple[str, str]:
    """What is in use and whether it is the recommendation; then the reason."""
    advice, best = comparison.advise(choice), comparison.recommendation
    in_use = f"{METHOD_NAMES[advice.method]} with {advice.k} clusters"
    reason = advice.reason.replace(in_use, "It", 1)
    if len(comparison.partitions) == 1:
        return f"Using {in_use}.", reason
    if (advice.method, advice.k) == (best.method, best.k):
        return f"{in_use} is recommended.", reason
    recommended = f"{METHOD_NAMES[best.method]} with {best.k}"
    if choice.method is None:
        in_use = f"{METHOD_NAMES[advice.method]}, the best method for {advice.k} clusters"
    return f"Using {in_use}; the recommendation is {recommended}.", reason


def suggested_k(comparison: Comparison, method: str, robustness: Robustness | None = None) -> str:
    suggestion = comparison.suggestions[method]
    rules = {"the elbow": suggestion.elbow, "the silhouette": suggestion.silhouette}
    rules["the gap statistic"] = robustness.gap_k if robustness else None
    said = [f"{k} by {rule}" for rule, k in rules.items() if k is not None]
    return f"Suggested k for {METHOD_NAMES[method]}: {listed(said)}." if said else ""


def scorecard_at(comparison: Comparison, k: int) -> Scorecard:
    rows, noun = comparison.scorecard[comparison.scorecard["k"] == k], comparison.dataset.noun
    columns = [
        (
            "silhouette",
            "Silhouette",
            ".2f",
            "separation from -1 to 1, on the same Gower distances for every method",
        ),
        (
            "own_silhouette",
            "In its own space",
            ".2f",
            "the silhouette on the method's own distances, which cannot be compared across methods",
        ),
        ("r_squared", "R²", ".0%", "the share of the variation that lies between clusters"),
        (
            "connectivity",
            "Connectivity",
            ",.0f",
            "near neighbours that are parted; lower is better",
        ),
        ("largest_share", "Largest cluster", ".1%", f"its share of the {noun}s"),
    ]
    columns += [
        (
            ISOLATION + event,
            f"{event[:1].upper()}{event[1:]} isolated",
            ".0%",
            f"the share of such {noun}s that lie in clusters where they are the majority",
        )
        for event in event_names(rows)
    ]
    frame = pd.DataFrame(
        {
            "Method": rows["method"].map(METHOD_NAMES),
            **{heading: rows[column] for column, heading, _, _ in columns},
        }
    ).reset_index(drop=True)
    formats = {heading: spec for _, heading, spec, _ in columns}
    meanings = {heading: meaning for _, heading, _, meaning in columns}
    if rows["flaw"].any():
        cautions = np.where(rows["flaw"].str.startswith(LOPSIDED), "Lopsided", "Strays")
        frame["Caution"] = np.where(rows["flaw"] == "", "", cautions)
        meanings["Caution"] = (
            f"passed over, as one cluster has most of the {noun}s (lopsided) or has hardly any "
            "(strays)"
        )
    return Scorecard(tuple(rows["method"]), frame, formats, meanings)


def scorecard_key(card: Scorecard) -> str:
    """What the headings mean; those that mean the same share a sentence."""
    headings: dict[str, list[str]] = {}
    for heading, meaning in card.meanings.items():
        headings.setdefault(meaning, []).append(heading)
    return " ".join(f"{', '.join(names)}: {meaning}." for meaning, names in headings.items())


def caveats(comparison: Comparison) -> list[str]:
    """How the table was treated, and which methods stayed out."""
    space, settings = comparison.space, comparison.settings
    lines = [*comparison.notes, *comparison.method_notes.values()]
    if space.numeric and space.categorical:
        source = "as set" if settings.gamma is not None else "worked out from the table"
        lines.append(f"One mismatched category costs {space.gamma:.3g} (gamma), {source}.")
    return lines + [
        f"{METHOD_NAMES[key]} was left out. {why}" for key, why in comparison.left_out.items()
    ]


def stability_verdict(robustness: Robustness, noun: str) -> str:
    if np.isnan(robustness.stability):
        return f"There are too few distinct {noun}s to test stability by resampling."
    index = robustness.stability
    word = "stable" if index >= 0.8 else "fairly stable" if index >= 0.6 else "not stable"
    advice = "" if index >= 0.6 else " Try fewer clusters or another method."
    return (
        f"These clusters are {word}: clustering {robustness.resamples} random subsets of the "
        f"{noun}s gave a mean agreement (adjusted Rand index) of {index:.2f}, where 1 is the same "
        f"clusters and 0 is chance.{advice}"
    )


def summary_lines(comparison: Comparison, choice: Choice) -> list[str]:
    """For the terminal."""
    chosen = comparison.pick(choice)
    lines = [*headline(comparison, choice), suggested_k(comparison, chosen.method)]
    return [line for line in lines if line] + [f"Note: {note}" for note in comparison.notes]


def reason(comparison: Comparison, choice: Choice) -> str:
    return comparison.advise(choice).reason
