import numpy as np
import pytest
from sklearn.decomposition import PCA

import quizgen
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved


def oracle(k=1, divisor="n", X=None, cov=None, setting=None):
    found = {}
    if X is not None:
        cov = np.cov(X, rowvar=False, ddof=int(divisor == "n-1"))
        found = {"mean": np.mean(X, axis=0), "cov": cov}
    values, vectors = np.linalg.eigh(cov)
    components = vectors.T[::-1][:k] if X is None else PCA(k).fit(X).components_
    components = np.array([row * np.sign(row[abs(row) > 1e-9][0]) for row in components])
    if X is not None:
        found["scores"] = (X - found["mean"]) @ components.T
    return found | {"eigenvalues": values[::-1], "explained": values[::-1] / values.sum(), "components": components}


def homework():
    return {"X": np.random.default_rng(2).normal(50_000, 20_000, (100, 10)).round(3), "k": 3}


# Centred: (−1, −2), (−1, 0), (0, 0), (2, 1), (0, 1). C = [6 4; 4 6]/5, with eigenvalues 2 and 2/5 along (1, ±1).
POINTS = {"X": [[1, 1], [1, 3], [2, 3], [4, 4], [2, 4]]}
SCORES, FLIPPED = "-2.12, -0.71, 0, 2.12, 0.71", "2.12, 0.71, 0, -2.12, -0.71"
RIGHT = ("correct", 1, None)


@pytest.mark.parametrize("typed", ["(0.71, 0.71)", "(1, 1)/√2", "-1/√2 (1, 1)", "±(0.707, 0.707)", "[-√2/2; -√2/2]"])
def test_a_direction_in_either_sign(typed):
    assert marked("pca", POINTS, components=typed) == [RIGHT]


def test_scores_follow_the_students_own_sign():
    assert marked("pca", POINTS, components="-0.71, -0.71", scores=FLIPPED) == [RIGHT, RIGHT]
    assert marked("pca", POINTS, scores=FLIPPED) == marked("pca", POINTS, scores=SCORES) == [RIGHT]
    assert marked("pca", POINTS, components="0.71, 0.71", scores=FLIPPED)[1][1] < 0.5
    assert marked("pca", POINTS, components="-0.71, -0.71", scores="2.12, -0.71, 0, 2.12, -0.71")[1][1] < 1


def test_a_direction_is_right_only_as_a_whole():
    matrix = {"cov": [[5, 2], [2, 2]]}  # 6 along (2, 1), and 1 along (1, −2)
    assert marked("pca", matrix, components="0.89, -0.45") == [("wrong", 0, None)]
    assert marked("pca", matrix, components="-0.45, 0.89") == [("wrong", 0, "smallest")]
    assert marked("pca", matrix, components="2, 1") == [("wrong", 0, "not-unit")]
    assert marked("pca", matrix, components="0.9, 0.4") == [("partial", 0.5, "rounding")]
    assert marked("pca", matrix | {"k": 2}, components="-0.89 -0.45; 0.45 -0.89") == [RIGHT]


def test_eigenvalues_are_exact():
    matrix = {"cov": [[1, -2, 0], [-2, 5, 0], [0, 0, "1/3"]]}
    assert marked("pca", matrix, eigenvalues="3 + 2√2, 1/3, 3 - √8") == [RIGHT]
    assert ["sqrt(2)" in text for text in solved("pca", "exact", **matrix)["eigenvalues"]] == [True, False, True]


def test_smiths_tutorial():
    """L. Smith, A Tutorial on Principal Components Analysis (2002), whose signs are the opposite."""
    x = [2.5, 0.5, 2.2, 1.9, 3.1, 2.3, 2, 1, 1.5, 1.1]
    y = [2.4, 0.7, 2.9, 2.2, 3.0, 2.7, 1.6, 1.1, 1.6, 0.9]
    found = solved("pca", X=np.transpose([x, y]), divisor="n-1")
    assert_same(found["eigenvalues"], [1.28402771, 0.0490833989])
    assert_same([*found["components"][0], *found["scores"][0]], [0.677873399, 0.735178656, 0.82797019])


@pytest.mark.parametrize(("rows", "features", "k"), [(30, 3, 3), (4, 6, 2), (60, 12, 4), (5, 1, 1)])
def test_real_data(rows, features, k):
    X = np.random.default_rng(rows).normal(5, 2, (rows, features)).round(2)
    found = solved("pca", X=X, k=k)
    for name, expected in oracle(k, X=X, cov=None).items() if features > 1 else [("eigenvalues", [X.var()])]:
        assert_same(found[name], expected, name)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"cov": "2,0;0,2"}, "repeated"),
        ({"cov": "1,2;3,4"}, "symmetric"),
        ({"cov": "1,3;3,1"}, "negative eigenvalue"),
        ({"X": "1,2;1,2"}, "no variance"),
        ({"X": "1,2;3,5", "k": 3}, "at most 2"),
    ],
)
def test_data_with_no_answer_are_explained(given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve("pca", **given)
