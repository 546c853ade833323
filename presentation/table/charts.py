"""The clusters of the analyst's table in charts."""

from scenarist.analysis.table.study import TableStudy
from scenarist.presentation.charts import Axis, Chart, Heat
from scenarist.presentation.clustering import cluster_charts
from scenarist.presentation.clustering.charts import score_chart
from scenarist.presentation.messages import worded
from scenarist.presentation.table.clusters import row_names
from scenarist.presentation.table.names import cluster_names
from scenarist.presentation.wording import capitalised

PROFILED_COLUMNS = 14
_LOW_TO_HIGH = ("#2166ac", "#92c5de", "#f7f7f7", "#f4a582", "#b2182b")


def main_charts(study: TableStudy) -> dict[str, Chart | None]:
    scatter, widths = shape_charts(study)
    return {
        "elbow": score_chart(study.comparison, study.clusters.partition, "wss"),
        "silhouette": score_chart(study.comparison, study.clusters.partition, "silhouette"),
        "profiles": profile_chart(study),
        "scatter": scatter,
        "silhouette_plot": widths,
    }


def shape_charts(study: TableStudy) -> tuple[Chart, Chart]:
    comparison, partition, names = study.comparison, study.clusters.partition, cluster_names(study)
    hover = row_names(study.rows)
    return (
        cluster_charts.scatter_chart(comparison, partition.labels, names, hover=hover),
        cluster_charts.silhouette_chart(comparison, partition, names),
    )


def profile_chart(study: TableStudy) -> Chart | None:
    clusters, names = study.clusters, cluster_names(study)
    columns = [name for name in clusters.telling if name in clusters.standing][:PROFILED_COLUMNS]
    if len(columns) < 2:
        return None
    labels = [worded(study.rows.dataset.label(column)) for column in columns]
    numbers = [str(number + 1) for number in range(len(names))]
    hover = [
        [f"{name}\n{label}: {mean:,.4g}" for name, mean in zip(names, means, strict=True)]
        for label, means in zip(labels, clusters.centres[columns].to_numpy().T, strict=True)
    ]
    z, unit = clusters.standing[columns].to_numpy().T, "Standard deviations"
    return Chart(
        "What sets each cluster apart",
        [Heat(numbers, labels, z, unit, _LOW_TO_HIGH, (-2.5, 2.5), gap=2, hover=hover)],
        Axis("Cluster"),
        Axis(reverse=True),
        "Red is above the table's average and blue below.",
        height=max(240, 90 + 24 * len(columns)),
    )


def column_chart(study: TableStudy, column: str) -> Chart:
    dataset, labels = study.rows.dataset, study.clusters.partition.labels
    values = dataset.table[column]
    label = worded(dataset.label(column))
    names = cluster_names(study)
    title = f"{capitalised(label)} by cluster"
    if dataset.is_categorical(column):
        return cluster_charts.makeup_chart(values, labels, names, title)
    return cluster_charts.box_chart(values, labels, names, title, label)
