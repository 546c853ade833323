"""How well the chosen days stand for all days, and what a further day would buy."""

from typing import Any

from scenarist.analysis.scenarios.day_curve import ERRORS
from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, columns, folded, note
from scenarist.components.scenarios.edits import ScenarioView
from scenarist.components.tables import table
from scenarist.presentation.scenarios import findings
from scenarist.presentation.scenarios.charts.fidelity import (
    curve_chart,
    distribution_chart,
    location_chart,
)
from scenarist.presentation.scenarios.tables import fidelity_table


def fidelity_panel(view: ScenarioView) -> Any:
    study, errors = view.study, fidelity_table(view.study)
    return folded(
        "How well do these days stand for all days?",
        card(
            errors.title,
            table(errors.frame, errors.formats, errors.marked),
            note(errors.note),
            note=findings.fidelity_finding(study.fidelity),
        ),
        columns(chart_card(distribution_chart(study)), chart_card(location_chart(study))),
    )


def curve_panel(view: ScenarioView) -> Any:
    study, curve = view.study, view.study.day_curve
    errors = [column for column in ERRORS if curve.points[column].notna().any()]
    found = findings.next_day_finding(curve, study.selection), findings.held_out_finding(curve)
    return folded(
        "One more day, and other weeks",
        bullets(filter(None, found)),
        columns(*(chart_card(curve_chart(study, column)) for column in errors)),
    )
