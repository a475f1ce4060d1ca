import numpy as np
import pytest
from scipy.signal import correlate2d

import quizgen
from tests.support.classes import write
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved


def oracle(image, kernel, bias=0, stride=1, padding=0, activation="none", pool=None, pooling="max", **wording):
    features = correlate2d(np.pad(image, padding), kernel, "valid")[::stride, ::stride] + bias
    features = np.maximum(features, 0) if activation == "relu" else features
    found = {"shape": features.shape, "feature_map": features}
    if pool:
        rows, columns = np.array(features.shape) // pool
        blocks = features[: rows * pool, : columns * pool].reshape(rows, pool, columns, pool)
        found["pooled"] = getattr(blocks, pooling)(axis=(1, 3))
    return found


def homework():
    random = np.random.default_rng(2)
    return {"image": random.integers(0, 256, (20, 20)), "kernel": random.normal(size=(5, 5)).round(2), "pool": 2}


D2L = {"image": [[0, 1, 2], [3, 4, 5], [6, 7, 8]], "kernel": [[0, 1], [2, 3]]}


def test_cross_correlation():
    """Zhang, Lipton, Li and Smola, Dive into Deep Learning, Convolutions for Images."""
    assert solved("convolution", **D2L) == {"shape": [2, 2], "feature_map": [[19, 25], [37, 43]]}
    assert marked("convolution", D2L, feature_map="5, 11; 23, 29") == [("wrong", 0, "flipped")]


@pytest.mark.parametrize(("stride", "padding", "pooling"), [(1, 0, "mean"), (2, 1, "max"), (3, 4, "mean")])
def test_oblongs_with_incomplete_windows(stride, padding, pooling):
    random = np.random.default_rng(stride)
    given = {"image": random.integers(0, 9, (6, 9)), "kernel": random.normal(size=(2, 3)).round(1), "bias": -0.5}
    given |= {"stride": stride, "padding": padding, "pool": 2, "pooling": pooling, "activation": "relu"}
    for name, value in solved("convolution", **given).items():
        assert_same(value, oracle(**given)[name], name)


@pytest.mark.parametrize("more", [{"kernel": [[1] * 4] * 4}, {"pool": 3}])
def test_a_window_that_fits_nowhere_is_explained(more):
    with pytest.raises(quizgen.QuizgenError, match="larger than"):
        quizgen.solve("convolution", **D2L | more)


def test_a_data_file_is_the_image(run_json):
    found = run_json("solve", "convolution", "kernel=0,1;2,3", "--data", write("image.csv", "0,1,2\n3,4,5\n6,7,8\n"))
    assert found["given"]["image"] == D2L["image"]
