import numpy as np
from sklearn import preprocessing
from sklearn.linear_model import Ridge

import quizgen
from tests.support.problems import as_floats, drawn, large_table

PLANE = {"X": [[1, 2], [2, 3], [3, 1]], "y": [3, 5, 4], "lambda_": 1}


def oracle(X, y, lambda_, intercept):
    design = np.array(X, float) if intercept == "none" else preprocessing.add_dummy_feature(X)
    matrix = design.T @ design + lambda_ * np.eye(design.shape[1])
    if intercept == "penalized":
        b, *w = Ridge(lambda_, fit_intercept=False).fit(design, y).coef_
    else:
        fit = Ridge(lambda_, fit_intercept=intercept == "free").fit(X, y)
        b, w = fit.intercept_, fit.coef_
        matrix[0, 0] -= lambda_ * (intercept == "free")
    return {"matrix": matrix, "xty": design.T @ y, "w": w, "b": b}


def homework():
    large = large_table()
    return {"X": large.X, "y": large.y, "lambda": 1}


def test_ridge_draws_every_rule_and_singular_matrices():
    givens = [as_floats(item.to_json()["given"]) for item in drawn("ridge", "normal", 30)]
    assert {given["intercept"] for given in givens} == {"free", "penalized", "none"}
    assert {np.linalg.matrix_rank(given["X"]) for given in givens} == {1, 2}
    assert "singular" in str(quizgen.solve("ridge", X="1,2;2,4;3,6", y=[3, 5, 4], lambda_=1))
    assert "singular" not in str(quizgen.solve("ridge", **PLANE))
