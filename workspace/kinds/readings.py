"""What `read` runs: a scenarios study's first stage, so one settings.toml serves both."""

from scenarist.analysis.readers.study import ReadingStudy
from scenarist.exports.files import Files
from scenarist.exports.readings.tables import summarise, write_quality, write_readings
from scenarist.workspace.kinds.kind import Kind, Output


def _readings(study: ReadingStudy) -> Files:  # TRANSITION
    return {"": lambda folder: write_readings(study.data, settings=study.settings, folder=folder)}


def _quality(study: ReadingStudy) -> Files:  # TRANSITION
    return {"": lambda folder: write_quality(study.data, settings=study.settings, folder=folder)}


KIND = Kind(
    "scenarios",
    ReadingStudy,
    outputs=(
        Output("readings", "Tidy tables", "", _readings),
        Output("quality", "Data quality", "", _quality),
    ),
    summary=lambda study: summarise(study.data, settings=study.settings, progress=None),
    charts=lambda study: {},
    writer="read",
)
