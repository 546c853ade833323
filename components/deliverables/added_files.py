"""The simulation output and the links table: what was dropped, and how it was read."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pandas as pd
from scenarist.analysis.inputs import FileReport
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.components import controls
from scenarist.components.layout import badge, folded, note, row, stack
from scenarist.components.mapping import mapping_card, opened_report
from scenarist.components.step import FileRow, View
from scenarist.components.tables import table
from scenarist.components.upload import remove_button
from scenarist.presentation.wording import counted

_MOST_LISTED = 60


def added_files(
    view: View[SimulationStudy], file_set: str, reports: Sequence[FileReport] = ()
) -> Any:
    """The list, and the mapping of the file that was picked or has a problem."""
    by_source: dict[str, list[FileReport]] = defaultdict(list)
    for report in reports:
        by_source[report.source].append(report)
    files = [file for file in view.files if file.file_set == file_set]
    if not files:
        return None
    files.sort(key=lambda file: not any(report.problem for report in by_source[file.name]))
    rows = [_row(file, by_source[file.name]) for file in files[:_MOST_LISTED]]
    listing = table(pd.DataFrame(rows, columns=["File", "Read as", "State", "Actions"]))
    rest = len(files) - len(rows)
    opened = opened_report(view, reports, view.study.settings.calibration.reading)
    return stack(
        folded(
            f"{counted(len(files), 'file')} added",
            listing,
            note(f"And {rest:,} more. Zip runs together to keep the list short.") if rest else None,
            opened=bool(opened) or len(files) <= 3,
        ),
        mapping_card(view, opened, ("calibration", "reading")) if opened else None,
    )


def _row(file: FileRow, reports: Sequence[FileReport]) -> tuple[Any, ...]:
    waiting = [report for report in reports if report.problem]
    state, check = badge("Not read yet"), None
    if reports:
        used = any(report.rows for report in reports)
        state = badge("Read", "good") if used else badge("Skipped")
        state = badge("Needs attention", "bad") if waiting else state
        opened = {"view.file": (waiting or reports)[0].name}
        label = {"aria-label": f"How it is read: {file.name}"}
        check = controls.set_button("How it is read", opened, "quiet", **label)
    read_as = "; ".join(
        list(dict.fromkeys(report.format for report in reports if report.format))[:3]
    )
    return file.name, read_as, state, row(check, remove_button(file))
