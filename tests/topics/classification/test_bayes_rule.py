import numpy as np
import pytest

import quizgen
from tests.support.problems import marked, solved


def oracle(prior, likelihood, loss=None, **words):
    joint = np.multiply(prior, likelihood)
    found = {"joint": joint, "evidence": joint.sum(), "posterior": joint / joint.sum(), "class": joint.argmax() + 1}
    risk = np.dot(loss or [prior], found["posterior"])
    return found | {"risk": risk, "action": risk.argmin() + 1}


def homework():
    random = np.random.default_rng(2)
    return {"prior": [0.1] * 10, "likelihood": random.random(10).round(5), "loss": random.integers(0, 9999, (11, 10))}


CELLS = {"prior": [0.9, 0.1], "likelihood": [0.2, 0.4], "loss": [[0, 6], [1, 0]]}


def test_the_least_risk_need_not_suit_the_likeliest_class():
    """The normal and abnormal cells of Chinese pattern recognition courses."""
    found = solved("bayes-rule", "exact", **CELLS)
    assert (found["posterior"], found["risk"]) == (["9/11", "2/11"], ["12/11", "9/11"])
    assert (found["class"], found["action"]) == ("1", "2")
    assert marked("bayes-rule", CELLS, risk="2/11, 54/11") == [("wrong", 0, "transposed")]


def test_a_named_action_is_a_word_or_its_number():
    given = CELLS | {"loss": [[0, 6], [1, 0], [0.5, 0.5]], "actions": "clear,refer,retest"}
    assert solved("bayes-rule", **given)["action"] == 3
    verdicts = [marked("bayes-rule", given, action=typed)[0][0] for typed in ("Retest", "3", "refer")]
    assert verdicts == ["correct", "correct", "wrong"]


def test_either_class_of_a_tie_is_right():
    tie = {"prior": [0.8, 0.2], "likelihood": [0.1, 0.4]}
    assert [marked("bayes-rule", tie, **{"class": typed})[0][0] for typed in "12"] == ["correct"] * 2


@pytest.mark.parametrize(
    ("change", "message"), [({"prior": [0.5, 0.2]}, "add up to 0.7"), ({"likelihood": [0, 0]}, "no posterior")]
)
def test_data_with_no_answer(change, message):
    with pytest.raises(quizgen.QuizgenError, match=message):
        quizgen.solve("bayes-rule", **CELLS | change)
