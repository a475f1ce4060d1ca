import numpy as np
import pytest

import quizgen
from tests.support.oracles import assert_has_oracle_answers
from tests.support.problems import marked, solved

RIGHT, FOLLOWED = ("correct", 1, None), ("follow-through", 1, None)


def oracle(X, y, alpha=1, w=0, b=0, updates=1000, scan="cyclic", **story):
    X, found, t, row, passed = np.array(X), {}, 0, 0, 0
    w = np.zeros(X.shape[1]) + w
    while passed < len(y) and t < updates:
        if y[row] * (X[row] @ w + b) > 0:
            row, passed = (row + 1) % len(y), passed + 1
            continue
        t, w, b = t + 1, w + alpha * y[row] * X[row], b + alpha * y[row]
        found |= {f"row_{t}": row + 1, f"w_{t}": w, f"b_{t}": b}
        row, passed = (row + 1) % len(y) if scan == "cyclic" else 0, 0
    return found | {"w": w, "b": b, "updates": t}


def homework():
    X = np.random.default_rng(1).integers(-50, 50, (100, 4))
    return {"X": X, "y": np.where(X @ [2, -1, 3, 1] > 0, 1, -1).tolist()}


@pytest.mark.parametrize("more", [{}, {"scan": "restart", "alpha": 0.5, "updates": 20}, {"w": [4, -2, 6, 2], "b": -1}])
def test_real_data(more):
    assert_has_oracle_answers("perceptron", homework() | more)


THREE = {"X": "3,3;4,3;1,1", "y": "1,1,-1"}


def test_li_hangs_example():
    """李航, 统计学习方法, example 2.1."""
    found = solved("perceptron", **THREE)
    assert [found[f"row_{t}"] for t in range(1, 8)] == [1, 3, 3, 3, 1, 3, 3]
    assert (found["w"], found["b"], found["updates"]) == ([1, 1], -3, 7)


def test_an_update_follows_the_students_row():
    typed = {"row_1": "1", "w_1": "3, 3", "b_1": "1", "row_2": "2", "w_2": "7, 6", "b_2": "2"}
    assert marked("perceptron", THREE, **typed)[3:] == [("wrong", 0, "right-row"), FOLLOWED, FOLLOWED]


def test_a_row_on_the_boundary_is_wrong():
    given = {"X": "2,0;1,1;0,3", "y": "1,1,1", "w": "1,-1", "updates": 1}
    assert marked("perceptron", given, row_1="3") == [("wrong", 0, "zero-is-right")]


def test_words_in_a_data_file_become_signs(run_json, tmp_path):
    path = tmp_path / "fruit.csv"
    path.write_text("width,height,ripe\n3,3,yes\n4,3,yes\n1,1,no\n")
    assert run_json("solve", "perceptron", "--data", path)["given"]["y"] == [1, 1, -1]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"X": "0,0;1,1;0,1;1,0", "y": "1,1,-1,-1"}, "separable"),
        (THREE | {"alpha": 0}, "above 0"),
    ],
)
def test_data_with_no_answer_are_explained(given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve("perceptron", **given)
