"""Regression."""

TOPICS = [
    "least-squares",
    "correlation",
    "r-squared",
    "normal-equations",
    "gradient-descent",
    "regularized-cost",
    "ridge",
    "lasso",
    "cross-validation",
]
