import numpy as np
import pytest

import quizgen
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved


def oracle(transitions, gamma, steps=2, v=0, policy=None, **wording):
    states, actions = np.max(transitions, axis=0)[:2].astype(int)
    moves, rewards = np.zeros((states, actions, states + 1)), np.zeros((states, actions))
    for state, action, after, chance, reward in transitions:
        moves[state - 1, action - 1, after] += chance
        rewards[state - 1, action - 1] += chance * reward
    moves, found, v = moves[..., 1:], {}, np.zeros(states) + v
    if policy:
        chosen = np.arange(states), np.subtract(policy, 1)
        return {"v_pi": np.linalg.solve(np.eye(states) - gamma * moves[chosen], rewards[chosen])}
    for n in range(1, steps + 1):
        found[f"q_{n}"] = q = rewards + gamma * moves @ v
        found[f"v_{n}"] = v = q.max(axis=1)
    return found | {"greedy": q.argmax(axis=1) + 1}


def homework():
    random = np.random.default_rng(2)
    pairs = [(state, action) for state in range(1, 17) for action in range(1, 5)]
    rows = [[*pair, random.integers(17), p, round(random.normal(), 2)] for pair in pairs for p in (0.8, 0.1, 0.1)]
    return {"transitions": rows, "gamma": 0.95, "steps": 3}


ROWS = [[1, 1, 1, 1, 1], [1, 2, 1, 0.5, 2], [1, 2, 2, 0.5, 2], [2, 1, 1, 0.5, 1], [2, 1, 2, 0.5, 1], [2, 2, 0, 1, -10]]
CAR = {"transitions": ROWS, "gamma": 1}


def test_the_racing_car():
    """The racing car of UC Berkeley's CS188, with a discount of 0.8."""
    given = CAR | {"gamma": 0.8, "actions": "slow,fast"}
    found = solved("value-iteration", **given)
    assert (found["v_2"], found["greedy"]) == ([3.2, 2.2], [2, 1])
    assert marked("value-iteration", given, greedy="fast, slow") == [("correct", 1, None)]


@pytest.mark.parametrize("more", [{"steps": 100, "gamma": 0.9}, {"v": [1, -2]}, {"v": 3}, {"policy": [2, 2]}])
def test_long_runs_starting_values_and_policies(more):
    found, expected = solved("value-iteration", **CAR | more), oracle(**CAR | more)
    assert set(found) == set(expected)
    for name, value in found.items():
        assert_same(value, expected[name], name)


def test_the_end_of_a_long_run_is_marked():
    given = CAR | {"steps": 100, "gamma": 0.9}
    assert marked("value-iteration", given, v_99="3, 4")[0][0] == "wrong"


def test_either_action_of_a_tie_is_right():
    given = {"transitions": "1,1,0,1,2;1,2,0,1,2", "gamma": 0.5}
    assert solved("value-iteration", **given)["greedy"] == [1]
    assert [marked("value-iteration", given, greedy=typed)[0][0] for typed in ("1", "a2")] == ["correct"] * 2


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"policy": [1, 1]}, "for ever"),
        ({"policy": [1, 3]}, "an action from 1 to 2"),
        ({"v": [1, 2, 3]}, "each of the 2 states"),
        ({"transitions": ROWS[:-1]}, "State 2 has no row for action 2"),
        ({"transitions": [ROWS[0], *ROWS[2:]]}, "add up to 1"),
        ({"transitions": [[0, 1, 1, 1, 1]]}, "Row 1"),
        ({"transitions": [[1, 1, 1]]}, "five numbers"),
    ],
)
def test_bad_processes_are_explained(change, reason):
    with pytest.raises(quizgen.QuizgenError, match=reason):
        quizgen.solve("value-iteration", **CAR | change)
