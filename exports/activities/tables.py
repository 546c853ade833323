"""The study's results as CSV files. Clusters are numbered from 1."""

import numpy as np
import pandas as pd

from scenarist.analysis.activities.results import Diaries, Patterns
from scenarist.analysis.activities.study import ActivityStudy
from scenarist.analysis.times import clock
from scenarist.exports.files import Files
from scenarist.presentation.activities.names import cluster_names
from scenarist.presentation.activities.tables import (
    cluster_table,
    k_table,
    left_out_rows,
    penalty_table,
    term_names,
)

_CSV_NAMES = {
    "Gap opening": "gap_open",
    "Gap extension": "gap_extend",
    "Dunn's coefficient": "dunn",
    "Normalised Dunn": "dunn_normalised",
    "Largest cluster": "largest_share",
}


def membership_files(study: ActivityStudy) -> Files:
    """Each person's cluster and membership of every cluster."""
    diaries, patterns = study.diaries, study.patterns
    table = _memberships(diaries.table, patterns.memberships, patterns.memberships.argmax(axis=1))
    table["silhouette"] = patterns.partition.widths[patterns.rows].astype(float)
    table["weight"] = diaries.table["weight"]
    return {"memberships.csv": table.round(6)}


def cluster_files(study: ActivityStudy) -> Files:
    """Their sizes, days and typical diaries, the scores for each k, and who was left out."""
    diaries, sweep, patterns = study.diaries, study.sweep, study.patterns
    clusters = _csv_columns(cluster_table(study).frame).assign(cluster=lambda rows: rows.index + 1)
    clusters.insert(1, "name", cluster_names(study))
    scores = _csv_columns(k_table(sweep))
    scores["objective"] = [partition.objective for partition in sweep.partitions.values()]
    times = [clock(edge) for edge in diaries.edges[:-1]]
    days = pd.MultiIndex.from_product(
        [clusters["cluster"], diaries.activity_names, times], names=["cluster", "activity", "time"]
    ).to_frame(index=False)
    days["share"] = np.concatenate([cluster.day.ravel() for cluster in patterns.clusters])
    return {
        "clusters.csv": clusters.round(6),
        "scores.csv": scores.round(6),
        "time_use.csv": days.round(6),
        "typical_diaries.csv": _typical_episodes(diaries, patterns),
        "left_out.csv": left_out_rows(study),
    }


def distribution_files(study: ActivityStudy) -> Files:
    """Every attribute in every cluster, fuzzy-weighted and crisp."""
    rows = [
        (
            each.attribute.label, level, c + 1,
            fuzzy[c] / each.fuzzy[:, c].sum(), crisp[c] / each.crisp[:, c].sum(),
            fuzzy[c], crisp[c],
        )
        for each in study.patterns.distributions
        for level, fuzzy, crisp in zip(each.attribute.levels, each.fuzzy, each.crisp, strict=True)
        for c in range(len(fuzzy))
    ]  # fmt: skip
    shares = ["fuzzy_share", "crisp_share", "fuzzy_share_of_all", "crisp_share_of_all"]
    table = pd.DataFrame(rows, columns=["attribute", "level", "cluster", *shares])
    return {"distributions.csv": table.round(6)}


def penalty_files(study: ActivityStudy) -> Files:
    """The scores for each k under low and under high penalties."""
    table = _csv_columns(penalty_table(study.penalties))
    table["agreement"] = table["k"].map(study.penalties.agreement)
    table["agreement"] = table["agreement"].mask(
        table["dunn"].isna().groupby(table["k"]).transform("any")
    )
    return {"penalties.csv": table.assign(distinct_diaries=study.penalties.rows).round(6)}


def model_files(study: ActivityStudy) -> Files:
    """Which attributes matter, the logit's coefficients, and its accuracy.

    Without a model the files have only their headings, so that no earlier run's remain.
    """
    terms, measures = [], []
    if logit := study.model.logit:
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
    accuracy = pd.DataFrame(measures, columns=["measure", "held_out", "without_attributes"])
    ranked = pd.DataFrame(
        [(e.attribute.label, e.loss, e.error, e.alone, e.matters) for e in study.importance],
        columns=["attribute", "loss", "standard_error", "alone", "matters"],
    )
    return {
        "model_importance.csv": ranked.round(6),
        "model_coefficients.csv": pd.DataFrame(terms, columns=columns).round(6),
        "model_accuracy.csv": accuracy.round(6),
    }


def prediction_files(study: ActivityStudy) -> Files:
    """Memberships from the model, and a drawn cluster, for persons without a diary."""
    prediction = study.prediction
    table = _memberships(prediction.persons, prediction.memberships, prediction.drawn)
    table["likeliest_cluster"] = prediction.memberships.argmax(axis=1) + 1
    return {"predicted_memberships.csv": table.round(6)}


def _csv_columns(shown: pd.DataFrame) -> pd.DataFrame:
    return shown.rename(columns=lambda name: _CSV_NAMES.get(name, name.lower().replace(" ", "_")))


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
