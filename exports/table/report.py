"""The report of a study of the analyst's own table."""

from scenarist.analysis.table.study import TableStudy
from scenarist.exports.clustering.report import comparison_section
from scenarist.exports.files import Files
from scenarist.exports.study_report import study_report
from scenarist.presentation.blocks import Block, Bullets, Heading
from scenarist.presentation.messages import sentences
from scenarist.presentation.table import charts
from scenarist.presentation.table.clusters import centre_table, cluster_finding, cluster_table

CHARTED_COLUMNS = 2  # of numbers, and as many of categories
CLUSTERS_A_TABLE = 8


def report_files(study: TableStudy) -> Files:
    """A Word document: the clusters, and why this method and this number of them."""
    rows, clusters = study.rows, study.clusters
    categories = [name for name in clusters.telling if rows.dataset.is_categorical(name)]
    numbers = [name for name in clusters.telling if name not in categories]
    charted = numbers[:CHARTED_COLUMNS] + categories[:CHARTED_COLUMNS]
    firsts = range(0, clusters.partition.k, CLUSTERS_A_TABLE)
    blocks: list[Block] = [
        Heading("The clusters"),
        cluster_finding(study),
        cluster_table(study),
        Bullets(sentences(rows.notes, "document")),
        *(centre_table(study, slice(first, first + CLUSTERS_A_TABLE)) for first in firsts),
        charts.profile_chart(study),
        *(charts.column_chart(study, name) for name in charted),
        *charts.shape_charts(study),
        *comparison_section(study.comparison, study.settings.choice, study.robustness),
    ]
    return study_report(study, "Cluster analysis", rows.name, blocks)
