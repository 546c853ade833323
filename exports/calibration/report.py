"""The calibration as a report of its own."""

from scenarist.analysis.scenarios.calibration.study import SavedTargetsStudy
from scenarist.exports.files import Files
from scenarist.exports.study_report import provenance, simulated_notice
from scenarist.presentation.alternatives.report import alternatives_section
from scenarist.presentation.blocks import Document
from scenarist.presentation.calibration.names import road_title
from scenarist.presentation.calibration.report import calibration_section


def report_files(study: SavedTargetsStudy) -> Files:
    """A Word document with the verdicts and the alternatives."""
    if not study.simulation.runs:  # a period that the output does not cover
        return {}
    scope = study.targets.scope
    subtitle = ", ".join(filter(None, (road_title(study.targets), scope.period)))
    blocks = [
        simulated_notice(study.data.inputs),
        *calibration_section(study, 1),
        *alternatives_section(study, 1),
        *provenance(
            study.settings, study.files, study.simulated, study.alternative_runs, study.links
        ),
    ]
    return {"calibration.docx": Document("Calibration report", subtitle, blocks)}
