"""The climate report."""

from scenarist.analysis.climate.regions import UNKNOWN
from scenarist.analysis.climate.settings import COMPARED
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.exports.files import Files
from scenarist.exports.study_report import study_report
from scenarist.presentation.blocks import Block, Bullets, Heading
from scenarist.presentation.climate import charts, findings, maps, tables
from scenarist.presentation.messages import worded
from scenarist.presentation.titles import METHOD_NAMES

_PARAMETERS_A_PAGE = 4
_PROFILES = "Means of the zones' stations. profiles.csv has every parameter."
_METHOD = (
    "Every column is turned into z-scores, so that its unit does not decide its weight. Average "
    "link joins the two groups of stations with the least mean squared distance, again and again. "
    "K-means moves each station to the nearest zone mean until none moves; it starts either from "
    "random stations or from the average-link zones. Zones are numbered from the warmest."
)


def report_files(study: ClimateStudy) -> Files:
    """A Word document with the map, the zones' profiles, the statistics and the checks."""
    matrix, tree, zoning, rivals = study.matrix, study.tree, study.zoning, study.rivals
    regions, has_regions = findings.regions_finding(zoning), (zoning.regions != UNKNOWN).any()
    leading = [findings.zones_finding(study), findings.scope_finding(matrix), regions[0]]
    blocks: list[Block] = [
        Heading("Findings"),
        Bullets(leading + findings.site_findings(study, "document")),
        maps.zone_map(study, zoning),
        maps.zone_map(study, zoning, whole=True) if maps.has_outliers(study) else None,
        tables.profile_table(study, _PROFILES, _PARAMETERS_A_PAGE),
        Heading("The customary regions"),
        " ".join(regions),
        charts.region_chart(zoning) if has_regions else None,
        maps.region_map(study) if has_regions else None,
        Heading("Data and method"),
        _METHOD,
        Bullets(findings.treatment(study, "document")),
        tables.parameter_table(matrix),
        Heading("The number of zones"),
        f"{findings.number_finding(tree)} {worded(tree.suggestion.reason)} "
        f"This report uses {zoning.k}.",
        tables.shortlist_table(tree, zoning.k),
        *(charts.criterion_chart(tree, column, zoning.k) for column in tables.STATISTICS),
        Heading("Check on principal components"),
        f"{findings.components_finding(tree)} {findings.method_finding(rivals, zoning)}",
        tables.method_table(rivals),
        tables.component_table(tree),
        *(charts.component_chart(study, rivals.zonings[method]) for method in COMPARED),
        charts.component_chart(study, zoning, (0, 2)),
    ]
    subtitle = f"{zoning.k} zones by {METHOD_NAMES[zoning.method]}"
    return study_report(study, "Pavement climate zones", subtitle, blocks)
