"""Hints for a part, each giving more away than the last."""

from collections.abc import Sequence

from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Equation, Paragraph, Step
from quizgen.problems.problem import Problem
from quizgen.problems.working import Part, Quantity
from quizgen.wording import Language


def hints_for(problem: Problem, part: Part, lang: Language) -> list[Sequence[Block]]:
    """The formulas, then the formulas with numbers in, of the steps that lead to a part."""
    if lettered := problem.form(part).lettered:
        wrong = [letter for letter, option in lettered.items() if not option.right]
        hint = lang.say("practice.not_option", letter=wrong[-1]) if len(wrong) > 1 else lang.say("practice.no_hint")
        return [[Paragraph(hint)]]
    steps = [*_leading_to(problem, part)[-3:], part]
    formulas = [Step("", question.prompt(problem, step, lang), _formula(step)) for step in steps]
    return [formulas, [Equation(line) for step in steps for line in solution.with_numbers(step)] or formulas]


def _formula(step: Quantity) -> list[Block]:
    return [Equation(formula)] if (formula := solution.formula(step)) else []


def _leading_to(problem: Problem, part: Part) -> list[Quantity]:
    """The steps since the last one that was asked for."""
    steps: list[Quantity] = []
    for step in problem.working.steps:
        if step is part:
            break
        if step in problem.asked:
            steps = []
        elif isinstance(step, Quantity):
            steps.append(step)
    return steps
