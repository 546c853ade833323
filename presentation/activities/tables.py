"""The study's tables as they are read, on the screen and in the report."""

import numpy as np
import pandas as pd

from scenarist.analysis.activities.results import (
    Accuracy,
    Distribution,
    FuzzySweep,
    Logit,
    PenaltyComparison,
    RepeatedTerm,
    Term,
)
from scenarist.analysis.activities.settings import MOST_CLUSTERS, PENALTIES
from scenarist.analysis.activities.study import ActivityStudy
from scenarist.presentation.activities.names import cluster_labels
from scenarist.presentation.blocks import Table
from scenarist.presentation.messages.activities import LEFT_OUT
from scenarist.presentation.wording import listed

_SHARES = ("Share", "Fuzzy share", "In the survey", "Predicted", "Drawn", "Largest cluster")
_SCORES = ("Mean membership", "Silhouette", "Dunn's coefficient", "Normalised Dunn")
FORMATS = {
    "Diaries": ",.0f",
    **dict.fromkeys(_SHARES, ".1%"),
    **dict.fromkeys(_SCORES, ".2f"),
    **dict.fromkeys(("Exponent", "Gap opening", "Gap extension"), "g"),
    **{f"Cluster {number}": ".2f" for number in range(1, MOST_CLUSTERS + 1)},
}


def left_out_rows(study: ActivityStudy) -> pd.DataFrame:
    rows = study.diaries.left_out
    return rows[["person", "day"]].assign(reason=rows["reason"].map(LEFT_OUT))


def cluster_table(study: ActivityStudy) -> Table:
    rows = [
        (label, c.diaries, c.share, c.fuzzy_share, c.mean_membership, c.silhouette)
        for label, c in zip(cluster_labels(study), study.patterns.clusters, strict=True)
    ]
    columns = ["Cluster", "Diaries", "Share", "Fuzzy share", "Mean membership", "Silhouette"]
    note = (
        "Share counts each diary in its highest cluster; fuzzy share divides it by its memberships."
    )
    return Table("The clusters", pd.DataFrame(rows, columns=columns), FORMATS, note)


def k_table(sweep: FuzzySweep) -> pd.DataFrame:
    """A collapsed partition has no scores: they would describe nothing."""
    rows, remarks = [], {}
    if sweep.usable:
        remarks = {sweep.suggested(): "Draws out a clear pattern"}
        remarks[sweep.highest_silhouette] = "Highest silhouette"
    for k, own in sweep.partitions.items():
        largest = np.bincount(own.labels, sweep.fit_weights).max() / sweep.fit_weights.sum()
        scores = [own.silhouette, own.dunn, own.normalised_dunn, largest]
        remark = remarks.get(k, "")
        if own.collapsed:
            scores, remark = [np.nan] * 4, "Collapsed"
        rows.append((k, *scores, own.exponent, remark))
    scored = ["Silhouette", "Dunn's coefficient", "Normalised Dunn", "Largest cluster"]
    return pd.DataFrame(rows, columns=["k", *scored, "Exponent", "Remark"])


def penalty_table(comparison: PenaltyComparison, k: int | None = None) -> pd.DataFrame:
    tables = []
    for name, sweep in comparison.sweeps.items():
        opening, extension = PENALTIES[name]
        given = {"Penalties": name, "Gap opening": opening, "Gap extension": extension}
        tables.append(k_table(sweep).drop(columns="Remark").assign(**given))
    table = pd.concat(tables).sort_values("k", kind="stable")
    table = table[list(dict.fromkeys([*given, *table]))]
    return table if k is None else table[table["k"] == k]


def hours_table(study: ActivityStudy) -> pd.DataFrame:
    diaries = study.diaries
    hours = {
        f"Cluster {cluster.number}": cluster.day.sum(axis=1) * diaries.slice_minutes / 60
        for cluster in study.patterns.clusters
    }
    return pd.DataFrame({"Activity": diaries.activity_names, **hours})


def membership_table(persons: pd.DataFrame, memberships: np.ndarray) -> pd.DataFrame:
    days = {"Day": persons["day"].to_numpy()} if (persons["day"] != "").any() else {}
    shares = {f"Cluster {c + 1}": column for c, column in enumerate(memberships.T)}
    own = {
        "Person": persons["person"].to_numpy(),
        **days,
        "Cluster": memberships.argmax(axis=1) + 1,
    }
    return pd.DataFrame(own | shares)


