"""K-means on the leading PCAmix components."""

from scenarist.analysis.clustering.methods.contract import Method, Prepared
from scenarist.analysis.clustering.methods.kmeans import on_points
from scenarist.analysis.clustering.problem import Problem


def prepare(problem: Problem) -> Prepared:
    note = "" if problem.space.categorical else "With no categorical column, PCAmix is PCA."
    return on_points(problem, problem.components.scores[:, : problem.components_kept], note)


METHOD = Method(prepare)
