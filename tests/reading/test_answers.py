from fractions import Fraction as F

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from quizgen.reading.answers import read_answer
from quizgen.reading.choices import read_choice
from quizgen.wording import QuizgenError


def values(text, shape=()):
    return [entry[-1].value for entry in read_answer(text, shape)]


def cause(text, shape=()):
    with pytest.raises(QuizgenError) as caught:
        read_answer(text, shape)
    return caught.value.key.removeprefix("reading.")


@pytest.mark.parametrize(
    "text",
    [
        *[
            "0.75",
            ".75",
            "+0.75",
            "3/4",
            "6/8",
            "3 / 4",
            "75%",
            "75 %",
            "7.5e-1",
            "7.5E-1",
            "¾",
            "³⁄₄",
            "3÷4",
            "3*4^-1",
        ],
        *[
            "0,75",
            "0。75",
            "０．７５",
            "３／４",
            "0，75",
            "\ufeff0.75\u200b",
            "\u00a00.75",
            "0.75.",
            "0.75。",
            "0.75;",
            "'0.75",
        ],
        *["$0.75$", r"\frac{3}{4}", r"\dfrac34", r"$\frac{3}{4}$", r"\(0.75\)", r"\boxed{0.75}", r"75\%", "4分之3"],
        *["w = 0.75", "w=0.75", "≈ 0.75", "~0.75", "=3/4", "3/4 = 0.75", "w = 3/4 ≈ 0.75", "x̄ = 0.75", "F1 = 0.75"],
        *["R^2 = 0.75", "R² = 0.75", "‖x‖₂ = 0.75", "S_xy=0.75", "w = Sxy/Sxx = 0.75", "ŷ(6) = 0.75", "斜率＝0.75"],
        *["slope: 0.75", r"\bar{x} = 0.75", "P(y=1) = 0.75", "||x||_1 = 0.75", "约0.75", "e_1 = 0.75", "x' = 0.75"],
        *["(0.75)", "[0.75]", "sqrt(9/16)", "sqrt 9/4", "√9/4", "(9/16)^0.5", "7.5×10^-1", "7.5x10⁻¹", "|-0.75|"],
        *[
            "ln 8/ln 16",
            "log2(8)/4",
            r"\log_2(8)/4",
            "lg(1000)/4",
            "SQRT(9)/4",
            "3/2**2",
            "--0.75",
            "1 - 1/4",
            "1-0.25",
        ],
    ],
)
def test_every_way_to_type_three_quarters(text):
    assert values(text) == [F(3, 4)]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, F(5, 2)) for text in ("2 1/2", "2½", "2 ½", r"2\frac{1}{2}", "2又1/2", "2,5", "250%")],
        *[(text, F(-5, 2)) for text in ("-2 1/2", "−2½", "–2.5", "—2.5", "－2.5", "- 2.5", "负2.5", "-(5/2)", "5/-2")],
        *[(text, 9) for text in ("3²", "3^2", "3**2", "9.", "9.00", "(-3)^2", "3(3)", "√81", "根号81", "e^(ln 9)")],
        ("-3^2", -9),
        ("0·6", F(3, 5)),
        ("3/5 (0.6)", F(3, 5)),
        ("2(0.6)", F(6, 5)),
        ("0.6 (3/5)", F(3, 5)),
        ("7.5 e-1", F(3, 4)),
        ("7.5E -1", F(3, 4)),
        (r"\boxed{840} \boxed{840}", 840),
        (r"\boxed{840}\boxed{840}", 840),
        ("**0.75**", F(3, 4)),
        ("w = **3/4**", F(3, 4)),
        ("2**3**2", 512),
        ("2*3*4", 24),
        (r"\text{13}", 13),
        ("1 080", 1080),
        (r"-1\,080.5", F(-2161, 2)),
        ("2^3^2", 512),
        ("0,125", F(1, 8)),
        ("1234,567", F(1234567, 1000)),
        ("1,250.5", F(2501, 2)),
        ("1,250,000", 1250000),
        ("1.250,5", F(2501, 2)),
        ("1\u00a0250,5", F(2501, 2)),
        ("sqrt(2)*sqrt(8)", 4),
        ("8^(1/3)", 2),
    ],
)
def test_numbers(text, value):
    assert values(text) == [value]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2sqrt(3)", "2*sqrt(3)"),
        ("2√3/3", "2*sqrt(3)/3"),
        (r"2\frac{\sqrt{3}}{3}", "2*sqrt(3)/3"),
        ("1/(1+e^-2)", "1/(1+exp(-2))"),
        ("1/(1+e^{-2})", "1/(1+exp(-2))"),
        ("ln 2", "log(2)"),
        ("2ln3", "2*log(3)"),
        ("-(ln 0.9 + ln 0.8)/2", "-(log(9/10)+log(8/10))/2"),
        ("2e^-1", "2/E"),
        ("sqrt(1+sqrt(2))", "sqrt(1+sqrt(2))"),
    ],
)
def test_irrational_values_agree_with_sympy_to_fifty_digits(text, expected):
    (value,) = values(text)
    assert abs(sympy.Float(str(value.digits), 70) - sympy.sympify(expected).evalf(70)) < 1e-50