def accuracy_table(accuracy: Accuracy) -> Table:
    rows = pd.DataFrame(
        [
            (
                "Hit rate", f"{accuracy.hit_rate:.1%}", f"{accuracy.baseline_hit_rate:.1%}",
                "How often the likeliest cluster is the person's own.",
            ),
            (
                "Hit rate of a draw", f"{accuracy.drawn_hit_rate:.1%}",
                f"{accuracy.baseline_drawn_hit_rate:.1%}",
                "How often a cluster drawn by the memberships is the person's own.",
            ),
            (
                "Rho-squared", f"{accuracy.rho_squared:.3f}", "0",
                "The share of the log-likelihood that the attributes win back.",
            ),
        ],
        columns=["Measure", "The model", "Without attributes", "Meaning"],
    )  # fmt: skip
    return Table("Accuracy on other households", rows)


def coefficient_table(logit: Logit) -> Table:
    """Each coefficient with its t-ratio in brackets."""
    rows = pd.DataFrame(term_names(logit), columns=["Attribute", "Level", "Against"])
    ratios = logit.coefficients / np.maximum(logit.errors, 1e-12)
    for c in range(1, logit.coefficients.shape[1]):
        pairs = zip(logit.coefficients[:, c], ratios[:, c], strict=True)
        rows[f"Cluster {c + 1} (t)"] = [f"{value:+.2f} ({ratio:.1f})" for value, ratio in pairs]
    note = (
        "Each is the change in utility against cluster 1. A t-ratio beyond 2 either way is "
        "unlikely to be chance."
    )
    if logit.repeats:
        repeats = "; ".join(_repeat_words(logit, repeat) for repeat in logit.repeats)
        note += f" A level that repeats others has no term, and its effect is in theirs: {repeats}."
    return Table("Coefficients", rows, note=note)


def _repeat_words(logit: Logit, repeat: RepeatedTerm) -> str:
    def named(term: Term) -> str:
        attribute = logit.attributes[term[0]]
        return f"“{attribute.label}: {attribute.levels[term[1]]}”"

    parts = dict(zip(logit.terms, repeat.combination[1:], strict=True))
    involved = sorted({term[0] for term, part in parts.items() if abs(part) > 0.5})
    own = repeat.term[0]
    same = [term for term, part in parts.items() if part > 0.5]
    if len(involved) != 1:
        labels = [logit.attributes[index].label.lower() for index in involved if index != own]
        return f"{named(repeat.term)} follows from {listed(labels) or 'several attributes'}"
    if repeat.combination[0] > 0.5:  # everyone but those with a negative part
        same = [t for t, part in parts.items() if t[0] == involved[0] and part > -0.5]
        same.insert(0, (involved[0], logit.bases[involved[0]]))
    return f"{named(repeat.term)} repeats {listed(map(named, same), 3)}"


def term_names(logit: Logit) -> list[tuple[str, str, str]]:
    """The attribute, the level and the base level of each row of coefficients."""
    named = [("Constant", "", "")]
    for index, level in logit.terms:
        attribute = logit.attributes[index]
        named.append(
            (attribute.label, attribute.levels[level], attribute.levels[logit.bases[index]])
        )
    return named


def prediction_table(study: ActivityStudy) -> pd.DataFrame:
    patterns, prediction = study.patterns, study.prediction
    shares = prediction.weights / prediction.weights.sum()
    return pd.DataFrame(
        {
            "Cluster": cluster_labels(study),
            "In the survey": [cluster.fuzzy_share for cluster in patterns.clusters],
            "Predicted": shares @ prediction.memberships,
            "Drawn": np.bincount(prediction.drawn, shares, len(patterns.clusters)),
        }
    )


def distribution_table(distribution: Distribution) -> pd.DataFrame:
    """Each level's share of each cluster: fuzzy-weighted, with the crisp share in brackets."""
    fuzzy, crisp = (parts / parts.sum(axis=0) for parts in (distribution.fuzzy, distribution.crisp))
    table = {distribution.attribute.label: list(distribution.attribute.levels)}
    for c, pairs in enumerate(np.stack([fuzzy.T, crisp.T], axis=2)):
        table[f"In cluster {c + 1}"] = [f"{soft:.1%} ({hard:.1%})" for soft, hard in pairs]
    table["Of all"] = [f"{share:.1%}" for share in distribution.fuzzy.sum(axis=1)]
    return pd.DataFrame(table)
