"""The Model step: memberships from attributes, their accuracy, and new persons."""

from typing import Any

from scenarist.analysis.activities import tables
from scenarist.analysis.activities.charts import confusion_chart
from scenarist.analysis.activities.findings import model_finding, prediction_finding
from scenarist.analysis.activities.results import Prediction
from scenarist.components import controls
from scenarist.components.activities.patterns import cluster_swatches
from scenarist.components.downloads import download_button
from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, columns, finding, folded, note, stack
from scenarist.components.mapping import mapping_card
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table
from scenarist.components.upload import file_set_upload


def _finding(view: View) -> Any:
    return finding(*model_finding(view.study.model))


def _form(view: View) -> Any:
    attributes = view.study.diaries.attributes
    if not attributes and not view.study.settings.model.attributes:
        return None
    chooser = controls.multi_select(
        view,
        "model.attributes",
        "Attributes in the model",
        {attribute.key: attribute.label for attribute in attributes},
        default=[attribute.key for attribute in attributes if attribute.recognised],
        description="Leave out whatever comes from the diary itself, such as the number of trips.",
    )
    return card("", chooser)


def _accuracy(view: View) -> Any:
    logit, patterns = view.study.model.logit, view.study.patterns
    if logit is None:
        return None
    return stack(
        columns(
            chart_card(confusion_chart(logit.accuracy, patterns)),
            card("Accuracy on other households", table(tables.accuracy_table(logit.accuracy))),
        ),
        folded(
            "Coefficients", note(tables.COEFFICIENTS_NOTE), table(tables.coefficient_table(logit))
        ),
    )


def _upload(view: View) -> Any:
    hint = (
        "A row a person, such as a synthetic population, with attributes written as in the survey."
    )
    return file_set_upload(view, "new_persons", "Drop a table of new persons here", hint)


def _columns(view: View) -> Any:
    reports = view.study.newcomers.files
    cards = [mapping_card(view, report, ("new_reading",)) for report in reports]
    opened = any(report.problem for report in reports)
    return folded("Columns of the new persons", *cards, opened=opened) if cards else None


def _prediction(view: View) -> Any:
    prediction: Prediction = view.study.prediction
    if not len(prediction.persons):
        return None
    patterns = view.study.patterns
    shares = tables.prediction_table(patterns, prediction).assign(
        Cluster=cluster_swatches(patterns)
    )
    sentence, *remarks = prediction_finding(prediction)
    return card(
        "Persons without a diary",
        table(shares, tables.FORMATS),
        bullets(remarks),
        note=sentence,
        tools=download_button("Download their memberships", "prediction"),
    )


STEP = Step(
    "model",
    "Model",
    (
        Panel(_finding),
        Panel(_form),
        Panel(_accuracy),
        Panel(_upload),
        Panel(_columns),
        Panel(_prediction),
    ),
)
