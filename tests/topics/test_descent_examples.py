"""Worked examples, awkward data and follow-through for gradient descent, penalties and logistic regression."""

import math

import numpy as np
import pytest

import quizgen
from tests.support.oracles import ORACLES

NOTES = {"X": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5], "alpha": 0.1}
PENALISED = {"X": [[1, 2], [2, 3], [3, 1]], "y": [3, 5, 4], "w": [2, -3], "b": 4, "lambda_": 2}
ONE_SAMPLE = {"X": [[3, 2]], "y": [1], "alpha": 0.1}


def values(topic, **given):
    return {part["name"]: part["value"] for part in quizgen.solve(topic, **given).to_json()["parts"]}


def test_the_course_notes_step():
    found = values("gradient-descent", **NOTES)
    assert [found[name] for name in ("cost_0", "w_1", "b_1")] == [8.6, [1.32], 0.4]


def test_ten_steps_from_ng():
    """Andrew Ng, Machine Learning (Coursera), a test case for exercise 1."""
    found = values("gradient-descent", X=[5, 2], y=[1, 6], alpha=0.1, w=0.5, b=0.5, steps=10)
    assert (round(found["w_10"][0], 5), round(found["b_10"], 5)) == (0.19229, 1.70986)


def test_hours_of_study_from_an_introduction_to_statistical_learning():
    """James, Witten, Hastie and Tibshirani, exercise 4.6. A probability on the threshold is class 0."""
    found = values("logistic", X=[[40, 3.5], [50, 3.5]], w=[0.05, 1], b=-6)
    assert found == {"z": [-0.5, 0], "p": [pytest.approx(0.3775, abs=5e-5), 0.5], "class": [0, 0]}


def test_log_loss_from_the_scikit_learn_reference():
    assert round(values("cross-entropy", y=[1, 0, 0, 1], p=[0.9, 0.1, 0.2, 0.65])["loss"], 5) == 0.21616


def test_loss_and_step_from_speech_and_language_processing():
    """Jurafsky and Martin, third edition draft, the chapter on logistic regression."""
    assert round(values("cross-entropy", y=[0], p=[0.7])["loss"], 1) == 1.2
    found = values("logistic-step", **ONE_SAMPLE)
    assert [found[name] for name in ("p", "dw", "db", "w_1", "b_1")] == [[0.5], [-1.5, -1], -0.5, [0.15, 0.1], 0.05]


def test_both_penalties():
    # The predictions are 0, -1 and 7.
    assert values("regularized-cost", **PENALISED) == {
        "residuals": [-3, -6, 3],
        "sse": 54,
        "penalty": 13,
        "cost": pytest.approx(80 / 6),
    }
    assert values("regularized-cost", **PENALISED, penalty="l1")["cost"] == pytest.approx(64 / 6)


def test_batches_wrap_round_after_a_shorter_one():
    # With x = 0 and a rate of 1, b becomes the mean target of each batch.
    found = values("gradient-descent", X=[0] * 5, y=[1, 3, 10, 20, 7], alpha=1, steps=14, batch=2)
    assert [found[f"b_{t}"] for t in range(1, 15)] == ([2, 15, 7] * 5)[:14]


@pytest.mark.parametrize("batch", [None, 1, 3, 50])
@pytest.mark.parametrize("steps", [10, 11, 600])
def test_every_step_of_a_long_run(steps, batch):
    random = np.random.default_rng(steps)
    given = {"X": random.normal(size=(7, 3)).round(3), "y": random.normal(size=7).round(2), "alpha": 0.05}
    given |= {"w": [1, 0, -1], "b": 0.5, "steps": steps, "batch": batch}
    found, expected = values("gradient-descent", **given), ORACLES["gradient-descent"](**given)
    assert {f"{name}_{t}" for name in "wb" for t in range(1, steps + 1)} <= set(found)
    for name, value in found.items():
        np.testing.assert_allclose(value, expected[name], atol=1e-9, err_msg=name)


def test_a_long_run_reaches_the_least_squares_line_and_prints_briefly():
    solved = quizgen.solve("gradient-descent", **NOTES, steps=3000)
    assert (solved["w_3000"].value, solved["b_3000"].value) == (pytest.approx([0.6]), pytest.approx(2.2))
    assert len(str(solved).splitlines()) < 200


def test_a_rising_cost_is_pointed_out():
    assert "learning rate is too large" in str(quizgen.solve("gradient-descent", **NOTES | {"alpha": 1}))


def test_scores_too_large_for_floats():
    solved = quizgen.solve("logistic", X=[-900, -40, 40, 900], w=1, b=0)
    assert solved["p"].value == pytest.approx([0, math.exp(-40), 1, 1], rel=1e-12, abs=0)
    assert solved["class"].value == [0, 0, 1, 1]
    assert str(solved)
    assert values("logistic-step", X=[900, -900], y=[0, 0], alpha=0.01, w=1)["w_1"] == pytest.approx([-3.5])


@pytest.mark.parametrize(("threshold", "expected"), [(0, [1, 1]), (1, [0, 0])])
def test_thresholds_at_the_ends(threshold, expected):
    assert values("logistic", X=[-900, 900], w=1, b=0, threshold=threshold)["class"] == expected


def test_sure_and_right_predictions_cost_nothing():
    assert values("cross-entropy", y=[1, 0], p=[1, 0])["loss"] == 0
    assert values("cross-entropy", y=[1, 0], p=[1, 0.5])["loss"] == pytest.approx(math.log(2) / 2)


@pytest.mark.parametrize(
    ("topic", "given", "cause"),
    [
        ("gradient-descent", NOTES | {"alpha": 1, "steps": 500}, "diverges"),
        ("gradient-descent", NOTES | {"w": [1, 2]}, "entries"),
        ("logistic", {"X": [1, -50_000], "w": 1, "b": 0}, "In row 2, z is below"),
        ("logistic-step", {"X": [50_000], "y": [1], "w": 1, "alpha": 1}, "In row 1, z is above"),
        ("logistic-step", {"X": [1, 2], "y": [1, -1], "alpha": 1}, "whole number"),
        ("cross-entropy", {"y": [1, 0], "p": [0.5, 1]}, "Sample 2 .* infinite"),
        ("cross-entropy", {"y": [1], "p": [0]}, "Sample 1 .* infinite"),
    ],
)
def test_data_with_no_answer_are_explained(topic, given, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(topic, **given)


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
