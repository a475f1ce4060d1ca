import numpy as np
from sklearn import preprocessing

from tests.support.problems import large_table


def oracle(x, low, high):
    return {"min": np.min(x), "max": np.max(x), "scaled": preprocessing.minmax_scale(np.array(x, float), (low, high))}


def homework():
    large = large_table()
    return {"x": large.x}
