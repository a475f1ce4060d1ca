import numpy as np
import pytest
from scipy import special

from tests.support.problems import large_table, solved


def oracle(X, w, b, threshold, setting):
    z = np.dot(X, w) + b
    return {"z": z, "p": special.expit(z), "class": (z > special.logit(threshold)).astype(int)}


def homework():
    large = large_table()
    return {"X": large.X, "w": large.w, "b": 1}


def test_hours_of_study_from_an_introduction_to_statistical_learning():
    """James, Witten, Hastie and Tibshirani, exercise 4.6. A probability on the threshold is class 0."""
    found = solved("logistic", X=[[40, 3.5], [50, 3.5]], w=[0.05, 1], b=-6)
    assert found == {"z": [-0.5, 0], "p": [pytest.approx(0.3775, abs=5e-5), 0.5], "class": [0, 0]}


@pytest.mark.parametrize(("threshold", "expected"), [(0, [1, 1]), (1, [0, 0])])
def test_thresholds_at_the_ends(threshold, expected):
    assert solved("logistic", X=[-900, 900], w=1, b=0, threshold=threshold)["class"] == expected
