"""What every registered topic must do. A new topic inherits all of it, and needs only an oracle."""

from fractions import Fraction

import numpy as np
import pytest

from quizgen.checks import check_topic
from quizgen.documents import solution
from quizgen.documents.blocks import Equation, Step
from quizgen.marking.marker import mark_problem
from quizgen.topics.library import UNIT_OF, Library
from quizgen.wording import ENGLISH
from tests.support import printed_maths, students
from tests.support.oracles import assert_same, oracle_of
from tests.support.problems import COMPUTATIONAL, EVERY_LEVEL, as_floats, drawn


@pytest.mark.parametrize("name", UNIT_OF)
def test_the_checks_that_own_topics_get(name):
    assert list(check_topic(Library().find(name), sheets=8)) == []


@pytest.mark.parametrize(("name", "level"), EVERY_LEVEL)
def test_answers_agree_with_an_independent_oracle(name, level):
    for item in drawn(name, level):
        problem = item.to_json()
        expected = oracle_of(name)(**as_floats(problem["given"]))
        for part in problem["parts"]:
            assert_same(part["value"], expected[part["name"]], problem)


@pytest.mark.parametrize(("name", "level"), EVERY_LEVEL)
def test_every_printed_equality_is_true(name, level):
    for item in drawn(name, level):
        steps = [block for block in solution.worked(item, ENGLISH, with_figures=False) if isinstance(block, Step)]
        lines = [block.tex for step in steps for block in step.blocks if isinstance(block, Equation)]
        lines += [answer_as_equation(solution.answer(item.problem, slot.part)) for slot in item.slots]
        claims = [(line, claim) for line in lines for claim in printed_maths.claims(line)]
        assert len(claims) >= 2
        assert [line for line, claim in claims if not printed_maths.is_true(*claim)] == []


@pytest.mark.parametrize(("name", "level"), [case for case in EVERY_LEVEL if case[1] != "hard"])
def test_draws_can_be_done_by_hand(name, level):
    for item in drawn(name, level):
        for part in item.to_json()["parts"]:
            if item.problem.parts[part["name"]].rough:
                continue
            for text in map(str, np.ravel(part["exact"])):
                if text.replace("/", "").lstrip("-").isdigit():
                    assert Fraction(text).denominator <= 40 or 10_000 % Fraction(text).denominator == 0


def marks(problem, typed):
    return [mark for mark in mark_problem(problem, typed).values() if mark.typed]


@pytest.mark.parametrize(("name", "level"), EVERY_LEVEL)
def test_a_student_who_rounds_at_every_part_gets_full_marks(name, level):
    for item in drawn(name, level)[:4]:
        typed = students.work_on(item.problem)
        assert {mark.verdict for mark in marks(item.problem, typed)} == {"correct"}, typed


@pytest.mark.parametrize(("name", "level"), EVERY_LEVEL)
def test_keeping_four_places_earns_full_marks_and_keeping_two_earns_half(name, level, monkeypatch):
    for item in drawn(name, level)[:4]:
        for places, least in ((4, 1), (2, Fraction(1, 2))):
            typed = students.rounding_every_operation(item.problem, places, monkeypatch)
            for mark in marks(item.problem, typed):
                # What rounding has turned into 0, or moved by a third, is no longer the answer.
                pairs = zip(mark.entries, mark.part.var.entries, strict=False)
                if places == 2 and any(abs(float(a) - float(b)) > abs(float(b)) / 3 for a, b in pairs):
                    break
                assert mark.share >= least, (item.problem.given, places, mark.part.name, typed)


@pytest.mark.parametrize(("name", "level"), EVERY_LEVEL)
def test_one_slip_costs_only_its_own_part(name, level):
    for item in drawn(name, level)[:3]:
        problem = item.problem
        for part in problem.parts.values():
            if (slip := students.slipped(problem, part)) is not None:
                typed = students.work_on(problem, {part.name: slip})
                lost = [mark.part.name for mark in marks(problem, typed) if mark.part is not part and mark.share < 1]
                assert lost == [], (problem.given, part.name, typed)


@pytest.mark.parametrize("name", COMPUTATIONAL)
def test_inventing_answers_earns_little(name):
    """Counts from a dozen labels are often 1 or 2, so there a made-up answer is often simply right."""
    problems = [item.problem for level in ("normal", "hard") for item in drawn(name, level)[:6]]
    scripts = [marks(problem, students.inventing(problem, number)) for problem in problems for number in (1, 2)]
    earned = sum(mark.share for script in scripts for mark in script)
    assert earned <= (0.1 if name == "f1" else 0.08) * 2 * sum(len(problem.parts) for problem in problems)


def answer_as_equation(answer):
    return answer.removesuffix(")").replace("$ ($", r" \approx ").strip("$")
