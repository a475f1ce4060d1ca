import re
from fractions import Fraction as F

import numpy as np
import pytest

import quizgen
from quizgen.problems.dice import Dice
from quizgen.problems.draws import Request
from quizgen.problems.exam import Exam, share_out
from quizgen.problems.sheet_draws import draw_sheets
from quizgen.topics.library import Library
from tests.support.problems import COMPUTATIONAL


def test_dice_use_only_the_raw_stream():
    raw = np.random.PCG64(np.random.SeedSequence(7, spawn_key=(1, 2))).random_raw(64).tolist()
    assert Dice(7, 1, 2).integers(0, 999, 3) == [number % 1000 for number in raw[:-4:-1]]


def test_every_student_gets_other_data_and_a_safe_id():
    exam = Exam(requests=[Request(Library().find("norms"), "easy")] * 2)
    sheets = list(draw_sheets(exam, 1, [None] * 300))
    assert len({str(sheet.items[0].problem.given) for sheet in sheets}) == 300
    assert all(sheet.items[0].problem.given != sheet.items[1].problem.given for sheet in sheets)
    assert len({sheet.id for sheet in sheets}) == 300
    assert all(re.fullmatch("[A-Z][2-9][A-Z]{2}", sheet.id) and not set(sheet.id) & set("OI") for sheet in sheets)


def test_answers_vary():
    slopes = {quizgen.generate("least-squares", seed)["w"].value for seed in range(60)}
    assert len(slopes) > 20
    assert min(slopes) < 0 < max(slopes)
    assert {quizgen.generate("min-max", seed).given["low"] for seed in range(20)} == {0, -1}


@pytest.mark.parametrize(
    ("points", "count", "shares"),
    [
        (10, 8, [F(5, 4)] * 8),
        (10, 7, [1] + [F(3, 2)] * 6),
        (10, 3, [3, F(7, 2), F(7, 2)]),
        (1, 3, [F(3, 10), F(3, 10), F(2, 5)]),
    ],
)
def test_points_are_shared_in_round_figures(points, count, shares):
    assert share_out(points, count) == shares


@pytest.mark.parametrize(
    ("topic", "fixed"),
    [
        ("z-score", {"divisor": "n-1"}),
        ("min-max", {"low": 5, "high": 10}),
        ("least-squares", {"x": [0.5, 1, 2.25, 7, 8, 9]}),
        ("least-squares", {"y": [3, 1, 4]}),
        ("normal-equations", {"X": [[1, 0], [2, 5], [3, 1], [0, 0], [4, 4]]}),
        ("f1", {"tp": 30}),
        ("k-means", {"iterations": 1, "centers": [[0, 0], [5, 5], [9, 0]]}),
    ],
)
def test_a_partial_given_is_kept_and_the_rest_drawn(topic, fixed):
    given = quizgen.generate(topic, 3, **fixed).given
    assert {name: given[name] for name in fixed} == fixed


def test_drawing_ends_with_an_error_when_nothing_fits():
    with pytest.raises(quizgen.QuizgenError, match="All the x values are equal"):
        quizgen.generate("least-squares", 1, x=[2, 2, 2])


@pytest.mark.parametrize("seed", range(3))
def test_papers_of_one_exam_share_their_conventions_and_sizes(seed):
    def outline(problem):
        words = {name: value for name, value in problem.given.items() if isinstance(value, str) and name != "setting"}
        ranges = [problem.given.get(name) for name in ("low", "threshold", "smoothing")]
        return repr((words, ranges, [problem.form(part).shape for part in problem.asked]))

    exam = Exam(requests=[Request(Library().find(name)) for name in COMPUTATIONAL])
    for items in zip(*(sheet.items for sheet in draw_sheets(exam, seed, [None] * 8)), strict=True):
        assert len({outline(item.problem) for item in items}) == 1, items[0].problem.topic.name
