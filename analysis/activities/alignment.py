"""Global alignment of every pair of sequences, as scores and as dissimilarities.

A sequence is a row of state numbers. Shorter ones are padded at the end with -1.
"""

from dataclasses import dataclass

import numpy as np

from scenarist.analysis.activities.alignment_kernel import LANES, rows_to_keep, score_block
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Doing, Progress, silent
from scenarist.analysis.threads import in_threads


@dataclass(frozen=True)
class Scoring:
    """A gap of n places costs gap_open + (n - 1) * gap_extend."""

    pair_scores: np.ndarray  # symmetric, states by states
    gap_open: float
    gap_extend: float
    free_ends: bool = False


def alignment_scores(
    sequences: np.ndarray,
    scoring: Scoring,
    others: np.ndarray | None = None,
    progress: Progress = silent,
) -> np.ndarray:
    """The best score of each sequence against each of `others`, or against each other one."""
    targets = sequences if others is None else others
    backwards, order, shared = _most_shared_order(sequences)
    queries = np.ascontiguousarray((_reversed(sequences) if backwards else sequences)[order])
    targets = _reversed(targets) if backwards else targets
    columns = order if others is None else np.arange(len(targets))
    query_lengths, target_lengths = _lengths(queries), _lengths(targets)
    keep = rows_to_keep(shared, queries.shape[1])
    scale, number = _number_type(scoring, max(queries.shape[1], targets.shape[1]))

    def scaled(value: np.ndarray | float) -> np.ndarray:
        exact = np.asarray(value) * scale
        return (exact.round() if number is np.int16 else exact).astype(number)

    gains = scaled(scoring.pair_scores + 2 * scoring.gap_extend)
    opening = scaled(scoring.gap_open - scoring.gap_extend)[()]
    extension = float(scaled(scoring.gap_extend))
    scores = np.empty((len(sequences), len(targets)), np.float32)

    def align(start: int) -> None:
        own = columns[start : start + LANES]
        lanes = np.resize(own, LANES)
        # Against each other, the pairs beyond this block are those of later blocks, mirrored.
        end = start + len(own) if others is None else len(queries)
        block = score_block(
            queries[:end], query_lengths, shared, keep,
            np.ascontiguousarray(gains[:, targets[lanes].T]), target_lengths[lanes],
            opening, extension, scoring.free_ends,
        )[:, : len(own)] / scale  # fmt: skip
        scores[:end, start : start + len(own)] = block
        if others is None:
            scores[start:end, :end] = block.T

    def report(done: float, doing: Doing) -> None:
        progress(done**2 if others is None else done, doing)  # a triangle's blocks grow

    in_threads(align, range(0, len(targets), LANES), report, note("progress.aligning"))
    _unsort(scores, order, columns_too=others is None)
    return scores


def dissimilarities(
    sequences: np.ndarray,
    scoring: Scoring,
    others: np.ndarray | None = None,
    progress: Progress = silent,
) -> np.ndarray:
    """1 less the share of a perfect score: a match in every place of the longer sequence."""
    matrix = alignment_scores(sequences, scoring, others, progress)
    match = scoring.pair_scores.max()
    perfect = (match * _lengths(sequences if others is None else others)).astype(np.float32)
    for row, own in zip(matrix, (match * _lengths(sequences)).astype(np.float32), strict=True):
        np.maximum(1 - row / np.maximum(perfect, own), 0, out=row)
    if others is None:
        np.fill_diagonal(matrix, 0)
    return matrix


def _lengths(sequences: np.ndarray) -> np.ndarray:
    return (sequences >= 0).sum(axis=1)


def _reversed(sequences: np.ndarray) -> np.ndarray:
    """Each read from its end, with the padding still last."""
    places = _lengths(sequences)[:, None] - 1 - np.arange(sequences.shape[1])
    return np.take_along_axis(sequences, places, axis=1)


def _most_shared_order(sequences: np.ndarray) -> tuple[bool, np.ndarray, np.ndarray]:
    """Whether to read backwards, the sorted order, and the prefix each shares with the last.

    The score is the same either way, and days tend to end alike for longer than they begin alike.
    """
    choices = []
    for backwards in (False, True):
        read = _reversed(sequences) if backwards else sequences
        order = np.lexsort(read.T[::-1])
        alike = (read[order[1:]] == read[order[:-1]]) & (read[order[1:]] >= 0)
        shared = np.logical_and.accumulate(alike, axis=1).sum(axis=1)
        choices.append((backwards, order, np.concatenate([[0], shared])))
    return max(choices, key=lambda choice: choice[2].sum())


def _number_type(scoring: Scoring, longest: int) -> tuple[int, type]:
    """16-bit whole numbers, twice as fast, where a small scale makes every score one that fits."""
    values = np.append(scoring.pair_scores, [scoring.gap_open, scoring.gap_extend])
    step = np.abs(scoring.pair_scores).max() + 2 * scoring.gap_extend
    # Where opening is the cheaper, a path can gain from it at every step.
    step += 2 * max(scoring.gap_extend - scoring.gap_open, 0)
    largest = (longest + 1) * step + 4 * scoring.gap_open
    for scale in (1, 2, 4, 5, 10, 20, 100):
        whole = np.allclose(values * scale, np.round(values * scale), rtol=0, atol=1e-9)
        if whole and largest * scale < np.iinfo(np.int16).max:
            return scale, np.int16
    return 1, np.float32


def _unsort(scores: np.ndarray, order: np.ndarray, columns_too: bool) -> None:
    """Put sorted rows (and columns) back in place, without a second matrix."""
    position = np.argsort(order)
    columns = position if columns_too else slice(None)
    placed = np.zeros(len(order), bool)
    for first in range(len(order)):
        if placed[first]:
            continue
        held, row = scores[first].copy(), first
        while not placed[row]:
            placed[row] = True
            scores[row] = (held if position[row] == first else scores[position[row]])[columns]
            row = position[row]
