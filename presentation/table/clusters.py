"""The clusters of the analyst's table in words and tables."""

import pandas as pd
from scenarist.analysis.clustering.space import level_name
from scenarist.analysis.table.columns import Rows, in_a_sentence
from scenarist.analysis.table.study import TableStudy
from scenarist.presentation.blocks import Table
from scenarist.presentation.clustering.summaries import summary_lines
from scenarist.presentation.messages import sentences
from scenarist.presentation.wording import counted, listed

# How far a cluster must stand out, in standard deviations, for a column to be in its name.
NOTABLE = 0.5
LONGEST_NAME = 48


def row_names(rows: Rows) -> pd.Series:
    """What to call each clustered row."""
    if rows.identity.shape[1]:
        return rows.identity.iloc[rows.positions, 0].fillna("").reset_index(drop=True)
    return "Row " + pd.Series(rows.positions + 1).astype(str)


def cluster_names(study: TableStudy) -> list[str]:
    """After the two columns in which each stands out most."""
    clusters, dataset, names = study.clusters, study.rows.dataset, []
    spoken = {name: in_a_sentence(dataset.label(name)) for name in clusters.telling}
    for at, scores in enumerate(clusters.standing.to_numpy()):
        contrasts = [
            (abs(score), f"{'high' if score > 0 else 'low'} {spoken[name]}")
            for name, score in zip(clusters.standing, scores, strict=True)
        ]
        contrasts += [(z, f"{spoken[name]}: {level}") for z, name, level in clusters.majorities[at]]
        notable = [words for z, words in sorted(contrasts, reverse=True)[:2] if z >= NOTABLE]
        name = ", ".join(notable) or "near the average"
        if len(name) > LONGEST_NAME:
            name = notable[0][:LONGEST_NAME]
        names.append(f"{at + 1}. {name[:1].upper()}{name[1:]}")
    return names


def cluster_finding(study: TableStudy) -> str:
    rows, clusters = study.rows, study.clusters
    leading = listed(in_a_sentence(rows.dataset.label(name)) for name in clusters.telling[:2])
    return (
        f"{clusters.partition.k} clusters cover {counted(len(rows.positions), 'row')}; "
        f"they differ most in {leading}."
    )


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
    frame = centres.rename(index=study.rows.dataset.label, columns=lambda at: f"Cluster {at + 1}")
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
