"""The marking rules, each on figures worked out by hand."""

from fractions import Fraction

import pytest

import quizgen
from quizgen.marking.marker import mark_problem
from quizgen.problems.problem import Problem
from quizgen.topics.library import Library

LINE = ("least-squares", {"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]})  # means 3 and 4, Sxx 10, Sxy 6, w 0.6, b 2.2
NORMS = ("norms", {"x": [1, -2, 3]})  # 6 and √14 = 3.74166
THIRDS = ("f1", {"tp": 2, "fp": 1, "fn": 14})  # precision 2/3, recall 0.125
PLANE = ("normal-equations", {"X": [[1, 2], [2, 3], [3, 1]], "y": [3, 5, 4]})
SPREAD = ("z-score", {"x": [1, 2, 4]})  # mean 7/3, variance 14/9
ROW = ("k-means", {"points": [[0, 0], [1, 0], [5, 0], [9, 0], [10, 0]], "centers": [[0, 0], [9, 0]], "iterations": 2})


def mark(problem, **typed):
    result = quizgen.solve(problem[0], **problem[1]).mark(typed)
    return [(result[name].verdict, result[name].points, result[name].mistake) for name in typed]


def verdicts(problem, **typed):
    return [verdict for verdict, _, _ in mark(problem, **typed)]


RIGHT, WRONG = ("correct", 1, None), ("wrong", 0, None)
COARSE, UNFINISHED = ("partial", 0.5, "rounding"), ("partial", 0.5, "unfinished")


@pytest.mark.parametrize(
    ("problem", "name", "outcomes"),
    [
        (LINE, "w", {"0.595": RIGHT, "0.605": RIGHT, "0.6050001": WRONG, "0.61": WRONG, "1": WRONG}),
        (
            LINE,
            "w",
            {"9/15": RIGHT, "121/201": WRONG, "3/(3+2)": UNFINISHED, "3/(3+2) = 0.6": RIGHT, "3/5 = 0.7": WRONG},
        ),
        (LINE, "w", {"1 - 0.4": UNFINISHED, "1 + 1": WRONG, "0.7 = 0.6": WRONG, "5/3": ("wrong", 0, "inverted")}),
        (LINE, "w", {"1.67": ("wrong", 0, "inverted"), " \u200b": ("blank", 0, None), "?": ("unreadable", 0, None)}),
        (NORMS, "l2", {"3.74": RIGHT, "3.7416574": RIGHT, "3.7": COARSE, "3.75": COARSE, "3.73": WRONG, "3.70": WRONG}),
        (NORMS, "l2", {"√56/2": RIGHT, "374/100": WRONG, "sqrt(14.01)": RIGHT, "sqrt(1+4+9)": UNFINISHED, "4": WRONG}),
        (NORMS, "l2", {"sqrt(2)sqrt(7)": RIGHT, "√14 ≈ 3.7": COARSE, "14^(1/2)": RIGHT, "exp(ln(14)/2)": RIGHT}),
        (
            THIRDS,
            "precision",
            {"0.67": RIGHT, "67%": RIGHT, "0.66": COARSE, "0.7": COARSE, "0.6": WRONG, "0.68": WRONG},
        ),
        (THIRDS, "recall", {"0.12": RIGHT, "0.13": RIGHT, "0.1": COARSE, "0.14": WRONG}),
        (("f1", {"tp": 1, "fp": 3999, "fn": 1}), "precision", {"0.00025": RIGHT, "0.0003": COARSE, "0.00": WRONG}),
        (PLANE, "b", {"0": RIGHT, "-0.00": RIGHT, "0.004": RIGHT, "0.01": WRONG}),
        (("decimal-scaling", {"x": [-986, 917]}), "j", {"3": RIGHT, "3.0": RIGHT, "6/2": RIGHT, "3.001": WRONG}),
        (PLANE, "w", {"(1, 7)": ("partial", 0.5, None), "(7, 7)": WRONG, "(1, 1, 1)": ("unreadable", 0, None)}),
        (PLANE, "xtx", {"[14 11; 11 14]": ("wrong", 0, "no-ones-column"), "[1 1; 1 1]": ("unreadable", 0, None)}),
        # Wholly a named mistake, though its first entry is right.
        (("min-max", {"x": [2, 4, 10]}), "scaled", {"0, 0.2, 0.8": ("wrong", 0, "divided-by-max")}),
    ],
)
def test_one_part(problem, name, outcomes):
    assert {typed: mark(problem, **{name: typed})[0] for typed in outcomes} == outcomes


FOLLOWS = "follow-through"


@pytest.mark.parametrize(
    ("problem", "typed", "expected"),
    [
        (LINE, {"sxy": "8", "w": "0.8", "b": "1.6", "mse": "0.56"}, ["wrong", FOLLOWS, FOLLOWS, FOLLOWS]),
        (LINE, {"sxy": "8", "b": "1.6"}, ["wrong", FOLLOWS]),  # through a blank w
        (LINE, {"sxy": "8", "w": "eh?", "b": "1.6"}, ["wrong", "unreadable", FOLLOWS]),
        (LINE, {"sxy": "8", "w": "0.6", "b": "1.6"}, ["wrong", "correct", "wrong"]),
        (LINE, {"sxy": "7", "sxx": "9", "w": "0.78", "b": "1.66"}, ["wrong", "wrong", FOLLOWS, FOLLOWS]),
        (LINE, {"sxy": "7", "sxx": "9", "w": "0.78", "b": "5/3"}, ["wrong", "wrong", FOLLOWS, FOLLOWS]),
        (LINE, {"x_mean": "2", "sxx": "15"}, ["wrong", FOLLOWS]),  # the centred sum
        (LINE, {"x_mean": "2", "sxx": "35"}, ["wrong", FOLLOWS]),  # Σx² − n·x̄²
        (LINE, {"x_mean": "4", "sxx": "-25"}, ["wrong", "wrong"]),  # a negative sum of squares
        (LINE, {"w": "0", "b": "4"}, ["wrong", "wrong"]),
        (LINE, {"sxx": "0", "w": "0"}, ["wrong", "wrong"]),
        (LINE, {"sxx": "1", "sxy": "1", "w": "1"}, ["wrong", "wrong", "wrong"]),
        (THIRDS, {"precision": "0.5", "recall": "0.5", "f1": "0.5"}, ["wrong", "wrong", "wrong"]),
        (THIRDS, {"precision": "3", "recall": "6", "f1": "4"}, ["wrong", "wrong", "wrong"]),
        (SPREAD, {"mean": "2.33", "sd": "1.25", "scaled": "-1.06, -0.26, 1.34"}, ["correct"] * 3),
        (SPREAD, {"mean": "2.33", "sd": "1.25", "scaled": "-1.07, -0.26, 1.33"}, ["correct"] * 3),
        (SPREAD, {"mean": "2.3", "sd": "1.25", "scaled": "-1.04, -0.24, 1.36"}, ["partial", "correct", FOLLOWS]),
        (SPREAD, {"sd": "sqrt(2)", "scaled": "-0.94, -0.24, 1.18"}, ["wrong", FOLLOWS]),
        (("decimal-scaling", {"x": [-986, 917]}), {"j": "2", "scaled": "-9.86, 9.17"}, ["wrong", FOLLOWS]),
        (("decimal-scaling", {"x": [-986, 917]}), {"j": "10^9", "scaled": "0, 0"}, ["wrong", "wrong"]),
        (PLANE, {"xtx": "[14 11; 11 14]", "xty": "25, 20", "w": "1.73, 0.07"}, ["wrong", "unreadable", "wrong"]),
        (PLANE, {"xtx": "[1 1 1; 1 1 1; 1 1 1]", "w": "2, 3"}, ["wrong", "wrong"]),
        (PLANE, {"xtx": "[e^-9999 0 0; 0 e^-9999 0; 0 0 e^-9999]", "w": "e^600, 5"}, ["wrong", "wrong"]),
        (PLANE, {"w": "2, 1", "b": "-2"}, ["partial", FOLLOWS]),
        (PLANE, {"w": "0, 0", "b": "4"}, ["wrong", "wrong"]),
        (
            ROW,
            {"assign_1": "1,1,1,2,2", "centers_1": "(2,0),(9.5,0)", "assign_2": "1,1,1,2,2"},
            ["partial", FOLLOWS, FOLLOWS],
        ),
        (ROW, {"assign_1": "1,1,7,2,2", "centers_1": "(0.5,0),(8,0)"}, ["partial", "correct"]),
        (ROW, {"centers_1": "(8,0),(0.5,0)"}, ["partial"]),  # order matters
    ],
)
def test_follow_through(problem, typed, expected):
    assert verdicts(problem, **typed) == expected


def test_a_mistake_made_on_ones_own_numbers_is_named():
    assert mark(LINE, sxy="8", w="1.25")[1] == ("wrong", 0, "inverted")


def test_leaving_out_the_ones_is_followed_through():
    problem = ("normal-equations", {"X": [[1], [2], [3]], "y": [3, 4, 8]})  # Σx² = 14, Σxy = 35
    assert verdicts(problem, xtx="14", xty="35", w="2.5") == ["wrong", "wrong", "correct"]
    problem = ("normal-equations", {"X": [[1], [2], [3]], "y": [4, 5, 6]})  # Σxy = 32
    assert verdicts(problem, xtx="14", xty="32", w="16/7") == ["wrong", "wrong", FOLLOWS]


def test_an_exam_can_lower_follow_through():
    problem = Problem.from_raw(Library().find(LINE[0]), LINE[1])
    marks = mark_problem(problem, {"sxy": "8", "w": "0.8"}, Fraction(1, 2))
    assert (marks["w"].verdict, marks["w"].share) == (FOLLOWS, Fraction(1, 2))


def test_feedback_points_at_the_wrong_entries():
    result = quizgen.solve(PLANE[0], **PLANE[1]).mark({"xtx": "[3 6 6; 6 14 12; 6 11 14]", "w": "1, 7"})
    assert "row 2, column 3" in result["xtx"].feedback
    assert "entry 2" in result["w"].feedback
    assert result["xtx"].points == pytest.approx(8 / 9, abs=1e-4)


def test_follow_through_feedback_gives_the_result_that_was_matched():
    problem = quizgen.solve(LINE[0], **LINE[1])
    assert [problem.mark({"x_mean": "2", "sxx": sxx})["sxx"].feedback[-3:] for sxx in ("15", "35")] == ["15.", "35."]


@pytest.mark.parametrize(
    ("problem", "typed"),
    [
        (LINE, {"sxy": "7", "w": "0.7", "mse": "0.22"}),  # (Syy − w·Sxy)/n = (6 − 4.9)/5
        (("r-squared", LINE[1]), {"w": "0.5", "ssr": "3"}),  # w·Sxy
        (PLANE, {"xtx": "[4 6 6; 6 14 11; 6 11 14]", "w": "2, 1", "b": "-1.5"}),  # (12 − 12 − 6)/4
        (PLANE, {"w": "2, 1", "b": "-11/6"}),  # the last equation: (25 − 22 − 14)/6
        (
            ("f1", {"actual": [1, 1, 1, 0, 0, 0, 0, 0], "predicted": [1, 1, 0, 1, 0, 0, 0, 0]}),
            {"fn": "2", "accuracy": "5/8"},
        ),
    ],
)
def test_other_taught_methods_follow_through(problem, typed):
    assert verdicts(problem, **typed)[-1] == FOLLOWS


def test_rounding_a_step_that_is_not_asked_for_earns_half():
    # The centre is 1/4: seven squared distances of 0.0625 and one of 3.0625 add to 3.5, or when rounded to 3.48.
    problem = ("k-means", {"points": [0] * 7 + [2], "centers": [0], "iterations": 1})
    assert [mark(problem, sse=sse)[0] for sse in ("3.5", "3.48", "3.3")] == [RIGHT, COARSE, WRONG]


def test_values_that_only_json_reports_can_be_checked():
    assert mark(ROW, centers="(0.5, 0), (8, 0)")[0] == ("correct", 0, None)


def test_an_answer_to_the_usual_places_where_more_are_asked():
    small = ("f1", {"tp": 1, "fp": 159, "fn": 1})  # precision 0.00625, asked to four places
    assert [mark(small, precision=typed)[0] for typed in ("0.0063", "0.01", "0.00")] == [RIGHT, COARSE, WRONG]


def test_a_value_that_four_places_of_working_reach_is_right():
    root = ("norms", {"x": [1, 1, 1, 6]})  # √39 = 6.244998, or 6.2450 to four places
    assert [mark(root, l2=typed)[0] for typed in ("6.24", "6.25", "6.26")] == [RIGHT, RIGHT, WRONG]


def test_the_likely_cause_of_a_matter_of_form_is_named():
    assert mark(LINE, w="60") == [("wrong", 0, "percent")]
    assert mark(ROW, centers_1="(8, 0), (0.5, 0)") == [("partial", 0.5, "order")]


@pytest.mark.parametrize(
    ("name", "typed", "clue"),
    [
        ("w", "-0.6", "not the sign"),
        ("w", "1.8", "3 times too large"),
        ("w", "0.06", "10 times too small"),
        ("sxx", "-7", "at least 0"),
    ],
)
def test_an_unnamed_error_gets_a_clue(name, typed, clue):
    assert clue in quizgen.solve(LINE[0], **LINE[1]).mark({name: typed})[name].feedback


def test_later_parts_follow_the_students_own_tie_break():
    tie = ("k-means", {"points": [0, 2, 4], "centers": [0, 4], "iterations": 1})
    assert verdicts(tie, assign_1="1, 2, 2", centers_1="0; 3", sse="2") == ["correct"] * 3
    assert verdicts(tie, centers_1="0; 3") == ["correct"]
    assert verdicts(tie, assign_1="1, 1, 2", centers_1="0; 3") == ["correct", "wrong"]
