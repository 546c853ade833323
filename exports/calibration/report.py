"""The calibration as a report of its own."""

from pathlib import Path

from scenarist.analysis.inputs import InputFile, InputFiles
from scenarist.analysis.scenarios.calibration.study import SavedTargetsStudy
from scenarist.exports.files import Files
from scenarist.presentation.blocks import Document
from scenarist.presentation.calibration import report
from scenarist.presentation.calibration.charts import BANDS_KEY, slim  # noqa: F401  # TRANSITION


def report_files(study: SavedTargetsStudy) -> Files:
    from scenarist.exports.document import provenance, simulated_notice  # slow to import

    named = InputFiles(tuple(InputFile(name, Path(), 0) for name in study.data.inputs), Path())
    scope = study.targets.scope
    subtitle = ", ".join(filter(None, (f"{scope.road} {scope.direction}".strip(), scope.period)))
    blocks = [
        simulated_notice(named),
        *report.calibration_section(study, 1),
        *provenance(study.settings, study.files, study.simulated, study.links),
    ]
    return {"calibration.docx": Document("Calibration report", subtitle, blocks)}


def calibration_section(targets, calibration, settings, level):  # type: ignore[no-untyped-def]  # TRANSITION  # noqa: ANN001, ANN201
    from types import SimpleNamespace as Bag

    none = Bag(files=(), notes=())
    study = Bag(
        targets=targets,
        calibration=calibration,
        settings=settings,
        link_table=none,
        simulation=none,
    )
    return report.calibration_section(study, level)  # type: ignore[arg-type]
