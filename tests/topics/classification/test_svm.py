from itertools import combinations

import numpy as np
import pytest
from sklearn.svm import SVC

import quizgen
from tests.support.oracles import assert_has_oracle_answers
from tests.support.problems import drawn, marked, solved

RIGHT, FOLLOWED = ("correct", 1, None), ("follow-through", 1, None)


def oracle(X, y, kernel="linear", degree=2, coef=1, query=None, **story):
    """Tries every set of rows as those with positive multipliers, and keeps the shortest that is optimal."""
    X, y, best = np.array(X, dtype=float), np.array(y), []

    def K(z):
        return X @ z if kernel == "linear" else (X @ z + coef) ** degree

    gram = K(X.T)
    for rows in (list(each) for size in range(2, len(y) + 1) for each in combinations(range(len(y)), size)):
        system = np.block([[gram[np.ix_(rows, rows)] * y[rows], np.ones((len(rows), 1))], [y[rows], 0]])
        *sizes, b = np.linalg.lstsq(system, [*y[rows], 0], rcond=1e-11)[0]
        alpha = np.zeros(len(y))
        alpha[rows] = sizes
        slack = y * (gram @ (alpha * y) + b) - 1
        if min(*alpha, *slack) > -1e-7 and max(*abs(slack[rows]), abs(alpha @ y)) < 1e-7:
            best.append((alpha, b, np.flatnonzero(slack < 1e-7) + 1))
    alpha, b, support = min(best, key=lambda each: each[0] @ each[0])
    found = {"support": support, "alpha": alpha, "b": b, "margin": 2 / alpha.sum() ** 0.5}
    found |= {"w": alpha * y @ X} if kernel == "linear" else {"gram": gram}
    if query is not None:
        score = alpha * y @ K(np.array(query)) + b
        found |= {"score": score, "class": np.sign(score)}
    return found


def homework():
    y = np.tile([1, -1], 40)
    return {"X": (np.random.default_rng(1).normal(0, 1, (80, 4)) + 2 * y[:, None]).round(2), "y": y, "query": [1] * 4}


def test_real_data():
    given = homework()
    model, found = SVC(kernel="linear", C=1e8, tol=1e-9).fit(given["X"], given["y"]), solved("svm", **given)
    assert found["support"] == sorted(model.support_ + 1)
    np.testing.assert_allclose([*found["w"], found["b"]], [*model.coef_[0], *model.intercept_], atol=1e-4)


@pytest.mark.parametrize("seed", range(30))
def test_crowded_grids_with_repeats_and_many_rows_on_the_margin(seed):
    X = np.vstack([[[0, 0], [2, 2]], np.random.default_rng(seed).integers(0, 3, (5, 2))])
    y = np.where(X @ [1, seed % 2] > 1, 1, -1)
    assert_has_oracle_answers("svm", {"X": X, "y": y, "kernel": "linear" if seed % 3 else "poly"})


THREE = {"X": "3,3;4,3;1,1", "y": "1,1,-1"}


def test_li_hangs_example():
    """李航, 统计学习方法, examples 7.1 and 7.2."""
    expected = {"support": [1, 3], "alpha": [0.25, 0, 0.25], "w": [0.5, 0.5], "b": -2, "margin": pytest.approx(8**0.5)}
    assert solved("svm", **THREE) == expected


def test_later_parts_follow_the_students_support_vectors():
    """Rows 2 and 3 are (3, 2) apart, so α = 2/13."""
    typed = {"support": "2, 3", "alpha": "0, 2/13, 2/13", "w": "6/13, 4/13", "b": "-23/13", "margin": "√13"}
    assert marked("svm", THREE, **typed)[1:] == [FOLLOWED] * 4


def test_drawn_multipliers_are_unique():
    for item in drawn("svm", "hard", 80):
        values = item.problem.values
        X = np.array([values["X"][row - 1] for row in values["support"]])
        features = X if values["kernel"] == "linear" else np.hstack([X, X**2])
        assert np.linalg.matrix_rank(features[1:] - features[0]) == len(X) - 1


def test_a_score_of_zero_is_either_class():
    given = THREE | {"query": "2,2"}
    assert solved("svm", **given)["class"] == 1
    assert marked("svm", given, **{"class": "-1"}) == [RIGHT]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"X": "0,0;1,1;0,1;1,0", "y": "1,1,-1,-1"}, "cannot be separated"),
        ({"X": "1;1", "y": "1,-1", "kernel": "poly"}, "cannot be separated"),
        ({"X": "1;2", "y": "1,1"}, "same label"),
        ({"X": [[0], [1]] * 16, "y": [1, -1] * 16}, "More than 30"),
        ({"X": [[0]] * 201, "y": [1] * 201}, "at most 200"),
    ],
)
def test_data_with_no_answer_are_explained(given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve("svm", **given)
