import numpy as np
import pytest
from scipy.stats import norm

import quizgen
from tests.support.classes import write
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved


def oracle(query, X=None, labels=None, prior=None, means=None, variances=None, divisor="n", **words):
    classes = list(dict.fromkeys(labels or range(1, len(prior) + 1)))
    if X:
        groups = [np.array(X)[np.array(labels) == label] for label in classes]
        prior, means = [len(rows) / len(X) for rows in groups], [rows.mean(axis=0) for rows in groups]
        variances = [rows.var(axis=0, ddof=divisor == "n-1") for rows in groups]

    def log_joint(x):
        return np.log(prior) + norm.logpdf(x, means, np.sqrt(variances)).sum(axis=1)

    # The log odds are quadratic, so their values at 0 and at ±1 along each axis give the coefficients.
    steps, joint = np.eye(len(query)), np.exp(log_joint(query))
    b, up, down = (np.array([-np.diff(log_joint(x))[0] for x in sign * steps]) for sign in (0, 1, -1))
    found = {"prior": prior, "means": means, "variances": variances, "density": joint / prior}
    found |= {"posterior": joint / joint.sum(), "class": classes[joint.argmax()]}
    return found | {"quad": (up + down) / 2 - b, "w": (up - down) / 2, "b": b[0]}


def homework():
    X = np.random.default_rng(2).normal(50_000, 20_000, (400, 10)).round(3)
    return {"X": X, "labels": ["accepted", "turned down"] * 200, "query": X[0]}


PEOPLE = {
    "X": [[6, 180, 12], [5.92, 190, 11], [5.58, 170, 12], [5.92, 165, 10],
          [5, 100, 6], [5.5, 150, 8], [5.42, 130, 7], [5.75, 150, 9]],
    "labels": ["male"] * 4 + ["female"] * 4,
    "query": [6, 130, 8],
    "divisor": "n-1",
}  # fmt: skip
TWO_BELLS = {"prior": [0.5, 0.5], "means": [0, 2], "variances": [1, 1], "query": 1}


def test_people():
    """Wikipedia, "Naive Bayes classifier", person classification."""
    found = solved("gaussian-bayes", **PEOPLE)
    assert np.divide(found["density"], 2) == pytest.approx([6.1984e-9, 5.3778e-4], rel=1e-3)
    for name, value in oracle(**PEOPLE).items():
        assert_same(found[name], value, name)


def test_measurements_and_classes_from_a_file(run_json):
    rows = [f"{label},{','.join(map(str, row))}" for row, label in zip(PEOPLE["X"], PEOPLE["labels"], strict=True)]
    path = write("people.csv", "\n".join(["sex,height,weight,foot", *rows]))
    given = run_json("solve", "gaussian-bayes", "query=6,130,8", "--data", path)["given"]
    assert (given["X"], given["labels"], given["names"]) == (
        PEOPLE["X"],
        PEOPLE["labels"],
        ["height", "weight", "foot"],
    )


def test_equal_variances_give_a_linear_boundary_and_a_tie_on_it():
    found = solved("gaussian-bayes", **TWO_BELLS)
    assert [found[name] for name in ("quad", "w", "b", "class")] == [[0], [-2], 2, 1]
    assert marked("gaussian-bayes", TWO_BELLS, **{"class": "2"})[0][0] == "correct"


def test_three_classes_have_no_one_boundary():
    found = solved("gaussian-bayes", prior="1/3,1/3,1/3", means="0,2,5", variances="1,1,4", query=4)
    assert (list(found), found["class"]) == (["density", "posterior", "class"], 3)


@pytest.mark.parametrize(("divisor", "message"), [("n", "variance 0"), ("n-1", "only one row")])
def test_a_class_of_one_row_is_explained(divisor, message):
    with pytest.raises(quizgen.QuizgenError, match=message):
        quizgen.solve("gaussian-bayes", X="1;2;5", labels="a,a,b", query=3, divisor=divisor)
