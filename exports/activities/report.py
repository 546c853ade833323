"""The Word report of an activity patterns study."""

from collections.abc import Iterator
from pathlib import Path

from scenarist.analysis.activities import charts, findings, tables
from scenarist.analysis.activities.day_charts import (
    cluster_day_chart,
    survey_day_chart,
    typical_chart,
)
from scenarist.analysis.activities.results import (
    Diaries,
    MembershipModel,
    Patterns,
    PenaltyComparison,
    Prediction,
    Sweep,
)
from scenarist.analysis.activities.settings import ActivitySettings
from scenarist.analysis.activities.tables import FORMATS
from scenarist.analysis.inputs import InputFiles
from scenarist.exports.document import provenance, simulated_notice, write_document
from scenarist.presentation.blocks import Block, Bullets, Heading, Table

_CHARTED = ("age", "gender", "employment", "income", "day_type", "household_structure")


def write_report(
    files: InputFiles,
    new_persons: InputFiles,
    diaries: Diaries,
    sweep: Sweep,
    patterns: Patterns,
    comparison: PenaltyComparison,
    model: MembershipModel,
    prediction: Prediction,
    *,
    settings: ActivitySettings,
    folder: Path,
) -> None:
    blocks = [
        simulated_notice(files),
        Heading("Summary"),
        Bullets(
            [
                *findings.patterns_finding(diaries, patterns),
                " ".join(findings.k_finding(sweep, patterns)),
                *[findings.persons_finding(patterns)] * bool(patterns.distributions),
                *findings.model_finding(model)[: bool(model.logit)],
            ]
        ),
        Table("The clusters", tables.cluster_table(patterns), FORMATS, tables.SHARES_NOTE),
        Heading("The diaries"),
        " ".join(findings.diaries_finding(diaries)),
        survey_day_chart(diaries),
        *_method(diaries, sweep, patterns, settings),
        *_number_of_clusters(sweep, patterns, comparison),
        *_clusters(diaries, patterns),
        *_persons(patterns),
        *_model(patterns, model, prediction),
        *provenance(settings, files, new_persons),
    ]
    subtitle = "Fuzzy clusters of diaries, compared by sequence alignment"
    write_document(folder / "report.docx", "Daily activity patterns", subtitle, blocks)


def _method(
    diaries: Diaries, sweep: Sweep, patterns: Patterns, settings: ActivitySettings
) -> Iterator[Block]:
    rules = settings.alignment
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
        f"an exponent of {patterns.partition.exponent:g}, from the best of {settings.fuzzy.starts} "
        "starts. It gives each diary a membership of each cluster, from 0 to 1. Where a single "
        "cluster is needed, a diary is counted in that of its highest membership."
    )


def _number_of_clusters(
    sweep: Sweep, patterns: Patterns, comparison: PenaltyComparison
) -> Iterator[Block]:
    k = patterns.partition.k
    yield Heading("The number of clusters")
    yield " ".join(findings.k_finding(sweep, patterns))
    yield Table("Scores by number of clusters", tables.k_table(sweep), FORMATS)
    yield from (charts.silhouette_by_k(sweep, k), charts.dunn_by_k(sweep, k))
    yield from (charts.shadow_plot(sweep, k), charts.cluster_plot(sweep, k))
    yield Heading("Low and high gap penalties")
    yield " ".join(findings.penalties_finding(comparison, k))
    yield Table("Scores under each penalty", tables.penalty_table(comparison, k), FORMATS)
    for plot, title in ((charts.cluster_plot, "Cluster plot"), (charts.shadow_plot, "Shadow plot")):
        for name, trial in comparison.sweeps.items():
            if k in trial.usable:
                yield plot(trial, k, f"{title}, {name.lower()} penalties")


def _clusters(diaries: Diaries, patterns: Patterns) -> Iterator[Block]:
    yield Heading("Each cluster's day", new_page=True)
    yield Table("Hours a day in each activity", tables.hours_table(diaries, patterns), FORMATS)
    for cluster in patterns.clusters:
        yield Heading(f"Cluster {cluster.label}", 2, new_page=True)
        yield f"{cluster.share:.0%} of persons." + " More often than others:" * bool(cluster.traits)
        yield Bullets(cluster.traits)
        yield from (cluster_day_chart(diaries, cluster), typical_chart(diaries, patterns, cluster))


def _persons(patterns: Patterns) -> Iterator[Block]:
    charted = [each for each in patterns.distributions if each.attribute.key in _CHARTED]
    if charted:
        yield Heading("Who is in each cluster")
        yield f"{findings.persons_finding(patterns)} distributions.csv has every attribute."
    for each in charted:
        yield charts.distribution_chart(each, crisp=False)
        yield Table(
            f"{each.attribute.label}: share of each cluster, fuzzy-weighted and (crisp)",
            tables.distribution_table(each),
        )


def _model(patterns: Patterns, model: MembershipModel, prediction: Prediction) -> Iterator[Block]:
    yield Heading("The membership model")
    yield " ".join(findings.model_finding(model))
    if model.logit is None:
        return
    yield Table("Accuracy on other households", tables.accuracy_table(model.logit.accuracy))
    yield charts.confusion_chart(model.logit.accuracy, patterns)
    yield Table(
        "Coefficients", tables.coefficient_table(model.logit), note=tables.COEFFICIENTS_NOTE
    )
    if len(prediction.persons):
        yield " ".join(findings.prediction_finding(prediction))
        yield Table("Their shares", tables.prediction_table(patterns, prediction), FORMATS)
