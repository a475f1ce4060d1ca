import numpy as np
import pytest
from scipy import optimize, stats

import quizgen
from tests.support.problems import marked, solved


def peak(log_density, low, high):
    return optimize.minimize_scalar(lambda at: -log_density(at), bounds=(low, high), options={"xatol": 1e-10}).x


def oracle(x, family="bernoulli", prior=None, sigma2=None, setting=None):
    if family == "gaussian":
        mean, sd = stats.norm.fit(x)
        if not prior:
            return {"mean": mean, "variance": sd**2}
        # The prior acts as one more observation, of another precision.
        mode = np.average([*x, prior[0]], weights=[1 / sigma2] * len(x) + [1 / prior[1]])
        return {"mean": mean, "variance": sd**2, "map": mode, "posterior_mean": mode}
    if family == "poisson":
        return {"theta": peak(lambda mean: stats.poisson.logpmf(x, mean).sum(), 0, max(x))}
    if family == "bernoulli":
        posterior = stats.beta(*np.add(prior or [1, 1], [x.count(1), x.count(0)]))
        theta = peak(lambda p: stats.bernoulli.logpmf(x, p).sum(), 0, 1)
        return {"theta": theta, "map": peak(posterior.logpdf, 0, 1), "posterior_mean": posterior.mean()}
    return {"theta": stats.uniform.fit(x, floc=0)[1] if family == "uniform" else 1 / stats.expon.fit(x, floc=0)[1]}


def homework():
    x = np.random.default_rng(2).normal(50_000, 20_000, 400).round(3)
    return {"x": x, "family": "gaussian", "prior": [45_000, 1e6], "sigma2": 4e8}


def test_lifetimes_of_bulbs():
    """University of Southampton, EdShare document 7951."""
    assert solved("mle", "exact", x="1.1,1.3,1.5,1.7,1.9,2.1,2.3,2.5", family="exponential") == {"theta": "5/9"}


def test_a_prior_keeps_an_estimate_off_the_edge():
    assert solved("mle", "exact", x="1,1,1", prior="2,2") == {"theta": "1", "map": "4/5", "posterior_mean": "5/7"}


def test_a_miscount_is_followed_through():
    given = {"x": "1,1,1,0,1,1,0,1,1,1", "prior": "3,2"}
    assert marked("mle", given, theta="0.7", map="9/13", posterior_mean="2/3")[1:] == [("follow-through", 1, None)] * 2


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"x": "1,2"}, "0 or 1"),
        ({"x": "1.5", "family": "poisson"}, "whole numbers"),
        ({"x": "-1,2", "family": "uniform"}, "no negative"),
        ({"x": "0,0", "family": "exponential"}, "no maximum"),
        ({"x": "1,0", "prior": "0.5,0.5"}, "at least 1"),
        ({"x": "1,0", "prior": "2"}, "prior=a,b"),
        ({"x": "1,0", "family": "gaussian", "prior": "0,1"}, "sigma2"),
        ({"x": "1,0", "family": "poisson", "prior": "1,1"}, "no prior"),
    ],
)
def test_data_with_no_answer(given, message):
    with pytest.raises(quizgen.QuizgenError, match=message):
        quizgen.solve("mle", **given)
