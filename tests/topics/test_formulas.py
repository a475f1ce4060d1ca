"""Formulas as answers: the ways that people type them, the limits, the drills, and teachers' own."""

from pathlib import Path

import pytest
import sympy

import quizgen
from quizgen.answers.formula import AsFormula, read_symbols
from quizgen.marking.marker import mark_problem
from quizgen.maths.formulas import are_equivalent
from quizgen.problems.problem import Problem
from quizgen.topics.concepts.derivations import TOPIC, drills
from quizgen.topics.library import Library
from quizgen.wording import BUILT_IN, QuizgenError

NAMES = "x y z w p n v I Q TP FP theta lambda y_hat x_bar delta_o w_1"
KIND = AsFormula(read_symbols(NAMES) | {"Sxx": "S_{xx}", "norm": r"\|w\|"})
DRILLS = drills((BUILT_IN,))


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
        *("x^" * 70 + "x", "ln " * 99 + "x", "(10^-999)^999"),
    ],
)
def test_unreadable_formulas(typed):
    with pytest.raises(QuizgenError):
        KIND.read(typed, ())


def test_an_unknown_symbol_is_named_with_the_known_ones():
    with pytest.raises(QuizgenError, match=r'"beta".*x, y'):
        AsFormula(read_symbols(["x", "y"])).read("x + beta", ())


def test_a_matrix_line_prints_in_the_order_typed():
    assert DRILLS["ridge-estimate"]["line"][-1]["right"] == r"(G + \lambda I)^{-1} c"


def problem_at(name, line):
    return Problem.from_raw(TOPIC, {"drill": DRILLS[name] | {"line": DRILLS[name]["line"][: line + 1]}})


@pytest.mark.parametrize("name", DRILLS)
def test_every_line_takes_its_key_as_typed_or_printed_and_names_its_slips(name):
    for at, line in enumerate(DRILLS[name]["line"]):
        if "formula" in line:
            typed = [line["formula"], line["right"], *(slip["formula"] for slip in line["mistakes"])]
            marks = [mark_problem(problem_at(name, at), {"line": each})["line"] for each in typed]
            slips = [(0, f"slip_{number + 1}") for number in range(len(line["mistakes"]))]
            assert [(mark.share, mark.mistake) for mark in marks] == [(1, None), (1, None), *slips]


def test_derivatives_worked_by_sympy_are_right():
    z, k, n, theta = sympy.symbols("z k n theta")
    for name, line, worked in [
        ("sigmoid-derivative", 1, sympy.diff(1 / (1 + sympy.exp(-z)), z)),
        ("bernoulli-mle", 2, sympy.together(sympy.diff(sympy.log(theta**k * (1 - theta) ** (n - k)), theta))),
    ]:
        assert mark_problem(problem_at(name, line), {"line": str(worked)})["line"].verdict == "correct"


def test_a_true_answer_in_other_symbols_is_not_called_wrong():
    mark = mark_problem(problem_at("ridge-estimate", 2), {"line": "2(G + lambda I) theta - 2c"})["line"]
    assert mark.verdict == "unreadable"


def test_a_sheet_shows_only_the_lines_before_the_missing_one(run):
    Path("exam.toml").write_text('[[problem]]\ntopic = "derivations"\nlevel = "easy"\ngiven.name = "f1-from-counts"')
    run("worksheet", "--exam", "exam.toml", "--format", "md", "-o", "out")
    sheet = next(Path("out/handout").glob("*.md")).read_text("utf-8")
    assert ("Step 1." in sheet, "Step 3." in sheet, r"R = \frac" in sheet) == (True, False, False)


def test_drills_belong_to_the_courses_of_their_topics():
    Path("mine.toml").write_text('topics = ["ridge"]')
    Path("other.toml").write_text('topics = ["norms"]')
    assert Library().find_course("other.toml").topics == ("norms",)
    drawn = Library().with_course("mine.toml").find("derivations")
    assert {quizgen.generate(drawn, seed=seed).given["drill"]["topic"] for seed in range(5)} == {"ridge"}
    assert quizgen.generate("derivations", seed=1).given["drill"]["topic"] in Library().course.topics


def test_a_teachers_own_formula(run):
    question = "[[problem]]\ntext = 'Differentiate $w^2 x$ by $w$.'\nformula = '2 w x'\nsymbols = ['w', 'x']"
    Path("exam.toml").write_text(question)
    shown = run("quiz", "--exam", "exam.toml", typed="2wt\nwx\n= xw + wx").stdout
    assert all(words in shown for words in ("a formula in w, x", '"wt"', "2 times too small", "Score: 1/1"))
    Path("exam.toml").write_text(question.replace("2 w x", "2 w t"))
    assert '"t"' in run("quiz", "--exam", "exam.toml", status=1).stderr
