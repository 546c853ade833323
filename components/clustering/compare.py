"""The Compare step: every method at every k, and the analyst's choice among them."""

from dataclasses import replace
from typing import Any

from scenarist.analysis.clustering.results import Comparison, Partition
from scenarist.analysis.clustering.settings import MOST_CLUSTERS, Choice, ComparedSettings
from scenarist.analysis.clustering.study import ComparedStudy
from scenarist.components import controls
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import (
    badge,
    bullets,
    card,
    columns,
    fields,
    figures,
    finding,
    folded,
    note,
    row,
    stack,
)
from scenarist.components.step import Draw, Step, View
from scenarist.presentation.clustering import charts, summaries
from scenarist.presentation.messages import sentences
from scenarist.presentation.titles import METHOD_NAMES
from scenarist.presentation.wording import lowered

_SCALES = {"minmax": "Min-max (0 to 1)", "zscore": "Z-score", "none": "None"}
ComparedView = View[ComparedStudy[ComparedSettings]]


def compare_step(*forms: Draw) -> Step:
    """`forms` are the study's own, such as its choice of attributes."""
    panels = (_choice, _curves, _scorecard, _statistics, _robustness)
    return Step("compare", "Compare", *panels, *forms, _settings)


def _chosen(view: ComparedView) -> tuple[Comparison, Partition]:
    comparison = view.study.comparison
    return comparison, comparison.pick(view.study.settings.choice)


def choice_controls(view: ComparedView) -> list[Any]:
    """The method and k in use, for any panel that needs the comparison. Each keeps the other."""
    (comparison, chosen), choice = _chosen(view), view.study.settings.choice
    methods = {f"{key} {chosen.k}": METHOD_NAMES[key] for key in comparison.methods}
    ks = {f"{chosen.method} {k}": str(k) for k in comparison.ks(chosen.method)}
    now, cleared = f"{chosen.method} {chosen.k}", {"choice.method": None, "choice.k": None}
    return [
        view.select("choice", "Method", methods, default=now, w=240),
        view.select("choice", "Number of clusters", ks, default=now, w=160),
        controls.set_button("Use the recommendation", cleared)
        if choice.method or choice.k
        else None,
    ]


def _choice(view: ComparedView) -> Any:
    comparison, chosen = _chosen(view)
    return stack(
        finding(*summaries.headline(comparison, view.study.settings.choice)),
        row(*choice_controls(view), note(summaries.suggested_k(comparison, chosen.method))),
        chart_card(charts.error_chart(comparison, chosen)),
    )


def _statistics(view: ComparedView) -> Any:
    return folded("Components, trees and other scores", _structure(view), _more_scores(view))


def _curves(view: ComparedView) -> Any:
    comparison, chosen = _chosen(view)
    drawn = (charts.score_chart(comparison, chosen, score) for score in ("wss", "silhouette"))
    return columns(*map(chart_card, drawn))


def _scorecard(view: ComparedView) -> Any:
    comparison, chosen = _chosen(view)
    scores = summaries.scorecard_table(comparison, chosen)
    methods = comparison.candidates(Choice(k=chosen.k))["method"].tolist()
    choices = [
        badge("In use", "good")
        if method == chosen.method
        else controls.set_button(
            "Use", {"choice.method": method, "choice.k": chosen.k}, "quiet", of=METHOD_NAMES[method]
        )
        for method in methods
    ]
    title, frame = f"Scorecard: {lowered(scores.title)}", scores.frame.assign(Choice=choices)
    shown = show_block(
        replace(scores, title=title, frame=frame, marked=[methods.index(chosen.method)])
    )
    return folded("Every method's scores", shown) if comparison.limits else shown


def _structure(view: ComparedView) -> Any:
    comparison, chosen = _chosen(view)
    variance = chart_card(charts.variance_chart(comparison))
    trees = {key: METHOD_NAMES[key] for key in comparison.trees}
    if not trees:
        return variance
    shown, pick = chosen.method, None
    if shown not in trees:
        asked, first = view.options.get("tree", ""), next(iter(trees))
        shown = asked if asked in trees else first
        pick = view.select("view.tree", "Tree", trees, default=first, bare=True, w=180)
    return columns(variance, chart_card(charts.dendrogram(comparison, shown, chosen.k), tools=pick))


def _robustness(view: ComparedView) -> Any:
    comparison, robustness = view.study.comparison, view.study.robustness
    verdict = summaries.stability_verdict(robustness, comparison.dataset.noun)
    headlines = {}
    if robustness.resamples:
        weakest = min(share for share in robustness.cluster_stability if share == share)
        headlines["Stability"] = (f"{robustness.stability:.2f}", "Above 0.8 is stable.")
        headlines["Weakest cluster"] = (f"{weakest:.0%}", "Its overlap with its match in a subset.")
    if len(robustness.gap):
        meaning = "The k that it suggests." if robustness.gap_k else "It is still rising."
        headlines["Gap statistic"] = (str(robustness.gap_k or "None"), meaning)
    stable = card(
        "Would other data give the same clusters?",
        stack(figures(headlines), bullets([verdict, *sentences(robustness.notes)])),
    )
    return folded("Stability", columns(chart_card(charts.gap_chart(robustness)), stable))


def _more_scores(view: ComparedView) -> Any:
    comparison, chosen = _chosen(view)
    offered = {
        column: title
        for column, (title, _, _) in charts.CURVES.items()
        if column not in ("wss", "silhouette") and comparison.scorecard[column].notna().any()
    }
    asked = view.options.get("score")
    pick = view.select("view.score", "Chart another score", offered, placeholder="None", w=260)
    chart = charts.score_chart(comparison, chosen, asked) if asked in offered else None
    lines = bullets(summaries.caveats(comparison, "page"))
    return stack(row(pick), chart_card(chart), lines and card("How the data was treated", lines))


def _settings(view: ComparedView) -> Any:
    whole: dict[str, Any] = {"min": 2, "max": MOST_CLUSTERS, "allowDecimal": False}
    return folded(
        "Comparison settings",
        view.multi_select(
            "clustering.methods",
            "Methods to compare",
            METHOD_NAMES,
            description="Left empty, all that suit the columns.",
        ),
        fields(
            view.select("clustering.scale", "Scaling", _SCALES),
            view.number("clustering.k_min", "Fewest clusters", **whole),
            view.number("clustering.k_max", "Most clusters", **whole),
            view.number(
                "clustering.gamma",
                "Weight of categories (gamma)",
                default=view.in_use(lambda study: study.comparison.space.gamma),
                description="Higher keeps events apart more firmly.",
                min=0,
            ),
            view.number(
                "clustering.components",
                "PCAmix components",
                default=view.in_use(lambda study: study.comparison.components_kept),
                description="By default, enough for 80% of the variance.",
                min=1,
                allowDecimal=False,
            ),
            view.number("seed", "Random seed", min=0, allowDecimal=False),
        ),
    )
