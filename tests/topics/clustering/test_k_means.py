import numpy as np
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist

from tests.support.problems import large_table, parts_json


def oracle(points, centers, iterations):
    parts = {}
    for t in range(1, iterations + 1):
        moved, labels = kmeans2(np.array(points, float), np.array(centers, float), iter=t, minit="matrix")
        parts |= {f"assign_{t}": labels + 1, f"centers_{t}": moved}
    return parts | {"sse": cdist(points, moved, "sqeuclidean")[np.arange(len(points)), labels].sum()}


def homework():
    large = large_table()
    return {"points": large.X, "centers": large.X[:3], "iterations": 2}


def test_eight_points_from_han_kamber_and_pei():
    """Data Mining: Concepts and Techniques, exercise 10.2."""
    found = parts_json("k-means", points="2,10;2,5;8,4;5,8;7,5;6,4;1,2;4,9", centers="2,10;5,8;1,2")
    assert found["assign_1"]["value"] == [1, 3, 2, 2, 2, 2, 3, 2]
    assert found["centers_1"]["value"] == [[2, 10], [6, 6], [1.5, 3.5]]
    assert found["assign"]["value"] == [1, 3, 2, 1, 2, 2, 3, 1]
    assert (found["assign"]["label"], found["assign"]["points"], found["sse"]["exact"]) == (None, 0, "43/3")
