"""The quick ways with large data agree with plain arithmetic, entry by entry."""

import random
from fractions import Fraction

import numpy as np
import pytest
import sympy

import quizgen
import quizgen.authoring as q
from quizgen.maths import bulk, numbers


def table(rows, columns, bottoms=(1, 8, 1000, 3)):
    dice = random.Random(rows)
    return [[Fraction(dice.randint(-999, 999), dice.choice(bottoms)) for _ in range(columns)] for _ in range(rows)]


X, CENTRES = q.Var("x_{ij}", table(40, 6)), q.Var("c_{kj}", table(5, 6))


@pytest.mark.parametrize("over", "ijk")
@pytest.mark.parametrize("block", [1, 500, 10**6])
def test_a_long_sum_is_exact(over, block, monkeypatch):
    monkeypatch.setattr(bulk, "_BLOCK", block)
    terms = 2 * (X - CENTRES) ** 2 - abs(-X) * CENTRES / 7 + Fraction(1, 3)
    assert bulk.is_bulky(terms)
    assert q.total(terms, over).value == terms.array.sum(terms.axes.index(over)).tolist()


def test_a_long_sum_to_one_number():
    assert q.total(q.Var("x_i", [Fraction(n, 2) for n in range(1001)]) ** 2).value == 1000 * 1001 * 2001 // 24


def test_a_long_sum_of_roots_keeps_fifty_digits_and_can_cancel():
    roots = q.sqrt(q.Var("n_i", [2, 3] * 300))
    assert q.total(roots).value == 300 * (numbers.sqrt(2) + numbers.sqrt(3))
    assert q.total(roots * q.Var("s_i", [1, 1, -1, -1] * 150)).value == 0
    assert q.total(roots * roots).value == 1500


def test_lists_of_different_lengths_have_no_sum():
    with pytest.raises(q.UndefinedError):
        q.total(q.Var("a_i", [1] * 600) * q.Var("b_i", [1] * 601)).value  # noqa: B018


def test_drift_in_floats_is_the_usual_drift():
    terms = (X - q.Var("m_j", q.mean(X) / 7)) ** 2 * CENTRES
    np.testing.assert_allclose(bulk.drift(terms, 4), terms.drift(4), rtol=0.01, atol=1e-4)


@pytest.mark.parametrize("offset", [0, 10**30])
def test_the_nearest_centre_is_exact_where_floats_cannot_tell(offset):
    points = q.Var("x_{ij}", [[offset + 1 + Fraction(side, 10**25)] for side in (-1, 0, 1) * 100])
    nearest = q.place_of_smallest(q.total((points - q.Var("c_{kj}", [[offset], [offset + 2]])) ** 2, "j"), "k")
    assert nearest.value == [1, 1, 2] * 100
    assert nearest.ties() == [[1, 2, 2] * 100]


def test_the_nearest_centre_where_they_can():
    squares = ((X - CENTRES) ** 2).array.sum(1)
    assert q.place_of_smallest(q.total((X - CENTRES) ** 2, "j"), "k").value == (squares.argmin(1) + 1).tolist()


def test_a_large_system_is_solved_exactly():
    rows, right = table(7, 7), table(1, 7)[0]
    rows[0][0] = 0
    found = q.solution(q.Var("A_{jk}", rows), q.Var("b_j", right), "").value
    assert found == [Fraction(entry.p, entry.q) for entry in sympy.Matrix(rows).LUsolve(sympy.Matrix(right))]
    with pytest.raises(q.UndefinedError):
        q.solution(q.Var("A_{jk}", [*rows[:6], rows[2]]), q.Var("b_j", right), "").value  # noqa: B018


def test_what_would_take_minutes_is_refused():
    with pytest.raises(quizgen.QuizgenError, match="common denominator"):
        quizgen.solve("norms", x=[Fraction(1, n) for n in range(1, 200)])
    problem = quizgen.solve("pca", X=table(1400, 3), k=3)
    assert "too large to check" in problem.mark({"scores": "1"})["scores"].feedback
