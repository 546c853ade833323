"""The chosen partition of the table: each cluster's name, centre and most typical row."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.presentation.clustering import summaries
from scenarist.presentation.clustering.cluster_charts import box_chart, makeup_chart
from scenarist.analysis.clustering.criteria import cluster_means, contingency
from scenarist.analysis.clustering.results import Comparison, Partition
from scenarist.analysis.clustering.space import level_name
from scenarist.analysis.progress import Progress
from scenarist.analysis.table.columns import Rows, in_a_sentence
from scenarist.analysis.table.settings import TableSettings
from scenarist.presentation.charts import Axis, Chart, Heat
from scenarist.presentation.wording import counted, listed

# How far a cluster must stand out, in standard deviations, for a column to be in its name.
NOTABLE = 0.5
PROFILED_COLUMNS = 14
_LOW_TO_HIGH = ("#2166ac", "#92c5de", "#f7f7f7", "#f4a582", "#b2182b")


@dataclass(frozen=True)
class Clusters:
    partition: Partition
    names: tuple[str, ...]
    sizes: np.ndarray
    centres: pd.DataFrame
    typical: np.ndarray  # the row of the dataset nearest each centre
    standing: pd.DataFrame  # each numeric column's mean by cluster, in standard deviations
    telling: tuple[str, ...]  # the columns, those that most set the clusters apart first


def describe_clusters(
    comparison: Comparison, *, settings: TableSettings, progress: Progress
) -> Clusters:
    partition, space = comparison.pick(settings.choice), comparison.space
    labels = partition.labels
    spoken = {
        name: in_a_sentence(comparison.dataset.label(name)) for name in comparison.dataset.table
    }
    sizes = np.bincount(labels)
    z = (cluster_means(space.numbers, labels) - space.numbers.mean(0)) / space.numbers.std(0)
    explained = dict(zip(space.numeric, sizes @ z**2 / len(labels), strict=True))
    traits: list[list[tuple[float, str]]] = [
        [
            (abs(score), f"{'high' if score > 0 else 'low'} {spoken[name]}")
            for name, score in zip(space.numeric, scores, strict=True)
        ]
        for scores in z
    ]
    for name, codes, levels in zip(space.categorical, space.codes.T, space.levels, strict=True):
        counts = contingency(labels, codes)
        shares, overall = counts / sizes[:, None], counts.sum(axis=0) / len(labels)
        explained[name] = (
            sizes @ ((shares - overall) ** 2).sum(1) / len(labels) / (1 - overall @ overall)
        )
        for cluster, level in enumerate(shares.argmax(axis=1)):
            if (share := shares[cluster, level]) > 0.5:
                score = (share - overall[level]) / np.sqrt(overall[level] * (1 - overall[level]))
                traits[cluster].append((score, f"{spoken[name]}: {levels[level]}"))
    return Clusters(
        partition=partition,
        names=tuple(_name(number, found) for number, found in enumerate(traits, 1)),
        sizes=sizes,
        centres=comparison.centres(labels),
        typical=np.array(list(space.nearest_to_centres(labels).values())),
        standing=pd.DataFrame(z, columns=list(space.numeric)),
        telling=tuple(sorted(explained, key=lambda name: -round(explained[name], 9))),
    )


def _name(number: int, traits: list[tuple[float, str]]) -> str:
    notable = [words for score, words in sorted(traits, reverse=True)[:2] if score >= NOTABLE]
    if len(", ".join(notable)) > 48:
        notable = [notable[0][:48]]
    name = ", ".join(notable) or "near the average"
    return f"{number}. {name[:1].upper()}{name[1:]}"


def cluster_finding(rows: Rows, clusters: Clusters) -> str:
    leading = listed(in_a_sentence(rows.dataset.label(name)) for name in clusters.telling[:2])
    return (
        f"{len(clusters.names)} clusters cover {counted(len(rows.positions), 'row')}; "
        f"they differ most in {leading}."
    )


def cluster_table(rows: Rows, clusters: Clusters) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Cluster": clusters.names,
            "Rows": clusters.sizes,
            "Share": clusters.sizes / clusters.sizes.sum(),
            "Most typical row": rows.row_names.iloc[clusters.typical].tolist(),
        }
    )


def centre_table(rows: Rows, clusters: Clusters) -> pd.DataFrame:
    """A line per column, the most telling first, and a column per cluster."""
    centres = clusters.centres[list(clusters.telling)]
    shown = {
        name: column.map(level_name, na_action="ignore").astype(object)
        if rows.dataset.is_categorical(name)
        else column
        for name, column in centres.items()
    }
    table = pd.DataFrame(shown).T.rename(columns=lambda cluster: f"Cluster {cluster + 1}")
    return table.rename(index=rows.dataset.label).reset_index(names="Column")


def profile_chart(rows: Rows, clusters: Clusters) -> Chart | None:
    names = [name for name in clusters.telling if name in clusters.standing][:PROFILED_COLUMNS]
    if len(names) < 2:
        return None
    labels = [rows.dataset.label(name) for name in names]
    numbers = [str(number + 1) for number in range(len(clusters.names))]
    hover = [
        [
            f"{cluster}\n{label}: {mean:,.4g}"
            for cluster, mean in zip(clusters.names, clusters.centres[name], strict=True)
        ]
        for name, label in zip(names, labels, strict=True)
    ]
    z = clusters.standing[names].to_numpy().T
    return Chart(
        "What sets each cluster apart",
        [
            Heat(
                numbers,
                labels,
                z,
                "Standard deviations",
                _LOW_TO_HIGH,
                (-2.5, 2.5),
                gap=2,
                hover=hover,
            )
        ],
        Axis("Cluster"),
        Axis(reverse=True),
        "Red is above the table's average and blue below.",
        height=max(240, 90 + 24 * len(names)),
    )


def column_chart(rows: Rows, clusters: Clusters, name: str) -> Chart:
    values, label = rows.dataset.table[name], rows.dataset.label(name)
    title = f"{label[:1].upper()}{label[1:]} by cluster"
    if rows.dataset.is_categorical(name):
        return makeup_chart(values, clusters.partition.labels, clusters.names, title)
    return box_chart(values, clusters.partition.labels, clusters.names, title, label)


def summarise(
    rows: Rows,
    comparison: Comparison,
    clusters: Clusters,
    *,
    settings: TableSettings,
    progress: Progress,
) -> list[str]:
    lines = [
        f"  {name}: {counted(size, 'row')} ({share:.0%}), most typical {typical}"
        for name, size, share, typical in cluster_table(rows, clusters).itertuples(index=False)
    ]
    return [
        cluster_finding(rows, clusters),
        *lines,
        *summaries.summary_lines(comparison, settings.choice),
        *(f"Note: {note}" for note in rows.notes),
    ]
