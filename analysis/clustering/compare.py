"""Run the methods for every k, and score them all alike."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from scenarist.analysis.clustering.criteria import elbow, largest_first
from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.clustering.methods import METHODS
from scenarist.analysis.clustering.methods.contract import Method, Prepared
from scenarist.analysis.clustering.problem import PAIRED_ROWS, Problem
from scenarist.analysis.clustering.prototypes import SEARCH_ROWS
from scenarist.analysis.clustering.recommend import useful_range
from scenarist.analysis.clustering.results import Comparison, Partition, Suggestion
from scenarist.analysis.clustering.scorecard import Key, score
from scenarist.analysis.clustering.settings import METHOD_KEYS, ClusteringSettings
from scenarist.analysis.clustering.space import build_space
from scenarist.analysis.clustering.sweep import sweep_methods
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.threads import in_threads


def compare(
    dataset: Dataset,
    settings: ClusteringSettings,
    seed: int,
    progress: Progress = silent,
    *,
    paired_rows: int = PAIRED_ROWS,
) -> Comparison:
    progress(0, note("progress.scaling"))
    # Our own threads share the work, and a threaded matrix product would round differently.
    with threadpool_limits(1):
        space = build_space(dataset, settings.scale, settings.gamma)
        masks = {name: np.asarray(mask, dtype=bool) for name, mask in dataset.events.items()}
        events = {name: mask for name, mask in masks.items() if 0 < mask.sum() < len(mask)}
        problem = Problem(
            space, events, dataset.families, seed, settings.components, paired_rows, dataset.steady
        )
        ks, limit = _range_of_k(problem, settings, dataset.noun)
        methods, left_out = _suitable(problem, settings)
        progress(0.03, note("progress.components"))
        components, kept = problem.components, problem.components_kept
        prepared = _prepare(problem, methods, portion(progress, 0.08, 0.3))
        labelings = _sweep(prepared, ks, portion(progress, 0.3, 0.8))
        for key in prepared.keys() - {method for method, _ in labelings}:
            left_out[key] = note("clustering.cannot_tell", k=ks[0], noun=dataset.noun)
        if not labelings:
            raise InputError(_nothing_ran(left_out, settings))
        most = None if settings.format_1 else useful_range(dataset)[1]
        scores = score(problem, prepared, labelings, portion(progress, 0.8, 1), most)

    notes = [*space.notes, limit and note("clustering.stops", k=ks[-1], why=limit)]
    notes += _sampling_notes(problem, dataset.noun)
    return Comparison(
        dataset=dataset,
        settings=settings,
        seed=seed,
        space=space,
        partitions={
            key: Partition(*key, labels, widths)
            for (key, labels), widths in zip(labelings.items(), scores.widths, strict=True)
        },
        scorecard=scores.table,
        suggestions={key: _suggest(rows) for key, rows in scores.table.groupby("method")},
        left_out=left_out,
        notes=tuple(filter(None, notes)),
        method_notes={key: each.note for key, each in prepared.items() if each.note},
        components=replace(components, scores=components.scores[:, : max(kept, 3)].copy()),
        components_kept=kept,
        trees={key: each.tree for key, each in prepared.items() if each.tree is not None},
        tree_rows=problem.paired.rows,
        scored_rows=scores.sample.rows,
        scored_weights=scores.sample.weights,
        limit=limit,
    )


def warm_up() -> None:
    """Compile the kernels and load the libraries."""
    table = pd.DataFrame({"number": np.arange(12.0) ** 2, "category": list("aab") * 4})
    compare(Dataset(table, ("category",)), ClusteringSettings(k_max=3), 0, paired_rows=8)


def _range_of_k(
    problem: Problem, settings: ClusteringSettings, noun: str
) -> tuple[range, Note | None]:
    distinct = problem.space.distinct_rows(settings.k_max)
    limit = note("clustering.only_distinct", n=distinct, noun=noun)
    if distinct < settings.k_min:
        raise InputError("clustering.too_few_distinct", n=distinct, noun=noun, k=settings.k_min)
    return range(settings.k_min, distinct + 1), limit if distinct < settings.k_max else None


def _suitable(
    problem: Problem, settings: ClusteringSettings
) -> tuple[dict[str, Method], dict[str, Note]]:
    methods, left_out = {}, {}
    for key in settings.methods or METHOD_KEYS:
        method = METHODS[key]
        if why := method.objection(problem) or (
            None if settings.methods else method.reservation(problem)
        ):
            left_out[key] = why
        else:
            methods[key] = method
    return methods, left_out


def _prepare(
    problem: Problem, methods: Mapping[str, Method], progress: Progress
) -> dict[str, Prepared]:
    if any(method.pairwise for method in methods.values()):
        problem.stand_ins(portion(progress, 0, 0.5))  # here, where it can report its progress
    prepared = in_threads(
        lambda key: methods[key].prepare(problem),
        methods,
        portion(progress, 0.5, 1),
        lambda key: note("progress.preparing", method=key),
    )
    return dict(zip(methods, prepared, strict=True))


def _sweep(
    prepared: Mapping[str, Prepared], ks: range, progress: Progress
) -> dict[Key, np.ndarray]:
    """Every partition that has as many clusters as were asked for."""
    found = sweep_methods(
        {method: partial(_compact_labels, each) for method, each in prepared.items()},
        {method: [k for k in ks if k <= each.most] for method, each in prepared.items()},
        progress,
    )
    return {key: labels for key, labels in found.items() if labels.max() + 1 == key[1]}


def _compact_labels(prepared: Prepared, k: int) -> np.ndarray:
    return largest_first(prepared.partition(k)).astype(np.int8)


def _suggest(rows: pd.DataFrame) -> Suggestion:
    best = int(rows["k"].iloc[rows["silhouette"].argmax()]) if len(rows) > 1 else None
    return Suggestion(elbow(rows["k"], rows["wss"]), best)


def _nothing_ran(left_out: Mapping[str, Note], settings: ClusteringSettings) -> Note:
    reasons = [note("clustering.unsuited", method=key, why=why) for key, why in left_out.items()]
    return Note("clustering.nothing_ran", "error", {"reasons": reasons[:3], "k": settings.k_min})


def _sampling_notes(problem: Problem, noun: str) -> list[Note]:
    rows, paired, notes = len(problem.space), len(problem.paired.rows), []
    if paired < rows:
        notes.append(note("clustering.paired_sample", paired=paired, rows=rows, noun=noun))
    if rows > SEARCH_ROWS:
        notes.append(note("clustering.search_sample", n=SEARCH_ROWS, noun=noun))
    return notes
