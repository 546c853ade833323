"""The Scope step: years, layout and parameters, and what they leave out."""

from typing import Any

from scenarist.analysis.climate.parameters import PRECIPITATION
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.components import controls
from scenarist.components.blocks import show_block
from scenarist.components.graph import chart_card
from scenarist.components.layout import bullets, card, fields, finding, folded, message, row, stack
from scenarist.components.step import Step, View
from scenarist.components.tables import table
from scenarist.presentation.climate import charts, findings, tables
from scenarist.presentation.messages import sentences
from scenarist.presentation.wording import counted

_LAYOUTS = {"annual": "Type I: every year", "mean": "Type II: long-term means"}


def coverage(view: View[ClimateStudy]) -> Any:
    records = view.study.records
    cautions = (message(note, tone="warning") for note in sentences(records.notes))
    return stack(*cautions, chart_card(charts.coverage_chart(records)))


def _finding(view: View[ClimateStudy]) -> Any:
    return finding(findings.scope_finding(view.study.matrix))


def _losses(view: View[ClimateStudy]) -> Any:
    matrix = view.study.matrix
    with_rain = None
    if matrix.unused_rain:
        keys = [*(parameter.key for parameter in matrix.used), PRECIPITATION]
        change = {"scope.estimate": True, "scope.parameters": keys}
        with_rain = row(controls.set_button("Use precipitation too", change))
    lines = bullets(findings.losses(matrix))
    return lines and card("What was estimated or left out", lines, with_rain)


def _form(view: View[ClimateStudy]) -> Any:
    labels = {parameter.key: parameter.label for parameter in view.study.records.parameters}
    span = view.in_use(lambda study: study.matrix.years)
    years = f"{span[0]}-{span[1]}" if span else None
    everything = "" if view.study.settings.scope.parameters else "All but the sparse ones"
    return card(
        "",
        fields(
            view.text("scope.years", "Years", default=years, placeholder="Such as 1980-1996"),
            view.select("scope.layout", "Layout", _LAYOUTS),
            view.multi_select("scope.parameters", "Parameters", labels, placeholder=everything),
        ),
        folded(
            "Missing values",
            view.switch(
                "scope.estimate", "Keep stations and precipitation that have gaps, by estimates"
            ),
            fields(
                view.number(
                    "scope.fill_pct",
                    "Estimate up to (% of a station's years)",
                    placeholder="As needed",
                    description="For Type I. 0 keeps complete records only",
                )
            ),
        ),
    )


def _account(view: View[ClimateStudy]) -> Any:
    matrix = view.study.matrix
    left_out = tables.left_out(matrix).rename(columns=str.capitalize)
    title = f"Left out: {counted(len(left_out), 'station')}"
    return stack(
        folded("Each parameter's stations", show_block(tables.parameter_table(matrix))),
        folded(title, table(left_out)) if len(left_out) else None,
    )


STEP = Step("scope", "Scope", _finding, coverage, _losses, _form, _account)
