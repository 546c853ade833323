"""The Alternatives step: which to build, and what it is worth."""

from typing import Any

from scenarist.analysis.scenarios.alternatives.money import standard_kind
from scenarist.analysis.scenarios.alternatives.outcomes import WHOLE_YEAR
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.modelling.study import CorridorModelStudy
from scenarist.components.blocks import show_block
from scenarist.components.deliverables import modelling
from scenarist.components.deliverables.added_files import added_files
from scenarist.components.downloads import download_button
from scenarist.components.graph import chart_card
from scenarist.components.layout import (
    bullets,
    card,
    fields,
    finding,
    folded,
    message,
    row,
    stack,
    tiles,
)
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table
from scenarist.components.upload import drop_zone
from scenarist.presentation.alternatives import findings, tables
from scenarist.presentation.alternatives.charts import alternatives_charts
from scenarist.presentation.alternatives.project import project_lines
from scenarist.presentation.congestion.terms import alternative_title
from scenarist.presentation.messages import sentences

_FILE_SET = "alternative_runs"


def _finding(view: View[SimulationStudy]) -> Any:
    study = view.study
    detail = (
        "Each is run on every representative day, with the same four or more seeds as the base."
    )
    if study.outcomes.proposals:
        detail = findings.money_sentence(study) * bool(study.appraisal.benefits)
    cautions = findings.cautions(study)
    charts = list(filter(None, map(chart_card, alternatives_charts(study).values())))
    return stack(
        finding(findings.headline(study), detail),
        *(message(line, tone="warning") for line in cautions),
        show_block(
            tables.benefit_table(study), row(download_button("Download results", "alternatives"))
        ),
        tiles(*charts, width=440) if charts else None,
    )


def _all_periods(view: View[SimulationStudy]) -> Any:
    lines = project_lines(view.study)
    return finding(lines[0], " ".join(lines[1:])) if lines else None


def _measures(view: View[SimulationStudy]) -> Any:
    study, outcomes = view.study, view.study.outcomes
    if not outcomes.proposals:
        return None
    choices = {WHOLE_YEAR: "The whole year"} | {
        d.scenario: f"{d.scenario}. {d.name}" for d in study.targets.days
    }
    picked = next(
        (n for n in choices if str(n) == view.options.get("scenario_compared")), WHOLE_YEAR
    )
    chooser = view.select(
        "view.scenario_compared", "Scenario", choices, default=WHOLE_YEAR, bare=True, w=320
    )
    frame = tables.measure_table(study, list(outcomes.cases), picked).replace(
        "\n", ", change ", regex=True
    )
    how = sentences(note for note in outcomes.notes if note.severity != "caution")
    return folded(
        "Delay, travel time and reliability, for the year and by scenario",
        card(
            "Each alternative",
            table(frame) if len(frame) else None,
            bullets([tables.INDICES_KEY, *how]),
            note="A change is from the base, and has its range in brackets; * is significant.",
            tools=chooser,
        ),
    )


def _money(view: View[SimulationStudy]) -> Any:
    study, asked = view.study, view.study.settings.alternatives
    if not study.outcomes.proposals:
        return None

    def number(name: str, label: str, **more: Any) -> Any:
        return view.number(f"alternatives.{name}", label, **more)

    cases = {case.name: case for case in study.outcomes.proposals}
    costs = [
        view.number(
            ("alternatives", "costs", name),
            f"Cost of {alternative_title(name)}",
            thousandSeparator=",",
        )
        for name in cases
    ]
    kinds = [
        view.select(
            ("alternatives", "kinds", name),
            f"Kind of {alternative_title(name)}",
            tables.KIND_TITLES,
            default=standard_kind(case, asked),
        )
        for name, case in cases.items()
    ]
    return card(
        "Money",
        fields(
            number("value_of_time", "Value of an hour"),
            number("occupancy", "Persons a vehicle"),
            number("days_a_year", "Days a year", default=study.targets.days_a_year),
            number("life_years", "Life (years)"),
            number("discount_pct", "Discount rate (%)"),
            *costs,
        ),
        folded("Set an alternative beside its screening estimate", fields(*kinds)),
        note="In any one currency. These are round starting values: use your agency's.",
    )


def _upload(_: View[SimulationStudy]) -> Any:
    hint = (
        "In any form that Calibrate takes. Each is named by its alternative column, or else its "
        "file or folder. Put “design year” in the name for that year, and add its base too."
    )
    return drop_zone("Drop each alternative's output here", hint, _FILE_SET, compact=True)


def _files(view: View[SimulationStudy]) -> Any:
    return added_files(view, _FILE_SET, view.study.output.files)


def _try_one(view: View[CorridorModelStudy]) -> Any:
    """Folded for an analyst who brings the runs of another model."""
    form, own = modelling.scheme_form(view), view.files_of(_FILE_SET)
    return folded("Try one in SUMO", form) if own and not view.study.settings.schemes else form


ALTERNATIVES = Step(
    "alternatives",
    "Alternatives",
    _all_periods,
    _finding,
    _measures,
    _money,
    _try_one,
    _upload,
    Panel(_files, lambda view: added_files(view, _FILE_SET)),
    actions=modelling.ACTIONS,
)
