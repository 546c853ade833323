"""The form on the Compare step that says what the days are clustered on."""

from typing import Any

from scenarist.analysis.scenarios.attribute_settings import Weights
from scenarist.components.layout import fields, folded, note, row
from scenarist.components.scenarios.edits import ScenarioView

_TABLES = {"traffic": "What happened to the traffic", "logged": "Events as logged (FHWA's table)"}


def attributes_form(view: ScenarioView) -> Any:
    by_day = view.study.settings.attributes.unit == "day"
    units = {"day": "Day", "interval": "Interval"}
    weights = [
        view.number(
            f"attributes.weights.{name}", name.replace("_", " ").capitalize(), min=0, max=100
        )
        for name in Weights.model_fields
    ]
    return folded(
        "What is clustered",
        row(
            view.segmented("attributes.unit", "Cluster each", units),
            view.segmented("attributes.table", "Describe days by", _TABLES)
            if by_day
            else note("Intervals are described by their readings and their events as logged."),
        ),
        note("How much each attribute counts. Zero drops it."),
        fields(*weights),
    )
