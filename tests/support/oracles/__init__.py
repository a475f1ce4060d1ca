"""Answers from NumPy, SciPy and scikit-learn: for each topic, a function from its given data to its parts."""

import importlib
import pkgutil

import numpy as np

from quizgen.topics.library import UNIT_OF

ORACLES = {}
for module in pkgutil.iter_modules(__path__):
    ORACLES |= importlib.import_module(f"{__name__}.{module.name}").ORACLES


def own_tests(name):
    """A topic's test file, which has its ``oracle`` and some large ``homework``."""
    module = name.replace("-", "_").replace("++", "_pp")
    return importlib.import_module(f"tests.topics.{UNIT_OF[name]}.test_{module}")


def oracle(name):
    return ORACLES.get(name) or own_tests(name).oracle


def assert_same(found, expected, about=""):
    if np.asarray(found).dtype.kind == "U":
        assert np.asarray(found).tolist() == np.asarray(expected).tolist(), about
    else:
        np.testing.assert_allclose(found, expected, rtol=1e-6, atol=1e-6, err_msg=str(about))
