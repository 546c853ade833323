"""The gap statistic and stability under resampling, for one method."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_limits

from scenarist.analysis.clustering.criteria import contingency
from scenarist.analysis.clustering.methods import METHODS
from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.clustering.results import Comparison, Partition, Robustness
from scenarist.analysis.clustering.sampling import rare_strata, stratified_sample
from scenarist.analysis.clustering.scorecard import Spread
from scenarist.analysis.clustering.settings import Choice
from scenarist.analysis.clustering.space import Space
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.threads import in_threads

GAP_ROWS = 600
REFERENCES = 12
RESAMPLES = 12
RESAMPLED_SHARE = 0.8
RESAMPLED_ROWS = 2000


def check_robustness(
    comparison: Comparison, choice: Choice, progress: Progress = silent
) -> Robustness:
    chosen = comparison.pick(choice)
    with threadpool_limits(1):
        gap = gap_statistic(comparison, chosen.method, progress=portion(progress, 0, 0.7))
        agreement, overlap = stability(comparison, chosen, portion(progress, 0.7, 1))
    rows, noun, notes = len(comparison.space), comparison.dataset.noun, []
    if rows > GAP_ROWS and len(gap):
        notes.append(note("clustering.gap_sample", n=GAP_ROWS, noun=noun))
    if rows * RESAMPLED_SHARE > RESAMPLED_ROWS:
        notes.append(note("clustering.resample_size", n=RESAMPLED_ROWS, noun=noun))
    return Robustness(
        method=chosen.method,
        k=chosen.k,
        gap=gap,
        gap_k=_first_level_step(gap),
        stability=float(np.mean(agreement)) if agreement else np.nan,
        cluster_stability=overlap,
        resamples=len(agreement),
        notes=tuple(notes),
    )


def gap_statistic(
    comparison: Comparison, method: str, references: int = REFERENCES, progress: Progress = silent
) -> pd.DataFrame:
    """For each k, how far the log cost lies below that of tables with no clusters in them."""
    ks = comparison.ks(method)
    if len(ks) < 2:
        return pd.DataFrame({"k": [], "gap": [], "error": []})
    strata = rare_strata(comparison.space, comparison.dataset.events)
    rows = stratified_sample(strata, GAP_ROWS, comparison.seed).rows
    observed = comparison.space.take(rows)

    def log_costs(draw: int) -> list[float]:
        random = np.random.default_rng([comparison.seed, draw])
        space = _featureless(observed, random) if draw else observed
        problem = replace(_problem(comparison, space, rows), few_starts=True)
        found, spread = _partitions(problem, method, ks), Spread(space)
        costs = [spread.within(found[k])[0] if k in found else 0 for k in ks]
        return [np.log(cost) if cost > 1e-12 * spread.total else np.nan for cost in costs]

    logs = np.array(in_threads(log_costs, range(references + 1), progress, note("progress.gap")))
    error = logs[1:].std(axis=0, ddof=1) * np.sqrt(1 + 1 / references)
    table = pd.DataFrame({"k": ks, "gap": logs[1:].mean(axis=0) - logs[0], "error": error})
    return table.dropna().reset_index(drop=True)


def stability(
    comparison: Comparison, chosen: Partition, progress: Progress = silent
) -> tuple[list[float], np.ndarray]:
    """Each resample's adjusted Rand index, and each cluster's mean best Jaccard overlap."""
    count = len(comparison.space)
    size = max(2, min(RESAMPLED_ROWS, int(count * RESAMPLED_SHARE)))

    def resample(draw: int) -> tuple[float, np.ndarray] | None:
        random = np.random.default_rng([comparison.seed, draw])
        rows = np.sort(random.choice(count, size, replace=False))
        problem = _problem(comparison, comparison.space.take(rows), rows)
        found = _partitions(problem, chosen.method, [chosen.k])
        if not found:
            return None
        shared = contingency(chosen.labels[rows], found[chosen.k])
        sizes = shared.sum(axis=1)
        overlap = np.full(chosen.k, np.nan)
        union = np.maximum(1, sizes[:, None] + shared.sum(axis=0) - shared)
        overlap[: len(sizes)] = np.where(sizes, (shared / union).max(axis=1), np.nan)
        return adjusted_rand_score(chosen.labels[rows], found[chosen.k]), overlap

    tried = in_threads(resample, range(RESAMPLES), progress, note("progress.resampling"))
    results = [result for result in tried if result is not None]
    overlaps = pd.DataFrame([overlap for _, overlap in results], columns=range(chosen.k))
    return [index for index, _ in results], overlaps.mean().to_numpy(dtype=float)


def _problem(comparison: Comparison, space: Space, rows: np.ndarray) -> Problem:
    """The comparison's problem, with `space` standing in for these of its rows."""
    dataset = comparison.dataset
    events = {name: np.asarray(mask, dtype=bool)[rows] for name, mask in dataset.events.items()}
    seed, components = comparison.seed, comparison.components_kept
    return Problem(space, events, dataset.families, seed, components, steady=dataset.steady)


def _partitions(problem: Problem, method: str, ks: Sequence[int]) -> dict[int, np.ndarray]:
    """The method run afresh, for each k that it can reach."""
    distinct = problem.space.distinct_rows(max(ks))
    if distinct < min(ks):
        return {}
    prepared = METHODS[method].prepare(problem)
    return {k: prepared.partition(k) for k in ks if k <= min(distinct, prepared.most)}


def _featureless(space: Space, random: np.random.Generator) -> Space:
    """Numbers uniform in their principal-axes box; with no numbers, each category shuffled."""
    if not space.numeric:
        return replace(space, codes=random.permuted(space.codes, axis=0))
    mean = space.numbers.mean(axis=0)
    axes = np.linalg.svd(space.numbers - mean, full_matrices=False).Vh
    scores = (space.numbers - mean) @ axes.T
    uniform = random.uniform(scores.min(axis=0), scores.max(axis=0), scores.shape)
    return replace(space, numbers=uniform @ axes + mean, unknown=np.zeros_like(space.unknown))


def _first_level_step(gap: pd.DataFrame) -> int | None:
    """Tibshirani's rule: the first k whose gap is within one error of the next one's."""
    values, errors = gap["gap"].to_numpy(), gap["error"].to_numpy()
    level = np.flatnonzero(values[:-1] >= values[1:] - errors[1:])
    return int(gap["k"].iloc[level[0]]) if len(level) else None
