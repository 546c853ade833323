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
    if not (count := sum(file.file_set == file_set for file in view.files)):
        return None
    opened = opened_report(view, reports, view.study.settings.calibration.reading)
    listing = file_table(view, reports, file_set)
    return stack(
        folded(f"{counted(count, 'file')} added", listing, opened=bool(opened) or count <= 3),
        mapping_card(view, opened, ("calibration", "reading")) if opened else None,
    )
