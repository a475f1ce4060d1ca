"""Classifiers, and how they are judged."""

TOPICS = [
    "logistic",
    "cross-entropy",
    "logistic-step",
    "f1",
    "multiclass-f1",
    "naive-bayes",
]
