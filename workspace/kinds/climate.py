"""Pavement climate zones: from annual weather records to a map."""

from scenarist.analysis.climate.study import ClimateStudy
from scenarist.examples.climate import write_example
from scenarist.exports.climate import tables
from scenarist.exports.climate.report import report_files
from scenarist.presentation.charts import Chart
from scenarist.presentation.climate import charts, findings, maps
from scenarist.presentation.climate.tables import STATISTICS
from scenarist.workspace.kinds.kind import Example, Kind, Output


def _charts(study: ClimateStudy) -> dict[str, Chart | None]:
    tree, zoning = study.tree, study.zoning
    return {
        "map": maps.zone_map(study, zoning),
        "regions": charts.region_chart(zoning),
        "components": charts.component_chart(study, zoning),
        **{column: charts.criterion_chart(tree, column, zoning.k) for column in STATISTICS},
    }


KIND = Kind(
    "climate",
    ClimateStudy,
    title="Pavement climate zones",
    purpose="Group weather stations into climate zones, map them, and look up a new site.",
    files_wanted=(
        "Annual climate by station and year, such as LTPP's temperature and precipitation tables,"
        " with the stations' or sections' coordinates."
    ),
    outputs=(
        Output("report", "Report", report_files, slow=True),
        Output("zones", "Zones", tables.zone_files),
        Output("map", "Map (GeoJSON)", tables.map_files),
        Output("profiles", "Zone profiles", tables.profile_files),
        Output("statistics", "Statistics", tables.statistics_files),
        Output("left_out", "What was left out", tables.left_out_files),
        Output("site", "New site", tables.site_files),
    ),
    summary=findings.summary,
    charts=_charts,
    example=Example("Simulated weather stations across the United States", write_example),
)
