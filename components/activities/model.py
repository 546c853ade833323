"""The Model step: memberships from attributes, their accuracy, and new persons."""

from typing import Any

from scenarist.analysis.activities.study import ActivityStudy
from scenarist.components.activities.clusters import k_remedy
from scenarist.components.activities.patterns import cluster_swatches
from scenarist.components.blocks import show_block
from scenarist.components.downloads import download_button
from scenarist.components.layout import bullets, card, columns, finding, folded, note, stack
from scenarist.components.mapping import mapping_card
from scenarist.components.step import Step, View
from scenarist.components.tables import table
from scenarist.components.upload import file_set_upload
from scenarist.presentation.activities import tables
from scenarist.presentation.activities.charts import confusion_chart, importance_chart
from scenarist.presentation.activities.findings import (
    importance_finding,
    model_finding,
    prediction_finding,
)


def _finding(view: View[ActivityStudy]) -> Any:
    ranking, accuracy = importance_finding(view.study), model_finding(view.study)
    return (
        finding(ranking[0], " ".join(ranking[1:]), accuracy[0]) if ranking else finding(*accuracy)
    )


def _form(view: View[ActivityStudy]) -> Any:
    attributes = view.study.diaries.attributes
    if not attributes and not view.study.settings.model.attributes:
        return None
    chooser = view.multi_select(
        "model.attributes",
        "Attributes in the model",
        {attribute.key: attribute.label for attribute in attributes},
        default=[attribute.key for attribute in attributes if attribute.recognised],
        description="Leave out whatever comes from the diary itself, such as the number of trips.",
    )
    return card("", chooser)


def _accuracy(view: View[ActivityStudy]) -> Any:
    if (logit := view.study.model.logit) is None:
        return None
    charts = importance_chart(view.study.importance), confusion_chart(logit.accuracy)
    scores, terms = tables.accuracy_table(logit.accuracy), tables.coefficient_table(logit)
    return stack(
        columns(*map(show_block, charts)),
        folded(scores.title, note(model_finding(view.study)[1]), table(scores.frame)),
        folded(terms.title, note(terms.note), table(terms.frame)),
    )


def _upload(view: View[ActivityStudy]) -> Any:
    hint = (
        "A row a person, such as a synthetic population, with attributes written as in the survey."
    )
    return file_set_upload(view, "new_persons", "Drop a table of new persons here", hint)


def _columns(view: View[ActivityStudy]) -> Any:
    reports = view.study.newcomers.files
    cards = [mapping_card(view, report, ("new_reading",)) for report in reports]
    opened = any(report.problem for report in reports)
    return folded("Columns of the new persons", *cards, opened=opened) if cards else None


def _prediction(view: View[ActivityStudy]) -> Any:
    if not len(view.study.prediction.persons):
        return None
    shares = tables.prediction_table(view.study).assign(Cluster=cluster_swatches(view.study))
    sentence, *remarks = prediction_finding(view.study)
    return card(
        "Persons without a diary",
        table(shares, tables.FORMATS),
        bullets(remarks),
        note=sentence,
        tools=download_button("Download their memberships", "prediction"),
    )


STEP = Step("model", "Model", _finding, k_remedy, _accuracy, _form, _upload, _columns, _prediction)
