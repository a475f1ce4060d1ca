import numpy as np
import pytest

import quizgen
from tests.support.oracles import assert_same
from tests.support.problems import marked, solved


def oracle(x, method="halves", setting=None):
    x = np.sort(x)
    if method == "halves":
        q1, q3 = np.median(x[: len(x) // 2]), np.median(x[-(len(x) // 2) :])
    else:
        q1, q3 = np.quantile(x, [0.25, 0.75], method="linear" if method == "linear" else "weibull")
    low, high = q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)
    found = {"median": np.median(x), "q1": q1, "q3": q3, "iqr": q3 - q1, "fences": [low, high]}
    return found | {"outliers": np.sum((x < low) | (x > high))}


def homework():
    return {"x": np.random.default_rng(2).lognormal(10, 1, 400).round(2)}


def test_excels_example():
    """Microsoft's help for QUARTILE.INC."""
    assert solved("quartiles", x=[1, 2, 4, 7, 8, 9, 10, 12], method="linear")["q1"] == 3.5


@pytest.mark.parametrize("method", ["halves", "linear", "n+1"])
@pytest.mark.parametrize("size", range(2, 10))
def test_every_small_size(method, size):
    x = np.random.default_rng(size).integers(-5, 9, size) ** 3
    found = solved("quartiles", x=x, method=method)
    for name, expected in oracle(x, method).items():
        assert_same(found[name], expected, name)
    assert str(quizgen.solve("quartiles", x=x, method=method))


def test_a_value_on_a_fence_is_no_outlier():
    assert [solved("quartiles", x=[1, 2, 3, 3, 3, 4, top])["outliers"] for top in (7, 7.01)] == [0, 1]


def test_one_value():
    assert "Box plot" in str(quizgen.solve("quartiles", x=[5], method="n+1"))
    with pytest.raises(quizgen.QuizgenError, match="at least two"):
        quizgen.solve("quartiles", x=[5])


def test_another_method_is_named_and_followed():
    marks = marked("quartiles", {"x": [9, 1, 2, 4, 7, 8, 10, 12]}, q1="3.5", q3="9.25", iqr="5.75")
    assert marks == [("wrong", 0, "by-linear"), ("wrong", 0, "by-linear"), ("follow-through", 1, None)]
