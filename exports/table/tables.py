"""labels.csv and centres.csv. Clusters are numbered from 1, largest first."""

import numpy as np
import pandas as pd

from scenarist.analysis.table.reading import TableData
from scenarist.analysis.table.study import TableStudy
from scenarist.exports.files import Files
from scenarist.presentation.table.clusters import cluster_table, named_centres
from scenarist.presentation.table.names import cluster_names


def label_files(study: TableStudy) -> Files:
    """labels.csv is your table, row for row, with the cluster of each."""
    rows, clusters = study.rows, study.clusters
    labels = clusters.partition.labels[rows.original]
    found = pd.DataFrame(
        {
            "cluster": pd.array(labels + 1, "Int64"),
            "cluster_name": np.array(cluster_names(study), dtype=object)[labels],
            "most_typical": pd.array(
                np.isin(rows.positions, rows.clustered[clusters.typical]), "Int64"
            ),
        },
        index=rows.positions,
    )
    naming = list(rows.identity)
    own = _own_columns(study.data, naming)
    if not naming:
        found = found.reindex(own.index)
        found.insert(0, "row", own.index + 1)
    table = own[naming].join(found, suffixes=("_input", ""))
    return {"labels.csv": table.join(own.drop(columns=naming), suffixes=("", "_input"))}


def _own_columns(data: TableData, naming: list[str]) -> pd.DataFrame:
    """With the blank rows back in. Measures are numbers; anything else stays as it was typed."""
    table = data.text.copy()
    for name, numbers in data.numbers.items():
        if (
            name not in naming
            and not data.profiles[name].names_rows
            and (np.isnan(numbers) == table[name].isna()).all()
        ):
            table[name] = numbers
    return table.set_axis(np.flatnonzero(data.kept)).reindex(range(len(data.kept)))


def centre_files(study: TableStudy) -> Files:
    """centres.csv has each cluster's size, typical row, means and commonest categories."""
    table = cluster_table(study).frame
    table.columns = ["cluster_name", "rows", "share", "most_typical"]
    table.insert(0, "cluster", table.index + 1)
    return {"centres.csv": table.join(named_centres(study), suffixes=("", "_input")).round(9)}
