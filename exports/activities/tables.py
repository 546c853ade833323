"""The study's results as CSV files. Clusters are numbered from 1."""

from pathlib import Path

import numpy as np
import pandas as pd
from scenarist.analysis.activities.results import (
    Diaries,
    MembershipModel,
    Patterns,
    PenaltyComparison,
    Prediction,
    Sweep,
)
from scenarist.analysis.activities.settings import ActivitySettings
from scenarist.analysis.activities.tables import k_table, penalty_table, term_names
from scenarist.exports.csv_file import write_csv
from scenarist.presentation.wording import clock

_SCORE_COLUMNS = {
    "Penalties": "penalties",
    "Gap opening": "gap_open",
    "Gap extension": "gap_extend",
    "Silhouette": "silhouette",
    "Dunn's coefficient": "dunn",
    "Normalised Dunn": "dunn_normalised",
    "Largest cluster": "largest_share",
    "Exponent": "exponent",
    "Remark": "remark",
}


def write_memberships(
    diaries: Diaries, patterns: Patterns, *, settings: ActivitySettings, folder: Path
) -> None:
    table = _memberships(diaries.table, patterns.memberships, patterns.memberships.argmax(axis=1))
    table["silhouette"] = patterns.partition.widths[patterns.rows].astype(float)
    table["weight"] = diaries.table["weight"]
    write_csv(table, folder / "memberships.csv")


def write_clusters(
    diaries: Diaries, sweep: Sweep, patterns: Patterns, *, settings: ActivitySettings, folder: Path
) -> None:
    clusters = pd.DataFrame(
        {
            "cluster": c.number,
            "name": c.name,
            "diaries": c.diaries,
            "share": c.share,
            "fuzzy_share": c.fuzzy_share,
            "mean_membership": c.mean_membership,
            "silhouette": c.silhouette,
        }
        for c in patterns.clusters
    )
    write_csv(clusters, folder / "clusters.csv")
    scores = k_table(sweep).rename(columns=_SCORE_COLUMNS)
    scores["objective"] = [partition.objective for partition in sweep.partitions.values()]
    write_csv(scores, folder / "scores.csv")
    times = [clock(edge) for edge in diaries.edges[:-1]]
    days = pd.MultiIndex.from_product(
        [clusters["cluster"], diaries.activity_names, times], names=["cluster", "activity", "time"]
    ).to_frame(index=False)
    days["share"] = np.concatenate([cluster.day.ravel() for cluster in patterns.clusters])
    write_csv(days, folder / "time_use.csv")
    write_csv(_typical_episodes(diaries, patterns), folder / "typical_diaries.csv")
    write_csv(diaries.left_out.drop(columns="faulty"), folder / "left_out.csv")


def write_distributions(patterns: Patterns, *, settings: ActivitySettings, folder: Path) -> None:
    rows = [
        (
            each.attribute.label, level, c + 1,
            fuzzy[c] / each.fuzzy[:, c].sum(), crisp[c] / each.crisp[:, c].sum(),
            fuzzy[c], crisp[c],
        )
        for each in patterns.distributions
        for level, fuzzy, crisp in zip(each.attribute.levels, each.fuzzy, each.crisp, strict=True)
        for c in range(len(patterns.clusters))
    ]  # fmt: skip
    shares = ["fuzzy_share", "crisp_share", "fuzzy_share_of_all", "crisp_share_of_all"]
    table = pd.DataFrame(rows, columns=["attribute", "level", "cluster", *shares])
    write_csv(table, folder / "distributions.csv")


def write_penalties(
    comparison: PenaltyComparison, *, settings: ActivitySettings, folder: Path
) -> None:
    table = penalty_table(comparison).rename(columns=_SCORE_COLUMNS)
    table["agreement"] = table["k"].map(comparison.agreement)
    table["agreement"] = table["agreement"].mask(
        table["dunn"].isna().groupby(table["k"]).transform("any")
    )
    write_csv(table.assign(distinct_diaries=comparison.rows), folder / "penalties.csv")


def write_model(model: MembershipModel, *, settings: ActivitySettings, folder: Path) -> None:
    """Without a model the files have only their headings, so that no earlier run's remain."""
    terms, measures = [], []
    if logit := model.logit:
        terms = [
            (c + 1, *names, logit.coefficients[row, c], logit.errors[row, c])
            for c in range(1, logit.coefficients.shape[1])
            for row, names in enumerate(term_names(logit))
        ]
        held_out = logit.accuracy
        measures = [
            ("hit_rate", held_out.hit_rate, held_out.baseline_hit_rate),
            ("drawn_hit_rate", held_out.drawn_hit_rate, held_out.baseline_drawn_hit_rate),
            ("rho_squared", held_out.rho_squared, 0.0),
        ]
    columns = ["cluster", "attribute", "level", "base_level", "coefficient", "standard_error"]
    write_csv(pd.DataFrame(terms, columns=columns), folder / "model_coefficients.csv")
    columns = ["measure", "held_out", "without_attributes"]
    write_csv(pd.DataFrame(measures, columns=columns), folder / "model_accuracy.csv")


def write_prediction(prediction: Prediction, *, settings: ActivitySettings, folder: Path) -> None:
    table = _memberships(prediction.persons, prediction.memberships, prediction.drawn)
    table["likeliest_cluster"] = prediction.memberships.argmax(axis=1) + 1
    write_csv(table, folder / "predicted_memberships.csv")


def _memberships(
    persons: pd.DataFrame, memberships: np.ndarray, clusters: np.ndarray
) -> pd.DataFrame:
    shares = {f"membership_{c + 1}": own for c, own in enumerate(memberships.T.astype(float))}
    days = {"day": persons["day"]} if (persons["day"] != "").any() else {}
    return pd.DataFrame({"person": persons["person"], "cluster": clusters + 1, **shares, **days})


def _typical_episodes(diaries: Diaries, patterns: Patterns) -> pd.DataFrame:
    rows = []
    for cluster in patterns.clusters:
        for rank, diary in enumerate(cluster.typical, 1):
            person, day, sequence = diaries.table.iloc[diary][["person", "day", "sequence"]]
            states = np.vstack([diaries.activities[sequence], diaries.places[sequence]])
            starts = np.flatnonzero(np.diff(states, prepend=-1).any(axis=0))
            rows += [
                (
                    cluster.number, rank, person, day,
                    clock(diaries.edges[start]), clock(diaries.edges[end]),
                    diaries.activity_names[states[0, start]], diaries.place_names[states[1, start]],
                )
                for start, end in zip(starts, [*starts[1:], states.shape[1]], strict=True)
            ]  # fmt: skip
    columns = ["cluster", "rank", "person", "day", "start", "end", "activity", "location"]
    return pd.DataFrame(rows, columns=columns)
