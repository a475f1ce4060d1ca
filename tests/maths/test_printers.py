from fractions import Fraction as F
from xml.etree import ElementTree

import pytest

from quizgen.maths.expressions import Var, View
from quizgen.maths.functions import mean, sqrt, total
from quizgen.maths.printers import LATEX, MATHML, UNICODE, printed
from quizgen.maths.prose import plain_text
from quizgen.wording import QuizgenError

a, b, third = Var("a", 2), Var("b", -3), Var("c", F(1, 3))
x = Var("x_i", [1, -2, 3])


@pytest.mark.parametrize(
    ("formula", "in_symbols", "in_numbers"),
    [
        (a - b, "a − b", "2 − (−3)"),
        (a - (a + b), "a − (a + b)", "2 − (2 + (−3))"),
        (b**2, "b²", "(−3)²"),
        (-(b**2), "−b²", "−(−3)²"),
        (third**2, "c²", "(1/3)²"),
        (a / third, "a/c", "2/(1/3)"),
        (a / (a * b), "a/(ab)", "2/(2 × (−3))"),
        (a / (2 * a), "a/(2a)", "2/(2 × 2)"),
        ((a + b) * a, "(a + b)a", "(2 + (−3)) × 2"),
        (sqrt(total(x**2)), "√(Σᵢ xᵢ²)", "√(1² + (−2)² + 3²)"),
        (a * total(x), "a Σᵢ xᵢ", "2 × (1 + (−2) + 3)"),
        (mean(abs(x)), "(Σᵢ |xᵢ|)/n", "(|1| + |−2| + |3|)/3"),
    ],
)
def test_brackets_go_where_they_are_needed(formula, in_symbols, in_numbers):
    assert [printed(formula.write(View({}, filled)).text, UNICODE) for filled in (False, True)] == [
        in_symbols,
        in_numbers,
    ]


def test_a_long_sum_is_shortened():
    long = total(Var("x_i", list(range(1, 401))))
    assert (printed(long.write(View({}, True)).text, UNICODE), long.value) == ("1 + 2 + 3 + … + 400", 80200)


def test_mathml_is_well_formed():
    root = ElementTree.fromstring(printed(r"\frac{\bar{x}}{2} < \sqrt{y_i^2}", MATHML))
    assert [child.tag for child in root] == ["mfrac", "mo", "msqrt"]


@pytest.mark.parametrize("tex", [r"\input{secrets}", r"\frac{1}", "{x", "x}", "x^1^2", r"\left(x", "{" * 500, "#x"])
def test_other_tex_is_refused(tex):
    with pytest.raises(QuizgenError, match="Cannot read the maths"):
        printed(tex, LATEX)


def test_dollars_that_are_not_maths_stay_dollars():
    assert plain_text(r"From $5 to $10, or \$x\$, but $\alpha^2$.") == "From $5 to $10, or $x$, but α²."
