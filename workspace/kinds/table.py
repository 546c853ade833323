"""The study of the analyst's own table."""

from scenarist.analysis.table.study import TableStudy
from scenarist.examples.table import write_example
from scenarist.exports.clustering.methods import methods_files
from scenarist.exports.table.report import report_files
from scenarist.exports.table.tables import centre_files, label_files
from scenarist.presentation.table.charts import main_charts
from scenarist.presentation.table.clusters import summary
from scenarist.workspace.kinds.kind import Example, Kind, Output

KIND = Kind[TableStudy](
    "table",
    TableStudy,
    title="Your own table",
    purpose="Compare clustering methods on a table that you already have, such as one row per day.",
    files_wanted="One table with a row per day (or per anything) and a column per attribute.",
    outputs=(
        Output("labels", "Cluster of each row", label_files),
        Output("centres", "Cluster centres", centre_files),
        Output("methods", "Scores of every method", methods_files),
        Output("report", "Report", report_files, slow=True),
    ),
    summary=summary,
    charts=main_charts,
    example=Example("A simulated year of weekdays", write_example),
)
