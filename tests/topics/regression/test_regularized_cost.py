import numpy as np
import pytest
from sklearn import metrics

from tests.support.problems import large_table, solved

PENALISED = {"X": [[1, 2], [2, 3], [3, 1]], "y": [3, 5, 4], "w": [2, -3], "b": 4, "lambda_": 2}


def oracle(X, y, w, b, lambda_, penalty):
    fitted, order = np.dot(X, w) + b, {"l1": 1, "l2": 2}[penalty]
    mse, size = metrics.mean_squared_error(y, fitted), np.linalg.norm(w, order) ** order
    return {"residuals": fitted - y, "sse": mse * len(y), "penalty": size, "cost": (mse + lambda_ * size / len(y)) / 2}


def homework():
    large = large_table()
    return {"X": large.X, "y": large.y, "w": large.w, "b": 1, "lambda": 1}


def test_both_penalties():
    # The predictions are 0, -1 and 7.
    assert solved("regularized-cost", **PENALISED) == {
        "residuals": [-3, -6, 3],
        "sse": 54,
        "penalty": 13,
        "cost": pytest.approx(80 / 6),
    }
    assert solved("regularized-cost", **PENALISED, penalty="l1")["cost"] == pytest.approx(64 / 6)
