import numpy as np
import pytest
from sklearn import metrics

from tests.support.problems import large_table, solved


def oracle(points, centers, u=0):
    d2 = metrics.pairwise_distances_argmin_min(points, centers, metric="sqeuclidean")[1]
    probability = d2 / d2.sum()
    taken = np.searchsorted(probability.cumsum(), u, side="right") + 1
    return {"d2": d2, "total": d2.sum(), "probability": probability, "next": taken}


def homework():
    large = large_table()
    return {"points": large.X, "centers": large.X[:3]}


def test_seeding_on_a_line_from_stack_overflow():
    """Question 5466323, "How could one implement the k-means++ algorithm?"."""
    found = solved("k-means++", "exact", points=[0, 1, 2, 3, 4], centers=[0])
    assert found["probability"] == ["0", "1/30", "2/15", "3/10", "8/15"]


def test_seeding_nine_points_from_cross_validated():
    """Post 135403."""
    found = solved("k-means++", points="7,1;3,4;1,5;5,8;1,3;7,8;8,2;5,9;8,0", centers="8,0")
    assert (found["d2"], found["total"]) == ([2, 41, 74, 73, 58, 65, 4, 90, 0], 407)


@pytest.mark.parametrize(("u", "taken"), [(0, 2), (0.19, 2), (0.2, 3), (0.999, 3)])
def test_a_chosen_point_is_never_taken_again(u, taken):
    assert solved("k-means++", points=[0, 1, 8, 10], centers=[0, 10], u=u)["next"] == taken
