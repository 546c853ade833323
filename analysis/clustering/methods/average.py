"""Average linkage: two clusters are as far apart as their rows are on average."""

from scenarist.analysis.clustering.methods.hierarchical import linkage_method

METHOD = linkage_method("average")
