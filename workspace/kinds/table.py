"""The study of the analyst's own table."""

from scenarist.analysis.table.study import TableStudy
from scenarist.examples.table import write_example
from scenarist.exports.files import Files
from scenarist.workspace.kinds.kind import Example, Kind, Output


def _labels(study: TableStudy) -> Files:  # TRANSITION
    from scenarist.exports.table.tables import write_labels

    needed = (
        study.rows,
        study.clusters,
    )
    return {"": lambda folder: write_labels(*needed, settings=study.settings, folder=folder)}


def _centres(study: TableStudy) -> Files:  # TRANSITION
    from scenarist.exports.table.tables import write_centres

    needed = (
        study.rows,
        study.clusters,
    )
    return {"": lambda folder: write_centres(*needed, settings=study.settings, folder=folder)}


def _methods(study: TableStudy) -> Files:  # TRANSITION
    from scenarist.exports.clustering.methods import write_methods

    needed = (study.comparison,)
    return {"": lambda folder: write_methods(*needed, settings=study.settings, folder=folder)}


def _report(study: TableStudy) -> Files:  # TRANSITION
    from scenarist.exports.table.report import write_report

    needed = (
        study.files,
        study.rows,
        study.comparison,
        study.clusters,
        study.robustness,
    )
    return {"": lambda folder: write_report(*needed, settings=study.settings, folder=folder)}


def _summary(study: TableStudy) -> list[str]:  # TRANSITION
    from scenarist.analysis.table.clusters import summarise

    return list(
        summarise(
            study.rows,
            study.comparison,
            study.clusters,
            settings=study.settings,
            progress=study.progress,
        )
    )


KIND = Kind(
    "table",
    TableStudy,
    title="Your own table",
    purpose="Compare clustering methods on a table that you already have, such as one row per day.",
    files_wanted=("One table with a row per day (or per anything) and a column per attribute."),
    outputs=(
        Output(
            "labels",
            "Cluster of each row",
            "labels.csv has a line for each row of your table, in the same order.",
            _labels,
        ),
        Output(
            "centres",
            "Cluster centres",
            "centres.csv has each cluster's size, typical row, means and commonest categories.",
            _centres,
        ),
        Output(
            "methods",
            "Scores of every method",
            "methods.csv has a line for each method and number of clusters.",
            _methods,
        ),
        Output(
            "report",
            "Report",
            "A Word document: the clusters, and why this method and this number of them.",
            _report,
            slow=True,
        ),
    ),
    summary=_summary,
    charts=lambda study: {},
    example=Example("A simulated year of weekdays", write_example),
)
