"""Pavement climate zones: from annual weather records to a map."""

from scenarist.analysis.climate.study import ClimateStudy
from scenarist.examples.climate import write_example
from scenarist.exports.files import Files
from scenarist.workspace.kinds.kind import Example, Kind, Output


def _report(study: ClimateStudy) -> Files:  # TRANSITION
    from scenarist.exports.climate.report import write_report

    needed = (
        study.files,
        study.records,
        study.matrix,
        study.tree,
        study.zoning,
        study.site,
    )
    return {"": lambda folder: write_report(*needed, settings=study.settings, folder=folder)}


def _zones(study: ClimateStudy) -> Files:  # TRANSITION
    from scenarist.exports.climate.tables import write_zones

    needed = (
        study.records,
        study.matrix,
        study.zoning,
    )
    return {"": lambda folder: write_zones(*needed, settings=study.settings, folder=folder)}


def _map(study: ClimateStudy) -> Files:  # TRANSITION
    from scenarist.exports.climate.tables import write_map

    needed = (
        study.matrix,
        study.zoning,
    )
    return {"": lambda folder: write_map(*needed, settings=study.settings, folder=folder)}


def _profiles(study: ClimateStudy) -> Files:  # TRANSITION
    from scenarist.exports.climate.tables import write_profiles

    needed = (study.zoning,)
    return {"": lambda folder: write_profiles(*needed, settings=study.settings, folder=folder)}


def _statistics(study: ClimateStudy) -> Files:  # TRANSITION
    from scenarist.exports.climate.tables import write_statistics

    needed = (
        study.tree,
        study.zoning,
    )
    return {"": lambda folder: write_statistics(*needed, settings=study.settings, folder=folder)}


def _left_out(study: ClimateStudy) -> Files:  # TRANSITION
    from scenarist.exports.climate.tables import write_account

    needed = (study.matrix,)
    return {"": lambda folder: write_account(*needed, settings=study.settings, folder=folder)}


def _site(study: ClimateStudy) -> Files:  # TRANSITION
    from scenarist.exports.climate.tables import write_site

    needed = (study.site,)
    return {"": lambda folder: write_site(*needed, settings=study.settings, folder=folder)}


def _summary(study: ClimateStudy) -> list[str]:  # TRANSITION
    from scenarist.analysis.climate.findings import summarise

    return list(
        summarise(
            study.records,
            study.matrix,
            study.tree,
            study.zoning,
            study.site,
            settings=study.settings,
            progress=study.progress,
        )
    )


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
        Output(
            "report",
            "Report",
            "A Word document with the map, the zones' profiles, the statistics and the checks.",
            _report,
            slow=True,
        ),
        Output(
            "zones",
            "Zones",
            "Every station's zone, region and climate, and every LTPP section's zone.",
            _zones,
        ),
        Output(
            "map", "Map (GeoJSON)", "The stations as points with their zones, for any GIS.", _map
        ),
        Output(
            "profiles",
            "Zone profiles",
            "Each zone's mean climate, and its stations in each customary region.",
            _profiles,
        ),
        Output(
            "statistics",
            "Statistics",
            "CCC, pseudo-F, pseudo-t² and R² for each number of zones, and the methods' scores.",
            _statistics,
        ),
        Output(
            "left_out",
            "What was left out",
            "The stations and parameters that were not used, each with its reason.",
            _left_out,
        ),
        Output("site", "New site", "The zone of the site that you looked up.", _site),
    ),
    summary=_summary,
    charts=lambda study: {},
    example=Example("Simulated weather stations across the United States", write_example),
)
