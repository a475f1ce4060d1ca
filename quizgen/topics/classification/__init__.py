"""Classifiers, and how they are judged."""

TOPICS = [
    "logistic",
    "cross-entropy",
    "logistic-step",
    "f1",
    "multiclass-f1",
    "roc",
    "naive-bayes",
    "knn",
    "perceptron",
    "svm",
    "lda",
    "adaboost",
]
