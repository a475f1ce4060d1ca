"""What the topics that fit a line have in common."""

import numpy as np
import pytest

import quizgen
from tests.support.oracles import oracle_of
from tests.support.problems import solved

LINE = {"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]}
PLANE = {"X": [[1, 2], [2, 3], [3, 1]], "y": [3, 5, 4], "lambda_": 1}
# Orthogonal once centred, with Sxx = (4, 4), Sxy = (10, -2) and the means x = (2, 1), y = 4.
SQUARE = {"X": [[1, 0], [1, 2], [3, 0], [3, 2]], "y": [2, 1, 7, 6], "lambda_": 6}
THREE_POINTS = {"x": [0, 2, 3], "y": [2, 2, 1], "k": 3}
SKEWED = {"X": [[1, 2, 0], [2, 3, 1], [3, 1, 1], [4, 5, 0]], "y": [3, 5, 4, 9], "lambda_": 2}


@pytest.mark.parametrize(
    ("topic", "given", "expected"),
    [
        # The course notes.
        ("r-squared", LINE, {"sst": "6", "ssr": "18/5", "sse": "12/5", "r2": "3/5"}),
        ("correlation", LINE, {"cov": "6/5", "r": "sqrt(15)/5"}),
        ("ridge", PLANE, {"b": "2", "w": ["1/2", "1/2"]}),
        ("ridge", PLANE | {"intercept": "penalized"}, {"b": "3/8", "w": ["7/8", "7/8"]}),
        # MESCIUS Document Solutions, the reference for COVARIANCE.P.
        ("correlation", {"x": [5, 10, 15, 20, 25], "y": [4, 8, 16, 32, 64]}, {"cov": "144"}),
        # scikit-learn: r2_score, the guide to Ridge, LassoLars and test_lasso_toy. Its lasso alpha is λ/2n.
        ("r-squared", {"y": [1, 2, 3], "y_hat": [3, 2, 1]}, {"r2": "-3"}),
        ("ridge", {"X": "0,0;0,0;1,1", "y": [0, 0.1, 1], "lambda_": 0.5}, {"b": "3/22", "w": ["19/55", "19/55"]}),
        ("lasso", {"X": "-1,1;0,0;1,1", "y": [-1, 0, -1], "lambda_": 0.06}, {"b": "-3/100", "w": ["0", "-191/200"]}),
        ("lasso", {"X": [-1, 0, 1], "y": [-1, 0, 1], "lambda_": 6}, {"b": "0", "w": ["0"]}),
        # Arthur Charpentier, Freakonometrics, "Calculating an LOOCV MSE by hand".
        ("cross-validation", THREE_POINTS, {"errors": ["4", "4/9", "1"], "cv": "49/27"}),
        # The stated conventions, at their edges.
        ("correlation", {"x": [1, 2], "y": [5, 3]}, {"r": "-1"}),
        ("ridge", PLANE | {"intercept": "none"}, {"b": "0", "w": ["25/26", "25/26"]}),
        ("ridge", PLANE | {"lambda_": 0}, {"b": "0", "w": ["1", "1"]}),
        ("ridge", {"X": [[2]], "y": [3], "lambda_": 1}, {"b": "3", "w": ["0"]}),
        ("lasso", PLANE | {"lambda_": 0}, {"b": "0", "w": ["1", "1"]}),
        ("lasso", SQUARE, {"b": "1/2", "w": ["7/4", "0"]}),
        ("lasso", {"X": [[2]], "y": [3], "lambda_": 1}, {"b": "3", "w": ["0"]}),
        # Dependent features with one answer: the longer column buys the same fit for less penalty.
        ("lasso", {"X": "-1,-2;0,0;1,2", "y": [-2, 0, 2], "lambda_": 4}, {"w": ["0", "3/4"]}),
        # Equal columns exactly on the threshold: neither weight can leave 0.
        ("lasso", {"X": "-1,-1;0,0;1,1", "y": [-1, 0, 1], "lambda_": 4}, {"w": ["0", "0"]}),
        ("cross-validation", LINE | {"k": 2, "model": "mean"}, {"errors": ["9/4", "17/18"], "cv": "115/72"}),
    ],
)
def test_exact_examples(topic, given, expected):
    found = solved(topic, "exact", **given)
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("topic", "options"),
    [
        ("correlation", {"setting": "none"}),
        ("r-squared", {}),
        *[("ridge", {"lambda_": 2.5, "intercept": rule}) for rule in ("free", "penalized", "none")],
        *[("lasso", {"lambda_": 300, "intercept": rule}) for rule in ("free", "none")],
        *[("cross-validation", {"k": k, "model": model}) for k in (7, 30, 400) for model in ("line", "mean")],
    ],
)
def test_real_homework_is_right_and_short(topic, options):
    random = np.random.default_rng(0)
    X = (random.normal(size=(400, 10)) + random.normal(size=(400, 1))).round(3)
    y = (X @ random.normal(size=10) + random.normal(3, 1, size=400)).round(2)
    given = options | {"y": y} | ({"X": X} if "lambda_" in options else {"x": X[:, 0]})
    problem, expected = quizgen.solve(topic, **given), oracle_of(topic)(**given)
    for part in problem.parts:
        np.testing.assert_allclose(part.value, expected[part.name], rtol=1e-7, atol=1e-9)
    assert len(str(problem).splitlines()) < 250


