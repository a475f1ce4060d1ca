"""Hints for a part, each giving more away than the last."""

from collections.abc import Container, Sequence

from quizgen.documents import question, solution
from quizgen.documents.blocks import Block, Equation, Paragraph, Step
from quizgen.documents.fields import wording
from quizgen.practice.session import Medium
from quizgen.problems.problem import Problem
from quizgen.problems.working import Part, Quantity
from quizgen.wording import Prose, in_language


def hints_for(problem: Problem, part: Part, answered: Container[Part], medium: Medium) -> list[Sequence[Block]]:
    """The formulas and their symbols, then the formulas with numbers in, of the steps that lead to a part."""
    lang, no_hint = medium.lang, Paragraph(medium.say("practice.no_hint"))
    if lettered := problem.form(part).lettered:
        wrong = [letter for letter, option in lettered.items() if not option.right]
        return [[Paragraph(lang.say("practice.not_option", letter=wrong[-1])) if len(wrong) > 1 else no_hint]]
    if (rubric := problem.form(part).rubric)[1:]:
        return [[Paragraph(Prose(lang.say("practice.one_point", point=in_language(rubric[0].text, lang))))]]
    if problem.form(part).is_stated:
        return [[no_hint]]
    steps = [*_leading_to(problem, part, answered)[-3:], part]
    defined: set[Prose] = set()
    formulas = []
    for step in steps:
        blocks: list[Block] = [Equation(formula)] if (formula := solution.formula(step)) else []
        symbols = wording(problem, lang, f"symbols.{step.name}", optional=True)
        blocks += [Paragraph(symbols)] if symbols and symbols not in defined else []
        defined.add(symbols)
        formulas.append(Step("", question.prompt(problem, step, lang), blocks))
    if not any(step.blocks for step in formulas):
        return [[no_hint]]
    return [formulas, [Equation(line) for step in steps for line in solution.with_numbers(step)] or formulas]


def _leading_to(problem: Problem, part: Part, answered: Container[Part]) -> list[Quantity]:
    """The steps since the last one that was answered."""
    steps: list[Quantity] = []
    for step in problem.working.steps:
        if step is part:
            break
        if isinstance(step, Part) and step in answered:
            steps = []
        elif isinstance(step, Quantity):
            steps.append(step)
    return steps