@pytest.mark.parametrize(
    "text",
    [
        *[
            "(1, -2, 1.5)",
            "[1 -2 1.5]",
            "1,-2,1.5",
            "1 -2 3/2",
            "1、-2、1.5",
            "（１，－２，１．５）",
            "1; -2; 1,5",
            "{1, -2, 1.5}",
        ],
        *["1, -2, 1 1/2", "[1 -2 1½]", "[[1], [-2], [1.5]]", "[[1, -2, 1.5]]", "(1, -2, 1.5)^T", "(1, -2, 1.5)ᵀ"],
        *[
            "w = (1, -2, 1.5)",
            "w1 = 1, w2 = -2, w3 = 1.5",
            "(1, -2, 3/2) = (1, -2, 1.5)",
            "1, -2, 3/2 = 1.5",
            "1,-2,1.5,",
        ],
        *[
            "1\n-2\n1.5",
            "1\t-2\t1.5",
            "[1  1 - 3  sqrt 9/2]",
            r"\begin{bmatrix}1\\-2\\1.5\end{bmatrix}",
            "<1, -2, 1.5>",
        ],
        *["1, -2, 3/2 = 1, -2, 1.5", "x' = 1, -2, 1.5", "[ 1.  -2.   1.5]"],
    ],
)
def test_every_way_to_type_a_list(text):
    assert values(text, (3,)) == [1, -2, F(3, 2)]


@pytest.mark.parametrize(
    "text",
    [
        *[
            "[[1,2],[-3,0.5]]",
            "[1 2; -3 0.5]",
            "(1,2),(-3,0.5)",
            "(1,2) (-3,1/2)",
            "(1,2)(-3,.5)",
            "1,2;-3,0.5",
            "1 2\n-3 0.5",
        ],
        *[
            "(1; 2), (-3; 0,5)",
            "（1，2）、（-3，0.5）",
            "(1,2);(-3,0.5)",
            "[[1, 2],\n [-3, 0.5]]",
            "[[1 2]\n [-3 0.5]]",
        ],
        *[
            "μ1 = (1, 2), μ2 = (-3, 0.5)",
            r"\begin{pmatrix}1&2\\-3&\frac{1}{2}\end{pmatrix}",
            "[1 2; -3 1/2] = [1 2; -3 0.5]",
        ],
        *["(1, 2) and (-3, 0.5)", "(1,2)和(-3,0.5)", r"(1, 2), (-3, \frac{1}{2})", "[1 2;\n -3 0.5;]"],
    ],
)
def test_every_way_to_type_a_matrix(text):
    assert values(text, (2, 2)) == [1, 2, -3, F(1, 2)]


