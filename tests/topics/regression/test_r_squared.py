import numpy as np
import pytest
from sklearn import metrics

from tests.support.problems import large_table, solved


def oracle(y, x=None, y_hat=None):
    parts = {}
    if x is not None:
        w, b = np.polyfit(x, y, 1)
        y_hat = np.polyval([w, b], x)
        parts = {"w": w, "b": b, "ssr": len(y) * np.var(y_hat)}
    sse = len(y) * metrics.mean_squared_error(y, y_hat)
    return parts | {"y_mean": np.mean(y), "sst": len(y) * np.var(y), "sse": sse, "r2": metrics.r2_score(y, y_hat)}


def homework():
    large = large_table()
    return {"x": large.x, "y": large.y}


def test_norris_to_every_certified_digit():
    """NIST Statistical Reference Datasets, linear least squares."""
    x = """0.2 337.4 118.2 884.6 10.1 226.5 666.3 996.3 448.6 777.0 558.2 0.4 0.6 775.5 666.9 338.0 447.5 11.6
        556.0 228.1 995.8 887.6 120.2 0.3 0.3 556.8 339.1 887.2 999.0 779.0 11.1 118.3 229.2 669.1 448.9 0.5"""
    y = """0.1 338.8 118.1 888.0 9.2 228.1 668.5 998.5 449.1 778.9 559.2 0.3 0.1 778.1 668.8 339.3 448.9 10.8
        557.7 228.3 998.0 888.8 119.6 0.3 0.6 557.6 339.3 888.0 998.5 778.9 10.2 117.6 228.9 668.4 449.2 0.2"""
    found = solved("r-squared", "value", x=x.split(), y=y.split())
    certified = [4255954.13232369, 26.6173985294224, 0.999993745883712]
    assert [found[name] for name in ("ssr", "sse", "r2")] == pytest.approx(certified, rel=1e-14)
