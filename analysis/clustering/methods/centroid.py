"""Centroid linkage: two clusters are as far apart as their centres."""

from scenarist.analysis.clustering.methods.hierarchical import linkage_method

METHOD = linkage_method("centroid")
