import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import quizgen
from tests.support.oracles import assert_has_oracle_answers
from tests.support.problems import marked, solved

RIGHT, FOLLOWED = ("correct", 1, None), ("follow-through", 1, None)


def oracle(X, labels, query, **story):
    """scikit-learn pools the covariance with the divisor n, and its direction points to the second class."""
    y = [int(label != labels[0]) for label in labels]
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    w = -model.coef_[0] / len(y)
    threshold, score = w @ model.means_.mean(axis=0), w @ query
    found = {"means": model.means_, "sw": model.covariance_ * len(y), "w": w, "threshold": threshold, "score": score}
    return found | {"class": labels[y.index(int(score < threshold))]}


def homework():
    X = np.random.default_rng(1).normal(500, 200, (100, 6)).round(2)
    return {"X": X[1:], "labels": ["b", "a", "a"] * 33, "query": X[0]}


def test_real_data():
    assert_has_oracle_answers("lda", homework())


def test_teknomos_chip_rings():
    """K. Teknomo, Discriminant Analysis Tutorial: the new ring fails."""
    X = "2.95,6.63;2.53,7.79;3.57,5.65;3.16,5.47;2.58,4.46;2.16,6.22;3.27,3.52"
    assert solved("lda", X=X, labels=["passed"] * 4 + ["failed"] * 3, query="2.81,5.46")["class"] == "failed"


# Means 1 and 5, and S = 4, so w = −1 and the threshold is −3.
LINE = {"X": "0;2;4;6", "labels": "a,a,b,b"}


def test_a_reversed_direction_is_named_and_followed():
    marks = marked("lda", LINE | {"query": "2"}, means="1; 5", w="1", threshold="3", score="2")
    assert marks[1:] == [("wrong", 0, "sign"), FOLLOWED, FOLLOWED]


def test_on_the_threshold_either_class_is_right():
    assert solved("lda", **LINE, query="3")["class"] == "a"
    assert marked("lda", LINE | {"query": "3"}, **{"class": "b"}) == [RIGHT]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"X": "1;2;3", "labels": "a,b,c"}, "exactly two"),
        ({"X": "1;2", "labels": "a,a"}, "exactly two"),
        ({"X": "1,1;2,2;4,4;5,5", "labels": "a,a,b,b"}, "singular"),
    ],
)
def test_data_with_no_answer_are_explained(given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve("lda", **given)
