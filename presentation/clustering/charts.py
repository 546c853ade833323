"""The charts that compare methods and numbers of clusters."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from scenarist.analysis.clustering.results import Comparison, Partition, Robustness
from scenarist.analysis.clustering.trees import cut
from scenarist.presentation.charts import Axis, Band, Chart, Line, Mark, Points, Rule, Values
from scenarist.presentation.clicks import Sets
from scenarist.presentation.clustering.reasons import ERROR_NAMES
from scenarist.presentation.palette import ACCENT, FAINT, INK, MUTED, series_colour
from scenarist.presentation.titles import METHOD_NAMES
from scenarist.presentation.wording import capitalised, counted

LEAVES = 40  # more than the most clusters
COMPONENTS_SHOWN = 30
_QUARTERS = {share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}

# A scorecard column's chart: its title, its axis and how to read it.
CURVES = {
    "wss": (
        "Elbow: spread by number of clusters",
        "Spread within clusters",
        "Lower is tighter. Past the bend, another cluster gains little.",
    ),
    "silhouette": (
        "Silhouette by number of clusters",
        "Gower silhouette",
        "Higher is better separated, though a lopsided split can score high.",
    ),
    "r_squared": ("R²", "Variation explained", "The share of the variation between clusters."),
    "connectivity": (
        "Connectivity",
        "Connectivity",
        "Counts near neighbours that are parted. Lower is better.",
    ),
    "largest_share": (
        "Largest cluster",
        "Share in the largest cluster",
        "Near 100%, the method has only picked off outliers.",
    ),
    "pseudo_f": (
        "Pseudo-F",
        "Pseudo-F",
        "Variance between clusters over variance within. Look for a peak.",
    ),
    "pseudo_t2": (
        "Pseudo-t²",
        "Pseudo-t²",
        "A spike at k means that two unlike clusters were merged: take k + 1.",
    ),
    "ccc": (
        "Cubic clustering criterion",
        "CCC",
        "Compares R² with that of evenly spread data. Look for a peak above 2.",
    ),
}


def score_against_k(
    title: str,
    axis: Axis | str,
    curves: Mapping[str, tuple[Values, Values]],
    *,
    chosen: int | None = None,
    highlight: str | None = None,
    suggested: Mapping[str, int | None] | None = None,
    colours: Mapping[str, str] | None = None,
    others: str = "",
    note: str = "",
    k_title: str = "Number of clusters (k)",
    height: int = 320,
    picks: Callable[[str, int], Sets] | None = None,
) -> Chart:
    """`curves` maps a name to its ks and scores. The chosen k is ringed on the highlighted one.

    Given a name for the `others`, they are grey. `picks` says what a click on a curve's point sets.
    """
    lead = highlight if highlight in curves else next(iter(curves)) if len(curves) == 1 else None
    marks: list[Mark] = []
    for index, name in sorted(enumerate(curves), key=lambda curve: curve[1] == lead):
        ks, scores = curves[name]
        strong = not others or name == lead
        marks.append(
            Line(
                np.asarray(ks),
                np.asarray(scores, dtype=float),
                name if strong else others,
                (colours or {}).get(name, series_colour(index)) if strong else FAINT,
                width=3 if name == lead else 2 if strong else 1.3,
                markers=len(ks) <= 40,
                hover=[f"{name}, k = {k}: {s:,.4g}" for k, s in zip(ks, scores, strict=True)],
                clicks=[picks(name, int(k)) for k in ks] if picks else None,
            )
        )
    labels: dict[int, list[str]] = {}
    for label, k in (suggested or {}).items():
        if k is not None:
            labels.setdefault(k, []).append(label)
    marks += [Rule("x", k, ", ".join(names)) for k, names in labels.items()]
    if lead is not None and chosen in list(curves[lead][0]):
        score = np.asarray(curves[lead][1], dtype=float)[list(curves[lead][0]).index(chosen)]
        hover = [f"In use: k = {chosen}"]
        marks.append(Points([chosen], [score], colour=INK, size=14, symbol="ring", hover=hover))
    every = sorted({int(k) for ks, _ in curves.values() for k in ks})
    ticks = {float(k): str(k) for k in every} if len(every) <= 20 else None
    y = Axis(axis) if isinstance(axis, str) else axis
    x = Axis(k_title, ticks=ticks, grid=False)
    hint = "Click a point to use it." if picks else ""
    return Chart(title, marks, x, y, note, legend=len(curves) > 1, height=height, hint=hint)


def score_chart(comparison: Comparison, chosen: Partition, column: str) -> Chart:
    """One column of the scorecard (a key of CURVES) against k, for every method."""
    title, axis, note = CURVES[column]
    card = comparison.scorecard.dropna(subset=column)
    curves = {
        METHOD_NAMES[method]: (rows["k"].tolist(), rows[column].to_numpy())
        for method, rows in card.groupby("method", sort=False)
    }
    keys = {name: key for key, name in METHOD_NAMES.items()}
    suggestion = comparison.suggestions[chosen.method]
    suggested = {"wss": {"Elbow": suggestion.elbow}, "silhouette": {"Best": suggestion.silhouette}}
    return score_against_k(
        title,
        Axis(axis, percent=column in ("r_squared", "largest_share")),
        curves,
        chosen=chosen.k,
        highlight=METHOD_NAMES[chosen.method],
        suggested=suggested.get(column),
        colours={METHOD_NAMES[chosen.method]: ACCENT},
        others="Other methods",
        note=note,
        picks=lambda name, k: Sets({"choice.method": keys[name], "choice.k": k}),
    )


def error_chart(comparison: Comparison, chosen: Partition) -> Chart | None:
    """The errors that the best method's days would leave, for each number of days."""
    card = comparison.scorecard
    if not comparison.limits or len(tried := card.dropna(subset="travel_time_error")) < 2:
        return None
    tried = tried.sort_values("k")
    curves = {
        f"{capitalised(ERROR_NAMES[column])} (limit {limit:.0%})": (tried["k"], tried[column])
        for column, limit in comparison.limits.items()
        if tried[column].notna().any()
    }
    methods = dict(zip(tried["k"], tried["method"], strict=True))
    return score_against_k(
        "Error by number of days",
        Axis("Error", from_zero=True, percent=True),
        curves,
        suggested={"In use": chosen.k if chosen.k in methods else None},
        note="With balanced days and the best method for each number. Chance error is what any "
        "day of each scenario would miss by: the lower, the less rests on the replay.",
        k_title="Days to simulate",
        height=280,
        picks=lambda _, k: Sets({"choice.method": methods[k], "choice.k": k}),
    )


