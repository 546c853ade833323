"""labels.csv and centres.csv. Clusters are numbered from 1, largest first."""

import numpy as np
import pandas as pd
from scenarist.analysis.table.study import TableStudy
from scenarist.exports.files import Files
from scenarist.presentation.table.clusters import cluster_names, cluster_table, named_centres


def label_files(study: TableStudy) -> Files:
    rows, clusters, labels = study.rows, study.clusters, study.clusters.partition.labels
    found = pd.DataFrame(
        {
            "cluster": pd.array(labels + 1, "Int64"),
            "cluster_name": np.array(cluster_names(study), dtype=object)[labels],
            "most_typical": pd.array(np.isin(np.arange(len(labels)), clusters.typical), "Int64"),
        },
        index=rows.positions,
    )
    identity = (
        rows.identity if rows.identity.shape[1] else pd.DataFrame({"row": rows.identity.index + 1})
    )
    return {"labels.csv": identity.join(found, suffixes=("_input", ""))}


def centre_files(study: TableStudy) -> Files:
    table = cluster_table(study).frame
    table.columns = ["cluster_name", "rows", "share", "most_typical"]
    table.insert(0, "cluster", table.index + 1)
    return {"centres.csv": table.join(named_centres(study), suffixes=("", "_input")).round(9)}
