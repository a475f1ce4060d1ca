import numpy as np
import pytest
from sklearn import preprocessing
from sklearn.linear_model import LinearRegression

from tests.support.problems import large_table, parts_json


def oracle(X, y):
    design, fit = preprocessing.add_dummy_feature(X), LinearRegression().fit(X, y)
    return {"xtx": design.T @ design, "xty": design.T @ y, "w": fit.coef_, "b": fit.intercept_}


def homework():
    large = large_table()
    return {"X": large.X, "y": large.y}


def test_longley_to_every_certified_digit():
    """NIST Statistical Reference Datasets: a design so ill-conditioned that floats lose half their digits."""
    columns = """
        83.0 88.5 88.2 89.5 96.2 98.1 99.0 100.0 101.2 104.6 108.4 110.8 112.6 114.2 115.7 116.9
        234289 259426 258054 284599 328975 346999 365385 363112 397469 419180 442769 444546 482704 502601 518173 554894
        2356 2325 3682 3351 2099 1932 1870 3578 2904 2822 2936 4681 3813 3931 4806 4007
        1590 1456 1616 1650 3099 3594 3547 3350 3048 2857 2798 2637 2552 2514 2572 2827
        107608 108632 109773 110929 112075 113270 115094 116219 117388 118734 120445 121950 123366 125368 127852 130081
        1947 1948 1949 1950 1951 1952 1953 1954 1955 1956 1957 1958 1959 1960 1961 1962
        60323 61122 60171 61187 63221 63639 64989 63761 66019 67857 68169 66513 68655 69564 69331 70551
    """
    table = np.array(columns.split(), float).reshape(7, 16).T
    found = parts_json("normal-equations", X=table[:, :6], y=table[:, 6])
    certified = [15.0618722713733, -0.0358191792925910, -2.02022980381683, -1.03322686717359, -0.0511041056535807]
    assert found["w"]["value"] == pytest.approx([*certified, 1829.15146461355], rel=1e-14)
    assert found["b"]["value"] == pytest.approx(-3482258.63459582, rel=1e-14)