@pytest.mark.parametrize(
    ("topic", "given", "slip", "mistake", "followed"),
    [
        ("correlation", LINE, {"cov": "1.5"}, "other-divisor", {"r": "0.97"}),
        ("r-squared", LINE, {"sst": "86"}, "not-centred", {"sse": "82.4", "r2": "0.04"}),
        ("r-squared", LINE, {"b": "5.8"}, "sign", {"ssr": "68.4", "sse": "67.2", "r2": "-10.2"}),
        ("r-squared", LINE, {"r2": "0.4"}, "sse-over-sst", {}),
        ("ridge", PLANE, {"matrix": "4 6 6; 6 15 11; 6 11 15"}, "penalized-intercept", {"w": "7/8, 7/8", "b": "3/8"}),
        ("ridge", PLANE, {"w": "7/8, 7/8"}, "penalized-intercept", {"b": "1/2"}),
        ("ridge", PLANE | {"intercept": "penalized"}, {"w": "1/2, 1/2"}, "free-intercept", {"b": "3/2"}),
        ("ridge", PLANE, {"matrix": "15 11; 11 15", "xty": "25, 25"}, "no-ones-column", {"w": "25/26, 25/26"}),
        ("lasso", SQUARE, {"w": "1, 0"}, "threshold-lambda", {"b": "2"}),
        ("lasso", SQUARE, {"w": "7/4, 1/4"}, "past-zero", {"b": "1/4"}),
        ("lasso", SQUARE, {"sxy": "42, 14"}, "not-centred", {"w": "39/4, 11/4", "b": "-73/4"}),
        ("lasso", SKEWED, {"w": "3/2, 9/7, -1/2"}, "one-at-a-time", {"b": "-25/14"}),
        ("cross-validation", THREE_POINTS, {"w": "-2/7, -2/7, -2/7"}, "all-rows", {"b": "31/14, 27/14, 16/7"}),
        ("cross-validation", THREE_POINTS, {"errors": "1/49, 9/49, 4/49"}, "all-rows", {"cv": "2/21"}),
        (
            "cross-validation",
            LINE | {"k": 2, "model": "mean"},
            {"errors": "1/4, 14/9"},
            "training-error",
            {"cv": "65/72"},
        ),
    ],
)
def test_a_slip_is_named_and_followed(topic, given, slip, mistake, followed):
    result = quizgen.solve(topic, **given).mark(slip | followed)
    assert {(result[name].verdict, result[name].mistake) for name in slip} == {("wrong", mistake)}
    assert {name: result[name].verdict for name in followed} == dict.fromkeys(followed, "follow-through")


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize(
    ("topic", "fixed"),
    [
        ("correlation", {"y": [1, 5, 2]}),
        ("r-squared", {"x": [1, 2, 4]}),
        ("r-squared", {"y_hat": [1, 2, 4]}),
        ("ridge", {"X": PLANE["X"]}),
        ("ridge", {"lambda": 10, "intercept": "none"}),
        ("lasso", {"y": [3, 1, 4, 1, 5, 9, 2, 6]}),
        ("lasso", {"lambda": 1}),
        ("cross-validation", {"y": [1, 4, 2]}),
        ("cross-validation", {"k": 5, "model": "line"}),
    ],
)
def test_part_of_the_data_draws_the_rest(topic, fixed, level):
    assert quizgen.generate(topic, 0, level, **fixed).given.items() >= fixed.items()
