import numpy as np
from sklearn import metrics

from tests.support.problems import large_table


def oracle(setting, tp=0, fp=0, fn=0, tn=0, actual=None, predicted=None):
    if actual is None:
        actual, predicted = np.repeat([[1, 1], [0, 1], [1, 0], [0, 0]], [tp, fp, fn, tn], axis=0).T
    _, fp, fn, tp = metrics.confusion_matrix(actual, predicted).ravel()
    precision, recall, score, _ = metrics.precision_recall_fscore_support(actual, predicted, average="binary")
    accuracy = metrics.accuracy_score(actual, predicted)
    return {"tp": tp, "fp": fp, "fn": fn, "precision": precision, "recall": recall, "f1": score, "accuracy": accuracy}


def homework():
    large = large_table()
    return {"actual": large.labels, "predicted": large.labels[::-1]}
