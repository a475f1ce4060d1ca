import numpy as np

from tests.support.problems import large_table


def oracle(x):
    return {"l1": np.linalg.norm(x, 1), "l2": np.linalg.norm(x)}


def homework():
    large = large_table()
    return {"x": large.x}
