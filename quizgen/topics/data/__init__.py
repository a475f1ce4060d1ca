"""Describing, scaling and mining data."""

TOPICS = [
    "norms",
    "min-max",
    "z-score",
    "decimal-scaling",
    "quartiles",
    "distances",
    "mle",
    "pca",
    "apriori",
]
