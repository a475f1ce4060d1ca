from itertools import cycle, islice

import numpy as np
from scipy import special, stats
from sklearn import metrics
from sklearn.utils import gen_batches


def slopes(cost, w, b):
    """The gradient by complex-step differentiation, so that no formula for it is shared with quizgen."""
    theta = np.append(w, b)
    found = np.array([cost(at[:-1], at[-1]).imag for at in theta + 1e-30j * np.eye(len(theta))]) / 1e-30
    return found[:-1], found[-1]


def gradient_descent(X, y, alpha, w, b, steps, batch=None):
    X, y, w = np.array(X, float), np.array(y, float), np.array(w, float)
    parts = {"residuals_1": X @ w + b - y, "cost_0": metrics.mean_squared_error(y, X @ w + b) / 2}
    for t, rows in enumerate(islice(cycle(gen_batches(len(y), batch or len(y))), steps), start=1):
        parts.setdefault(f"residuals_{t}", X[rows] @ w + b - y[rows])
        dw, db = slopes(lambda w, b, rows=rows: np.mean((X[rows] @ w + b - y[rows]) ** 2) / 2, w, b)
        w, b = w - alpha * dw, b - alpha * db
        parts |= {f"dw_{t}": dw, f"db_{t}": db, f"w_{t}": w, f"b_{t}": b}
    return parts | {f"cost_{steps}": metrics.mean_squared_error(y, X @ w + b) / 2}


def regularized_cost(X, y, w, b, lambda_, penalty):
    fitted, order = np.dot(X, w) + b, {"l1": 1, "l2": 2}[penalty]
    mse, size = metrics.mean_squared_error(y, fitted), np.linalg.norm(w, order) ** order
    return {"residuals": fitted - y, "sse": mse * len(y), "penalty": size, "cost": (mse + lambda_ * size / len(y)) / 2}


def logistic(X, w, b, threshold, setting):
    z = np.dot(X, w) + b
    return {"z": z, "p": special.expit(z), "class": (z > special.logit(threshold)).astype(int)}


def cross_entropy(y, p, setting):
    return {
        "p_true": stats.bernoulli.pmf(y, p),
        "losses": -stats.bernoulli.logpmf(y, p),
        "loss": metrics.log_loss(y, p, labels=[0, 1]),
    }


def logistic_step(X, y, alpha, w, b):
    X, y = np.array(X, float), np.array(y)
    dw, db = slopes(lambda w, b: np.mean(np.log(1 + np.exp((1 - 2 * y) * (X @ w + b)))), w, b)
    z = X @ w + b
    return {"z": z, "p": special.expit(z), "dw": dw, "db": db, "w_1": w - alpha * dw, "b_1": b - alpha * db}


ORACLES = {
    "gradient-descent": gradient_descent,
    "regularized-cost": regularized_cost,
    "logistic": logistic,
    "cross-entropy": cross_entropy,
    "logistic-step": logistic_step,
}
