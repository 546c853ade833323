"""labels.csv and centres.csv. Clusters are numbered from 1, largest first."""

from pathlib import Path

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.space import level_name
from scenarist.analysis.table.clusters import Clusters, cluster_table
from scenarist.analysis.table.columns import Rows
from scenarist.analysis.table.settings import TableSettings
from scenarist.exports.csv_file import write_csv


def write_labels(rows: Rows, clusters: Clusters, *, settings: TableSettings, folder: Path) -> None:
    labels = clusters.partition.labels
    found = pd.DataFrame(
        {
            "cluster": pd.array(labels + 1, "Int64"),
            "cluster_name": np.array(clusters.names, dtype=object)[labels],
            "most_typical": pd.array(np.isin(np.arange(len(labels)), clusters.typical), "Int64"),
        },
        index=rows.positions,
    )
    identity = (
        rows.identity if rows.identity.shape[1] else pd.DataFrame({"row": rows.identity.index + 1})
    )
    write_csv(identity.join(found, suffixes=("_input", "")), folder / "labels.csv")


def write_centres(rows: Rows, clusters: Clusters, *, settings: TableSettings, folder: Path) -> None:
    table = cluster_table(rows, clusters)
    table.columns = ["cluster_name", "rows", "share", "most_typical"]
    table.insert(0, "cluster", table.index + 1)
    centres = clusters.centres.copy()
    for name in filter(rows.dataset.is_categorical, centres):
        centres[name] = centres[name].map(level_name, na_action="ignore")
    write_csv(table.join(centres, suffixes=("", "_input")), folder / "centres.csv", decimals=9)
