import numpy as np
from sklearn import metrics

from tests.support.problems import solved


def oracle(matrix, setting="none", extra="none"):
    actual, predicted = (np.repeat(index.ravel(), np.ravel(matrix)) for index in np.indices(np.shape(matrix)))
    rules = {"labels": range(len(matrix)), "zero_division": 0}
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(actual, predicted, **rules)
    averages = {
        f"{average}_f1": metrics.f1_score(actual, predicted, average=average, **rules)
        for average in ("macro", "micro", "weighted")
    }
    return {"precision": precision, "recall": recall, "f1": f1, **averages}


def homework():
    return {"matrix": np.random.default_rng(2).integers(1, 9999, (10, 10))}


def test_the_classification_report_from_scikit_learn():
    found = solved("multiclass-f1", "exact", matrix="1,0,0;1,0,0;0,1,2", extra="weighted")
    assert list(found.values()) == [["1/2", "0", "1"], ["1", "0", "2/3"], ["2/3", "0", "4/5"], "22/45", "3/5", "46/75"]
