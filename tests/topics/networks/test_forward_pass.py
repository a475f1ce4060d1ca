import numpy as np
import pytest

import quizgen
from tests.support.networks import ACTIVATIONS, MAZUR, random_network
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved


def oracle(x, W, V, b=0, c=0, hidden="relu", output="linear", setting=None):
    z = np.dot(W, x) + b
    o = np.dot(V, ACTIVATIONS[hidden](z)) + c
    return {"z": z, "h": ACTIVATIONS[hidden](z), "o": o, "y_hat": ACTIVATIONS[output](o)}


def homework():
    return random_network(20, 20, 10) | {"hidden": "tanh", "output": "softmax"}


def test_mazurs_example():
    assert_same(solved("forward-pass", **MAZUR)["y_hat"], [0.75136507, 0.772928465])


@pytest.mark.parametrize("output", ["linear", "sigmoid", "softmax"])
@pytest.mark.parametrize("hidden", ["relu", "sigmoid", "tanh", "linear"])
def test_every_activation(hidden, output):
    given = random_network(3, 4, 2) | {"hidden": hidden, "output": output}
    for name, value in solved("forward-pass", **given).items():
        assert_same(value, oracle(**given)[name], name)


@pytest.mark.parametrize("order", ["xWV", "VWx"])
def test_one_output_typed_as_a_flat_list(order):
    given = {"x": "1,2", "W": "1,0;0,1;1,1", "V": "1,2,3"}
    assert solved("forward-pass", **{name: given[name] for name in order})["y_hat"] == [14]


def test_a_transposed_matrix_costs_one_part():
    given = {"x": [1, 2], "W": [[1, 2], [3, -4]], "V": [[2, 1]]}
    assert marked("forward-pass", given, z="7, -6", h="7, 0", o="14") == [
        ("wrong", 0, "transposed"),
        *[("follow-through", 1, None)] * 2,
    ]


def test_sizes_that_do_not_fit_are_refused():
    with pytest.raises(quizgen.QuizgenError, match="W"):
        quizgen.solve("forward-pass", x=[1, 2, 3], W=[[1, 2], [3, 4]], V=[[1, 1]])
