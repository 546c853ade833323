"""The calibration as a report of its own."""

from pathlib import Path

from scenarist.analysis.inputs import InputFile, InputFiles
from scenarist.analysis.scenarios.calibration.study import SavedTargetsStudy
from scenarist.exports.files import Files
from scenarist.presentation.alternatives.report import alternatives_section
from scenarist.presentation.blocks import Document
from scenarist.presentation.calibration.names import road_title
from scenarist.presentation.calibration.report import calibration_section


def report_files(study: SavedTargetsStudy) -> Files:
    """A Word document with the verdicts and the alternatives."""
    from scenarist.exports.document import provenance, simulated_notice  # slow to import

    if not study.simulation.runs:  # a period that the output does not cover
        return {}
    named = InputFiles(tuple(InputFile(name, Path(), 0) for name in study.data.inputs), Path())
    scope = study.targets.scope
    subtitle = ", ".join(filter(None, (road_title(study.targets), scope.period)))
    blocks = [
        simulated_notice(named),
        *calibration_section(study, 1),
        *alternatives_section(study, 1),
        *provenance(
            study.settings, study.files, study.simulated, study.alternative_runs, study.links
        ),
    ]
    return {"calibration.docx": Document("Calibration report", subtitle, blocks)}
