import numpy as np
import pytest
from sklearn.metrics import roc_auc_score, roc_curve

import quizgen
from tests.support.oracles import assert_has_oracle_answers
from tests.support.problems import marked, solved

RIGHT, FOLLOWED = ("correct", 1, None), ("follow-through", 1, None)


def oracle(y, scores, setting=None):
    fpr, tpr, _ = roc_curve(y, scores, drop_intermediate=False)
    return {"fpr": fpr, "tpr": tpr, "auc": roc_auc_score(y, scores)}


def homework():
    random = np.random.default_rng(1)
    return {"y": random.integers(0, 2, 200), "scores": random.normal(0, 1, 200).round(2)}


def test_real_data():
    assert_has_oracle_answers("roc", homework())


FOUR = {"y": "0,0,1,1", "scores": "0.1,0.4,0.35,0.8"}


def test_scikit_learns_example():
    """From the documentation of roc_curve and auc."""
    assert solved("roc", **FOUR) == {"fpr": [0, 0, 0.5, 0.5, 1], "tpr": [0, 0.5, 0.5, 1, 1], "auc": 0.75}


def test_equal_scores_make_the_diagonal():
    assert solved("roc", y="1,1,0", scores="3,3,3") == {"fpr": [0, 1], "tpr": [0, 1], "auc": 0.5}


def test_the_area_follows_the_students_curve():
    assert marked("roc", FOUR, fpr="0 0 0.5 0.5 1", tpr="0 0.5 1 1 1", auc="0.875")[2] == FOLLOWED


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"y": "1,1", "scores": "1,2"}, "both positive"),
        ({"y": "1,2", "scores": "1,2"}, "whole number"),
    ],
)
def test_data_with_no_answer_are_explained(given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve("roc", **given)
