from fractions import Fraction

import numpy as np
import pytest

import quizgen


def test_solve_and_mark():
    result = quizgen.solve("norms", x=[1, -2, 3]).mark({"l1": "6", "1b": 3.74})
    assert (result.score, result.max, result["l2"].verdict) == (2, 2, "correct")


@pytest.mark.parametrize(
    "x",
    [
        [0.1, 2, -3],
        (Fraction(1, 10), "2", "−3"),
        np.array([0.1, 2, -3]),
        np.array([0.1, 2, -3], dtype=np.float32),
        np.array([[0.1], [2], [-3]]),
        "0.1, 2, -3",
        "[1/10 2 -3]",
    ],
)
def test_a_decimal_in_any_input_is_exact(x):
    assert quizgen.solve("norms", x=x)["l1"].exact == "51/10"


def test_given_can_be_passed_back():
    problem = quizgen.solve("z-score", x=["1/3", 0.25, "0.12345678901234567891"])
    assert quizgen.solve("z-score", **problem.given).parts == problem.parts


def test_generate_gives_the_first_problem_of_the_worksheet_with_that_seed(run_json):
    sheet = run_json("worksheet", "k-means", "--seed", 7, "--level", "easy", "--format", "md")["sheets"][0]
    assert quizgen.generate("k-means", seed=7, level="easy").given == sheet["problems"][0]["given"]


def test_a_drawn_problem_shows_its_question_and_a_solved_one_its_working():
    drawn = quizgen.generate("norms", seed=1)
    assert "<math>" in drawn._repr_html_()
    assert r"\sum" not in drawn._repr_markdown_()
    assert r"\sum" in drawn.solution()._repr_markdown_()
    assert "√14" in str(quizgen.solve("范数", x=[1, -2, 3], lang="zh"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: quizgen.solve("nroms", x=[1]), 'Did you mean "norms"'),
        (lambda: quizgen.solve("norms"), "norms needs x"),
        (lambda: quizgen.solve("norms", xs=[1]), 'Did you mean "x"'),
        (lambda: quizgen.solve("norms", x=[]), "There are no numbers"),
        (lambda: quizgen.solve("norms", x=[1, float("nan")]), "not a number"),
        (lambda: quizgen.solve("norms", x=[1, None]), "A single number"),
        (lambda: quizgen.solve("norms", x=[[1, 2], [3, 4]]), "not a table"),
        (lambda: quizgen.solve("norms", x=[1e300]), "more than 40 digits"),
        (lambda: quizgen.solve("norms", x=range(10**9)), "the limit is 2000"),
        (lambda: quizgen.solve("normal-equations", X=[[1, 2], [3]], y=[1, 2]), "Row 2 has 1 entries"),
        (lambda: quizgen.solve("norms", x=[1]).mark({"l3": "1"}), "Unknown part"),
        (lambda: quizgen.generate("norms", level="expert"), "easy, normal, hard"),
        (lambda: quizgen.generate("norms", seed=-1), "seed"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(quizgen.QuizgenError, match=message):
        call()
