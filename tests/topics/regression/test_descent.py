"""What the topics that descend a cost have in common."""

import math

import pytest

import quizgen
from tests.support.problems import solved

ONE_SAMPLE = {"X": [[3, 2]], "y": [1], "alpha": 0.1}
NOTES = {"X": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5], "alpha": 0.1}
PENALISED = {"X": [[1, 2], [2, 3], [3, 1]], "y": [3, 5, 4], "w": [2, -3], "b": 4, "lambda_": 2}


def test_loss_and_step_from_speech_and_language_processing():
    """Jurafsky and Martin, third edition draft, the chapter on logistic regression."""
    assert round(solved("cross-entropy", y=[0], p=[0.7])["loss"], 1) == 1.2
    found = solved("logistic-step", **ONE_SAMPLE)
    assert [found[name] for name in ("p", "dw", "db", "w_1", "b_1")] == [[0.5], [-1.5, -1], -0.5, [0.15, 0.1], 0.05]


def test_scores_too_large_for_floats():
    problem = quizgen.solve("logistic", X=[-900, -40, 40, 900], w=1, b=0)
    assert problem["p"].value == pytest.approx([0, math.exp(-40), 1, 1], rel=1e-12, abs=0)
    assert problem["class"].value == [0, 0, 1, 1]
    assert str(problem)
    assert solved("logistic-step", X=[900, -900], y=[0, 0], alpha=0.01, w=1)["w_1"] == pytest.approx([-3.5])


@pytest.mark.parametrize(
    ("topic", "given", "part", "typed", "mistake"),
    [
        ("gradient-descent", NOTES, "cost_0", "17.2", "half-lost"),
        ("gradient-descent", NOTES, "w_1", "-6", "residual-squared"),
        ("gradient-descent", NOTES, "w_1", "-1.32", "sign"),
        ("gradient-descent", NOTES, "w_1", "6.6", "not-averaged"),
        ("gradient-descent", NOTES, "w_1", "2.64", "doubled"),
        ("gradient-descent", NOTES, "b_1", "0.004", "new-w"),
        ("regularized-cost", PENALISED, "penalty", "29", "b-penalised"),
        ("regularized-cost", PENALISED, "penalty", "sqrt(13)", "not-squared"),
        ("logistic", {"X": [1], "w": 3, "b": -1}, "p", "0.12", "exponent-sign"),
        ("logistic", {"X": [1], "w": 3, "b": -1}, "p", "0.95", "b-dropped"),
        ("cross-entropy", {"y": [1, 0], "p": [0.5, 0.75]}, "loss", "1.5", "base-2"),
        ("cross-entropy", {"y": [1, 0], "p": [0.5, 0.75]}, "loss", "ln 8", "not-averaged"),
        ("cross-entropy", {"y": [1, 0], "p": [0.5, 0.75]}, "loss", "0.49", "p-for-zero"),
        ("logistic-step", ONE_SAMPLE, "w_1", "0.3, 0.2", "z-for-p"),
        ("logistic-step", ONE_SAMPLE, "b_1", "-0.05", "sign"),
    ],
)
def test_usual_mistakes_are_named(topic, given, part, typed, mistake):
    mark = quizgen.solve(topic, **given).mark({part: typed})[part]
    assert (mark.verdict, mark.mistake) == ("wrong", mistake)


@pytest.mark.parametrize(
    ("topic", "given", "slip", "later"),
    [
        # From w = 1 and b = 0.4, the residuals are -0.6, -1.6, -1.6, 0.4 and 0.4.
        ("gradient-descent", NOTES | {"steps": 2}, {"w_1": "1"}, {"dw_2": "-1", "w_2": "1.1", "b_2": "0.46"}),
        # Each step halves the gap between b and 1024.
        ("gradient-descent", {"X": [0], "y": [1024], "alpha": 0.5, "steps": 12}, {"b_2": "512"}, {"b_12": "1023.5"}),
        ("regularized-cost", PENALISED, {"penalty": "29"}, {"cost": "112/6"}),
        ("logistic", {"X": [1, 2], "w": 2, "b": -3}, {"z": "2, 4"}, {"p": "0.88, 0.98", "class": "1, 1"}),
        ("cross-entropy", {"y": [1, 0], "p": [0.5, 0.75]}, {"losses": "1, 2"}, {"loss": "1.5"}),
        ("logistic-step", ONE_SAMPLE, {"p": "0.8"}, {"dw": "-0.6, -0.4", "w_1": "0.06, 0.04", "b_1": "0.02"}),
    ],
)
def test_follow_through(topic, given, slip, later):
    marks = quizgen.solve(topic, **given).mark(slip | later)
    assert {name: marks[name].verdict for name in later} == dict.fromkeys(later, "follow-through")


@pytest.mark.parametrize(
    ("topic", "fixed"),
    [
        ("gradient-descent", {"batch": 1, "steps": 3}),
        ("gradient-descent", {"X": [[10, 1], [20, 3], [35, 2]]}),
        ("gradient-descent", {"w": [1, 2, 3], "alpha": 0.01}),
        ("regularized-cost", {"w": [0.5], "y": [1, 2, 3]}),
        ("logistic", {"w": [1, -1, 2], "threshold": 0.6}),
        ("cross-entropy", {"p": [0, 0.3, 1]}),
        ("logistic-step", {"y": [1, 0, 0, 1, 1], "alpha": 0.1}),
    ],
)
def test_the_rest_is_drawn_round_partial_data(topic, fixed):
    assert fixed.items() <= quizgen.generate(topic, seed=1, **fixed).given.items()
