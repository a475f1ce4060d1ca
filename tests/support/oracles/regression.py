import numpy as np
from scipy import stats
from sklearn import metrics, preprocessing
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import KFold


def correlation(x, y, setting):
    scatter = np.cov(x, y, bias=True)
    return {
        "x_mean": np.mean(x),
        "y_mean": np.mean(y),
        "cov": scatter[0, 1],
        "var_x": scatter[0, 0],
        "var_y": scatter[1, 1],
        "r": stats.pearsonr(x, y).statistic,
    }


def r_squared(y, x=None, y_hat=None):
    parts = {}
    if x is not None:
        w, b = np.polyfit(x, y, 1)
        y_hat = np.polyval([w, b], x)
        parts = {"w": w, "b": b, "ssr": len(y) * np.var(y_hat)}
    sse = len(y) * metrics.mean_squared_error(y, y_hat)
    return parts | {"y_mean": np.mean(y), "sst": len(y) * np.var(y), "sse": sse, "r2": metrics.r2_score(y, y_hat)}


def ridge(X, y, lambda_, intercept):
    design = np.array(X, float) if intercept == "none" else preprocessing.add_dummy_feature(X)
    matrix = design.T @ design + lambda_ * np.eye(design.shape[1])
    if intercept == "penalized":
        b, *w = Ridge(lambda_, fit_intercept=False).fit(design, y).coef_
    else:
        fit = Ridge(lambda_, fit_intercept=intercept == "free").fit(X, y)
        b, w = fit.intercept_, fit.coef_
        matrix[0, 0] -= lambda_ * (intercept == "free")
    return {"matrix": matrix, "xty": design.T @ y, "w": w, "b": b}


def lasso(X, y, lambda_, intercept):
    is_free = intercept == "free"
    # scikit-learn divides SSE by 2n.
    fit = Lasso(lambda_ / (2 * len(y)), fit_intercept=is_free, tol=1e-13, max_iter=10**6).fit(X, y)
    features = preprocessing.scale(np.array(X, float), with_mean=is_free, with_std=False)
    return {"sxx": (features**2).sum(axis=0), "sxy": features.T @ y, "w": fit.coef_, "b": fit.intercept_}


def cross_validation(x, y, k, model):
    X, y = np.array(x, float)[:, None], np.array(y, float)
    fits, errors = [], []
    for train, test in KFold(k).split(X):
        fits.append((LinearRegression() if model == "line" else DummyRegressor()).fit(X[train], y[train]))
        errors.append(metrics.mean_squared_error(y[test], fits[-1].predict(X[test])))
    parts = {"errors": errors, "cv": np.mean(errors)}
    if model == "mean":
        return parts | {"means": [fit.constant_.item() for fit in fits]}
    return parts | {"w": [fit.coef_[0] for fit in fits], "b": [fit.intercept_ for fit in fits]}


ORACLES = {
    "correlation": correlation,
    "r-squared": r_squared,
    "ridge": ridge,
    "lasso": lasso,
    "cross-validation": cross_validation,
}
