"""What an author can rely on, shown on small topics."""

from dataclasses import replace
from pathlib import Path

import pytest

import quizgen
import quizgen.authoring as q
from quizgen.marking.marker import mark_problem
from quizgen.problems.draws import Request
from quizgen.problems.exam import Exam
from quizgen.problems.problem import Problem
from quizgen.problems.sheet_draws import draw_sheets


def topic(solve, symbol="x_i"):
    def draw(dice, level, fixed):
        return {"x": dice.integers(1, 9, 3)}

    return q.Topic("mine", {"x": q.Numbers(symbol)}, ["x"], solve, draw, home=Path())


def outcomes(solve, x, **typed):
    marks = mark_problem(Problem(topic(solve), {"x": x}), typed)
    return [(marks[name].verdict, marks[name].share) for name in typed]


@pytest.mark.parametrize(
    ("solve", "cause"),
    [
        (lambda work, x: work.ask("a", "a", 1 if q.total(x) == 1 else 2), "compared with =="),
        (lambda work, x: [work.ask("a", "a", q.total(x)) for _ in range(2)], "'a' is asked twice"),
        (lambda work, x: work.ask("a", r"\delta_{tk}", x), "has axes ''"),
        (lambda work, x: q.Var(r"\delta_{tk}", [[1]]), "only i, j, k, l name axes"),
        (lambda work, x: q.labelled(x, k=["a"]), "no axis 'k'"),
    ],
)
def test_a_slip_is_an_error_that_names_it(solve, cause):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        Problem(topic(solve), {"x": [1, 2]})


def test_every_sheet_gets_the_parts_of_the_first():
    def solve(work, x):
        for at in range(1 + x.value[0] % 3):
            work.ask(f"part_{at}", "a", q.total(x) + at)

    sheets = draw_sheets(Exam(requests=[Request(topic(solve))]), 1, [None] * 30)
    assert len({tuple(sheet.items[0].problem.parts) for sheet in sheets}) == 1


def test_a_choice_follows_through():
    def solve(work, x):
        total = work.ask("total", "T", q.total(x))
        work.choose(
            "size", [q.Option({"en": "big"}, {}, total.value > 20), q.Option({"en": "small"}, {}, total.value <= 20)]
        )

    assert outcomes(solve, [9, 10], total="21", size="big") == [("wrong", 0), ("follow-through", 1)]
    assert outcomes(solve, [9, 10], total="19", size="big") == [("correct", 1), ("wrong", 0)]


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("H, H, C", "correct"), ("HHC", "correct"), ("hot → hot → cold", "correct"),
     ("1 1 2", "correct"), ("H-H-C", "correct"),
     ("H C C", "partial"), ("HC", "unreadable"), ("H, H, warm", "unreadable")],
)  # fmt: skip
def test_a_sequence_of_words(typed, verdict):
    def solve(work, x):
        work.ask("path", "s_i", x, kind=q.AsWords(["Hot", "Cold"], numbered=True))

    assert outcomes(solve, [1, 1, 2], path=typed)[0][0] == verdict


@pytest.mark.parametrize(("typed", "share"), [("{3, 1}", 1), ("1 3", 1), ("3", 0.5), ("1, 2, 3", 0.5), ("∅", 0)])
def test_a_set(typed, share):
    def solve(work, x):
        work.ask("rows", "S", q.found("", frozenset(x.value)), kind=q.AsSet(range(1, 13)))

    assert outcomes(solve, [1, 3], rows=typed)[0][1] == share


@pytest.mark.parametrize(
    ("typed", "share"), [("3, 4", 1), ("-6, -8", 1), ("0.6, 0.8", 1), ("1, 1.33", 1), ("3, -4", 0), ("0, 0", 0)]
)
def test_a_direction_of_any_length(typed, share):
    def solve(work, x):
        work.ask("u", "u_i", x / q.sqrt(q.total(x**2)), kind=q.AsDirection(any_scale=True))

    assert outcomes(solve, [3, 4], u=typed)[0][1] == share


def test_a_tie_of_whole_answers_is_not_mixed():
    def solve(work, x):
        pair = work.ask("pair", "p_i", x, ties=lambda: [[5, 7]])
        work.ask("sum", "s", q.total(pair))

    assert outcomes(solve, [2, 3], pair="5, 7", sum="12") == [("correct", 1)] * 2
    assert outcomes(solve, [2, 3], pair="2, 7")[0][0] == "partial"


def test_a_draw_that_cannot_match_the_first_says_so():
    once = iter([[1, 2, 3]])
    odd = replace(
        topic(lambda work, x: work.ask(f"a{len(x.value)}", "a", q.total(x))), draw=lambda *_: {"x": next(once, [4])}
    )
    with pytest.raises(quizgen.QuizgenError, match="same parts"):
        list(draw_sheets(Exam(requests=[Request(odd)]), 1, [None] * 2))
