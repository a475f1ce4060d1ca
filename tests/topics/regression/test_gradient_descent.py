from itertools import cycle, islice

import numpy as np
import pytest
from sklearn import metrics
from sklearn.utils import gen_batches

import quizgen
from tests.support.oracles import slopes
from tests.support.problems import large_table, solved

NOTES = {"X": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5], "alpha": 0.1}


def oracle(X, y, alpha, w, b, steps, batch=None):
    X, y, w = np.array(X, float), np.array(y, float), np.array(w, float)
    parts = {"residuals_1": X @ w + b - y, "cost_0": metrics.mean_squared_error(y, X @ w + b) / 2}
    for t, rows in enumerate(islice(cycle(gen_batches(len(y), batch or len(y))), steps), start=1):
        parts.setdefault(f"residuals_{t}", X[rows] @ w + b - y[rows])
        dw, db = slopes(lambda w, b, rows=rows: np.mean((X[rows] @ w + b - y[rows]) ** 2) / 2, w, b)
        w, b = w - alpha * dw, b - alpha * db
        parts |= {f"dw_{t}": dw, f"db_{t}": db, f"w_{t}": w, f"b_{t}": b}
    return parts | {f"cost_{steps}": metrics.mean_squared_error(y, X @ w + b) / 2}


def homework():
    large = large_table()
    return {"X": large.X, "y": large.y, "alpha": 1e-11, "steps": 2}


def test_the_course_notes_step():
    found = solved("gradient-descent", **NOTES)
    assert [found[name] for name in ("cost_0", "w_1", "b_1")] == [8.6, [1.32], 0.4]


def test_ten_steps_from_ng():
    """Andrew Ng, Machine Learning (Coursera), a test case for exercise 1."""
    found = solved("gradient-descent", X=[5, 2], y=[1, 6], alpha=0.1, w=0.5, b=0.5, steps=10)
    assert (round(found["w_10"][0], 5), round(found["b_10"], 5)) == (0.19229, 1.70986)


def test_batches_wrap_round_after_a_shorter_one():
    # With x = 0 and a rate of 1, b becomes the mean target of each batch.
    found = solved("gradient-descent", X=[0] * 5, y=[1, 3, 10, 20, 7], alpha=1, steps=14, batch=2)
    assert [found[f"b_{t}"] for t in range(1, 15)] == ([2, 15, 7] * 5)[:14]


@pytest.mark.parametrize("batch", [None, 1, 3, 50])
@pytest.mark.parametrize("steps", [10, 11, 600])
def test_every_step_of_a_long_run(steps, batch):
    random = np.random.default_rng(steps)
    given = {"X": random.normal(size=(7, 3)).round(3), "y": random.normal(size=7).round(2), "alpha": 0.05}
    given |= {"w": [1, 0, -1], "b": 0.5, "steps": steps, "batch": batch}
    found, expected = solved("gradient-descent", **given), oracle(**given)
    assert {f"{name}_{t}" for name in "wb" for t in range(1, steps + 1)} <= set(found)
    for name, value in found.items():
        np.testing.assert_allclose(value, expected[name], atol=1e-9, err_msg=name)


def test_a_long_run_reaches_the_least_squares_line_and_prints_briefly():
    problem = quizgen.solve("gradient-descent", **NOTES, steps=3000)
    assert (problem["w_3000"].value, problem["b_3000"].value) == (pytest.approx([0.6]), pytest.approx(2.2))
    assert len(str(problem).splitlines()) < 200


def test_a_rising_cost_is_pointed_out():
    assert "learning rate is too large" in str(quizgen.solve("gradient-descent", **NOTES | {"alpha": 1}))
