"""Each topic's test file has an ``oracle``: its answers from NumPy, SciPy or scikit-learn."""

import importlib

import numpy as np

from quizgen.topics.library import UNIT_OF
from tests.support.problems import solved


def own_tests(name):
    """A topic's test file, which has its ``oracle`` and some large ``homework``."""
    if name not in UNIT_OF:
        return importlib.import_module("tests.topics.test_own_example")
    module = name.replace("-", "_").replace("++", "_pp")
    return importlib.import_module(f"tests.topics.{UNIT_OF[name]}.test_{module}")


def oracle_of(name):
    return own_tests(name).oracle


def assert_same(found, expected, about=""):
    if np.asarray(found).dtype.kind == "U":
        assert np.asarray(found).tolist() == np.asarray(expected).tolist(), about
    else:
        np.testing.assert_allclose(found, expected, rtol=1e-6, atol=1e-6, err_msg=str(about))


def assert_agrees(topic, **given):
    expected = oracle_of(topic)(**given)
    for name, value in solved(topic, **given).items():
        np.testing.assert_allclose(value, expected[name], rtol=1e-8, atol=1e-12, err_msg=name)


def assert_has_oracle_answers(topic, given):
    """Each answer that the oracle gives, in words or numbers. It need not give every part."""
    found = solved(topic, **given)
    for name, expected in oracle_of(topic)(**given).items():
        assert_same(found[name], expected, (name, given))


def slopes(cost, w, b):
    """The gradient by complex-step differentiation, so that no formula for it is shared with quizgen."""
    theta = np.append(w, b)
    found = np.array([cost(at[:-1], at[-1]).imag for at in theta + 1e-30j * np.eye(len(theta))]) / 1e-30
    return found[:-1], found[-1]
