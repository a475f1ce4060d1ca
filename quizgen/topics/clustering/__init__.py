"""Clustering."""

TOPICS = [
    "k-means",
    "k-means++",
    "fuzzy-c-means",
    "hierarchical",
    "gmm",
]
