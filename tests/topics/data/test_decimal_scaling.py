import numpy as np

from tests.support.problems import large_table


def oracle(x):
    j = max(int(np.floor(np.log10(np.max(np.abs(x))))) + 1, 0)
    return {"j": j, "scaled": np.array(x) / 10**j}


def homework():
    large = large_table()
    return {"x": large.x}
