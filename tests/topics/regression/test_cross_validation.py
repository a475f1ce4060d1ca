import numpy as np
from sklearn import metrics
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold

from tests.support.problems import large_table


def oracle(x, y, k, model):
    X, y = np.array(x, float)[:, None], np.array(y, float)
    fits, errors = [], []
    for train, test in KFold(k).split(X):
        fits.append((LinearRegression() if model == "line" else DummyRegressor()).fit(X[train], y[train]))
        errors.append(metrics.mean_squared_error(y[test], fits[-1].predict(X[test])))
    parts = {"errors": errors, "cv": np.mean(errors)}
    if model == "mean":
        return parts | {"means": [fit.constant_.item() for fit in fits]}
    return parts | {"w": [fit.coef_[0] for fit in fits], "b": [fit.intercept_ for fit in fits]}


def homework():
    large = large_table()
    return {"x": large.x, "y": large.y, "k": 5}
