"""Daily activity patterns: fuzzy clusters of diaries."""

from scenarist.analysis.activities.study import ActivityStudy
from scenarist.examples.activities import write_example
from scenarist.exports.files import Files
from scenarist.workspace.kinds.kind import Example, Kind, Output


def _report(study: ActivityStudy) -> Files:  # TRANSITION
    from scenarist.exports.activities.report import write_report

    needed = (
        study.files,
        study.new_persons,
        study.diaries,
        study.sweep,
        study.patterns,
        study.penalties,
        study.model,
        study.prediction,
    )
    return {"": lambda folder: write_report(*needed, settings=study.settings, folder=folder)}


def _memberships(study: ActivityStudy) -> Files:  # TRANSITION
    from scenarist.exports.activities.tables import write_memberships

    needed = (
        study.diaries,
        study.patterns,
    )
    return {"": lambda folder: write_memberships(*needed, settings=study.settings, folder=folder)}


def _clusters(study: ActivityStudy) -> Files:  # TRANSITION
    from scenarist.exports.activities.tables import write_clusters

    needed = (
        study.diaries,
        study.sweep,
        study.patterns,
    )
    return {"": lambda folder: write_clusters(*needed, settings=study.settings, folder=folder)}


def _distributions(study: ActivityStudy) -> Files:  # TRANSITION
    from scenarist.exports.activities.tables import write_distributions

    needed = (study.patterns,)
    return {"": lambda folder: write_distributions(*needed, settings=study.settings, folder=folder)}


def _penalties(study: ActivityStudy) -> Files:  # TRANSITION
    from scenarist.exports.activities.tables import write_penalties

    needed = (study.penalties,)
    return {"": lambda folder: write_penalties(*needed, settings=study.settings, folder=folder)}


def _model(study: ActivityStudy) -> Files:  # TRANSITION
    from scenarist.exports.activities.tables import write_model

    needed = (study.model,)
    return {"": lambda folder: write_model(*needed, settings=study.settings, folder=folder)}


def _prediction(study: ActivityStudy) -> Files:  # TRANSITION
    from scenarist.exports.activities.tables import write_prediction

    needed = (study.prediction,)
    return {"": lambda folder: write_prediction(*needed, settings=study.settings, folder=folder)}


def _summary(study: ActivityStudy) -> list[str]:  # TRANSITION
    from scenarist.analysis.activities.findings import summary_stage

    return list(
        summary_stage(
            study.diaries,
            study.sweep,
            study.patterns,
            study.model,
            study.prediction,
            settings=study.settings,
            progress=study.progress,
        )
    )


KIND = Kind(
    "activities",
    ActivityStudy,
    title="Activity patterns",
    purpose="Group a survey's diaries into daily patterns, and give new persons a pattern.",
    files_wanted=(
        "Diaries as episodes, as trips or with a column per time slice; and, if you have them, "
        "tables of persons (with survey weights) and of households."
    ),
    outputs=(
        Output(
            "report",
            "Report",
            "A Word document with the method, the charts, each cluster's day and the model.",
            _report,
            slow=True,
        ),
        Output(
            "memberships",
            "Memberships",
            "Each person's cluster and membership of every cluster.",
            _memberships,
        ),
        Output(
            "clusters",
            "Clusters",
            "Their sizes, days and typical diaries, the scores for each k, and who was left out.",
            _clusters,
        ),
        Output(
            "distributions",
            "Distributions",
            "Every attribute in every cluster, fuzzy-weighted and crisp.",
            _distributions,
        ),
        Output(
            "penalties",
            "Gap penalties",
            "The scores for each k under low and under high penalties.",
            _penalties,
        ),
        Output(
            "model",
            "Membership model",
            "The logit's coefficients, and its accuracy on other households.",
            _model,
        ),
        Output(
            "prediction",
            "New persons",
            "Memberships from the model, and a drawn cluster, for persons without a diary.",
            _prediction,
        ),
    ),
    summary=_summary,
    charts=lambda study: {},
    example=Example("A simulated household survey", write_example),
)
