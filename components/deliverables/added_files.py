"""The simulation output and the links table: what was dropped, and how it was read."""

from collections.abc import Sequence
from typing import Any

from scenarist.analysis.inputs import FileReport
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.components.data_step import file_table
from scenarist.components.layout import folded, stack
from scenarist.components.mapping import mapping_card, opened_report
from scenarist.components.step import View
from scenarist.presentation.wording import counted


def added_files(
    view: View[SimulationStudy], file_set: str, reports: Sequence[FileReport] = ()
) -> Any:
    """The list, and the mapping of the file that was picked or has a problem."""
    names = {file.name for file in view.files_of(file_set)}
    if not (count := len(names)):
        return None
    reports = [report for report in reports if report.source in names]
    opened = opened_report(view, reports, view.study.settings.calibration.reading)
    listing = file_table(view, reports, file_set)
    return stack(
        folded(f"{counted(count, 'file')} added", listing, opened=bool(opened)),
        mapping_card(view, opened, ("calibration", "reading")) if opened else None,
    )
