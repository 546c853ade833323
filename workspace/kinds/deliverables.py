"""What a scenarios study gives for its simulation, and the kind that `calibrate` runs."""

from typing import Any

from scenarist.analysis.scenarios.calibration.study import (
    SavedTargetsStudy,
    SimulationStudy,
)
from scenarist.exports.calibration.report import report_files
from scenarist.exports.calibration.results import results_files
from scenarist.exports.calibration.targets import bands_files, template_files
from scenarist.exports.files import Files
from scenarist.presentation.calibration.charts import key_charts
from scenarist.presentation.calibration.findings import summary
from scenarist.workspace.kinds import simulators
from scenarist.workspace.kinds.kind import Kind, Output


def _workbook(study: SimulationStudy) -> Files:
    from scenarist.exports.workbook.book import write_workbook  # slow to import

    return {"workbook.xlsx": lambda path: write_workbook(study, path)}


_RESULTS: Output[Any] = Output(
    "criteria",
    "Calibration results",
    "Criteria, verdicts, runs needed and annual results.",
    results_files,
)
OUTPUTS: tuple[Output[SimulationStudy], ...] = (
    Output(
        "workbook",
        "Workbook",
        "Day scores, bands and criteria as live Excel formulas, for a reviewer to check.",
        _workbook,
        slow=True,
    ),
    *simulators.OUTPUTS,
    Output(
        "bands",
        "Variation bands",
        "Bands, critical intervals and BDAE for every scenario, measure and location.",
        bands_files,
    ),
    Output(
        "template",
        "Calibration template",
        "Every interval to be judged, for you to fill in with your model's output.",
        template_files,
    ),
    _RESULTS,
)
CALIBRATION = Kind(
    "scenarios",
    SavedTargetsStudy,
    (_RESULTS, Output("report", "Calibration report", "A Word document.", report_files, slow=True)),
    summary,
    key_charts,
    writer="calibrate",
)
