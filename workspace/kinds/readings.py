"""What `read` runs: a scenarios study's first stage, so one settings.toml serves both."""

from scenarist.analysis.readers.study import ReadingStudy
from scenarist.exports.readings.tables import quality_files, readings_files
from scenarist.presentation.readings.report import quality_charts, summary
from scenarist.workspace.kinds.kind import Kind, Output

KIND = Kind[ReadingStudy](
    "scenarios",
    ReadingStudy,
    outputs=(
        Output("readings", "Tidy tables", readings_files),
        Output("quality", "Data quality", quality_files),
    ),
    summary=lambda study: summary(study.data),
    charts=lambda study: quality_charts(study.data),
    writer="read",
)
