"""A comparison in a reader's words, for the screen, the report and the terminal alike."""

import numpy as np

from scenarist.analysis.clustering.recommend import ISOLATION, event_names
from scenarist.analysis.clustering.results import Comparison, Partition, Robustness
from scenarist.analysis.clustering.settings import Choice
from scenarist.presentation.blocks import Table
from scenarist.presentation.clustering.reasons import flaw_in_words, in_words
from scenarist.presentation.clustering.reasons import reason as reason
from scenarist.presentation.messages import Reader, sentences, worded
from scenarist.presentation.titles import METHOD_NAMES
from scenarist.presentation.wording import listed

_HEADINGS = {
    "silhouette": "Silhouette",
    "own_silhouette": "In its own space",
    "r_squared": "R²",
    "connectivity": "Connectivity",
    "largest_share": "Largest cluster",
}
_FORMATS = dict(zip(_HEADINGS.values(), (".2f", ".2f", ".0%", ",.0f", ".1%"), strict=True))
_KEY = (
    "Silhouette: separation from -1 to 1, on the same Gower distances for every method. "
    "In its own space: the silhouette on the method's own distances, which cannot be compared "
    "across methods. R²: the share of the variation that lies between clusters. "
    "Connectivity: near neighbours that are parted; lower is better. "
    "Largest cluster: its share of the {noun}s."
)


def headline(comparison: Comparison, choice: Choice) -> tuple[str, str]:
    """What is in use and whether it is the recommendation; then the reason."""
    advice, best = comparison.advise(choice), comparison.recommendation
    in_use, why = in_words(advice.method, advice.k), reason(comparison, choice, "It")
    if unmet := comparison.unmet(choice):
        why = f"{worded(unmet, 'document')} {why}"
    if len(comparison.partitions) == 1:
        return f"Using {in_use}.", why
    if (advice.method, advice.k) == (best.method, best.k):
        return f"{in_use} is recommended.", why
    recommended = f"{METHOD_NAMES[best.method]} with {best.k}"
    if choice.method is None:
        in_use = f"{METHOD_NAMES[advice.method]}, the best method for {advice.k} clusters"
    return f"Using {in_use}; the recommendation is {recommended}.", why


def suggested_k(comparison: Comparison, method: str, robustness: Robustness | None = None) -> str:
    suggestion = comparison.suggestions[method]
    rules = {"the elbow": suggestion.elbow, "the silhouette": suggestion.silhouette}
    rules["the gap statistic"] = robustness.gap_k if robustness else None
    said = [f"{k} by {rule}" for rule, k in rules.items() if k is not None]
    return f"Suggested k for {METHOD_NAMES[method]}: {listed(said)}." if said else ""


def scorecard_table(comparison: Comparison, chosen: Partition) -> Table:
    """Every method at the chosen k, in the comparison's order."""
    rows, noun = comparison.candidates(Choice(k=chosen.k)), comparison.dataset.noun
    events = {ISOLATION + e: f"{e[:1].upper()}{e[1:]} isolated" for e in event_names(rows)}
    headings = {"chance_error": "Chance error"} if comparison.limits else {}
    headings |= _HEADINGS | events
    frame = rows[list(headings)].rename(columns=headings).reset_index(drop=True)
    frame.insert(0, "Method", [METHOD_NAMES[method] for method in rows["method"]])
    key = _KEY.format(noun=noun)
    if events:
        key += (
            f" {', '.join(events.values())}: the share of such {noun}s that lie in clusters where "
            "they are the majority."
        )
    if rows["flaw"].any():
        frame["Caution"] = [flaw.capitalize() for flaw in rows["flaw"]]
        key += (
            " Caution: passed over, as "
            + "; or ".join(
                f"{flaw_in_words(row, noun)} ({row['flaw']})"
                for row in rows[rows["flaw"] != ""].drop_duplicates("flaw").to_dict("records")
            )
            + "."
        )
    formats = _FORMATS | dict.fromkeys([*events.values(), "Chance error"], ".0%")
    return Table(f"Every method with {chosen.k} clusters", frame, formats, key)


def caveats(comparison: Comparison, reader: Reader) -> list[str]:
    """How the table was treated, and which methods stayed out."""
    space, settings = comparison.space, comparison.settings
    lines = sentences([*comparison.notes, *comparison.method_notes.values()], reader)
    if space.numeric and space.categorical:
        source = "as set" if settings.gamma is not None else "worked out from the table"
        lines.append(f"One mismatched category costs {space.gamma:.3g} (gamma), {source}.")
    return lines + [
        f"{METHOD_NAMES[key]} was left out. {worded(why, reader)}"
        for key, why in comparison.left_out.items()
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
    return [line for line in lines if line] + [
        f"Note: {note}" for note in sentences(comparison.notes, "command")
    ]
