"""Exact Brown clustering, and the tree that it makes."""

from lexacq.clustering.brown import MAX_CLUSTERS, brown_tree, check_clusters
from lexacq.clustering.given import given_tree
from lexacq.clustering.tree import ClusterTree, forks_between

__all__ = [
    "MAX_CLUSTERS",
    "ClusterTree",
    "brown_tree",
    "check_clusters",
    "forks_between",
    "given_tree",
]
