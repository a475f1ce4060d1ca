import numpy as np
from scipy import stats

from tests.support.problems import large_table


def oracle(x, divisor):
    ddof = int(divisor == "n-1")
    return {
        "mean": np.mean(x),
        "variance": np.var(x, ddof=ddof),
        "sd": np.std(x, ddof=ddof),
        "scaled": stats.zscore(x, ddof=ddof),
    }


def homework():
    large = large_table()
    return {"x": large.x}
