"""The derivation drills, and teachers' own formula questions."""

from pathlib import Path

import pytest
import sympy

import quizgen
from quizgen.marking.marker import mark_problem
from quizgen.problems.problem import Problem
from quizgen.topics.concepts.derivations import TOPIC, drills
from quizgen.topics.library import Library
from quizgen.wording import BUILT_IN

DRILLS = drills((BUILT_IN,))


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


def test_a_matrix_line_prints_in_the_order_typed():
    assert DRILLS["ridge-estimate"]["line"][-1]["right"] == r"(G + \lambda I)^{-1} c"
