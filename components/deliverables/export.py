"""The Export step: the memo, the workbook and the simulators' files."""

from dataclasses import replace
from typing import Any

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.corridor import LEAD_MINUTES
from scenarist.components import controls
from scenarist.components.deliverables.added_files import added_files
from scenarist.components.deliverables.project import PROJECT_PANEL
from scenarist.components.downloads import download_button, download_list
from scenarist.components.layout import card, columns, fields, finding, row
from scenarist.components.step import Download, Panel, Step, View
from scenarist.components.upload import drop_zone
from scenarist.presentation.wording import counted

_MAIN = ("memo", "workbook", "simulators")


def _has_output(view: View[SimulationStudy]) -> bool:
    return any(file.file_set == "simulated" for file in view.files)


def _finding(view: View[SimulationStudy]) -> Any:
    days = counted(len(view.study.selection.representatives), "day")
    return finding(
        f"Send the memo and the workbook to your reviewer, and the {days} to your simulator.",
        "Every file is made from the study as it stands now. "
        + (
            "They include the calibration."
            if _has_output(view)
            else "The calibration joins them once you add output."
        ),
    )


def _main_downloads(view: View[SimulationStudy]) -> Any:
    return columns(*(_main_card(item) for item in view.downloads if item.name in _MAIN))


def _main_card(item: Download) -> Any:
    button = download_button(f"Download {item.title.lower()}", item.name, "primary")
    return card(item.title, row(button), note=item.description)


def _other_downloads(view: View[SimulationStudy]) -> Any:
    elsewhere = {*_MAIN, "links_template", *(() if _has_output(view) else ("criteria",))}
    others = tuple(item for item in view.downloads if item.name not in elsewhere)
    return download_list(replace(view, downloads=others))


def _model(view: View[SimulationStudy]) -> Any:
    hint = "One row a station: station, link and lanes. Without it, station ids stand as link ids."
    return card(
        "Fit the simulator files to your model",
        drop_zone("Drop your table of stations and links here", hint, "links", compact=True),
        fields(
            controls.number(
                view,
                "simulator.warm_up_minutes",
                "Warm-up (minutes)",
                min=0,
                max=LEAD_MINUTES,
                description="Observed traffic before the period.",
            )
        ),
        tools=row(download_button("Links template", "links_template")),
    )


def _links(view: View[SimulationStudy]) -> Any:
    return added_files(view, "links", view.study.link_table.files)


EXPORT = Step(
    "export",
    "Export",
    (
        Panel(_finding),
        Panel(_main_downloads),
        PROJECT_PANEL,
        Panel(_model),
        Panel(_links, lambda view: added_files(view, "links")),
        Panel(_other_downloads),
    ),
)
