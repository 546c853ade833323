"""The climate report."""

from pathlib import Path

from scenarist.analysis.climate import charts, findings, maps, tables
from scenarist.analysis.climate.lookup import Match
from scenarist.analysis.climate.matrix import Matrix
from scenarist.analysis.climate.records import Records
from scenarist.analysis.climate.regions import UNKNOWN
from scenarist.analysis.climate.settings import COMPARED, METHOD_NAMES, ClimateSettings
from scenarist.analysis.climate.tables import FORMATS
from scenarist.analysis.climate.tree import Tree
from scenarist.analysis.climate.zoning import Zoning
from scenarist.analysis.inputs import InputFiles
from scenarist.exports.document import provenance, simulated_notice, write_document
from scenarist.presentation.blocks import Block, Bullets, Heading, Table

_PARAMETERS_A_PAGE = 4
_METHOD = (
    "Every column is turned into z-scores, so that each counts equally whatever its unit. Average "
    "link joins the two groups of stations with the least mean squared distance, again and again. "
    "K-means moves each station to the nearest zone mean until none moves; it starts either from "
    "random stations or from the average-link zones. Zones are numbered from the warmest."
)


def write_report(
    files: InputFiles,
    records: Records,
    matrix: Matrix,
    tree: Tree,
    zoning: Zoning,
    matches: tuple[Match, ...],
    *,
    settings: ClimateSettings,
    folder: Path,
) -> None:
    units, regions = settings.units, findings.regions_finding(zoning)
    sites = [f"{findings.site_finding(m)} {m.basis} {m.caution}" for m in matches]
    profiles = tables.profile_table(zoning, units, _PARAMETERS_A_PAGE)
    has_regions = (zoning.regions != UNKNOWN).any()
    blocks: list[Block] = [
        simulated_notice(files),
        Heading("Findings"),
        Bullets(
            [
                findings.zones_finding(matrix, zoning),
                findings.scope_finding(matrix),
                regions[0],
                *sites,
            ]
        ),
        maps.zone_map(matrix, zoning, units),
        maps.zone_map(matrix, zoning, units, whole=True) if maps.has_outliers(matrix) else None,
        Table(
            "Zone profiles",
            profiles,
            tables.one_decimal(profiles),
            note="Means of the zones' stations. profiles.csv has every parameter.",
        ),
        Heading("The customary regions"),
        " ".join(regions),
        charts.region_chart(zoning) if has_regions else None,
        maps.region_map(matrix, zoning, units) if has_regions else None,
        Heading("Data and method"),
        _METHOD,
        Bullets([*findings.losses(matrix), *records.notes, *records.assumptions]),
        Table("Parameters", tables.parameter_table(matrix)),
        Heading("The number of zones"),
        f"{findings.number_finding(tree)} {tree.suggestion.reason} This report uses {zoning.k}.",
        Table("Candidate numbers of zones", tables.shortlist_table(tree, zoning.k), FORMATS),
        *(charts.criterion_chart(tree, column, zoning.k) for column in tables.STATISTICS),
        Heading("Check on principal components"),
        f"{findings.components_finding(tree)} {findings.method_finding(zoning)}",
        Table("Methods compared", tables.method_table(zoning), FORMATS, tables.METHODS_NOTE),
        Table("Principal components", tables.component_table(tree), FORMATS),
        *(charts.component_chart(matrix, tree, zoning, method) for method in COMPARED),
        charts.component_chart(matrix, tree, zoning, zoning.method, (0, 2)),
        *provenance(settings, files),
    ]
    subtitle = f"{zoning.k} zones by {METHOD_NAMES[zoning.method]}"
    write_document(folder / "report.docx", "Pavement climate zones", subtitle, blocks)
