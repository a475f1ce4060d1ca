import numpy as np
from scipy import special

from tests.support.oracles import slopes
from tests.support.problems import large_table


def oracle(X, y, alpha, w, b):
    X, y = np.array(X, float), np.array(y)
    dw, db = slopes(lambda w, b: np.mean(np.log(1 + np.exp((1 - 2 * y) * (X @ w + b)))), w, b)
    z = X @ w + b
    return {"z": z, "p": special.expit(z), "dw": dw, "db": db, "w_1": w - alpha * dw, "b_1": b - alpha * db}


def homework():
    large = large_table()
    return {"X": large.X, "y": large.labels, "alpha": 0.1, "w": large.w}
