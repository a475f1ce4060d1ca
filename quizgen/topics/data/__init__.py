"""Describing, scaling and mining data."""

TOPICS = [
    "norms",
    "min-max",
    "z-score",
    "decimal-scaling",
    "quartiles",
    "distances",
    "pca",
    "apriori",
]
