"""The logit's terms: a column for each level, without those that repeat others."""

from collections.abc import Sequence

import numpy as np

from scenarist.analysis.activities.attributes import NOT_STATED, Attribute
from scenarist.analysis.activities.results import RepeatedTerm, Term

# A term goes if earlier ones explain this much of it: the usual variance inflation limit of 10.
_REPEATS = 0.9
# "Not stated" mostly means that a question was not put to some group, so it goes sooner.
_BLANK_REPEATS = 0.8


def design_matrix(levels: np.ndarray, terms: Sequence[Term]) -> np.ndarray:
    columns = [levels[:, attribute] == level for attribute, level in terms]
    return np.column_stack([np.ones(len(levels)), *columns])


def all_terms(levels: np.ndarray, weights: np.ndarray) -> tuple[tuple[int, ...], list[Term]]:
    """Each attribute's commonest level, which is its base, and a term for every other."""
    totals = [np.bincount(column, weights) for column in levels.T]
    bases = tuple(int(total.argmax()) for total in totals)
    return bases, [
        (attribute, int(level))
        for attribute, total in enumerate(totals)
        for level in np.flatnonzero(total)
        if level != bases[attribute]
    ]


def without_repeats(
    attributes: Sequence[Attribute], levels: np.ndarray, weights: np.ndarray, terms: list[Term]
) -> tuple[tuple[Term, ...], tuple[RepeatedTerm, ...]]:
    """Two terms for the same persons would share one effect, and neither would seem to matter."""
    design = design_matrix(levels, terms)
    products = design.T @ (design * (weights / weights.sum())[:, None])
    blank = [attributes[a].levels[level].casefold() == NOT_STATED.casefold() for a, level in terms]

    def regressed(column: int, on: list[int]) -> np.ndarray:
        return np.linalg.solve(products[np.ix_(on, on)], products[on, column])

    def unexplained(column: int, on: list[int]) -> float:
        return products[column, column] - products[column, on] @ regressed(column, on)

    kept = [0]
    dropped: list[int] = []
    for column in np.argsort(blank, kind="stable") + 1:
        # Levels of one attribute exclude each other, which is no repetition.
        siblings = [c for c in kept if not c or terms[c - 1][0] == terms[column - 1][0]]
        explained = 1 - unexplained(column, kept) / unexplained(column, siblings)
        repeats = explained >= (_BLANK_REPEATS if blank[column - 1] else _REPEATS)
        (dropped if repeats else kept).append(int(column))
    kept.sort()
    return (
        tuple(terms[column - 1] for column in kept[1:]),
        tuple(RepeatedTerm(terms[column - 1], regressed(column, kept)) for column in dropped),
    )
