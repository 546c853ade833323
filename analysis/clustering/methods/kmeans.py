"""K-means on the numeric columns."""

import numpy as np

from scenarist.analysis.clustering.methods.contract import Method, Prepared, needs_numbers
from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.clustering.settings import MOST_CLUSTERS
from scenarist.analysis.clustering.space import count_distinct
from scenarist.analysis.notes import Note, note


def on_points(problem: Problem, points: np.ndarray, remark: Note | None) -> Prepared:
    table, most = problem.prototypes(points), count_distinct(MOST_CLUSTERS, points)
    return Prepared(lambda k: table.search(k, problem.seed), points, most, note=remark)


def prepare(problem: Problem) -> Prepared:
    remark = note("clustering.numbers_only") if problem.space.categorical else None
    return on_points(problem, problem.space.numbers, remark)


METHOD = Method(prepare, objection=needs_numbers)
