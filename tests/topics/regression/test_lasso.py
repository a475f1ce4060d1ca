from fractions import Fraction

import numpy as np
from scipy.optimize import linprog
from sklearn import preprocessing
from sklearn.linear_model import Lasso

import quizgen
from quizgen.topics.regression.active_set import interchangeable, lasso_weights
from tests.support.problems import large_table

SKEWED = {"X": [[1, 2, 0], [2, 3, 1], [3, 1, 1], [4, 5, 0]], "y": [3, 5, 4, 9], "lambda_": 2}


def oracle(X, y, lambda_, intercept):
    is_free = intercept == "free"
    # scikit-learn divides SSE by 2n.
    fit = Lasso(lambda_ / (2 * len(y)), fit_intercept=is_free, tol=1e-13, max_iter=10**6).fit(X, y)
    features = preprocessing.scale(np.array(X, float), with_mean=is_free, with_std=False)
    return {"sxx": (features**2).sum(axis=0), "sxy": features.T @ y, "w": fit.coef_, "b": fit.intercept_}


def homework():
    large = large_table()
    return {"X": large.X, "y": large.y, "lambda": 1e8}


def test_lasso_is_optimal_and_knows_when_it_is_unique():
    """Tiny whole numbers give many ties. A linear program finds how far each weight can range among the optima."""
    random, verdicts = np.random.default_rng(1), set()
    for _ in range(150):
        X = random.integers(-1, 2, (random.integers(1, 4), random.integers(2, 5)))
        y, t = random.integers(-3, 4, len(X)), Fraction(int(random.integers(1, 5)), 2)
        S, c = (X.T @ X).tolist(), (X.T @ y).tolist()
        w = lasso_weights(S, c, t)
        for slope, weight in zip(c - np.array(S, object) @ w, w, strict=True):
            assert slope == (t if weight > 0 else -t) if weight else abs(slope) <= t
        same_fit = {"A_eq": np.hstack([X, -X]), "b_eq": X @ np.array(w, float)}
        same_size = {"A_ub": [[1] * 2 * len(w)], "b_ub": [float(sum(map(abs, w)))]}
        ranges = [
            -sum(linprog(sign * np.r_[unit, -unit], **same_fit, **same_size).fun for sign in (1, -1))
            for unit in np.eye(len(w))
        ]
        movable = {j for j, width in enumerate(ranges) if width > 1e-6}
        named = set(interchangeable(S, c, t, w))
        assert named <= movable
        assert bool(named) == bool(movable)
        verdicts.add(bool(movable))
    assert verdicts == {True, False}


def test_the_lasso_working_shows_the_active_set_and_checks_it():
    text = " ".join(str(quizgen.solve("lasso", **SKEWED)).split())
    assert "active set A = {1, 2}" in text
    assert "g = (1, 1, −1/14)" in text
