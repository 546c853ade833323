"""The Word report of an activity patterns study."""

from collections.abc import Iterator

from scenarist.analysis.activities.study import ActivityStudy
from scenarist.exports.files import Files
from scenarist.exports.study_report import study_report
from scenarist.presentation.activities import charts, findings, tables
from scenarist.presentation.activities.day_charts import (
    cluster_day_chart,
    survey_day_chart,
    typical_chart,
)
from scenarist.presentation.activities.names import cluster_labels, over_represented
from scenarist.presentation.activities.tables import FORMATS
from scenarist.presentation.blocks import Block, Bullets, Heading, Table

_CHARTED = ("age", "gender", "employment", "income", "day_type", "household_structure")


def report_files(study: ActivityStudy) -> Files:
    """A Word document with the method, the charts, each cluster's day and the model."""
    blocks: list[Block] = [
        Heading("Summary"),
        Bullets(
            [
                *findings.patterns_finding(study),
                *[findings.persons_finding(study)] * bool(study.patterns.distributions),
                *findings.model_finding(study, "document")[: bool(study.model.logit)],
                *findings.importance_finding(study)[:1],
            ]
        ),
        tables.cluster_table(study),
        Table("Hours a day in each activity", tables.hours_table(study), FORMATS),
        Heading("The diaries"),
        " ".join(findings.diaries_finding(study, "document")),
        survey_day_chart(study.diaries),
        *_clusters(study),
        *_persons(study),
        *_model(study),
        *_method(study),
        *_number_of_clusters(study),
    ]
    subtitle = "Fuzzy clusters of diaries, compared by sequence alignment"
    return study_report(study, "Daily activity patterns", subtitle, blocks)


def _method(study: ActivityStudy) -> Iterator[Block]:
    diaries, sweep, rules = study.diaries, study.sweep, study.settings.alignment
    exponent, starts = study.patterns.partition.exponent, study.settings.fuzzy.starts
    yield Heading("Method")
    compared = "the order of its activities" if rules.compare == "spells" else "its time slices"
    ends, places = ", except at either end" * rules.free_end_gaps, ""
    if sweep.location_weight:
        source = "as recorded" if diaries.places_recorded else "inferred from the activity's name"
        places = f" The kind of place ({source}) makes up {sweep.location_weight:.0%} of a match."
    yield (
        f"Each diary is a sequence of {compared}; a slice has the activity at its middle. "
        "Diaries were compared in pairs by global (Needleman-Wunsch) alignment, which may slide "
        f"parts of a day against the other by leaving gaps. A match scores {rules.match:g} and a "
        f"mismatch {rules.mismatch:g}; a gap costs {rules.gap_open:g} for its first place and "
        f"{rules.gap_extend:g} for each further one{ends}."
        f"{places} The dissimilarity is 1 less the share of a perfect score that the pair reaches."
    )
    yield (
        "The dissimilarities were clustered by Kaufman and Rousseeuw's fuzzy method (FANNY), with "
        f"an exponent of {exponent:g}, from the best of {starts} "
        "starts. It gives each diary a membership of each cluster, from 0 to 1. Where a single "
        "cluster is needed, a diary is counted in that of its highest membership."
    )


def _number_of_clusters(study: ActivityStudy) -> Iterator[Block]:
    sweep, comparison, k = study.sweep, study.penalties, study.patterns.partition.k
    yield Heading("The number of clusters")
    yield " ".join(findings.k_finding(study))
    yield Table("Scores by number of clusters", tables.k_table(sweep), FORMATS)
    yield from (charts.silhouette_by_k(sweep, k), charts.dunn_by_k(sweep, k))
    yield from (charts.shadow_plot(sweep, k), charts.cluster_plot(sweep, k))
    yield Heading("Low and high gap penalties")
    yield " ".join(findings.penalties_finding(study))
    yield Table("Scores under each penalty", tables.penalty_table(comparison, k), FORMATS)
    for plot, title in ((charts.cluster_plot, "Cluster plot"), (charts.shadow_plot, "Shadow plot")):
        for name, trial in comparison.sweeps.items():
            if k in trial.usable:
                yield plot(trial, k, f"{title}, {name.lower()} penalties")


def _clusters(study: ActivityStudy) -> Iterator[Block]:
    yield Heading("Each cluster's day", new_page=True)
    for cluster, label in zip(study.patterns.clusters, cluster_labels(study), strict=True):
        common = over_represented(study.patterns.distributions, cluster.number - 1)
        yield Heading(f"Cluster {label}", 2, new_page=cluster.number > 1)
        yield f"It has {cluster.share:.0%} of persons." + " These are more common in it:" * bool(
            common
        )
        yield Bullets(common)
        yield from (cluster_day_chart(study, cluster), typical_chart(study, cluster))


def _persons(study: ActivityStudy) -> Iterator[Block]:
    charted = [each for each in study.patterns.distributions if each.attribute.key in _CHARTED]
    if charted:
        yield Heading("Who is in each cluster")
        yield f"{findings.persons_finding(study)} distributions.csv has every attribute."
    for each in charted:
        yield charts.distribution_chart(each, crisp=False)
        yield Table(
            f"{each.attribute.label}: share of each cluster, fuzzy-weighted and (crisp)",
            tables.distribution_table(each),
        )


def _model(study: ActivityStudy) -> Iterator[Block]:
    yield Heading("The membership model")
    yield " ".join(findings.model_finding(study, "document"))
    if logit := study.model.logit:
        yield " ".join(findings.importance_finding(study))
        yield charts.importance_chart(study.importance)
        yield from (tables.accuracy_table(logit.accuracy), charts.confusion_chart(logit.accuracy))
        yield tables.coefficient_table(logit)
    if len(study.prediction.persons):
        yield " ".join(findings.prediction_finding(study, "document"))
        yield Table("Shares of the clusters", tables.prediction_table(study), FORMATS)
