"""The report of a study of the analyst's own table."""

from pathlib import Path

from scenarist.presentation.clustering.cluster_charts import scatter_chart, silhouette_chart
from scenarist.analysis.clustering.results import Comparison, Robustness
from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.table import clusters as described
from scenarist.analysis.table.columns import Rows
from scenarist.analysis.table.settings import TableSettings
from scenarist.exports.clustering.report import comparison_section
from scenarist.exports.document import provenance, simulated_notice, write_document
from scenarist.presentation.blocks import Bullets, Heading, Table

CHARTED_COLUMNS = 2  # of numbers, and as many of categories
CLUSTERS_A_TABLE = 8


def write_report(
    files: InputFiles,
    rows: Rows,
    comparison: Comparison,
    clusters: described.Clusters,
    robustness: Robustness,
    *,
    settings: TableSettings,
    folder: Path,
) -> None:
    centres = described.centre_table(rows, clusters).set_index("Column")
    categories = [name for name in clusters.telling if rows.dataset.is_categorical(name)]
    numbers = [name for name in clusters.telling if name not in categories]
    charted = numbers[:CHARTED_COLUMNS] + categories[:CHARTED_COLUMNS]
    blocks = [
        simulated_notice(files),
        Heading("The clusters"),
        described.cluster_finding(rows, clusters),
        Table(
            "Clusters",
            described.cluster_table(rows, clusters),
            {"Share": ".1%"},
            "The most typical row is the one nearest its cluster's centre.",
        ),
        Bullets(rows.notes),
        *(
            Table(
                "Means and commonest categories",
                centres.iloc[:, first : first + CLUSTERS_A_TABLE].reset_index(),
                note="The columns that most set the clusters apart come first.",
            )
            for first in range(0, centres.shape[1], CLUSTERS_A_TABLE)
        ),
        described.profile_chart(rows, clusters),
        *(described.column_chart(rows, clusters, n) for n in charted),
        scatter_chart(comparison, clusters.partition.labels, clusters.names),
        silhouette_chart(comparison, clusters.partition, clusters.names),
        *comparison_section(comparison, settings.choice, robustness),
        *provenance(settings, files),
    ]
    write_document(folder / "report.docx", "Cluster analysis", rows.name, blocks)
