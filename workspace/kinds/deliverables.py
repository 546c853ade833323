"""What a scenarios study gives for its simulation, and the kind that `calibrate` runs."""

from typing import Any

from scenarist.analysis.scenarios.calibration.study import (
    SavedTargetsStudy,
    SimulationStudy,
)
from scenarist.exports.calibration.alternatives import alternatives_files
from scenarist.exports.calibration.out_of_date import fingerprint_files, unmark
from scenarist.exports.calibration.report import report_files
from scenarist.exports.calibration.results import results_files
from scenarist.exports.calibration.targets import bands_files, template_files
from scenarist.exports.files import Files
from scenarist.presentation.alternatives.charts import alternatives_charts
from scenarist.presentation.alternatives.findings import alternatives_summary
from scenarist.presentation.alternatives.project import project_lines
from scenarist.presentation.calibration.charts import key_charts
from scenarist.presentation.calibration.findings import cautions, summary
from scenarist.presentation.charts import Chart
from scenarist.workspace.kinds import simulators
from scenarist.workspace.kinds.kind import Kind, Output
from scenarist.workspace.kinds.periods import over_periods


def _workbook(study: SimulationStudy) -> Files:
    """Day scores, bands, criteria and alternatives as Excel formulas, for a reviewer to check."""
    from scenarist.exports.workbook.book import write_workbook  # slow to import

    return {"workbook.xlsx": lambda path: write_workbook(study, path)}


_RESULTS: Output[Any] = Output("criteria", "Calibration results", results_files)
_ALTERNATIVES: Output[Any] = Output("alternatives", "Alternatives", alternatives_files)
OUTPUTS: tuple[Output[SimulationStudy], ...] = (
    Output("workbook", "Workbook", _workbook, slow=True),
    *simulators.OUTPUTS,
    Output("bands", "Variation bands", bands_files),
    Output("template", "Calibration template", template_files),
    _RESULTS,
    _ALTERNATIVES,
)


def _summary(study: SavedTargetsStudy) -> list[str]:
    lines = [*(summary(study) if study.calibration.fits else ()), *alternatives_summary(study)]
    if len(periods := study.periods()) == 1:
        return lines
    unjudged = ["No output is of this period.", *cautions(study, "command")]
    last = study.period == periods[-1].period
    totals = project_lines(study) if last else []
    return [f"{study.period}:", *(lines or unjudged), *[""] * bool(totals), *totals]


def _charts(study: SavedTargetsStudy) -> dict[str, Chart | None]:
    return key_charts(study) | alternatives_charts(study)


_ONE_PERIOD = Kind(
    "scenarios",
    SavedTargetsStudy,
    (
        _RESULTS,
        _ALTERNATIVES,
        Output("fingerprint", "Checksum", fingerprint_files),
        Output("report", "Calibration report", report_files, slow=True),
    ),
    _summary,
    _charts,
    writer="calibrate",
    after_writing=unmark,
)
CALIBRATION: Kind[SavedTargetsStudy] = over_periods(
    _ONE_PERIOD, whole=("fingerprint",), settings=False
)
