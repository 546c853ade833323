"""K-prototypes: squared distance between numbers, plus gamma for each category that differs."""

from scenarist.analysis.clustering.methods.contract import Method, Prepared
from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.clustering.settings import MOST_CLUSTERS
from scenarist.analysis.clustering.space import count_distinct
from scenarist.analysis.notes import Note, note

STARTS = 10  # twice those of K-means: rare categories make more local optima


def prepare(problem: Problem) -> Prepared:
    space = problem.space
    table = problem.prototypes(space.numbers, space.codes, space.penalties)
    most = count_distinct(MOST_CLUSTERS, problem.embedded)
    return Prepared(lambda k: table.search(k, problem.seed, STARTS), problem.embedded, most)


def reservation(problem: Problem) -> Note | None:
    return None if problem.space.categorical else note("clustering.is_kmeans")


METHOD = Method(prepare, reservation=reservation)
