"""Answers from NumPy, SciPy and scikit-learn: for each topic, a function from its given data to its parts."""

import importlib
import pkgutil

ORACLES = {}
for module in pkgutil.iter_modules(__path__):
    ORACLES |= importlib.import_module(f"{__name__}.{module.name}").ORACLES
