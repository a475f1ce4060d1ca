import json

import numpy as np
import pytest

import quizgen
from tests.support.problems import marked, solved


def oracle(shape, layers, asks=None, setting=None):
    """Counts the windows' positions, and the entries of the arrays of weights."""
    found = {"total": 0}
    for n, layer in enumerate(layers, start=1):
        if layer["type"] == "dense":
            arrays, shape = [(*shape, layer["units"]), layer["units"]], [layer["units"]]
        else:
            size, pad, filters = layer["size"], layer.get("padding", 0), layer.get("filters")
            stride = layer.get("stride", 1 if filters else size)
            arrays = [(size, size, shape[2], filters), filters] if filters else []
            sides = [sum(at + size <= side + pad for at in range(-pad, side + pad, stride)) for side in shape[:2]]
            shape = [*sides, filters or shape[2]]
        found |= {f"shape_{n}": shape, f"params_{n}": sum(np.broadcast_to(0, each).size for each in arrays)}
        found["total"] += found[f"params_{n}"]
    return found


def homework():
    blocks = [f"conv size=3 filters={64 * 2**at} padding=1; " * 3 + "pool size=2; " for at in range(5)]
    return {"shape": [224, 224, 3], "layers": "".join(blocks) + "dense units=4096; dense units=1000"}


MNIST = {
    "shape": "28,28,1",
    "layers": "conv size=3 filters=32; pool size=2; conv size=3 filters=64; pool size=2; dense units=10",
}


def test_the_keras_example():
    """Chollet, Simple MNIST convnet."""
    found = solved("network-size", **MNIST)
    assert [found[f"params_{n}"] for n in range(1, 6)] == [320, 0, 18496, 0, 16010]
    assert (found["shape_4"], found["shape_5"], found["total"]) == ([5, 5, 64], [10], 34826)


def test_layers_as_json():
    layers = [{"type": "dense", "units": 100}, {"type": "dense", "units": 10}]
    assert solved("network-size", shape=784, layers=json.dumps(layers)) == oracle([784], layers)


def test_a_wrong_shape_is_followed_through():
    assert marked("network-size", MNIST, shape_4="6, 6, 64", params_5="23050")[1] == ("follow-through", 1, None)


@pytest.mark.parametrize(
    ("layers", "reason"),
    [
        ("conv 3 32", "Give from 1 to 50"),
        ([], "Give from 1 to 50"),
        ("conv size=3", "Layer 1 is not understood"),
        ("pool size=2 stride=0", "Layer 1 is not understood"),
        ([{"type": ["conv"]}, 3], "Layer 1 is not understood"),
        ("dense units=4; pool size=2", "Layer 2 needs a height"),
        ("pool size=29", "larger than its input"),
    ],
)
def test_bad_layers_are_explained(layers, reason):
    with pytest.raises(quizgen.QuizgenError, match=reason):
        quizgen.solve("network-size", shape=[28, 28, 1], layers=layers)
