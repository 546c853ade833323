"""The Export step: the memo, the workbook and the simulators' files."""

from dataclasses import replace
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.corridor import LEAD_MINUTES
from scenarist.analysis.scenarios.modelling.growth import check_growth, entry_names, growth_factors
from scenarist.components.deliverables.added_files import added_files
from scenarist.components.deliverables.project import project_form
from scenarist.components.downloads import download_button, download_list
from scenarist.components.layout import (
    card,
    columns,
    fields,
    finding,
    folded,
    message,
    note,
    row,
    stack,
)
from scenarist.components.step import Panel, Step, View
from scenarist.components.upload import drop_zone
from scenarist.presentation.messages import worded
from scenarist.presentation.wording import counted
from scenarist.workspace.kinds.kind import Output

_MAIN = ("memo", "workbook", "simulators")


def _has_output(view: View[SimulationStudy]) -> bool:
    return bool(view.files_of("simulated")) or view.study.settings.modelling.fit


def _finding(view: View[SimulationStudy]) -> Any:
    days = counted(len(view.study.selection.representatives), "day")
    return finding(
        f"Send the memo and the workbook to your reviewer, and the {days} to your simulator.",
        "Every file is made from the study as it stands now. "
        + (
            "They include the calibration."
            if _has_output(view)
            else "The calibration joins them once Calibrate has a model to judge."
        ),
    )


def _main_downloads(view: View[SimulationStudy]) -> Any:
    return columns(*(_main_card(item) for item in view.downloads if item.name in _MAIN))


def _main_card(item: Output[Any]) -> Any:
    button = download_button(f"Download {item.title.lower()}", item.name, "primary")
    return card(item.title, row(button), note=item.description)


def _other_downloads(view: View[SimulationStudy]) -> Any:
    elsewhere = {
        *_MAIN,
        "links_template",
        "model_inputs",
        *(() if _has_output(view) else ("criteria",)),
    }
    elsewhere |= set() if view.study.settings.modelling.fit else {"models"}
    others = tuple(item for item in view.downloads if item.name not in elsewhere)
    return download_list(replace(view, downloads=others))


def _model(view: View[SimulationStudy]) -> Any:
    hint = "One row a station: station, link and lanes. Without it, station ids stand as link ids."
    return card(
        "Fit the simulator files to your model",
        drop_zone("Drop your table of stations and links here", hint, "links", compact=True),
        fields(
            view.number(
                "simulator.warm_up_minutes",
                "Warm-up (minutes)",
                min=0,
                max=LEAD_MINUTES,
                description="Observed traffic before the period.",
            ),
            *_growth(view),
        ),
        tools=row(download_button("Links template", "links_template")),
    )


def _growth(view: View[SimulationStudy]) -> list[Any]:
    year = view.number(
        "growth.design_year",
        "Design year",
        placeholder="None",
        description="Gives each day a future variant.",
    )
    if not view.study.settings.growth.design_year and not view.study.settings.growth.rate_pct:
        return [year]
    rate = view.number("growth.rate_pct", "Growth (% a year)", description="At every entry.")
    return [year, rate]


def _entries(view: View[SimulationStudy]) -> Any:
    asked = view.study.settings.growth
    if not asked.design_year and not asked.entry_pct:
        return None
    names = [name for corridor in view.study.corridors for name in entry_names(corridor)]
    usual = f"{asked.rate_pct:g}"
    rates = (
        view.number(("growth", "entry_pct", name), name, placeholder=usual)
        for name in dict.fromkeys([*names, *asked.entry_pct])
    )
    words = note(
        "In percent a year, for the traffic that joins at each ramp or just before each station."
    )
    problem = None
    try:
        check_growth(asked, names)
        growth_factors(asked, view.study.targets, [[name] for name in names])
    except InputError as error:
        problem = message(worded(error.note), tone="bad")
    return stack(problem, folded("Growth by entry", words, fields(*rates)))


def _links(view: View[SimulationStudy]) -> Any:
    return added_files(view, "links", view.study.link_table.files)


EXPORT = Step(
    "export",
    "Export",
    _finding,
    _main_downloads,
    project_form,
    _model,
    _entries,
    Panel(_links, lambda view: added_files(view, "links")),
    _other_downloads,
)
