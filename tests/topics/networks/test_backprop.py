import numpy as np
import pytest
from scipy.special import xlogy

import quizgen
from tests.support.networks import ACTIVATIONS, MAZUR, random_network
from tests.support.oracles import assert_same
from tests.support.problems import solved


def oracle(x, W, V, y, alpha, b=0, c=0, hidden="relu", output="linear", loss="squared", asks=None, setting=None):
    """Gradients by central differences, with no chain rule."""
    y = np.array(y)
    net = {"W": np.array(W, float), "V": np.array(V, float), "b": np.zeros(len(W)) + b, "c": np.zeros(len(V)) + c}

    def run(W, V, b, c):
        h = ACTIVATIONS[hidden](W @ x + b)
        p = ACTIVATIONS[output](V @ h + c)
        if loss == "squared":
            return {"h": h, "y_hat": p, "cost": np.sum((p - y) ** 2) / 2}
        return {"h": h, "y_hat": p, "cost": -np.sum(xlogy(y, p) + (output == "sigmoid") * xlogy(1 - y, 1 - p))}

    found = run(**net)
    for name, gradient in {"W": "dW", "V": "dV", "b": "delta_z", "c": "delta_o"}.items():
        nudges = 1e-6 * np.eye(net[name].size).reshape(-1, *net[name].shape)
        up, down = ([run(**net | {name: net[name] + way * each})["cost"] for each in nudges] for way in (1, -1))
        found[gradient] = np.subtract(up, down).reshape(net[name].shape) / 2e-6
        found[f"{name}_1"] = net[name] - alpha * found[gradient]
    return found


def homework():
    return random_network(12, 10, 3) | {"y": [0, 1, 0], "alpha": 0.1, "output": "softmax", "loss": "cross-entropy"}


def test_mazurs_example():
    found = solved("backprop", **MAZUR, y=[0.01, 0.99], alpha=0.5)
    assert_same(found["cost"], 0.298371109)
    assert_same(found["V_1"], [[0.35891648, 0.408666186], [0.511301270, 0.561370121]])
    assert_same(found["W_1"], [[0.149780716, 0.19956143], [0.24975114, 0.29950229]])


@pytest.mark.parametrize("hidden", ["relu", "sigmoid", "tanh", "linear"])
@pytest.mark.parametrize(
    ("output", "loss"),
    [("linear", "squared"), *((o, loss) for o in ("sigmoid", "softmax") for loss in ("squared", "cross-entropy"))],
)
def test_every_activation_and_loss(hidden, output, loss):
    given = random_network(2, 4, 3) | {"y": [0.2, 1, 0], "alpha": 0.3, "hidden": hidden, "output": output, "loss": loss}
    found, expected = solved("backprop", **given), oracle(**given)
    assert set(found) == set(expected)
    for name, value in found.items():
        assert_same(value, expected[name], name)


def test_relu_has_no_slope_at_zero():
    assert solved("backprop", x=[1, 1], W=[[1, -1]], V=[[2]], y=[1], alpha=1)["delta_z"] == [0]


@pytest.mark.parametrize("more", [{"y": [1]}, {"y": [-1], "output": "sigmoid"}])
def test_cross_entropy_needs_probabilities(more):
    with pytest.raises(quizgen.QuizgenError, match="compares probabilities"):
        quizgen.solve("backprop", x=[1], W=[[1]], V=[[2]], alpha=1, loss="cross-entropy", **more)
