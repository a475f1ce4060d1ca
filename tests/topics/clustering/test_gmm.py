import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import norm

import quizgen
from tests.support.oracles import assert_same
from tests.support.problems import solved


def oracle(x, weights, means, variances, setting=None):
    x = np.array(x, dtype=float)[:, None]
    r = softmax(np.log(weights) + norm.logpdf(x, means, np.sqrt(variances)), axis=1)
    counts = r.sum(0)
    moved = (r * x).sum(0) / counts
    found = {"responsibility": r, "counts": counts, "weights_1": counts / len(x), "means_1": moved}
    return found | {"variances_1": (r * (x - moved) ** 2).sum(0) / counts}


def homework():
    x = np.random.default_rng(2).normal(170, 10, 200).round(1)
    return {"x": x, "weights": [0.2, 0.3, 0.5], "means": [160, 170, 180], "variances": [25, 30, 40]}


def test_mathematics_for_machine_learning():
    """Deisenroth, Faisal and Ong, the running example of chapter 11."""
    found = solved("gmm", x=[-3, -2.5, -1, 0, 2, 4, 5], weights=["1/3"] * 3, means=[-4, 0, 8], variances=[1, 0.2, 3])
    assert np.round(found["means_1"], 1).tolist() == [-2.7, -0.4, 3.7]
    assert np.round(found["variances_1"], 2).tolist() == [0.14, 0.44, 1.53]


FAR = {"x": [0, 1, 500, 1000, 1003], "weights": [0.4, 0.6], "means": [0, 1000], "variances": [1, 1]}


@pytest.mark.parametrize("given", [homework(), FAR, {"x": [2], "weights": [1], "means": [0], "variances": [3]}])
def test_own_data(given):
    expected = oracle(**given)
    for name, value in solved("gmm", **given).items():
        assert_same(value, expected[name], name)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"weights": [0.4, 0.4]}, "add up to 1"), ({"variances": [1, 0]}, "positive"), ({"x": [0, 1]}, "so far")],
)
def test_data_with_no_answer_are_explained(change, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve("gmm", **FAR | change)
