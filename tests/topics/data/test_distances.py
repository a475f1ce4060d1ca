import numpy as np
import pytest
from scipy.spatial import distance

import quizgen
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved


def oracle(a, b, p=1, setting=None):
    return {
        "manhattan": distance.cityblock(a, b),
        "euclidean": distance.euclidean(a, b),
        "chebyshev": distance.chebyshev(a, b),
        "minkowski": distance.minkowski(a, b, p),
        "dot": np.dot(a, b),
        "length_a": np.linalg.norm(a),
        "length_b": np.linalg.norm(b),
        "cosine": 1 - distance.cosine(a, b),
        "smc": 1 - distance.hamming(a, b),
        "jaccard": 1 - distance.jaccard(np.array(a, bool), np.array(b, bool)),
    }


def homework():
    a, b = np.random.default_rng(2).normal(0, 900, (2, 400)).round(2)
    return {"a": a, "b": b, "p": 2.5}


def test_real_data():
    expected = oracle(**homework())
    for name, value in solved("distances", **homework()).items():
        assert_same(value, expected[name], name)


def test_han_kamber_and_pei():
    """Data Mining: Concepts and Techniques, exercise 2.6."""
    found = solved("distances", a=[22, 1, 42, 10], b=[20, 0, 36, 8], p=3)
    names = ("manhattan", "euclidean", "chebyshev", "minkowski")
    assert_same([found[name] for name in names], [11, 45**0.5, 6, 233 ** (1 / 3)])


def test_shared_zeros_count_only_in_simple_matching():
    given = {"a": [1, 1, 0, 0, 0], "b": [1, 0, 1, 0, 0]}
    assert marked("distances", given, smc="3/5", jaccard="3/5") == [("correct", 1, None), ("wrong", 0, "zeros-counted")]


def test_a_zero_vector_is_explained():
    with pytest.raises(quizgen.QuizgenError, match="no direction"):
        quizgen.solve("distances", a=[0, 0], b=[3, 4])
