"""A name for each cluster of the analyst's table, from what sets it apart."""

import numpy as np

from scenarist.analysis.clustering.space import level_name
from scenarist.analysis.table.clusters import TableClusters
from scenarist.analysis.table.rows import in_a_sentence
from scenarist.analysis.table.study import TableStudy
from scenarist.presentation.messages import worded
from scenarist.presentation.wording import capitalised

# How far a cluster must stand out, in standard deviations, for a column to be in its name.
NOTABLE = 0.5
OTHER_CATEGORY = 1.0  # what a different commonest value counts for, in standard deviations
LONGEST_NAME = 48


def cluster_names(study: TableStudy) -> list[str]:
    """After the two columns in which each stands out most, then what parts it from namesakes."""
    clusters, dataset = study.clusters, study.rows.dataset
    spoken = {name: in_a_sentence(worded(dataset.label(name))) for name in clusters.telling}
    names = [_contrasts(clusters, at, spoken) for at in range(len(clusters.sizes))]
    for _ in names:
        for alike in {frozenset(name) for name in names}:
            namesakes = [at for at, name in enumerate(names) if frozenset(name) == alike]
            if len(namesakes) > 1:
                _tell_apart(clusters, {at: names[at] for at in namesakes}, spoken)
    phrases = (", ".join(name) or "near the average" for name in names)
    return [f"{at}. {capitalised(name)}" for at, name in enumerate(phrases, 1)]


def _contrasts(clusters: TableClusters, at: int, spoken: dict[str, str]) -> list[str]:
    contrasts = [
        (abs(score), f"{'high' if score > 0 else 'low'} {spoken[name]}")
        for name, score in zip(clusters.standing, clusters.standing.to_numpy()[at], strict=True)
    ]
    contrasts += [(z, f"{spoken[name]}: {level}") for z, name, level in clusters.majorities[at]]
    notable = [words for z, words in sorted(contrasts, reverse=True)[:2] if z >= NOTABLE]
    return notable if len(", ".join(notable)) <= LONGEST_NAME else [notable[0][:LONGEST_NAME]]


def _tell_apart(
    clusters: TableClusters, names: dict[int, list[str]], spoken: dict[str, str]
) -> None:
    """Adds to each name its side of the widest gap between them, in any column."""
    scores = clusters.standing.to_numpy()[list(names)]
    ranked = np.sort(scores, axis=0)
    gaps = np.diff(ranked, axis=0)
    centres = clusters.centres.iloc[list(names)]
    differing = [c for c in spoken if c not in clusters.standing and centres[c].nunique(False) > 1]
    if differing and gaps.max(initial=0) < OTHER_CATEGORY:
        levels = centres[differing[0]].astype(object).map(level_name, na_action="ignore")
        for name, level in zip(names.values(), levels.fillna("blank"), strict=True):
            name.append(f"{spoken[differing[0]]}: {level}")
    elif gaps.max(initial=0) > 0:
        step, column = np.unravel_index(gaps.argmax(), gaps.shape)
        key = clusters.standing.columns[column]
        said = {f"{degree} {spoken[key]}" for degree in ("high", "low", "higher", "lower")}
        for name, score, mean in zip(names.values(), scores[:, column], centres[key], strict=True):
            if said.isdisjoint(name):
                name.append(
                    f"{'higher' if score > ranked[step, column] else 'lower'} {spoken[key]}"
                )
            else:
                about = f"{float(f'{mean:.4g}'):,.10g}"
                name[:] = [f"{part} (about {about})" if part in said else part for part in name]
