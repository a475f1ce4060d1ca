"""Classifiers, and how they are judged."""

TOPICS = [
    "logistic",
    "cross-entropy",
    "logistic-step",
    "f1",
    "multiclass-f1",
    "roc",
    "tree-split",
    "id3",
    "bayes-rule",
    "naive-bayes",
    "gaussian-bayes",
    "knn",
    "perceptron",
    "svm",
    "lda",
    "adaboost",
]
