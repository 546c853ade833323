"""K-means on the leading PCAmix components."""

from scenarist.analysis.clustering.methods.contract import Method, Prepared
from scenarist.analysis.clustering.methods.kmeans import on_points
from scenarist.analysis.clustering.problem import Problem
from scenarist.analysis.notes import note


def prepare(problem: Problem) -> Prepared:
    remark = None if problem.space.categorical else note("clustering.pcamix_is_pca")
    return on_points(problem, problem.components.scores[:, : problem.components_kept], remark)


METHOD = Method(prepare)