@pytest.mark.parametrize(
    ("text", "shape", "expected"),
    [
        *[
            (text, (), "not_a_number")
            for text in ("2 or 3", "nan", "inf", "two", "1.2.3", "2 3", "0.6?", "1、5", "5 m", "2·5", "0.(6)")
        ],
        *[(text, (), "not_a_number") for text in ("__import__('os')", "0.7 or w = 0.6", "w =", "0.6...0.7")],
        *[(text, (), "undefined") for text in ("4/0", "sqrt(-1)", "ln 0", "0^0", "(-8)^0.5", "sqrt(-1) = 2")],
        *[
            (text, (), "date")
            for text in ("5-Mar", "Mar-05", "3月5日", "2026-03-05", "3/5/2026", "2026/3/5 0:00", "1:02")
        ],
        *[(text, (), "too_large") for text in ("9^9^9^9", "1e999999", "1e-999999", "exp(10^9)", "sqrt(2)^10^200")],
        *[(text, (), "several") for text in ("-1 -2", "1, 2", "1,2,3", "2 3/2")],
        ("1,250", (), "comma"),
        ("1/2√3", (), "loose_denominator"),
        ("(1", (), "brackets"),
        ("(" * 100 + "1" + ")" * 100, (), "too_deep"),
        ("1+" * 5000 + "1", (), "too_long"),
        pytest.param("9" * 150_000, (400,), "too_long", id="one long entry"),
        ("(1, 1, 1)", (2,), "entry_count"),
        ("[1 1 1/2]", (2,), "entry_count"),
        ("1,,2", (3,), "not_a_number"),
        ("w2 = 1, w1 = 2", (2,), "order"),
        ("1, 2, 3, 4", (2, 2), "matrix_shape"),
        ("[1 2; 3]", (2, 2), "matrix_shape"),
    ],
)
def test_unreadable_with_the_cause(text, shape, expected):
    assert cause(text, shape) == expected


PIECES = st.sampled_from(
    [*"0129.,;+-*/^()[]=%e√½² |\n", "sqrt", "ln", "exp", "log2", r"\frac", "{", "}", "w=", "99999"]
)


@given(st.one_of(st.lists(PIECES, max_size=25).map("".join), st.text(max_size=30)), st.sampled_from([(), (2,), (2, 2)]))
def test_any_text_is_read_whole_or_refused_in_both_languages(text, shape):
    try:
        outcome = len(read_answer(text, shape))
    except QuizgenError as error:
        assert error.text("en") != error.text("zh")
    else:
        assert outcome == 2 ** len(shape)


@given(
    st.lists(st.fractions(-999, 999, max_denominator=99), min_size=2, max_size=6),
    st.sampled_from([", ", " ", "; ", "、"]),
)
def test_lists_of_fractions_read_back(numbers, separator):
    assert values(f"[{separator.join(map(str, numbers))}]", (len(numbers),)) == numbers


OPTIONS = [["Ridge, always"], ["Lasso", "套索"], ["bad"], ["0.5"]]


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        *[(text, {1}) for text in ("b", "B)", "(b)", "Ｂ", "b.", "lasso", "B. Lasso", "套索", "（B）")],
        *[(text, {0, 2}) for text in ("A, C", "ac", "c a", "A;C;", "A┋C", "a and c", "A、C", "Ridge, always;bad")],
        ("bad", {2}),
        ("0.5", {3}),
    ],
)
def test_choices(text, chosen):
    assert read_choice(text, OPTIONS) == chosen


@pytest.mark.parametrize("text", ["e", "a or b", "A. Lasso", "dad", "05", "?", "not lasso"])
def test_unreadable_choices(text):
    with pytest.raises(QuizgenError):
        read_choice(text, OPTIONS)


WORDY = [
    ["R² = r², where r is the correlation"],
    ["x lies between 0 and 1"],
    ["1"],
    ["2"],
    ["12"],
    ["(0, 5)"],
    ["[0, 5]"],
]


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        *[(f"{WORDY[0][0]}{between}{WORDY[1][0]}", {0, 1}) for between in (", ", "; ", " and ", "\n", "、")],
        ("R^2=r^2 where r is the correlation, 12", {0, 4}),
        ("A. R² = r², where r is the correlation; C. 1", {0, 2}),
        ("1, 2", {2, 3}),
        ("12", {4}),
        ("(0,5)", {5}),
        ("[0,5]", {6}),
    ],
)
def test_choices_typed_as_texts_that_hold_separators(text, chosen):
    assert read_choice(text, WORDY) == chosen


@pytest.mark.parametrize("text", ["21", "1.2", "-1", "0, 5", "R² = r²"])
def test_a_piece_of_an_option_or_of_a_number_is_not_a_choice(text):
    with pytest.raises(QuizgenError):
        read_choice(text, WORDY)
