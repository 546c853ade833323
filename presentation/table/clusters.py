"""The clusters of the analyst's table in words and tables."""

import pandas as pd

from scenarist.analysis.clustering.space import level_name
from scenarist.analysis.table.rows import TableRows, in_a_sentence
from scenarist.analysis.table.study import TableStudy
from scenarist.presentation.blocks import Table
from scenarist.presentation.clustering.summaries import summary_lines
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.table.names import cluster_names
from scenarist.presentation.wording import counted, listed


def row_names(rows: TableRows) -> pd.Series:
    """What to call each clustered row."""
    if rows.identity.shape[1]:
        return rows.identity.iloc[:, 0].fillna("").reset_index(drop=True)
    return "Row " + pd.Series(rows.clustered + 1).astype(str)


def cluster_finding(study: TableStudy) -> str:
    rows, clusters = study.rows, study.clusters
    leading = listed(
        in_a_sentence(worded(rows.dataset.label(name))) for name in clusters.telling[:2]
    )
    count, size = clusters.partition.k, counted(len(rows.positions), "row")
    if not study.has_groups:
        return (
            f"These {size} show no natural groups: they cluster no better than with each column "
            f"shuffled. The {count} clusters only slice them up, mostly by {leading}."
        )
    return f"{count} clusters cover {size}; they differ most in {leading}."


def cluster_table(study: TableStudy) -> Table:
    clusters = study.clusters
    columns = {
        "Cluster": cluster_names(study),
        "Rows": clusters.sizes,
        "Share": clusters.sizes / clusters.sizes.sum(),
        "Most typical row": row_names(study.rows).iloc[clusters.typical].tolist(),
    }
    note = "The most typical row is the one nearest its cluster's centre."
    return Table("Clusters", pd.DataFrame(columns), {"Share": ".1%"}, note)


def named_centres(study: TableStudy) -> pd.DataFrame:
    centres = study.clusters.centres.copy()
    for name in filter(study.rows.dataset.is_categorical, centres):
        centres[name] = centres[name].map(level_name, na_action="ignore").astype(object)
    return centres


def centre_table(study: TableStudy, shown: slice = slice(None)) -> Table:
    """A line per column, the most telling first, and a column for each cluster shown."""
    centres = named_centres(study)[list(study.clusters.telling)].iloc[shown].T
    frame = centres.rename(
        index=lambda name: worded(study.rows.dataset.label(name)),
        columns=lambda at: f"Cluster {at + 1}",
    )
    note = "The columns that most set the clusters apart come first."
    return Table("Means and commonest categories", frame.reset_index(names="Column"), note=note)


def summary(study: TableStudy) -> list[str]:
    lines = [
        f"  {name}: {counted(size, 'row')} ({share:.0%}), most typical {typical}"
        for name, size, share, typical in cluster_table(study).frame.itertuples(index=False)
    ]
    return [
        cluster_finding(study),
        *lines,
        *summary_lines(study.comparison, study.settings.choice),
        *(f"Note: {note}" for note in sentences(study.rows.notes, "command")),
    ]