def gap_chart(robustness: Robustness) -> Chart | None:
    gap, name = robustness.gap, METHOD_NAMES[robustness.method]
    if not len(gap):
        return None
    chart = score_against_k(
        f"Gap statistic of {name}",
        "Gap",
        {name: (gap["k"].tolist(), gap["gap"])},
        chosen=robustness.k,
        suggested={"Gap": robustness.gap_k},
        note="How much tighter than on data with no clusters. Look for where it levels off.",
        height=280,
    )
    band = Band(gap["k"], gap["gap"] - gap["error"], gap["gap"] + gap["error"])
    return replace(chart, marks=[band, *chart.marks])


def variance_chart(comparison: Comparison) -> Chart:
    components, kept = comparison.components, comparison.components_kept
    shares = components.cumulative[: max(COMPONENTS_SHOWN, kept + 5)]
    counts = np.arange(1, len(shares) + 1)
    ticks = {float(n): str(n) for n in counts} if len(counts) <= 20 else None
    return Chart(
        "PCAmix: cumulative variance",
        [Line(counts, shares, markers=True), Rule("x", kept, f"{kept} kept")],
        Axis("Number of components", ticks=ticks, grid=False),
        Axis("Variance held", limits=(0, 1.12), percent=True, ticks=_QUARTERS),
        f"The first {kept} of {len(components.eigenvalues)} components hold "
        f"{shares[kept - 1]:.0%} of the variance.",
        height=300,
    )


def dendrogram(comparison: Comparison, method: str, k: int) -> Chart:
    """The top of the method's tree, with each cluster in its own colour."""
    from scipy.cluster import hierarchy

    tree, partition = comparison.trees[method], comparison.partitions.get((method, k))
    leaves = len(tree) + 1
    k = min(k, leaves)
    labels = partition.labels[comparison.tree_rows] if partition else cut(tree, k)

    def colour_of(node: int) -> str:
        if node >= 2 * leaves - k:  # above the cut
            return MUTED
        while node >= leaves:
            node = int(tree[node - leaves, 0])
        return series_colour(int(labels[node]))

    drawn = hierarchy.dendrogram(tree, LEAVES, "lastp", no_plot=True, link_color_func=colour_of)
    colours, tips = np.array(drawn["color_list"]), drawn["leaves"]
    # A stroke a merge, each ended by a gap. SciPy puts the tips at 5, 15, 25...
    x, y = (np.c_[drawn[key], np.full(len(colours), np.nan)] for key in ("icoord", "dcoord"))
    marks: list[Mark] = [
        Line(x[colours == c].ravel(), y[colours == c].ravel(), colour=c, width=1.5, hover=False)
        for c in dict.fromkeys(drawn["color_list"])
    ]
    sizes = np.r_[np.ones(leaves), tree[:, 3]][tips]
    hover = [counted(int(size), comparison.dataset.noun) for size in sizes]
    at = 5 + 10 * np.arange(len(tips))
    marks.append(Points(at, at * 0, colour=list(map(colour_of, tips)), hover=hover))
    if k < leaves:
        marks.append(Rule("y", tree[leaves - k - 1 : leaves - k + 1, 2].mean(), f"k = {k}"))
    folded = f" The last {len(tips) - 1} merges are shown." if len(tips) < leaves else ""
    title = f"Dendrogram: {METHOD_NAMES[method]}"
    note = f"Branches that join higher up are less alike.{folded}"
    return Chart(title, marks, Axis(hidden=True), Axis("Distance at the merge"), note, height=300)
