from fractions import Fraction as F

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from quizgen.maths import numbers
from quizgen.maths.rounding import exact_text, places_to_ask, rounded
from quizgen.reading.answers import read_answer

SMALL = st.fractions(F(1, 9), 9, max_denominator=9)
LEAVES = st.one_of(
    SMALL.map(lambda q: (q, sympy.Rational(q))),
    SMALL.map(lambda q: (numbers.sqrt(q), sympy.sqrt(sympy.Rational(q)))),
    SMALL.map(lambda q: (numbers.exp(-q), sympy.exp(-sympy.Rational(q)))),
    SMALL.map(lambda q: (numbers.ln(q + 1), sympy.log(sympy.Rational(q + 1)))),
)


def combine(left, right, sign):
    (a, x), (b, y) = left, right
    if sign == "/":
        return (numbers.divide(a, b), x / y) if b != 0 else left
    return {"+": (a + b, x + y), "-": (a - b, x - y), "*": (a * b, x * y)}[sign]


TREES = st.recursive(LEAVES, lambda inner: st.builds(combine, inner, inner, st.sampled_from("+-*/")), max_leaves=5)


@given(TREES)
def test_arithmetic_agrees_with_sympy(pair):
    ours, theirs = pair
    assert abs(sympy.Float(str(numbers.to_decimal(ours)), 70) - theirs.evalf(70)) < 1e-45


@given(TREES)
def test_the_exact_text_reads_back_as_the_same_finished_number(pair):
    ((written,),) = read_answer(exact_text(pair[0]), ())
    assert written.value == pair[0]
    assert not written.unfinished


def test_roots_stay_in_lowest_terms():
    assert exact_text(numbers.sqrt(12)) == "2*sqrt(3)"
    assert exact_text(numbers.divide(-4, numbers.sqrt(14))) == "-2*sqrt(14)/7"
    assert numbers.sqrt(8) - numbers.sqrt(2) == numbers.sqrt(2)
    assert numbers.sqrt(F(9, 4)) == F(3, 2)


def test_no_fraction_equals_a_root_however_close():
    assert numbers.sqrt(2) != F(numbers.sqrt(2).digits)


@pytest.mark.parametrize(
    ("number", "places", "text"),
    [(F(1, 8), 2, "0.13"), (F(-1, 8), 2, "-0.13"), (F(-1, 1000), 2, "0.00"), (F(5, 2), 0, "3"), (7, 2, "7.00")],
)
def test_halves_round_away_from_zero(number, places, text):
    assert rounded(number, places) == text


@pytest.mark.parametrize(
    ("entries", "places"),
    [
        ([F(3, 5)], 2),
        ([F(1, 10)], 2),
        ([F(1, 20)], 3),
        ([0], 2),
        ([0, 5, F(-1, 4000)], 5),
        ([F(1, 10**99), F(3, 4)], 2),
    ],
)
def test_small_keys_ask_for_more_places(entries, places):
    assert places_to_ask(entries, 2) == places
