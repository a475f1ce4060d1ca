import math

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from tests.support.problems import large_table, solved


def oracle(y, p, setting):
    return {
        "p_true": stats.bernoulli.pmf(y, p),
        "losses": -stats.bernoulli.logpmf(y, p),
        "loss": metrics.log_loss(y, p, labels=[0, 1]),
    }


def homework():
    large = large_table()
    return {"y": large.labels, "p": np.random.default_rng(2).uniform(0.01, 0.99, 400).round(3)}


def test_log_loss_from_the_scikit_learn_reference():
    assert round(solved("cross-entropy", y=[1, 0, 0, 1], p=[0.9, 0.1, 0.2, 0.65])["loss"], 5) == 0.21616


def test_sure_and_right_predictions_cost_nothing():
    assert solved("cross-entropy", y=[1, 0], p=[1, 0])["loss"] == 0
    assert solved("cross-entropy", y=[1, 0], p=[1, 0.5])["loss"] == pytest.approx(math.log(2) / 2)
