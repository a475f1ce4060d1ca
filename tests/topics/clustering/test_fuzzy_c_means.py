import numpy as np
import pytest
from scipy.spatial.distance import cdist

import quizgen
from tests.support.oracles import assert_agrees
from tests.support.problems import large_table, solved


def oracle(points, centers, m=2):
    """Bezdek's form, from ratios of distances."""
    d = cdist(points, centers)
    with np.errstate(all="ignore"):
        u = 1 / ((d[:, :, None] / d[:, None, :]) ** (2 / (m - 1))).sum(axis=2)
        u = np.where((d == 0).any(axis=1, keepdims=True), (d == 0) / (d == 0).sum(axis=1, keepdims=True), u)
    moved = [np.average(points, axis=0, weights=column**m) for column in u.T]
    return {"d2": d**2, "membership": u, "centers_1": moved}


def homework():
    large = large_table()
    return {"points": large.X[:60], "centers": large.X[-3:]}


def test_six_fuzzy_points_from_han_kamber_and_pei():
    """Data Mining: Concepts and Techniques. The book's centre, (8.47, 5.12), comes from its rounded memberships."""
    given = {"points": "3,3;4,10;9,6;14,8;18,11;21,7", "centers": "3,3;4,10"}
    found = solved("fuzzy-c-means", **given)
    assert [round(row[0], 2) for row in found["membership"]] == [1, 0, 0.48, 0.42, 0.41, 0.47]
    assert found["centers_1"][0] == pytest.approx([8.4178, 5.0946], abs=5e-5)
    book = {"membership": "1,0;0,1;.48,.52;.42,.58;.41,.59;.47,.53", "centers_1": "8.47,5.12;10.42,8.99"}
    assert quizgen.solve("fuzzy-c-means", **given).mark(book)["centers_1"].verdict == "correct"


@pytest.mark.parametrize("m", [1.01, 1.25, 1.7, 2, 3, 100])
def test_any_fuzzifier_on_real_data_with_points_on_the_centres(m):
    points = np.random.default_rng(0).normal(5, 3, (60, 4)).round(3)
    assert_agrees("fuzzy-c-means", points=points, centers=points[:3], m=m)
