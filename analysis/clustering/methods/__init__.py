"""Every method. `settings.METHOD_KEYS` has the same keys, for those who cannot load numba."""

from scenarist.analysis.clustering.methods import (
    average_kmeans,
    kmeans,
    kmedoids,
    kmodes,
    kprototypes,
    pcamix,
    two_step,
)
from scenarist.analysis.clustering.methods.contract import Method
from scenarist.analysis.clustering.methods.hierarchical import linkage_method

METHODS: dict[str, Method] = {
    "kprototypes": kprototypes.METHOD,
    "kmeans": kmeans.METHOD,
    "pcamix": pcamix.METHOD,
    "kmedoids": kmedoids.METHOD,
    "two-step": two_step.METHOD,
    "ward": linkage_method("ward"),  # each merge adds the least to the sum of squares
    "average-kmeans": average_kmeans.METHOD,
    "complete": linkage_method("complete"),  # clusters are as far apart as their farthest rows
    "average": linkage_method("average"),  # as their rows on average
    "centroid": linkage_method("centroid"),  # as their centres
    "single": linkage_method("single"),  # as their nearest rows
    "kmodes": kmodes.METHOD,
}
