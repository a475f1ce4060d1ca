"""What every registered topic must do. A new topic inherits all of it, and needs only an oracle."""

from fractions import Fraction

import numpy as np
import pytest

from quizgen.checks import check_topic
from quizgen.documents import solution
from quizgen.documents.blocks import Equation, Step
from quizgen.marking.marker import mark_problem
from quizgen.maths.expressions import map_entries
from quizgen.maths.rounding import rounded
from quizgen.reading.answers import as_typed
from quizgen.topics.library import UNIT_OF, Library
from quizgen.wording import ENGLISH
from tests.support import printed_maths
from tests.support.oracles import ORACLES
from tests.support.problems import EVERY_LEVEL, as_floats, drawn


@pytest.mark.parametrize("name", UNIT_OF)
def test_the_checks_that_own_topics_get(name):
    assert list(check_topic(Library().find(name), sheets=8)) == []


@pytest.mark.parametrize(("name", "level"), EVERY_LEVEL)
def test_answers_agree_with_an_independent_oracle(name, level):
    for item in drawn(name, level):
        problem = item.to_json()
        expected = ORACLES[name](**as_floats(problem["given"]))
        for part in problem["parts"]:
            np.testing.assert_allclose(
                part["value"], expected[part["name"]], rtol=1e-6, atol=1e-6, err_msg=str(problem)
            )


@pytest.mark.parametrize(("name", "level"), EVERY_LEVEL)
def test_every_printed_equality_is_true(name, level):
    for item in drawn(name, level):
        steps = [block for block in solution.worked(item, ENGLISH, with_figures=False) if isinstance(block, Step)]
        lines = [block.tex for step in steps for block in step.blocks if isinstance(block, Equation)]
        lines += [solution.answer(item.problem, slot.part).strip("$") for slot in item.slots]
        claims = [(line, claim) for line in lines for claim in printed_maths.claims(line)]
        assert len(claims) >= 2
        assert [line for line, claim in claims if not printed_maths.is_true(*claim)] == []


@pytest.mark.parametrize(("name", "level"), [case for case in EVERY_LEVEL if case[1] != "hard"])
def test_draws_can_be_done_by_hand(name, level):
    for item in drawn(name, level):
        for part in item.to_json()["parts"]:
            if (name, part["name"]) == ("fuzzy-c-means", "centers_1"):
                continue
            for text in np.ravel(part["exact"]):
                if text.replace("/", "").lstrip("-").isdigit():
                    assert Fraction(text).denominator <= 40 or 10_000 % Fraction(text).denominator == 0


@pytest.mark.parametrize(("name", "level"), EVERY_LEVEL)
def test_a_student_who_rounds_at_every_part_gets_full_marks(name, level):
    for item in drawn(name, level)[:4]:
        typed = work_on(item.problem, {})
        assert {mark.verdict for mark in mark_problem(item.problem, typed)} == {"correct"}, typed


@pytest.mark.parametrize(("name", "level"), EVERY_LEVEL)
def test_one_slip_costs_only_its_own_part(name, level):
    for item in drawn(name, level)[:3]:
        problem = item.problem
        for part in problem.parts.values():
            if part.domain.whole:
                continue
            slip = map_entries(
                lambda entry: Fraction(rounded(entry * Fraction(9, 10), 6)) + Fraction(3, 100), part.var.value
            )
            typed = work_on(problem, {part.name: slip})
            for mark in mark_problem(problem, typed):
                if mark.part is not part and mark.typed and not reads_zeros(typed):
                    assert mark.share == 1, (problem.given, part.name, mark.part.name, typed)


def work_on(problem, carried):
    """The answers of a student who writes each result as the sheet asks, and carries what they wrote."""
    typed = {}
    for name, part in problem.parts.items():
        if name not in carried:
            run = problem.rework(name, carried)
            if not run or not run.methods():
                break
            places = problem.places(part)
            written = map_entries(lambda entry, places=places: rounded(entry, places or 0), run.methods()[0].value)
            carried[name] = map_entries(lambda text, places=places: Fraction(text) if places else int(text), written)
            typed[name] = as_typed(written)
        else:
            typed[name] = as_typed(map_entries(lambda entry: rounded(entry, 8), carried[name]))
    return typed


def reads_zeros(typed):
    return any(not text.strip("[]0., -") for text in typed.values())
