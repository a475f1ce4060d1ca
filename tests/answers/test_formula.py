"""Formulas as answers: the ways that people type them, and the limits."""

import pytest

from quizgen.answers.formula import AsFormula, read_symbols
from quizgen.maths.formulas import are_equivalent
from quizgen.wording import QuizgenError

NAMES = "x y z w p n v I Q TP FP theta lambda y_hat x_bar delta_o w_1"
KIND = AsFormula(read_symbols(NAMES) | {"Sxx": "S_{xx}", "norm": r"\|w\|"})


def is_same(typed, key):
    return are_equivalent(KIND.parsed(typed), KIND.parsed(key))


@pytest.mark.parametrize(
    ("key", "ways"),
    [
        ("p*(1-p)", ["p(1−p)", "p - p²", "（1-p）p", "dp/dz = p - p**2", r"$p\left(1-p\right)$", "p·[1-p]。"]),
        ("1/(1+exp(-z))", ["1/(1+e^-z)", r"\frac{1}{1+e^{-z}}", "e^z/(e^z+1)", "(1+e⁻ᶻ)⁻¹", "(1+tanh(z/2))/2"]),
        ("(y_hat-y)*x", ["(ŷ-y)x", r"(\hat{y}-y)x", r"x\hat y - xy", "yhat x - yx", "(hat(y)-y)x"]),
        ("2*lambda*theta", ["2λθ", r"2\lambda\theta", "2lambdatheta", r"\theta \cdot 2 \times \lambda", "2 Lambda θ"]),
        ("y-w*x_bar", ["y-wx̄", r"y - w\bar{x}", r"y-w\overline x", "y - w xbar"]),
        ("Sxx*w/2", [r"\frac12 S_{xx}w", "1/2 S_xx w", "0.5sxx w", "½Sxxw"]),
        ("TP/(TP+FP)", ["tp/(tp+fp)", r"\dfrac{\text{TP}}{\text{TP}+\text{FP}}", "1-FP/(FP+TP)"]),
        ("2/norm", ["2/‖w‖", "2/||w||", r"\frac{2}{\|w\|}", "2/|w|", "2/norm(w)"]),
        ("n*ln(v)/2", ["n/2 ln v", r"\frac{n}{2}\log(v)", "n ln(sqrt(v))", "ln(v^n)/2", "n ln √v"]),
        ("delta_o*w_1", ["δ_o w₁", r"\delta_{o}w_{1}", "w1 δo"]),
        ("sqrt(n-1)", ["(n-1)^(1/2)"]),
        ("x-x", ["0", "w = 0", "dJ/dw = 0"]),
        ("2*w-y", ["2w - y = 0", "dJ/dw = 2w - y = 0"]),
        ("x^(1/3)", [r"\sqrt[3]{x}"]),
    ],
)
def test_ways_to_type_one_formula(key, ways):
    assert [typed for typed in ways if not is_same(typed, key)] == []


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("p(p-1)", "p(1-p)"),
        ("0.333333333333 x", "x/3"),
        ("x + 10^-20", "x"),
        ("y", "x"),
        ("x", "abs(x)"),
        ("Q + lambda", "Q + lambda I"),
        ("-x^2", "(-x)^2"),
        ("sqrt(x-5)", "sqrt(5-x)"),
    ],
)
def test_different_formulas(typed, key):
    assert not is_same(typed, key)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "x +", "(x", "2 3", "Q/2v", "1/2x", "ln 2 x", "x2", "1/(x-x)", "__import__('os')", "x!", "a", "x.y"),
        *("9^9^9^9", "exp(exp(exp(exp(exp(x+9)))))", "(" * 99 + "x" + ")" * 99, "x+" * 999 + "x", "9" * 99),
        *("x^" * 70 + "x", "ln " * 99 + "x", "(10^-999)^999", "1e-3 x", "2.5e+2"),
    ],
)
def test_unreadable_formulas(typed):
    with pytest.raises(QuizgenError):
        KIND.read(typed, ())


def test_an_unknown_symbol_is_named_with_the_known_ones():
    with pytest.raises(QuizgenError, match=r'"beta".*x, y'):
        AsFormula(read_symbols(["x", "y"])).read("x + beta", ())


@pytest.mark.parametrize("typed", ["3/2^2", "3/2 ^ 2", "3/2  ^2", "3/2 ** 2", "3/2 ²"])
def test_a_power_binds_before_a_slash_however_it_is_spaced(typed):
    assert is_same(typed, "0.75")
