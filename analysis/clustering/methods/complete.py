"""Complete linkage: two clusters are as far apart as their farthest rows."""

from scenarist.analysis.clustering.methods.hierarchical import linkage_method

METHOD = linkage_method("complete")
