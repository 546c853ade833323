"""The section of a report that says why this method and this number of clusters."""

from scenarist.analysis.clustering.results import Comparison, Robustness
from scenarist.analysis.clustering.settings import Choice
from scenarist.presentation.blocks import Block, Bullets, Heading
from scenarist.presentation.clustering import charts, summaries
from scenarist.presentation.messages import sentences
from scenarist.presentation.titles import METHOD_NAMES
from scenarist.presentation.wording import counted, listed

_SCALING = {
    "minmax": "Numbers were scaled from 0 to 1.",
    "zscore": "Numbers were scaled to z-scores.",
    "none": "Numbers were not scaled.",
}


def comparison_section(
    comparison: Comparison, choice: Choice, robustness: Robustness
) -> list[Block]:
    chosen, space, noun = comparison.pick(choice), comparison.space, comparison.dataset.noun
    ks = comparison.ks()
    span = f"{ks[0]} to {ks[-1]}" if len(ks) > 1 else str(ks[0])
    kinds = {"numeric": len(space.numeric), "categorical": len(space.categorical)}
    columns = listed(counted(count, f"{kind} column") for kind, count in kinds.items() if count)
    blocks: list[Block] = [
        Heading("Choice of method and number of clusters"),
        f"{counted(len(space), noun)} were clustered on {columns}, into {span} clusters, by "
        f"{listed((METHOD_NAMES[key] for key in comparison.methods), len(METHOD_NAMES))}. "
        f"{_SCALING[comparison.settings.scale]} Every result was scored on the same Gower "
        "distances, which average the differences between two rows over all the columns.",
        " ".join(summaries.headline(comparison, choice)),
        charts.error_chart(comparison, chosen),
        summaries.suggested_k(comparison, chosen.method, robustness),
        summaries.scorecard_table(comparison, chosen),
    ]
    if len(ks) > 1:
        blocks += [charts.score_chart(comparison, chosen, score) for score in ("wss", "silhouette")]
    if chosen.method == "pcamix":
        blocks.append(charts.variance_chart(comparison))
    if chosen.method in comparison.trees:
        blocks.append(charts.dendrogram(comparison, chosen.method, chosen.k))
    blocks += [charts.gap_chart(robustness), summaries.stability_verdict(robustness, noun)]
    notes = summaries.caveats(comparison, "document") + sentences(robustness.notes, "document")
    return [*blocks, Bullets(notes)]
