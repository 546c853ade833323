"""What every clustering method provides."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.clustering.settings import MOST_CLUSTERS
from scenarist.analysis.notes import Note, note


@dataclass(frozen=True)
class Prepared:
    """A method with its work for all k done."""

    # From k to a label per row. It depends on nothing else, and may run on any thread.
    partition: Callable[[int], np.ndarray]
    points: np.ndarray | None = None  # the Euclidean space that it works in; None for Gower's
    most: int = MOST_CLUSTERS  # how many different rows it can tell apart
    tree: np.ndarray | None = None
    note: Note | None = None  # how it treated the table


Objection = Callable[[Problem], Note | None]


@dataclass(frozen=True)
class Method:
    prepare: Callable[[Problem], Prepared]
    objection: Objection = lambda problem: None  # why it cannot run on this table
    reservation: Objection = lambda problem: None  # why it runs only when asked for by name
    pairwise: bool = False  # it needs all pairs, so a large table is sampled


def needs_numbers(problem: Problem) -> Note | None:
    return None if problem.space.numeric else note("clustering.needs_numbers")
