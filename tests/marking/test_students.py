"""Simulated students sit every topic, with every step asked and with only the results."""

from random import Random

import pytest

from quizgen.marking.marker import mark_problem
from quizgen.problems.problem import Problem
from quizgen.problems.topic import LEVELS
from tests.support import students
from tests.support.problems import COMPUTATIONAL, drawn

pytestmark = pytest.mark.parametrize("steps", ["all", "final"])


def paper(steps):
    """Each topic once, at the levels in turn."""
    problems = [drawn(name, LEVELS[at % 3])[0].problem for at, name in enumerate(COMPUTATIONAL)]
    return [Problem(problem.topic, problem.given, steps=steps) for problem in problems]


def marks(problem, working):
    """Of what the paper asks for and the student could reach."""
    typed = {part.name: working[part.name] for part in problem.asked if part.name in working}
    return [mark for mark in mark_problem(problem, typed).values() if mark.typed]


def costs_more(problem, part, value):
    """Whether a student who goes wrong there, and keeps four places as told, loses or waits for another mark."""
    working = students.work_on(problem, {part.name: value}, keep=4 if problem.steps == "all" else 6)
    return any(mark.share < 1 for mark in marks(problem, working) if mark.part is not part)


def test_an_inventor_earns_little_over_a_paper(steps):
    problems = paper(steps)
    for number in (1, 2):
        earned = sum(mark.share for each in problems for mark in marks(each, students.inventing(each, number)))
        assert earned <= 0.08 * sum(len(problem.asked) for problem in problems)


def test_a_slip_in_one_entry_seldom_costs_another_mark(steps):
    dice = Random(1)
    slips = [
        (problem, part, value)
        for problem in paper(steps)
        for part in problem.asked
        for value in students.one_entry_slips(part, dice)
    ]
    costly = [
        (problem.topic.name, part.name, value) for problem, part, value in slips if costs_more(problem, part, value)
    ]
    assert len(slips) > 60
    assert len(costly) <= 0.03 * len(slips), costly


def test_a_named_mistake_seldom_costs_another_mark(steps):
    mistakes = [
        (problem, part, name)
        for problem in paper(steps)
        for part in problem.asked
        for name, slip in part.mistakes.items()
        if slip.shape == part.var.shape and part.kind.can_carry(slip.entries)
    ]
    costly = [
        (problem.topic.name, part.name, name)
        for problem, part, name in mistakes
        if costs_more(problem, part, part.mistakes[name].value)
    ]
    assert len(mistakes) > 60
    assert len(costly) <= 0.03 * len(mistakes), costly
