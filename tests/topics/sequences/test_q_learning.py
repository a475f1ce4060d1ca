import numpy as np
import pytest

import quizgen
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved


def oracle(q, experience, alpha, gamma, **wording):
    q, found = np.array(q, float), {"targets": [], "updated": []}
    for n, (state, action, reward, after) in enumerate(experience, start=1):
        found[f"target_{n}"] = target = reward + (gamma * q[after - 1].max() if after else 0)
        q[state - 1, action - 1] += alpha * (target - q[state - 1, action - 1])
        found[f"updated_{n}"] = q[state - 1, action - 1]
        found["targets"].append(target)
        found["updated"].append(found[f"updated_{n}"])
    return found | {"q_final": q, "greedy": q.argmax(axis=1) + 1}


def homework():
    experience = np.random.default_rng(2).integers([1, 1, -9, 0], [13, 5, 9, 13], (500, 4)).tolist()
    return {"q": np.zeros((12, 4)), "experience": experience, "alpha": 0.1, "gamma": 0.95}


ROOMS = {"q": [[0] * 6] * 6, "experience": [[2, 6, 100, 6], [4, 2, 0, 2]], "alpha": 1, "gamma": 0.8}


def test_the_six_rooms():
    """The first two moves of the well-known tutorial, with its rooms numbered from 1."""
    found = solved("q-learning", **ROOMS)
    assert (found["updated"], found["greedy"]) == ([100, 80], [1, 6, 1, 2, 1, 1])


def test_any_action_of_a_tie_is_right():
    assert marked("q-learning", ROOMS, greedy="5, 6, 4, 2, 6, 3") == [("correct", 1, None)]


def test_a_long_run():
    for name, value in solved("q-learning", **homework()).items():
        assert_same(value, oracle(**homework())[name], name)


def test_one_move_typed_as_a_flat_list():
    assert solved("q-learning", q="1,2;4,3", experience="1,1,2,2", alpha=0.5, gamma=0.5)["updated"] == [2.5]


def test_a_later_move_follows_ones_own_update():
    given = {"q": "1,2;4,3", "experience": "1,2,6,2;2,1,1,1", "alpha": 0.2, "gamma": 0.5, "asks": "moves"}
    assert marked("q-learning", given, target_1="8", updated_1="6.8", target_2="4.4")[1:] == [
        ("wrong", 0, "swapped"),
        ("follow-through", 1, None),
    ]


@pytest.mark.parametrize("move", [[7, 1, 0, 1], [1, 0, 0, 1], [1, 1, 0, 1.5]])
def test_a_move_outside_the_table_is_explained(move):
    with pytest.raises(quizgen.QuizgenError, match="Row 2"):
        quizgen.solve("q-learning", **ROOMS | {"experience": [[1, 1, 0, 1], move]})
