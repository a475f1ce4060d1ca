import numpy as np
import pytest

import quizgen
from tests.support.oracles import assert_has_oracle_answers
from tests.support.problems import marked, solved

RIGHT, FOLLOWED = ("correct", 1, None), ("follow-through", 1, None)


def oracle(y, x=None, rounds=2, predictions=None, setting=None):
    y, found = np.array(y), {}
    weights, votes = np.ones(len(y)) / len(y), 0
    for t in range(1, (len(predictions) if predictions else rounds) + 1):
        if predictions:
            h = np.array(predictions[t - 1])
        else:
            values = np.unique(x)
            stumps = {(v, s): np.where(x < v, s, -s) for v in (values[1:] + values[:-1]) / 2 for s in (1, -1)}
            stump, h = min(stumps.items(), key=lambda item: round(weights @ (item[1] != y), 12))
            found[f"threshold_{t}"], found[f"sign_{t}"] = stump
        error = weights @ (h != y)
        alpha = np.log(1 / error - 1) / 2
        weights = weights * np.exp(-alpha * y * h)
        weights, votes = weights / weights.sum(), votes + alpha * h
        found |= {f"error_{t}": error, f"alpha_{t}": alpha, f"weights_{t}": weights}
    return found | {"predicted": np.where(votes > -1e-12, 1, -1)}


def homework():
    random = np.random.default_rng(1)
    return {"x": random.integers(0, 60, 100), "y": random.choice([1, -1], 100), "rounds": 4}


def test_real_data():
    assert_has_oracle_answers("adaboost", homework())
    assert_has_oracle_answers(
        "adaboost", {"y": [1, 1, -1, -1, 1], "predictions": [[1, 1, -1, 1, 1], [1, -1, -1, -1, -1]]}
    )


TEN = {"x": range(10), "y": [1, 1, 1, -1, -1, -1, 1, 1, 1, -1], "rounds": 3}


def test_li_hangs_example():
    """李航, 统计学习方法, example 8.1."""
    found = solved("adaboost", **TEN)
    assert [found[f"threshold_{t}"] for t in (1, 2, 3)] == [2.5, 8.5, 5.5]
    assert [round(found[f"alpha_{t}"], 4) for t in (1, 2)] == [0.4236, 0.6496]
    assert found["predicted"] == TEN["y"]


def test_a_data_file_gives_both_the_attribute_and_the_label(run_json, tmp_path):
    path = tmp_path / "fruit.csv"
    path.write_text("width,ripe\n2,yes\n4,no\n5,no\n7,yes\n8,no\n")
    given = run_json("solve", "adaboost", "--data", path)["given"]
    assert (given["x"], given["y"]) == ([2, 4, 5, 7, 8], [1, -1, -1, 1, -1])


def test_later_rounds_follow_the_other_tied_stump():
    weights = ", ".join(["1/14"] * 3 + ["1/6"] * 3 + ["1/14"] * 4)
    assert marked("adaboost", TEN, threshold_1="8.5", weights_1=weights, threshold_2="2.5") == [RIGHT] * 3


def test_weights_follow_an_alpha_without_its_half():
    """With α = ln 3 the wrong row gains a factor of 9 on the others."""
    given = {"y": [1, 1, 1, -1], "predictions": [[1, 1, 1, 1]]}
    marks = marked("adaboost", given, error_1="1/4", alpha_1="1.10", weights_1="0.083, 0.083, 0.083, 0.75")
    assert marks == [RIGHT, ("wrong", 0, "half-lost"), FOLLOWED]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"x": "1,2,3", "y": "1,1,-1"}, "no error"),
        ({"x": "1,1,2,2", "y": "1,-1,1,-1"}, "chance"),
        ({"x": "1,1", "y": "1,-1"}, "no threshold"),
        ({"y": "1,1,-1", "predictions": "-1,-1,-1"}, "chance"),
    ],
)
def test_data_with_no_answer_are_explained(given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve("adaboost", **given)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("rounds", [3, 4, 5])
def test_a_teacher_may_ask_for_more_rounds_at_any_level(level, rounds):
    names = [part.name for part in quizgen.generate("adaboost", 0, level, rounds=rounds).parts]
    assert names[-2:] == [f"weights_{rounds}", "predicted"]
