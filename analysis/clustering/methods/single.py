"""Single linkage: two clusters are as far apart as their nearest rows."""

from scenarist.analysis.clustering.methods.hierarchical import linkage_method

METHOD = linkage_method("single")
