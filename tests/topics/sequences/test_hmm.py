from itertools import pairwise, product

import numpy as np
import pytest

import quizgen
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved


def oracle(start, transition, emission, observations, **wording):
    """Lists every path."""
    found, states = {}, range(len(start))
    for t in range(1, len(observations) + 1):
        chances = {
            path: start[path[0]]
            * np.prod([transition[a][b] for a, b in pairwise(path)])
            * np.prod([emission[state][seen - 1] for state, seen in zip(path, observations, strict=False)])
            for path in product(states, repeat=t)
        }
        ending = [[chance for path, chance in chances.items() if path[-1] == state] for state in states]
        found |= {f"forward_{t}": np.sum(ending, 1), f"delta_{t}": np.max(ending, 1)}
    best = max(chances, key=chances.get)
    return found | {"probability": np.sum(ending), "path_probability": chances[best], "path": np.add(best, 1)}


def homework():
    random = np.random.default_rng(2)
    start, *rows = random.multinomial(1000, [1 / 8] * 8, 17) / 1000
    return {"start": start, "transition": rows[:8], "emission": rows[8:], "observations": random.integers(1, 9, 12)}


BOXES = {
    "start": [0.2, 0.4, 0.4],
    "transition": [[0.5, 0.2, 0.3], [0.3, 0.5, 0.2], [0.2, 0.3, 0.5]],
    "emission": [[0.5, 0.5], [0.4, 0.6], [0.7, 0.3]],
    "observations": [1, 2, 1],
}


def test_boxes_and_balls():
    """李航, 统计学习方法, examples 10.2 and 10.3."""
    found = solved("hmm", **BOXES)
    assert_same([found["probability"], found["path_probability"], *found["path"]], [0.130218, 0.0147, 3, 3, 3])
    assert marked("hmm", BOXES, path="3, 2, 3")[0][2] == "no-backtracking"


@pytest.mark.parametrize("typed", ["green, green, green", "GGG", "3 3 3"])
def test_a_path_in_words_or_numbers(typed):
    assert marked("hmm", BOXES | {"states": "red,blue,green"}, path=typed) == [("correct", 1, None)]


def test_tied_paths_are_right_only_as_wholes():
    given = {"start": [0.5, 0.5], "transition": [[0.1, 0.9], [0.9, 0.1]], "emission": "1;1", "observations": [1, 1]}
    assert solved("hmm", **given)["path"] == [2, 1]
    is_right = [marked("hmm", given, path=path)[0][0] == "correct" for path in ("2 1", "1 2", "1 1", "2 2")]
    assert is_right == [True, True, False, False]


def test_the_longest_sequence_is_solved_and_marked():
    given = BOXES | {"observations": [1, 2] * 50, "algorithm": "forward"}
    column = np.multiply(given["start"], np.array(given["emission"])[:, 0])
    for seen in given["observations"][1:]:
        column = column @ given["transition"] * np.array(given["emission"])[:, seen - 1]
    assert solved("hmm", **given)["probability"] / column.sum() == pytest.approx(1)
    assert marked("hmm", given, probability="0.3")[0][0] == "wrong"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"observations": [1, 3]}, "from 1 to 2"),
        ({"transition": [[0.5, 0.2, 0.3]] * 2}, "a row and a column"),
        ({"transition": [[0.8, 0.8, 0.8], [0.1] * 3, [0.1] * 3]}, "transposed"),
        ({"emission": [[1, 0]] * 3}, "probability 0"),
        ({"states": "a,a,b"}, "3 different names"),
    ],
)
def test_bad_models_are_explained(change, reason):
    with pytest.raises(quizgen.QuizgenError, match=reason):
        quizgen.solve("hmm", **BOXES | change)
