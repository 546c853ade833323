"""Ward's linkage: each merge adds the least to the sum of squares within clusters."""

from scenarist.analysis.clustering.methods.hierarchical import linkage_method

METHOD = linkage_method("ward")
